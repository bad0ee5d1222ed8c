// Package feature reads the inventory: Argo CD's documented features, which scenarios name.
package feature

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
)

// Feature is one thing that Argo CD says it does.
type Feature struct {
	At yamlfile.Position `json:"-"`
	// Area is the heading of the feature's file, and AreaName is that file's name without its ending.
	Area     string `json:"-"`
	AreaName string `json:"-"`

	Name    string `json:"name"`
	Summary string `json:"summary"`
	release.Span
	// Docs is the upstream page or source file that describes the feature.
	Docs string `json:"docs"`
	// Fields are those of the CRDs, as Kind.path.
	Fields []string `json:"fields"`
	// Names are options, annotations, labels, finalizers and keys of settings.
	Names []string `json:"names"`
	// Uncovered says why no scenario can test the feature.
	Uncovered string `json:"uncovered"`
}

// Inventory has the features in the order of their files' names, and then as they are written.
type Inventory []Feature

// Names lists the name of each feature.
func (all Inventory) Names() []string {
	return lists.Map(all, func(f Feature) string { return f.Name })
}

// Words lists what Match takes: the names of the areas, and then those of the features.
func (all Inventory) Words() []string {
	return lists.Distinct(append(lists.Map(all, func(f Feature) string { return f.AreaName }), all.Names()...))
}

// Describe names each feature with the releases that have it.
func (all Inventory) Describe() string {
	return strings.Join(lists.Map(all, func(f Feature) string { return f.Name + " (" + f.Words() + ")" }), " or ")
}

// Named returns the features that have one of these names.
func (all Inventory) Named(names ...string) Inventory {
	var named Inventory
	for _, f := range all {
		if slices.Contains(names, f.Name) {
			named = append(named, f)
		}
	}
	return named
}

// AbsentFrom returns the features that a release does not have.
func (all Inventory) AbsentFrom(version string) Inventory {
	return lists.Where(all, func(f Feature) bool { return !f.Contains(version) })
}

// Match returns the features that a user means by some words. Each is the name of a feature or an area, or a glob of either.
func (all Inventory) Match(words []string) (Inventory, error) {
	for _, word := range words {
		if !slices.ContainsFunc(all, func(f Feature) bool { return f.answersTo(word) }) {
			return nil, fmt.Errorf("no feature or area is called %q; %s", word, suggest(word, all.Words()))
		}
	}
	return lists.Where(all, func(f Feature) bool { return slices.ContainsFunc(words, f.answersTo) }), nil
}

func (f Feature) answersTo(word string) bool {
	own, _ := path.Match(word, f.Name)
	area, _ := path.Match(word, f.AreaName)
	return own || area
}

// Check refuses a name that no feature has.
func (all Inventory) Check(name string) error {
	if len(all.Named(name)) > 0 {
		return nil
	}
	return fmt.Errorf("no feature is called %q; %s", name, suggest(name, all.Names()))
}

func suggest(word string, choices []string) string {
	return yamlfile.Suggest(word, choices) + " (`argocd-conformance features` shows all)"
}
