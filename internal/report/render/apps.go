package render

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
)

// limit is how many entries of a list are shown. The rest are counted.
type limit int

const unlimited limit = math.MaxInt

func (most limit) lines(all []string) []string {
	if len(all) <= int(most) {
		return all
	}
	return append(slices.Clone(all[:most]), fmt.Sprintf("and %d more in %s", len(all)-int(most), HTMLFile))
}

func (most limit) join(names []string) string { return strings.Join(most.lines(names), ", ") }

func (most limit) items(out page.Writer, all []string) {
	for _, line := range most.lines(all) {
		out.Item(line)
	}
}

// writeApps tells of a user's own Applications, coverage first.
func writeApps(out page.Writer, r *report.Report, most limit) {
	writeCoverage(out, r, most)
	if r.Mode == report.ModeDiagnose {
		writeDiagnoses(out, r, most)
	} else {
		if len(broughtSection.findingsIn(r)) == 0 && r.Coverage() > 0 {
			out.Heading(broughtSection.heading)
			out.Paragraph(page.Plain, "Nothing that fails the rehearsal, in the Applications that were rehearsed.")
		}
		for _, s := range sections {
			s.write(out, r, most)
		}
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

func hidesApps(result report.Result) bool { return result.HidesApps }

// coverage has no full stop. Its share is rounded down, so that 100% means all.
func coverage(r *report.Report) string {
	judged := lists.Where(r.Results, report.Result.Judged)
	text := fmt.Sprintf("%d of %s %s (%d%%)", len(judged), page.Count(len(r.Results), "Application"), modeWords[r.Mode].judged, int(r.Coverage()))
	if hiders := lists.Where(r.Results, hidesApps); len(hiders) > 0 {
		text += ", and an unknown number more are hidden by " + page.SomeOf(lists.Map(hiders, scenarioOf))
	}
	return text
}

func writeCoverage(out page.Writer, r *report.Report, most limit) {
	name, verb, judged := appNamer(r), modeWords[r.Mode].judged, lists.Where(r.Results, report.Result.Judged)
	out.Heading("Coverage")
	out.Paragraph(page.Plain, coverage(r)+".")
	out.Fact("Argo CD", page.SomeOf(releasesOf(judged)))
	out.Fact(verb, page.SomeOf(lists.Map(judged, name)))

	missed := lists.Where(r.Results, func(result report.Result) bool { return !result.Judged() })
	if len(missed) > 0 {
		out.Entry(page.Expected, fmt.Sprintf("Not %s (%d)", verb, len(missed)))
	}
	most.items(out, lists.Map(lists.GroupBy(missed, whyMissed), func(same []report.Result) string {
		return most.join(lists.Map(same, name)) + ": " + whyMissed(same[0])
	}))

	if len(r.StandIns) > 0 {
		out.Entry(page.Plain, fmt.Sprintf("Stand-ins (%d)", len(r.StandIns)))
	}
	most.items(out, lists.Map(groupStandIns(r.StandIns), func(same []report.StandIn) string {
		names := lists.Map(same, func(s report.StandIn) string { return s.Name })
		return fmt.Sprintf("%s %s: %s", same[0].Kind, min(most, mostDetails).join(names), same[0].Reason)
	}))
}

func groupStandIns(standIns []report.StandIn) [][]report.StandIn {
	return lists.GroupBy(standIns, func(s report.StandIn) [2]string { return [2]string{s.Kind, s.Reason} })
}

func whyMissed(result report.Result) string {
	switch why := cmp.Or(result.Message, runWords[result.Status()].one); {
	case result.Outcome == report.Error:
		return "an error of the harness, given below"
	case result.HidesApps && result.Accepted != "":
		return "hides an unknown number of Applications, which is accepted (" + result.Accepted + "): " + why
	case result.HidesApps:
		return "hides an unknown number of Applications: " + why
	default:
		return why
	}
}

// appsHeadline leads with the coverage, and is all clear only if nothing was left out or left open.
func appsHeadline(r *report.Report, tone page.Tone, verdict string) (page.Tone, string) {
	missed := len(r.Results) - len(lists.Where(r.Results, report.Result.Judged))
	switch {
	case r.LacksCoverage() && verdict == incomplete && r.Coverage() < r.MinCoverage:
		verdict = fmt.Sprintf("That is below the %g%% of --min-coverage", r.MinCoverage)
	case r.LacksCoverage() && verdict == incomplete:
		verdict = "So --min-coverage cannot be shown to hold"
	case tone != page.Good:
	case len(assumedSection.findingsIn(r)) > 0:
		tone, verdict = page.Expected, "Whether the upgrade makes things worse depends on settings that were not found"
	case len(acceptedSection.findingsIn(r)) > 0:
		tone, verdict = page.Expected, "The upgrade brings only what was accepted"
	}
	if missed > 0 && r.ExitCode() == exit.OK {
		tone, verdict = page.Expected, fmt.Sprintf("%s, but nothing is known of the other %d", verdict, missed)
	}
	return tone, coverage(r) + ". " + verdict
}

func writeFindings(out page.Writer, findings []report.Finding) {
	for _, same := range lists.GroupBy(findings, func(finding report.Finding) string { return finding.Advice }) {
		for _, finding := range same {
			out.Fact(finding.Kind, finding.Message)
		}
		out.Fact("advice", same[0].Advice)
	}
}

func writeDiagnoses(out page.Writer, r *report.Report, most limit) {
	name, apps := appNamer(r), lists.Where(r.Results, func(result report.Result) bool { return len(findingsOf(result)) > 0 })
	if len(apps) > 0 {
		out.Heading(fmt.Sprintf("Findings (%s)", page.Count(len(apps), "Application")))
	}
	if r.Patch != "" {
		out.Paragraph(page.Plain, "All the patches below are joined in "+filepath.Join(r.Dir, r.Patch)+".")
	}
	shown := apps[:min(len(apps), int(most))]
	for _, app := range shown {
		out.Entry(wordsFor(r.Mode, app).tone, name(app))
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
	if rest := apps[len(shown):]; len(rest) > 0 {
		out.Paragraph(page.Bad, "The findings of "+page.SomeOf(lists.Map(rest, name))+" are in "+HTMLFile+".")
	}
}
