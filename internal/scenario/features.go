package scenario

import (
	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario/feature"
)

func (c *Case) validateFeatures(found *faults) {
	if len(c.Features) == 0 {
		if c.Control {
			found.at(c.At, "%s is a control of no feature; name its `features`, or remove `control`", c.Name)
		}
		return
	}
	inventory, err := feature.BuiltIn()
	if err != nil {
		found.add(err)
		return
	}
	for _, name := range c.Features {
		if err := inventory.Check(name); err != nil {
			found.at(c.At, "features: %v", err)
		}
	}
	if len(lists.Distinct(c.Features)) < len(c.Features) {
		found.at(c.At, "features: a name is given twice; keep one")
	}
}

// WithFeatures narrows cases to the variants and controls of the features that some words mean, if any are given.
// It also returns those of the features that no scenario can cover. Its errors are those of bad usage.
func WithFeatures(cases []*Case, words []string) ([]*Case, feature.Inventory, error) {
	if len(words) == 0 {
		return cases, nil, nil
	}
	inventory, err := feature.BuiltIn()
	if err != nil {
		return nil, nil, exit.With(exit.Usage, err)
	}
	var asked feature.Inventory
	for _, word := range words {
		meant, err := inventory.Match([]string{word})
		switch {
		case err != nil:
			return nil, nil, exit.With(exit.Usage, err)
		case len(casesOf(meant, cases)) > 0:
			asked = append(asked, meant...)
		case len(uncovered(meant)) == len(meant):
			return nil, nil, exit.Usagef("no scenario can cover %s: %s", meant[0].Name, meant[0].Uncovered)
		default:
			return nil, nil, exit.Usagef("no selected scenario tests %s; `argocd-conformance features` shows which do", word)
		}
	}
	return casesOf(asked, cases), uncovered(asked), nil
}

func casesOf(features feature.Inventory, cases []*Case) []*Case {
	return lists.Where(cases, func(c *Case) bool { return len(features.Named(c.Features...)) > 0 })
}

func uncovered(features feature.Inventory) feature.Inventory {
	return lists.Where(features, func(f feature.Feature) bool { return f.Uncovered != "" })
}

// Coverage describes each feature, with those of the cases that name it.
func Coverage(features feature.Inventory, cases []*Case) []report.Feature {
	variants, controls := map[string][]string{}, map[string][]string{}
	for _, c := range cases {
		naming := variants
		if c.Control {
			naming = controls
		}
		for _, name := range c.Features {
			naming[name] = append(naming[name], c.Name)
		}
	}
	return lists.Map(features, func(f feature.Feature) report.Feature {
		return report.Feature{
			Name: f.Name, Area: f.Area, Summary: f.Summary, Span: f.Span, Docs: f.Docs, Fields: f.Fields, Names: f.Names,
			Uncovered: f.Uncovered, Variants: lists.Sorted(variants[f.Name]), Controls: lists.Sorted(controls[f.Name]),
		}
	})
}
