package report

import (
	"slices"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
)

// Coverage is the share of the results that were judged, in percent.
func (r *Report) Coverage() float64 {
	return 100 * float64(len(lists.Where(r.Results, Result.Judged))) / float64(max(len(r.Results), 1))
}

// LacksCoverage is true if less was judged than was asked for, or if that cannot be known.
func (r *Report) LacksCoverage() bool {
	unknown := slices.ContainsFunc(r.Results, func(result Result) bool { return result.HidesApps && result.Accepted == "" })
	return r.Coverage() < r.MinCoverage || r.MinCoverage > 0 && unknown
}

// Blocks is true of a finding that fails a rehearsal.
func (f Finding) Blocks() bool { return f.Origin == Brought && f.Accepted == "" }
