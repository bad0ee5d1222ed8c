package report

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
)

// Merge joins the shards of a split run, whole runs of different cells, or both. The parts are not changed.
// An interrupted part, and what is missing or doubled among shards, is listed in Incomplete.
func Merge(parts []*Report) (*Report, error) {
	if len(parts) == 0 {
		return nil, exit.Usagef("there are no reports to merge")
	}
	merged := New(parts[0].Mode, "")
	merged.Started = parts[0].Started
	var versions, commands []string
	var ended time.Time
	for _, part := range parts {
		if part.Mode != merged.Mode {
			return nil, exit.Usagef("a report of %s cannot be merged with one of %s: give each kind its own --out", merged.Mode, part.Mode)
		}
		if part.Started.Before(merged.Started) {
			merged.Started = part.Started
		}
		if end := part.Started.Add(time.Duration(part.Seconds * float64(time.Second))); end.After(ended) {
			ended = end
		}
		versions = append(versions, part.Version)
		commands = append(commands, part.Command)
		if part.Interrupted {
			merged.Incomplete = append(merged.Incomplete, "a run was interrupted: "+part.Command)
		}
		if part.Baseline != nil {
			merged.Baseline = &Baseline{part.Baseline.Started, part.Baseline.Compared + cmp.Or(merged.Baseline, &Baseline{}).Compared}
		}
		merged.KnownIgnored = merged.KnownIgnored || part.KnownIgnored
		merged.MinCoverage = max(merged.MinCoverage, part.MinCoverage)
		merged.Findings = lists.Distinct(append(merged.Findings, part.Findings...))
		merged.Simulated = append(merged.Simulated, part.Simulated...)
		merged.Environments = append(merged.Environments, part.Environments...)
		merged.CatalogueSize = max(merged.CatalogueSize, part.CatalogueSize)
		for _, visited := range part.Installations {
			if !slices.ContainsFunc(merged.Installations, func(other Installation) bool { return reflect.DeepEqual(other, visited) }) {
				merged.Installations = append(merged.Installations, visited)
			}
		}
		merged.StandIns = append(merged.StandIns, part.StandIns...)
		merged.Warnings = append(merged.Warnings, part.Warnings...)
		merged.Incomplete = append(merged.Incomplete, part.Incomplete...)
	}
	merged.Seconds = max(0, ended.Sub(merged.Started).Seconds())
	merged.Command = strings.Join(lists.Distinct(commands), "\n")
	merged.Version = strings.Join(lists.Distinct(versions), ", ")
	if len(lists.Distinct(versions)) > 1 {
		merged.Warnings = append(merged.Warnings, "the parts were written by different versions of the suite: "+merged.Version)
	}
	if !slices.ContainsFunc(parts, func(part *Report) bool { return part.Seed != parts[0].Seed }) {
		merged.Seed = parts[0].Seed
	}
	merged.Timers = mergeTimers(parts)
	merged.addResults(parts)
	merged.Features = mergeFeatures(parts)
	if err := checkMatrix(merged.Results, len(merged.Features)); err != nil {
		return nil, err
	}
	merged.Simulated = lists.Distinct(merged.Simulated)
	merged.Environments = lists.Distinct(merged.Environments)
	slices.SortStableFunc(merged.Environments, func(a, b Environment) int { return compareColumns(a.column(), b.column()) })
	merged.StandIns = lists.Distinct(merged.StandIns)
	merged.Warnings = lists.Distinct(merged.Warnings)
	merged.Incomplete = lists.Distinct(append(merged.Incomplete, shardGaps(parts)...))
	return merged, nil
}

// ExpectParts marks a merged report as incomplete if it was made from fewer different parts than there should be.
// A part does not count if it only repeats results of others, as a copy or a rerun does.
func (r *Report) ExpectParts(parts []*Report, expected int) {
	type played struct {
		Column
		scenario, from string
	}
	seen, different := map[played]bool{}, 0
	// The largest part goes first, so that a rerun of a few variants adds nothing to the whole run.
	for _, part := range slices.SortedFunc(slices.Values(parts), func(a, b *Report) int { return len(b.Results) - len(a.Results) }) {
		before := len(seen)
		for _, result := range part.Results {
			result.Install = part.installOf(result)
			seen[played{result.Column(), result.Scenario, result.From}] = true
		}
		if len(seen) > before {
			different++
		}
	}
	switch {
	case different < expected:
		gap := fmt.Sprintf("only %d of the %d expected reports arrived", different, expected)
		if different < len(parts) {
			gap += ", not counting those that only repeat another's results"
		}
		r.Incomplete = append(r.Incomplete, gap)
	case different > expected:
		r.Warnings = append(r.Warnings, fmt.Sprintf("%d reports were given, more than the %d expected", different, expected))
	}
}

