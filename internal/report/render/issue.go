package render

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
)

func isFailure(result report.Result) bool { return result.Outcome == report.Fail }

// IssueBlock writes Markdown to paste into an upstream issue, with a section for each variant that failed,
// unexpected ones first. It writes nothing unless the report is of a run with a failure.
func IssueBlock(w io.Writer, r *report.Report) {
	if r.Mode != report.ModeRun {
		return
	}
	r = sorted(r)
	m := newMatrix(r.Results)
	var unexpected, known [][]report.Result
	for _, variant := range lists.GroupBy(r.Results, scenarioOf) {
		switch failures := lists.Where(variant, isFailure); {
		case slices.ContainsFunc(failures, func(result report.Result) bool { return result.Status().Unexpected() }):
			unexpected = append(unexpected, variant)
		case len(failures) > 0:
			known = append(known, variant)
		}
	}
	out := page.Markdown(w)
	for _, variant := range append(unexpected, known...) {
		passes := lists.Where(variant, func(result report.Result) bool { return result.Outcome == report.Pass })
		for _, failures := range lists.GroupBy(lists.Where(variant, isFailure), func(result report.Result) string { return result.Step }) {
			newest := failures[len(failures)-1]
			out.Entry(page.Plain, fmt.Sprintf("%s fails on Argo CD %s", newest.Scenario, strings.Join(releasesOf(failures), ", ")))
			out.Fact("features", FeaturesOf(newest))
			out.Fact("should hold", newest.Summary)
			out.Fact("passes on", strings.ReplaceAll(strings.Join(lists.Map(passes, m.label), "; "), "*", ""))
			writeReproduction(out, r, newest)
		}
	}
}

func writeReproduction(out page.Writer, r *report.Report, result report.Result) {
	out.Fact("shown here", setting(result))
	for _, e := range r.Environments {
		if e.ArgoCD == result.ArgoCD && e.Kubernetes == result.Kubernetes && e.Backend == result.Backend {
			out.Fact("Helm", e.Helm)
			out.Fact("Kustomize", e.Kustomize)
			break
		}
	}
	out.Code("steps", describeSteps(result.Steps))
	out.Fact("fails at", result.Step)
	out.Fact("wanted", result.Wanted)
	out.Fact("seen", result.Seen)
	out.Fact("why", restOfMessage(result))
	if result.Verdict == report.Flaky {
		out.Fact("flaky", fmt.Sprint(result.Runs))
	}
	out.Code("the controller's diff", describeDiff(result.Diff))
	for _, link := range linksOf(result) {
		out.Link("see", link)
	}
	out.Fact("simulated", strings.Join(r.Simulated, "; "))
	out.Code("to reproduce, with argocd-conformance "+r.Version, result.Command)
}

func describeSteps(steps []report.StepRecord) string {
	var lines []string
	for i, step := range steps {
		line := page.OneLine(fmt.Sprintf("%d. %s: %s %s", i+1, step.Name, step.Verb, step.Detail))
		if step.Outcome != report.Pass {
			line += " [" + string(step.Outcome) + "]"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

func linksOf(result report.Result) []string {
	if known := result.Known; known != nil && known.Link != "" {
		return lists.Distinct(append([]string{known.Link}, result.Links...))
	}
	return result.Links
}
