package run

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/run/player"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// conclude sets a result's outcome, verdict and message from the error that ended its steps.
func conclude(result *report.Result, known *scenario.Known, err error) {
	if known != nil {
		result.Known = &report.Known{
			Cause: known.Cause, FailsAt: known.FailsAt, ArgoCD: known.ArgoCD.String(), Read: known.Read, Sometimes: known.Sometimes,
			Symptom: known.Symptom, Advice: known.Advice, Link: known.Link,
		}
	}
	result.Outcome = outcomeOf(err)
	failure, failed := errors.AsType[*player.Failure](err)
	switch {
	case err == nil && (known == nil || known.Sometimes):
		result.Verdict = report.OK
	case err == nil:
		result.Verdict, result.Step = report.UnexpectedPass, known.FailsAt
		result.Message = fmt.Sprintf("every step passed, though %q is known to fail here; if that is fixed, narrow the entry at %s", known.FailsAt, known.At)
	case !failed:
		result.Verdict, result.Message = report.Inconclusive, err.Error()
	default:
		result.Verdict, result.Message = report.UnexpectedFailure, failure.Error()
		result.Wanted, result.Seen = failure.Wanted, failure.Seen
		if failure.Shown != nil && !failure.AsKnown {
			// Conditions hold nothing that JSON cannot.
			matching, _ := json.Marshal(failure.Shown)
			result.Matching = string(matching)
		}
		switch {
		case failure.AsKnown:
			result.Verdict = report.KnownFailure
		case failure.Unrelated:
			result.Message += "; this step is known to fail, but that entry's `matching` says nothing of the condition that failed"
		case known != nil && known.FailsAt == result.Step:
			result.Message += "; this step is known to fail, but with another symptom"
		}
	}
}

// combine makes one result of a job's rounds, and tells the story of the worst.
func combine(rounds []report.Result) report.Result {
	if len(rounds) == 1 {
		return rounds[0]
	}
	worst := slices.MinFunc(rounds, func(a, b report.Result) int { return int(a.Status() - b.Status()) })
	// A round that a setting excused must not be taken for a pass.
	if i := slices.IndexFunc(rounds, func(round report.Result) bool { return round.Outcome == report.Skipped }); i >= 0 && worst.Status() >= report.StatusKnownFailure {
		worst = rounds[i]
	}
	endings := map[string]int{}
	for _, each := range rounds {
		worst.Runs = append(worst.Runs, each.Outcome)
		if each.Judged() {
			endings[ending(each)]++
		}
	}
	if len(endings) > 1 && !worst.LostKnownRace() {
		counts := lists.Map(slices.Sorted(maps.Keys(endings)), func(text string) string { return fmt.Sprintf("%d %s", endings[text], text) })
		worst.Verdict = report.Flaky
		worst.Message = fmt.Sprintf("of %d runs, %s; %s", len(rounds), strings.Join(counts, ", "), worst.Message)
	}
	return worst
}

func ending(result report.Result) string {
	switch {
	case result.Outcome == report.Pass:
		return "passed"
	case result.Verdict == report.KnownFailure:
		return "failed as known"
	}
	return "failed at " + result.Step
}