func (e Environment) column() Column {
	return Column{ArgoCD: e.ArgoCD, Kubernetes: e.Kubernetes, Backend: e.Backend, Install: e.Install}
}

// mergeTimers lists every value that a timer had.
func mergeTimers(parts []*Report) map[string]string {
	values := map[string][]string{}
	for _, part := range parts {
		for name, value := range part.Timers {
			values[name] = append(values[name], strings.Split(value, " or ")...)
		}
	}
	timers := map[string]string{}
	for name, all := range values {
		timers[name] = strings.Join(lists.Sorted(all), " or ")
	}
	return timers
}

func (r *Report) addResults(parts []*Report) {
	// A result names its way of installing only if its backend was used with several.
	install, varies := map[string]string{}, map[string]bool{}
	for _, e := range r.Environments {
		earlier, seen := install[e.Backend]
		install[e.Backend], varies[e.Backend] = e.Install, varies[e.Backend] || seen && earlier != e.Install
	}
	var all []Result
	for _, part := range parts {
		for _, result := range part.Results {
			if varies[result.Backend] {
				result.Install = part.installOf(result)
			}
			all = append(all, result)
		}
	}
	SortResults(all)

	for _, result := range all {
		if last := len(r.Results) - 1; last >= 0 && compareResults(r.Results[last], result) == 0 {
			r.Results[last] = reconcile(r.Results[last], result)
		} else {
			r.Results = append(r.Results, result)
		}
	}
	if doubled := len(all) - len(r.Results); doubled > 0 {
		r.Warnings = append(r.Warnings, fmt.Sprintf("results given more than once: %d; the worst of each is kept", doubled))
	}
}

func (r *Report) installOf(result Result) string {
	for _, environment := range r.Environments {
		if environment.Backend == result.Backend {
			return cmp.Or(result.Install, environment.Install)
		}
	}
	return result.Install
}

// reconcile picks between two results of one cell, so that a rerun never hides a failure.
func reconcile(a, b Result) Result {
	if a.Judged() && b.Judged() && a.Outcome != b.Outcome && a.Digest == b.Digest {
		flaky := a
		if b.Outcome == Fail {
			flaky = b
		}
		if !flaky.LostKnownRace() {
			flaky.Verdict = Flaky
		}
		flaky.Runs = slices.Concat(a.outcomes(), b.outcomes())
		return flaky
	}
	if b.Status() < a.Status() || b.Status() == a.Status() && b.WorseThan(a) {
		return b
	}
	return a
}

func (r Result) outcomes() []Outcome {
	if len(r.Runs) > 0 {
		return r.Runs
	}
	return []Outcome{r.Outcome}
}

// shardGaps says which shards of each plan are missing or doubled.
func shardGaps(parts []*Report) []string {
	given := map[Shard]int{}
	var plans []Shard
	for _, part := range parts {
		if shard := part.Shard; shard != nil {
			given[*shard]++
			plans = append(plans, Shard{Plan: shard.Plan, Count: shard.Count})
		}
	}
	plans = lists.Distinct(plans)
	slices.SortFunc(plans, func(a, b Shard) int { return cmp.Or(cmp.Compare(a.Plan, b.Plan), cmp.Compare(a.Count, b.Count)) })
	var gaps []string
	for _, shard := range plans {
		for shard.Index = 1; shard.Index <= shard.Count; shard.Index++ {
			name := fmt.Sprintf("shard %d/%d", shard.Index, shard.Count)
			if len(plans) > 1 {
				name += " of plan " + shard.Plan
			}
			if times := given[shard]; times == 0 {
				gaps = append(gaps, name+" is missing")
			} else if times > 1 {
				gaps = append(gaps, fmt.Sprintf("%s was given %d times", name, times))
			}
		}
	}
	return gaps
}
