// Package compare tells what changes from one setting, A, to another, B.
package compare

import (
	"cmp"
	"slices"

	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
)

// Comparison is all that differs between A and B, and all that is wrong with both.
type Comparison struct {
	// From and To name A and B by what sets them apart.
	From, To string
	// Entries are sorted worst first. What passes on both is only counted.
	Entries []Entry
	Passing int
	// Gaps say what is missing from the reports themselves.
	Gaps     []string
	Warnings []string
}

// Side picks the results of A or of B from a report. An empty field matches anything.
type Side struct {
	// ArgoCD is an exact version, or the path of a binary as the results record it.
	ArgoCD     string
	Kubernetes string
}

func (s Side) holds(result report.Result) bool {
	return (s.ArgoCD == "" || s.ArgoCD == cmp.Or(result.Binary, result.ArgoCD)) &&
		(s.Kubernetes == "" || s.Kubernetes == result.Kubernetes)
}

// Reports compares two saved runs. Where they have several columns, each is compared with its like.
// Each name in accept waives the regressions of one scenario or variant.
func Reports(from, to *report.Report, accept []string) (*Comparison, error) {
	return between(side{from, from.Results}, side{to, to.Results}, accept)
}

// Within compares two sides of one run.
func Within(r *report.Report, from, to Side, accept []string) (*Comparison, error) {
	for _, asked := range []Side{from, to} {
		if !slices.ContainsFunc(r.Results, asked.holds) {
			return nil, exit.Usagef("the report has no results for %s, only for %s", asked, listColumns(r))
		}
	}
	return between(side{r, lists.Where(r.Results, from.holds)}, side{r, lists.Where(r.Results, to.holds)}, accept)
}

func between(a, b side, accept []string) (*Comparison, error) {
	for _, s := range []side{a, b} {
		if s.source.Mode != report.ModeRun {
			return nil, exit.Usagef("a report of %s cannot be compared: name one that run or compare wrote", s.source.Mode)
		}
	}
	c := &Comparison{From: cmp.Or(a.name(b), "the first run"), To: cmp.Or(b.name(a), "the second run")}
	pairs := pairUp(a, b)
	for _, p := range pairs {
		entry := c.classify(p)
		entry.Scenario, entry.Where = p.scenario, p.where
		if entry.Class == same {
			c.Passing++
		} else {
			c.Entries = append(c.Entries, entry)
		}
	}
	c.Gaps = gaps(a, b)
	c.Warnings = warnings(a, b, pairs)
	c.waive(accept, pairs)
	slices.SortStableFunc(c.Entries, worstFirst)
	return c, nil
}

func (c *Comparison) waive(accept []string, pairs []pair) {
	for _, name := range accept {
		used := false
		for i := range c.Entries {
			if entry := &c.Entries[i]; entry.Regression && selects(name, entry.Scenario) {
				entry.Accepted, used = true, true
			}
		}
		switch {
		case used:
		case slices.ContainsFunc(pairs, func(p pair) bool { return selects(name, p.scenario) }):
			c.Warnings = append(c.Warnings, "--accept "+name+" waives nothing, as no regression was found there")
		default:
			c.Warnings = append(c.Warnings, "--accept "+name+" matches no scenario or variant that was compared")
		}
	}
}

func selects(name, scenario string) bool {
	return name == scenario || name == report.Result{Scenario: scenario}.Name()
}

// ExitCode is 1 for a regression that was not accepted, and otherwise 125 if one could have been missed.
func (c *Comparison) ExitCode() exit.Code {
	if slices.ContainsFunc(c.Entries, Entry.blocks) {
		return exit.Unexpected
	}
	unjudged := c.count(Unjudged)
	if compared := c.Passing + len(c.Entries) - unjudged - c.count(Skipped); compared == 0 || unjudged > 0 || len(c.Gaps) > 0 {
		return exit.Harness
	}
	return exit.OK
}

func (c *Comparison) count(class Class) int { return len(c.of(class)) }

func (c *Comparison) of(class Class) []Entry {
	return lists.Where(c.Entries, func(entry Entry) bool { return entry.Class == class })
}
