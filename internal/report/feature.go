package report

import (
	"slices"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
)

// Feature is what a report keeps of one entry of the inventory, so that it can be read without that.
type Feature struct {
	Name    string `json:"name"`
	Area    string `json:"area"`
	Summary string `json:"summary,omitempty"`
	release.Span
	Docs   string   `json:"docs,omitempty"`
	Fields []string `json:"fields,omitempty"`
	Names  []string `json:"names,omitempty"`
	// Uncovered says why no scenario can test the feature.
	Uncovered string `json:"uncovered,omitempty"`
	// Variants and Controls are all that name the feature, in the catalogue or the run, whether or not they were played.
	Variants []string `json:"variants,omitempty"`
	Controls []string `json:"controls,omitempty"`
}

// mergeFeatures keeps the first description of each feature, with the variants that any part knows of.
func mergeFeatures(parts []*Report) []Feature {
	// The largest part goes first, since it has most of the inventory's order.
	parts = slices.SortedStableFunc(slices.Values(parts), func(a, b *Report) int { return len(b.Features) - len(a.Features) })
	all := lists.FlatMap(parts, func(part *Report) []Feature { return part.Features })
	var merged []Feature
	for _, same := range lists.GroupBy(all, func(f Feature) string { return f.Name }) {
		f := same[0]
		f.Variants = lists.Distinct(lists.FlatMap(same, func(f Feature) []string { return f.Variants }))
		f.Controls = lists.Distinct(lists.FlatMap(same, func(f Feature) []string { return f.Controls }))
		merged = append(merged, f)
	}
	return merged
}
