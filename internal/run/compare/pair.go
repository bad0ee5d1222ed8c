package compare

import (
	"cmp"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
)

// side is the results of A or of B, with the report that they came from.
type side struct {
	source  *report.Report
	results []report.Result
}

// dimension is one way in which settings differ.
type dimension struct {
	prefix, suffix string
	of             func(report.Result) string
}

var (
	argoCD     = dimension{"Argo CD ", "", func(r report.Result) string { return cmp.Or(r.Binary, r.ArgoCD) }}
	kubernetes = dimension{"Kubernetes ", "", func(r report.Result) string { return r.Kubernetes }}
	backend    = dimension{"", " backend", func(r report.Result) string { return r.Backend }}
	install    = dimension{"", " install", func(r report.Result) string { return r.Install }}
	timers     = dimension{"", " timers", func(r report.Result) string { return r.Timers }}
	dimensions = []dimension{argoCD, kubernetes, backend, install, timers}
)

func (d dimension) label(values ...string) string {
	if joined := report.JoinLabel(values); joined != "" {
		return d.prefix + joined + d.suffix
	}
	return ""
}

func (s side) values(d dimension) []string { return lists.Sorted(lists.Map(s.results, d.of)) }

func (d dimension) separates(a, b side) bool { return !slices.Equal(a.values(d), b.values(d)) }

func (s Side) String() string {
	return report.JoinLabel([]string{argoCD.label(s.ArgoCD), kubernetes.label(s.Kubernetes)})
}

func listColumns(r *report.Report) string {
	labels := lists.Map(report.Labels(report.Columns(r.Results)), report.JoinLabel)
	return cmp.Or(strings.Join(labels, "; "), "nothing")
}

// name says what sets a side apart from the other one. It is empty if nothing does.
func (s side) name(other side) string {
	differing := lists.Where(dimensions, func(d dimension) bool { return d.separates(s, other) })
	return report.JoinLabel(lists.Map(differing, func(d dimension) string { return d.label(s.values(d)...) }))
}

// place is what two results must share to be compared.
type place struct {
	scenario string
	// where names the column, if a side has several.
	where string
}

// pair has nil for a side with no result.
type pair struct {
	place
	a, b *report.Result
	// upgrade is true if b's result is of the upgrade in place from A to B.
	upgrade bool
}

func pairUp(a, b side) []pair {
	varied := lists.Where(dimensions, func(d dimension) bool { return len(a.values(d)) > 1 || len(b.values(d)) > 1 })
	placeOf := func(result report.Result) place {
		parts := lists.Map(varied, func(d dimension) string { return d.label(d.of(result)) })
		return place{result.Scenario, report.JoinLabel(parts)}
	}
	// A place has several results only where merged runs upgraded from different releases.
	before := map[place][]*report.Result{}
	for i, result := range a.results {
		before[placeOf(result)] = append(before[placeOf(result)], &a.results[i])
	}

	var pairs []pair
	paired := map[place]bool{}
	for i, result := range b.results {
		p := pair{place: placeOf(result), b: &b.results[i]}
		if candidates := before[p.place]; len(candidates) > 0 {
			alike := slices.IndexFunc(candidates, func(candidate *report.Result) bool { return candidate.From == result.From })
			p.a = candidates[max(alike, 0)]
			p.upgrade = result.From != "" && result.From == p.a.ArgoCD && result.From != p.a.From
		}
		paired[p.place] = true
		pairs = append(pairs, p)
	}
	for i, result := range a.results {
		if at := placeOf(result); !paired[at] {
			pairs = append(pairs, pair{place: at, a: &a.results[i]})
		}
	}
	return pairs
}
