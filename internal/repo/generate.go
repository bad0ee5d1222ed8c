package repo

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gobwas/glob"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
)

// parameters is what a generator gives for one Application. Without goTemplate, its keys are looked up joined with dots.
type parameters = map[string]any

type generator struct {
	List *struct {
		Elements     []parameters `json:"elements"`
		ElementsYAML string       `json:"elementsYaml"`
	} `json:"list"`
	Git      *gitGenerator `json:"git"`
	Clusters *struct {
		Selector metav1.LabelSelector `json:"selector"`
		Values   map[string]string    `json:"values"`
	} `json:"clusters"`
	Matrix *struct {
		Generators []map[string]any `json:"generators"`
	} `json:"matrix"`
	Merge *struct {
		Generators []map[string]any `json:"generators"`
		MergeKeys  []string         `json:"mergeKeys"`
	} `json:"merge"`
	Selector *metav1.LabelSelector `json:"selector"`
}

type gitGenerator struct {
	RepoURL         string            `json:"repoURL"`
	Directories     []pathPattern     `json:"directories"`
	Files           []pathPattern     `json:"files"`
	PathParamPrefix string            `json:"pathParamPrefix"`
	Values          map[string]string `json:"values"`
}

type pathPattern struct {
	Path    string `json:"path"`
	Exclude bool   `json:"exclude"`
}

// expander turns one ApplicationSet into Applications, as its controller would.
type expander struct {
	repository        *Repository
	GoTemplate        bool             `json:"goTemplate"`
	GoTemplateOptions []string         `json:"goTemplateOptions"`
	Generators        []map[string]any `json:"generators"`
	Template          map[string]any   `json:"template"`
	TemplatePatch     string           `json:"templatePatch"`
}

// expand renders a set, whose objects are its Applications.
func (r *Repository) expand(set *Object) Rendering {
	e := &expander{repository: r}
	if err := convert(set.Object["spec"], e); err != nil {
		return Rendering{Failure: failf(Broken, "spec.%v", err)}
	}
	var result Rendering
	for _, written := range e.Generators {
		all, err := e.generate(written)
		for _, params := range all {
			app, appErr := e.application(set, written, params)
			err = cmp.Or(err, appErr)
			if appErr == nil {
				result.Objects = append(result.Objects, app)
			}
		}
		if err != nil {
			result.fail(asFailure("generator", err))
		}
	}
	return result
}

func (e *expander) generate(written map[string]any) ([]parameters, error) {
	var g generator
	if err := convert(written, &g); err != nil {
		return nil, err
	}
	all, err := e.unfiltered(g, written)
	if err != nil || g.Selector == nil {
		return all, err
	}
	selector, err := metav1.LabelSelectorAsSelector(g.Selector)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(all, func(params parameters) bool { return !selector.Matches(labels.Set(flatten(params))) }), nil
}

func (e *expander) unfiltered(g generator, written map[string]any) ([]parameters, error) {
	switch {
	case g.List != nil:
		var more []parameters
		if decodeText(g.List.ElementsYAML, &more) != nil {
			return nil, errors.New("elementsYaml is not a list of mappings")
		}
		return append(g.List.Elements, more...), nil
	case g.Git != nil:
		return e.fromGit(g.Git)
	case g.Clusters != nil && g.Clusters.Selector.Size() == 0:
		cluster := parameters{"name": "in-cluster", "nameNormalized": "in-cluster", "server": argocd.InCluster, "project": ""}
		return []parameters{cluster}, e.addValues(cluster, g.Clusters.Values)
	case g.Clusters != nil:
		return nil, failf(Unsupported, "its cluster generator selects by labels that only the real installation knows; give its apps with --apps")
	case g.Matrix != nil:
		return e.matrix(g.Matrix.Generators)
	case g.Merge != nil:
		return e.merge(g.Merge.Generators, g.Merge.MergeKeys)
	}
	return nil, failf(Unsupported, "its %s generator asks a service or a cluster; give its apps with --apps", strings.Join(slices.Sorted(maps.Keys(written)), ", "))
}

func (e *expander) matrix(generators []map[string]any) ([]parameters, error) {
	if len(generators) != 2 {
		return nil, errors.New("a matrix takes two generators")
	}
	outer, err := e.generate(generators[0])
	if err != nil {
		return nil, err
	}
	var all []parameters
	for _, first := range outer {
		// The second generator's own values and template are filled in later, with its parameters.
		filled, err := e.fill(generators[1], first, "values", "template")
		if err != nil {
			return nil, err
		}
		inner, err := e.generate(filled.(map[string]any))
		if err != nil {
			return nil, err
		}
		for _, second := range inner {
			all = append(all, mergeValues(second, first))
		}
		if len(all) > maxApps {
			return nil, fmt.Errorf("the matrix gives more than the limit of %d Applications", maxApps)
		}
	}
	return all, nil
}

