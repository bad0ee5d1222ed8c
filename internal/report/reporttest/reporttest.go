// Package reporttest makes up results for the tests of what reads reports.
package reporttest

import (
	"time"

	"github.com/argocd-conformance/argocd-conformance/internal/report"
)

// Run is a report of a run with these results.
func Run(results ...report.Result) *report.Report {
	r := report.New(report.ModeRun, "argocd-conformance run")
	r.Started, r.Seconds = time.Date(2026, time.January, 2, 3, 4, 5, 0, time.UTC), 12
	r.Results = append(r.Results, results...)
	return r
}

// Passed is a result that is ok.
func Passed(scenario, argocd string) report.Result {
	return report.Result{
		Scenario: scenario, Digest: "digest of " + scenario, Summary: "The app settles.",
		ArgoCD: argocd, Kubernetes: "1.34.3", Backend: "local", Timers: "fast",
		Outcome: report.Pass, Verdict: report.OK, Seconds: 3,
		Command: "argocd-conformance run " + scenario + " --argocd " + argocd,
	}
}

// Failed is an unexpected failure.
func Failed(scenario, argocd string) report.Result {
	result := Passed(scenario, argocd)
	result.Outcome, result.Verdict, result.Step = report.Fail, report.UnexpectedFailure, "held"
	result.Steps = []report.StepRecord{{Name: "synced", Outcome: report.Pass}, {Name: "held", Outcome: report.Fail}}
	result.Wanted, result.Seen = "replicas stay 7", "replicas went 7, 2, 4, 7"
	result.Message = "wanted " + result.Wanted + ", but " + result.Seen
	return result
}

// Known is a known failure.
func Known(scenario, argocd, cause string) report.Result {
	result := Failed(scenario, argocd)
	result.Verdict = report.KnownFailure
	result.Known = &report.Known{
		Cause: cause, FailsAt: result.Step, Symptom: "Symptom of " + scenario + ".",
		Advice: "Advice on " + scenario + ".", Link: "https://example.com/" + scenario,
	}
	return result
}

// Unjudged is an error, a skip or a result that was not run.
func Unjudged(scenario, argocd string, outcome report.Outcome) report.Result {
	result := Passed(scenario, argocd)
	result.Outcome, result.Verdict, result.Message = outcome, report.Inconclusive, "reason for "+string(outcome)
	return result
}

// With returns a changed copy of a result.
func With(result report.Result, change func(*report.Result)) report.Result {
	change(&result)
	return result
}
