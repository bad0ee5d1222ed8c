package scenario

import (
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
)

// Select returns the cases that a command line names, or the whole catalogue. Its errors are those of bad usage.
//
// An argument is NAME, NAME/VARIANT, a glob of either, or a path. A name is looked for in the given paths first,
// and then narrows them. Of labels, a case must have one.
func Select(arguments, labels []string) ([]*Case, error) {
	cases, err := selectNamed(arguments)
	if err == nil {
		cases, err = withLabels(cases, labels)
	}
	return cases, exit.With(exit.Usage, err)
}

func selectNamed(arguments []string) ([]*Case, error) {
	var catalogue []*Case
	// Files alone are played without the time that it takes to load the catalogue.
	if len(arguments) == 0 || slices.ContainsFunc(arguments, mayBeName) {
		var err error
		catalogue, err = Catalogue()
		if err != nil || len(arguments) == 0 {
			return catalogue, err
		}
	}
	var own []*Case
	var names []string
	var found faults
	for _, argument := range lists.Distinct(arguments) {
		if !isPath(argument, catalogue) {
			names = append(names, argument)
			continue
		}
		cases, err := LoadPath(argument)
		found.add(err)
		own = append(own, cases...)
	}
	if err := found.err(); err != nil {
		return nil, err
	}
	var narrowed, builtIn []*Case
	for _, name := range names {
		mine, theirs := called(name, own), called(name, catalogue)
		switch {
		case len(mine) > 0:
			narrowed = append(narrowed, mine...)
		case len(theirs) > 0:
			builtIn = append(builtIn, theirs...)
		default:
			found.add(fmt.Errorf("no scenario, variant or file is called %q; %s", name, suggestName(name, slices.Concat(own, catalogue))))
		}
	}
	if len(narrowed) > 0 {
		own = narrowed
	}
	cases := distinct(slices.Concat(own, builtIn), &found)
	return cases, found.err()
}

// distinct keeps a case once, however often it was named, as by its file and by its folder. It refuses namesakes.
func distinct(cases []*Case, found *faults) []*Case {
	first := map[string]*Case{}
	return slices.DeleteFunc(cases, func(c *Case) bool {
		other, taken := first[c.Name]
		if !taken {
			first[c.Name] = c
		} else if c != other && (c.Path == other.Path || path.Clean(c.At.String()) != path.Clean(other.At.String())) {
			found.at(c.At, "%s is also defined at %s; rename one", c.Name, other.At)
		}
		return taken
	})
}

func mayBeName(argument string) bool {
	return !isYAML(argument) && !strings.HasPrefix(argument, ".") && !path.IsAbs(argument)
}

func isPath(argument string, catalogue []*Case) bool {
	if !mayBeName(argument) {
		return true
	}
	_, err := os.Stat(argument)
	return err == nil && len(called(argument, catalogue)) == 0
}

func called(name string, cases []*Case) []*Case {
	return lists.Where(cases, func(c *Case) bool {
		whole, _ := path.Match(name, c.Name)
		part, _ := path.Match(name, c.Scenario())
		return whole || part
	})
}

func suggestName(name string, cases []*Case) string {
	scenario, _, _ := strings.Cut(name, "/")
	if variants := called(scenario, cases); len(variants) > 0 {
		return yamlfile.Suggest(name, lists.Map(variants, func(c *Case) string { return c.Name }))
	}
	return yamlfile.Suggest(scenario, lists.Distinct(lists.Map(cases, (*Case).Scenario))) + " (`argocd-conformance list` shows all)"
}

func withLabels(cases []*Case, labels []string) ([]*Case, error) {
	if len(labels) == 0 {
		return cases, nil
	}
	present := lists.FlatMap(cases, func(c *Case) []string { return c.Labels })
	for _, label := range labels {
		if !slices.Contains(present, label) {
			return nil, fmt.Errorf("no selected scenario has the label %q; %s", label, yamlfile.Suggest(label, lists.Distinct(present)))
		}
	}
	return slices.DeleteFunc(cases, func(c *Case) bool {
		return !slices.ContainsFunc(labels, func(label string) bool { return slices.Contains(c.Labels, label) })
	}), nil
}