func (e *expander) merge(generators []map[string]any, keys []string) ([]parameters, error) {
	var base []parameters
	for i, written := range generators {
		all, err := e.generate(written)
		if err != nil {
			return nil, err
		}
		if i == 0 {
			base = all
			continue
		}
		for _, override := range all {
			for j := range base {
				ours, theirs := flatten(base[j]), flatten(override)
				if !slices.ContainsFunc(keys, func(key string) bool { return ours[key] != theirs[key] }) {
					base[j] = mergeValues(base[j], override)
				}
			}
		}
	}
	return base, nil
}

func (e *expander) fromGit(g *gitGenerator) ([]parameters, error) {
	checkout := e.repository.resolveOrAssume(g.RepoURL, func(c *Checkout) bool { return len(g.matches(c)) > 0 })
	if checkout == nil {
		return nil, unmapped(g.RepoURL)
	}
	var all []parameters
	for _, name := range g.matches(checkout) {
		found, dir, filename := []parameters{{}}, name, ""
		if len(g.Directories) == 0 {
			var err error
			if found, err = checkout.parsed(name).parameters(); err != nil {
				return nil, err
			}
			dir, filename = path.Dir(name), path.Base(name)
		}
		for _, params := range found {
			params = mergeValues(e.pathParameters(g.PathParamPrefix, dir, filename), params)
			if err := e.addValues(params, g.Values); err != nil {
				return nil, err
			}
			all = append(all, params)
		}
	}
	return all, nil
}

func (f *file) parameters() ([]parameters, error) {
	if len(f.problems) > 0 {
		return nil, failf(Broken, "%s", f.problems[0])
	}
	one := parameters{}
	if f.decode(&one) == nil {
		return []parameters{one}, nil
	}
	var several []parameters
	if f.decode(&several) != nil {
		return nil, failf(Broken, "%s: a mapping, or a list of them, is expected", f.at)
	}
	return several, nil
}

func (g *gitGenerator) matches(c *Checkout) []string {
	patterns, wantFolders := g.Files, len(g.Directories) > 0
	if wantFolders {
		patterns = g.Directories
	}
	tests := make([]func(string) bool, len(patterns))
	for i, pattern := range patterns {
		tests[i] = func(name string) bool { matched, _ := path.Match(pattern.Path, name); return matched }
		// Files are found with 'git ls-files', where a star crosses slashes.
		if compiled, err := glob.Compile(strings.ReplaceAll(pattern.Path, "**/", "*")); err == nil && !wantFolders {
			tests[i] = compiled.Match
		}
	}
	var names []string
	c.walk(".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." || entry.IsDir() != wantFolders {
			return nil
		}
		if wantFolders && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		included := false
		for i, test := range tests {
			if test(name) {
				if patterns[i].Exclude {
					return nil
				}
				included = true
			}
		}
		if included {
			names = append(names, name)
		}
		return nil
	})
	return names
}

func (e *expander) pathParameters(prefix, dir, filename string) parameters {
	about := parameters{"basename": path.Base(dir), "basenameNormalized": normalizeName(path.Base(dir))}
	if filename != "" {
		about["filename"], about["filenameNormalized"] = filename, normalizeName(filename)
	}
	segments := strings.Split(dir, "/")
	if e.GoTemplate {
		about["path"], about["segments"] = dir, segments
		if prefix != "" {
			return parameters{prefix: parameters{"path": about}}
		}
		return parameters{"path": about}
	}
	key := strings.TrimPrefix(prefix+".path", ".")
	flat := parameters{key: dir}
	for name, value := range about {
		flat[key+"."+name] = value
	}
	for i, segment := range segments {
		flat[fmt.Sprintf("%s[%d]", key, i)] = segment
	}
	return flat
}

func (e *expander) addValues(params parameters, values map[string]string) error {
	filled := parameters{}
	for key, value := range values {
		var err error
		if filled[key], err = e.fillText(value, params); err != nil {
			return err
		}
	}
	if len(filled) > 0 {
		params["values"] = filled
	}
	return nil
}

var notInName = regexp.MustCompile(`[^-a-z0-9.]`)

func normalizeName(name string) string {
	return strings.Trim(notInName.ReplaceAllString(strings.ToLower(name), "-"), "-.")
}
