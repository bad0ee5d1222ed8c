package render

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
)

// wording is how one status is put to a reader.
type wording struct {
	// cell fits a matrix; one and many follow a count.
	cell, one, many string
	tone            page.Tone
}

var runWords = map[report.Status]wording{
	report.StatusUnexpectedFailure: {"FAIL", "unexpected failure", "unexpected failures", page.Bad},
	report.StatusFlaky:             {"FLAKY", "flaky", "flaky", page.Bad},
	report.StatusUnexpectedPass:    {"NEW PASS", "unexpected pass", "unexpected passes", page.Bad},
	report.StatusError:             {"ERROR", "error", "errors", page.Bad},
	report.StatusNotRun:            {"not run", "not run", "not run", page.Faint},
	report.StatusKnownFailure:      {"known", "known failure", "known failures", page.Expected},
	report.StatusOK:                {"ok", "ok", "ok", page.Good},
	report.StatusSkipped:           {"skipped", "skipped", "skipped", page.Faint},
}

var appWords = map[report.Mode]map[report.Status]wording{
	report.ModeRehearse: {
		report.StatusUnexpectedFailure: {"WORSE", "made worse by the upgrade", "made worse by the upgrade", page.Bad},
		report.StatusKnownFailure:      {"faulty before", "faulty before the upgrade", "faulty before the upgrade", page.Expected},
		report.StatusSkipped:           {"not rehearsed", "not rehearsed", "not rehearsed", page.Faint},
	},
	report.ModeDiagnose: {
		report.StatusUnexpectedFailure: {"FAULTY", "faulty", "faulty", page.Bad},
		report.StatusSkipped:           {"not diagnosed", "not diagnosed", "not diagnosed", page.Faint},
	},
}

// modeWords holds what each kind of report calls itself, a result, a result that was judged, and exit codes 0 and 1.
var modeWords = map[report.Mode]struct{ title, noun, judged, good, bad string }{
	report.ModeRun: {"Argo CD conformance", "result", "judged", "All as expected", "Not as expected"},
	report.ModeRehearse: {"Argo CD upgrade rehearsal", "Application", "rehearsed",
		"The upgrade made no rehearsed Application worse", "The upgrade makes things worse"},
	report.ModeDiagnose: {"Argo CD diagnosis", "Application", "diagnosed", "No diagnosed Application needs a fix", "Faults were found"},
}

func wordsFor(mode report.Mode, result report.Result) wording {
	if result.Accepted != "" && result.Judged() {
		return wording{"accepted", "made worse, which is accepted", "made worse, which is accepted", page.Expected}
	}
	if result.Old() {
		words := runWords[result.Status()]
		return wording{"old " + strings.ToLower(strings.TrimPrefix(words.cell, "NEW ")), "old " + words.one, "old " + words.many, page.Expected}
	}
	return cmp.Or(appWords[mode][result.Status()], runWords[result.Status()])
}

// counted says how many results there are of one status.
func counted(mode report.Mode, same []report.Result) string {
	words := wordsFor(mode, same[0])
	if len(same) == 1 {
		return "1 " + words.one
	}
	return fmt.Sprintf("%d %s", len(same), words.many)
}

// byStatus groups results by status, worst first.
func byStatus(results []report.Result) [][]report.Result {
	groups := lists.GroupBy(results, report.Result.Status)
	slices.SortFunc(groups, func(a, b []report.Result) int { return cmp.Compare(a[0].Status(), b[0].Status()) })
	return groups
}

func totals(r *report.Report) string {
	alike := lists.GroupBy(slices.Concat(byStatus(r.Results)...), func(result report.Result) wording { return wordsFor(r.Mode, result) })
	parts := lists.Map(alike, func(same []report.Result) string { return counted(r.Mode, same) })
	whole := page.Count(len(r.Results), modeWords[r.Mode].noun) + " in " + duration(r.Seconds)
	if len(parts) == 0 {
		return whole + "."
	}
	return whole + ": " + strings.Join(parts, ", ") + "."
}

func headline(r *report.Report) (page.Tone, string) {
	tone, verdict := exitInWords(r)
	if r.Mode == report.ModeRun {
		// A guest skips much, and that must not read as a pass.
		if judged := len(lists.Where(r.Results, report.Result.Judged)); len(r.Installations) > 0 && tone == page.Good && judged < len(r.Results) {
			return page.Expected, fmt.Sprintf("Partial: only %d of %d were judged. %s among those", judged, len(r.Results), verdict)
		}
		return tone, verdict
	}
	return appsHeadline(r, tone, verdict)
}

const incomplete = "Incomplete"

