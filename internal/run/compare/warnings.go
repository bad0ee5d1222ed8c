package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
)

func gaps(a, b side) []string {
	var gaps []string
	for _, s := range []side{a, b} {
		gaps = append(gaps, s.source.Incomplete...)
		if s.source.Interrupted {
			gaps = append(gaps, "a run was interrupted")
		}
		if shard := s.source.Shard; shard != nil && shard.Count > 1 {
			gaps = append(gaps, fmt.Sprintf("a report holds only shard %d/%d: merge the shards with the report command first", shard.Index, shard.Count))
		}
	}
	return lists.Distinct(gaps)
}

// warnings name whatever, besides the change asked about, could explain a difference.
func warnings(a, b side, pairs []pair) []string {
	var warnings []string
	if edited := editedScenarios(pairs); len(edited) > 0 {
		warnings = append(warnings, "the two sides played different contents for "+page.SomeOf(edited))
	}
	if differences := timerDifferences(a, b); len(differences) > 0 {
		warnings = append(warnings, "the two sides ran with different timers: "+strings.Join(differences, "; "))
	}
	if argoCD.separates(a, b) && kubernetes.separates(a, b) {
		warnings = append(warnings, "both Argo CD and Kubernetes differ, so either may be the cause of a change")
	}
	if backend.separates(a, b) {
		warnings = append(warnings, "the two sides ran on different backends")
	}
	for _, s := range []side{a, b} {
		if i := slices.IndexFunc(s.results, func(result report.Result) bool { return result.Unmeasured }); i >= 0 {
			warnings = append(warnings, argoCD.label(argoCD.of(s.results[i]))+" is unmeasured: its failures are explained by version ranges alone")
		}
	}
	return slices.Compact(warnings)
}

func editedScenarios(pairs []pair) []string {
	var edited []string
	for _, p := range pairs {
		if p.a != nil && p.b != nil && p.a.Judged() && p.b.Judged() && p.a.Digest != p.b.Digest {
			edited = append(edited, p.scenario)
		}
	}
	return lists.Distinct(edited)
}

func timerDifferences(a, b side) []string {
	var differences []string
	if timers.separates(a, b) {
		differences = append(differences, report.JoinLabel(a.values(timers))+" against "+report.JoinLabel(b.values(timers)))
	}
	before, after := a.source.Timers, b.source.Timers
	for _, name := range lists.Keys(before, after) {
		if before[name] != after[name] {
			differences = append(differences, fmt.Sprintf("%s %s against %s", name, cmp.Or(before[name], "unset"), cmp.Or(after[name], "unset")))
		}
	}
	return differences
}
