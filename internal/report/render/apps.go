package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
)

// origins are the sections of a rehearsal, worst first.
var origins = []struct {
	origin  report.Origin
	tone    page.Tone
	heading string
}{
	{report.Brought, page.Bad, "What the upgrade brought"},
	{report.Existing, page.Expected, "Faults that were there before"},
	{report.Cured, page.Good, "Faults that the upgrade cures"},
}

// writeApps tells of a user's own Applications, coverage first.
func writeApps(out page.Writer, r *report.Report) {
	name := appNamer(r)
	writeCoverage(out, r, name)
	if r.Mode == report.ModeRehearse {
		for _, o := range origins {
			writeOrigin(out, r, name, o.origin, o.tone, o.heading)
		}
	} else {
		writeDiagnoses(out, r, name)
	}
	writeErrors(out, r)
}

// appNamer names Applications, with their setting if a merged report has several.
func appNamer(r *report.Report) func(report.Result) string {
	if len(lists.Distinct(lists.Map(lists.Where(r.Results, report.Result.Judged), setting))) <= 1 {
		return scenarioOf
	}
	return func(result report.Result) string { return result.Scenario + " (" + setting(result) + ")" }
}

func coverage(r *report.Report) string {
	judged := lists.Where(r.Results, report.Result.Judged)
	text := fmt.Sprintf("%d of %s %s", len(judged), page.Count(len(r.Results), "Application"), modeWords[r.Mode].judged)
	if len(judged) > 0 {
		text += " on Argo CD " + page.SomeOf(releasesOf(judged))
	}
	return text + "."
}

func writeCoverage(out page.Writer, r *report.Report, name func(report.Result) string) {
	out.Heading("Coverage")
	out.Paragraph(page.Plain, coverage(r))
	out.Fact(modeWords[r.Mode].judged, page.SomeOf(lists.Map(lists.Where(r.Results, report.Result.Judged), name)))

	missed := lists.Where(r.Results, func(result report.Result) bool { return !result.Judged() })
	if len(missed) > 0 {
		out.Entry(page.Expected, fmt.Sprintf("Not %s (%d)", modeWords[r.Mode].judged, len(missed)))
	}
	for _, same := range lists.GroupBy(missed, whyMissed) {
		out.Item(strings.Join(lists.Map(same, name), ", ") + ": " + whyMissed(same[0]))
	}

	if len(r.StandIns) > 0 {
		out.Entry(page.Plain, fmt.Sprintf("Stand-ins (%d)", len(r.StandIns)))
	}
	for _, same := range groupStandIns(r.StandIns) {
		names := lists.Map(same, func(s report.StandIn) string { return s.Name })
		out.Item(fmt.Sprintf("%s %s: %s", same[0].Kind, strings.Join(names, ", "), same[0].Reason))
	}
}

func groupStandIns(standIns []report.StandIn) [][]report.StandIn {
	return lists.GroupBy(standIns, func(s report.StandIn) [2]string { return [2]string{s.Kind, s.Reason} })
}

func whyMissed(result report.Result) string {
	if result.Outcome == report.Error {
		return "an error of the harness, given below"
	}
	return cmp.Or(result.Message, runWords[result.Status()].one)
}

// findingsOf makes a finding from the message of a failure that lists none, so that the failure is not left out.
func findingsOf(result report.Result) []report.Finding {
	origin := report.Existing
	if result.Status().Unexpected() && result.From != "" {
		origin = report.Brought
	}
	if result.Outcome != report.Fail || slices.ContainsFunc(result.Findings, func(f report.Finding) bool { return f.Origin == origin }) {
		return result.Findings
	}
	return append([]report.Finding{{Kind: "fault", Origin: origin, Message: cmp.Or(result.Message, "no reason was recorded")}}, result.Findings...)
}

func findingsFrom(result report.Result, origin report.Origin) []report.Finding {
	return lists.Where(findingsOf(result), func(finding report.Finding) bool { return finding.Origin == origin })
}