func exitInWords(r *report.Report) (page.Tone, string) {
	switch code := r.ExitCode(); {
	case code == exit.Interrupted:
		return page.Bad, "Interrupted"
	case code == exit.Harness && !slices.ContainsFunc(r.Results, report.Result.Judged):
		return page.Bad, "Nothing was judged"
	case code == exit.Harness:
		return page.Bad, incomplete
	case r.Baseline != nil:
		return baselineHeadline(r)
	case code == exit.OK:
		return page.Good, modeWords[r.Mode].good
	}
	return page.Bad, modeWords[r.Mode].bad
}

func duration(seconds float64) string {
	if seconds < 60 {
		return fmt.Sprintf("%.1fs", seconds)
	}
	return (time.Duration(seconds) * time.Second).String()
}

// releases names the Argo CD of a result, or the two of its upgrade.
func releases(result report.Result) string {
	to := cmp.Or(result.ArgoCD, result.Binary, "unknown")
	if result.From != "" {
		return result.From + " to " + to
	}
	return to
}

func releasesOf(results []report.Result) []string {
	return lists.Distinct(lists.Map(results, releases))
}

// setting names all that a result ran on.
func setting(result report.Result) string {
	parts := []string{"Argo CD " + releases(result), "", result.Backend, result.Install, ""}
	if result.Kubernetes != "" {
		parts[1] = "Kubernetes " + result.Kubernetes
	}
	if result.Timers != "" {
		parts[4] = result.Timers + " timers"
	}
	return report.JoinLabel(parts)
}

var crdWords = map[string]string{
	report.OwnCRDs:     ", with its own CRDs and defaults",
	report.StandInCRDs: ", with stand-ins for its CRDs and defaults",
}

func describeEnvironment(e report.Environment) string {
	text := fmt.Sprintf("Argo CD %s on Kubernetes %s (%s)", e.ArgoCD, e.Kubernetes, report.JoinLabel([]string{e.Backend, e.Install}))
	if e.Build != "" {
		text += ", built by " + e.Build
	}
	text += crdWords[e.CRDs]
	if e.Helm != "" {
		text += ", Helm " + e.Helm
	}
	if e.Kustomize != "" {
		text += ", Kustomize " + e.Kustomize
	}
	return text
}

// caveats are what a reader must know before trusting the totals.
func caveats(r *report.Report) []string {
	notes := append(baselineCaveats(r), visitCaveats(r)...)
	for _, gap := range r.Incomplete {
		notes = append(notes, "Incomplete: "+gap)
	}
	if r.Shard != nil {
		notes = append(notes, fmt.Sprintf("This is shard %d/%d of a run.", r.Shard.Index, r.Shard.Count))
	}
	if r.KnownIgnored {
		notes = append(notes, "Known outcomes were ignored: every failure counts as unexpected.")
	}
	if standIns := lists.Where(r.Environments, func(e report.Environment) bool { return e.CRDs == report.StandInCRDs }); len(standIns) > 0 {
		notes = append(notes, fmt.Sprintf("The manifests of Argo CD %s could not be had, so its CRDs had no schema. --manifests names a folder of them.",
			page.SomeOf(lists.Distinct(lists.Map(standIns, func(e report.Environment) string { return e.ArgoCD })))))
	}
	for _, warning := range r.Warnings {
		notes = append(notes, "Warning: "+warning)
	}
	return notes
}

// evidenceFolder is where a result's first artifact lies, for a report in dir.
func evidenceFolder(dir string, result report.Result) string {
	if len(result.Artifacts) == 0 {
		return ""
	}
	first := result.Artifacts[0]
	if len(result.Artifacts) > 1 {
		first = path.Dir(first)
	}
	return filepath.Join(dir, filepath.FromSlash(first))
}

const (
	maxDiffFields = 20
	maxDiffValue  = 200
)

func describeDiff(diff []argocd.FieldDiff) string {
	value := func(json string) string { return page.Clip(page.OneLine(cmp.Or(json, "absent")), maxDiffValue) }
	var lines []string
	for _, field := range diff[:min(len(diff), maxDiffFields)] {
		line := fmt.Sprintf("%s %s: live %s, desired %s", field.Resource, field.Path, value(field.Live), value(field.Desired))
		if field.Writer != "" {
			line += "; written by " + field.Writer
		}
		lines = append(lines, line)
	}
	if more := len(diff) - maxDiffFields; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more in %s", more, report.FileName))
	}
	return strings.Join(lines, "\n")
}

func scenarioOf(result report.Result) string { return result.Scenario }

// sorted returns a copy of the report with its results in their canonical order.
func sorted(r *report.Report) *report.Report {
	ordered := *r
	ordered.Results = append([]report.Result{}, r.Results...)
	report.SortResults(ordered.Results)
	return &ordered
}