// advice holds for several Applications, and is given once for them all.
type advice struct{ Subject, Text string }

func sharedAdvice(apps []report.Result, origin report.Origin) []advice {
	type advised struct {
		report.Finding
		app string
	}
	var all []advised
	for _, app := range apps {
		for _, finding := range findingsFrom(app, origin) {
			all = append(all, advised{finding, app.Scenario})
		}
	}
	var shared []advice
	for _, same := range lists.GroupBy(all, func(a advised) string { return a.Advice }) {
		kinds := lists.Distinct(lists.Map(same, func(a advised) string { return a.Kind }))
		if count := len(lists.GroupBy(same, func(a advised) string { return a.app })); count > 1 && same[0].Advice != "" {
			shared = append(shared, advice{fmt.Sprintf("Advice on %s, in %d Applications", strings.Join(kinds, ", "), count), same[0].Advice})
		}
	}
	return shared
}

func writeOrigin(out page.Writer, r *report.Report, name func(report.Result) string, origin report.Origin, tone page.Tone, heading string) {
	apps := lists.Where(r.Results, func(result report.Result) bool { return len(findingsFrom(result, origin)) > 0 })
	if len(apps) == 0 {
		if origin == report.Brought && slices.ContainsFunc(r.Results, report.Result.Judged) {
			out.Heading(heading)
			out.Paragraph(page.Good, "Nothing, in the Applications that were rehearsed.")
		}
		return
	}
	out.Heading(fmt.Sprintf("%s (%s)", heading, page.Count(len(apps), "Application")))
	shared := sharedAdvice(apps, origin)
	for _, advice := range shared {
		out.Paragraph(page.Plain, advice.Subject+": "+advice.Text)
	}
	for _, app := range apps {
		out.Entry(tone, name(app))
		findings := findingsFrom(app, origin)
		for i, finding := range findings {
			if slices.ContainsFunc(shared, func(said advice) bool { return said.Text == finding.Advice }) {
				findings[i].Advice = ""
			}
		}
		writeFindings(out, findings)
		// An Application's diff and evidence stand once, with its worst findings.
		if origin == report.Brought || origin == report.Existing && !app.Status().Unexpected() {
			out.Code("diff", describeDiff(app.Diff))
			out.Fact("evidence", evidenceFolder(r.Dir, app))
		}
	}
}

func writeFindings(out page.Writer, findings []report.Finding) {
	for _, same := range lists.GroupBy(findings, func(finding report.Finding) string { return finding.Advice }) {
		for _, finding := range same {
			out.Fact(finding.Kind, finding.Message)
		}
		out.Fact("advice", same[0].Advice)
	}
}

func writeDiagnoses(out page.Writer, r *report.Report, name func(report.Result) string) {
	apps := lists.Where(r.Results, func(result report.Result) bool { return len(findingsOf(result)) > 0 })
	if len(apps) > 0 {
		out.Heading(fmt.Sprintf("Findings (%s)", page.Count(len(apps), "Application")))
	}
	for _, app := range apps {
		out.Entry(wordsFor(r.Mode, app.Status()).tone, name(app))
		writeFindings(out, findingsOf(app))
		out.Code("fields", describeDiff(app.Diff))
		writeEvidence(out, r.Dir, app)
		holding := lists.Where(app.Fixes, func(fix report.Fix) bool { return fix.Holds })
		for _, fix := range lists.Where(app.Fixes, func(fix report.Fix) bool { return !fix.Holds }) {
			out.Fact("failed", fix.Name+": "+fix.Reason)
		}
		for _, fix := range holding {
			out.Fact("fix", fix.Name+": "+fix.Reason)
			out.Patch(fix.Patch)
		}
		if len(holding) == 0 && len(app.Fixes) > 0 {
			out.Fact("fix", "none of those tried holds")
		}
	}
}
