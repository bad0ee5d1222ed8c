package render

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
)

// conformanceFile is for publishing. It leaves out commands, paths and whatever the cluster said.
const conformanceFile = "conformance.md"

// conformance renders as nothing for a run that played none of the catalogue.
func conformance(w io.Writer, r *report.Report) error {
	builtIn := *r
	builtIn.Results = lists.Where(r.Results, func(result report.Result) bool { return result.BuiltIn })
	if len(builtIn.Results) == 0 {
		return nil
	}
	out := page.Markdown(w)
	out.Title("Argo CD conformance report")
	out.Fact("suite", r.Version)
	out.Fact("date", r.Started.Format(time.DateOnly))
	m := newMatrix(builtIn.Results)
	features := newFeatureTable(&builtIn, m)
	for i, column := range m.columns {
		results := lists.Where(builtIn.Results, func(result report.Result) bool { return result.Column() == column })
		first := results[0]
		first.From = ""
		out.Heading(setting(first))
		writeExtent(out, r, results)
		writeInstallations(out, r, column)
		writeStandings(out, features, i)
		writeExceptions(out, results)
	}
	return nil
}

// judgedShare counts, of the catalogue, the variants with a verdict and those that the release has the features for.
func judgedShare(r *report.Report, results []report.Result) (judged, applicable int) {
	count := func(keep func(report.Result) bool) int {
		return len(lists.Distinct(lists.Map(lists.Where(results, func(result report.Result) bool { return result.BuiltIn && keep(result) }), scenarioOf)))
	}
	return count(report.Result.Judged), r.CatalogueSize - count(func(result report.Result) bool { return len(result.Absent) > 0 })
}

func writeExtent(out page.Writer, r *report.Report, results []report.Result) {
	judged, applicable := judgedShare(r, results)
	extent := fmt.Sprintf("Whole: all %d variants that apply to this release were judged.", applicable)
	if judged < applicable {
		extent = fmt.Sprintf("Partial: %d of the %d variants that apply to this release were judged. Nothing is claimed of the others.", judged, applicable)
	}
	out.Paragraph(page.Bad, extent)
	for _, same := range byStatus(results) {
		out.Item(counted(r.Mode, same))
	}
	if unplayed := r.CatalogueSize - len(lists.Distinct(lists.Map(results, scenarioOf))); unplayed > 0 {
		out.Item(fmt.Sprintf("%d not selected", unplayed))
	}
	for _, note := range []struct {
		holds bool
		text  string
	}{
		{r.Interrupted, "The run was interrupted."},
		{len(r.Incomplete) > 0, "The run is incomplete; report.md says how."},
		{len(r.Warnings) > 0, "The run has warnings; report.md lists them."},
		{r.KnownIgnored, "Known outcomes were ignored: every failure counts as unexpected."},
		{len(r.Simulated) > 0, "Simulated: " + strings.Join(r.Simulated, "; ")},
	} {
		if note.holds {
			out.Item(note.text)
		}
	}
}

func writeInstallations(out page.Writer, r *report.Report, column report.Column) {
	for _, visited := range r.Installations {
		if visited.ArgoCD != column.ArgoCD || column.Timers != argocd.InstalledTimers {
			continue
		}
		out.Entry(page.Plain, "The installation")
		out.Fact("Argo CD", cmp.Or(visited.Reported, visited.ArgoCD+", which its server did not confirm"))
		out.Fact("Kubernetes", visited.Kubernetes)
		if len(visited.Settings) == 0 {
			out.Fact("settings", "none that bears on sync was seen to differ from stock")
			continue
		}
		out.Table([][]string{{"setting that differs from stock"}, {"in"}, {"value"}}, lists.Map(visited.Settings, func(s report.Setting) []page.Cell {
			return []page.Cell{{Text: s.Key}, {Text: s.In}, {Text: s.Value}}
		}))
	}
}

func writeStandings(out page.Writer, t featureTable, column int) {
	for _, standing := range t.present() {
		if rows := lists.Where(t.rows, func(f featureRow) bool { return f.standings[column] == standing }); len(rows) > 0 {
			words := standingWords[standing]
			out.Entry(words.tone, fmt.Sprintf("%s: %s", page.Count(len(rows), "feature"), words.cell))
			out.Fact("meaning", words.meaning)
			out.Fact("features", strings.Join(lists.Map(rows, func(f featureRow) string { return f.Name }), ", "))
		}
	}
}

// writeExceptions names every variant that did not go as expected, or was skipped.
func writeExceptions(out page.Writer, results []report.Result) {
	why := func(result report.Result) string {
		if result.Status() != report.StatusSkipped {
			return runWords[result.Status()].one
		}
		// One that was played has a message that goes on with what the cluster said.
		if reason, _, _ := strings.Cut(result.Message, ": "); len(result.Steps) > 0 {
			return "skipped, since " + reason
		}
		return "skipped, since " + result.Message
	}
	exceptions := lists.Where(slices.Concat(byStatus(results)...), func(result report.Result) bool {
		return result.Status() != report.StatusOK && result.Status() != report.StatusKnownFailure
	})
	for _, same := range lists.GroupBy(exceptions, why) {
		out.Entry(runWords[same[0].Status()].tone, fmt.Sprintf("%s: %s", page.Count(len(same), "variant"), why(same[0])))
		out.Fact("variants", strings.Join(lists.Map(same, scenarioOf), ", "))
	}
}

// visitCaveats say what bounds the worth of a run on someone else's Argo CD.
func visitCaveats(r *report.Report) (notes []string) {
	for _, visited := range r.Installations {
		if keys := lists.Map(visited.Settings, func(s report.Setting) string { return s.Key }); len(keys) > 0 {
			notes = append(notes, fmt.Sprintf("These settings of Argo CD %s differ from stock: %s.", visited.ArgoCD, page.SomeOf(keys)))
		}
	}
	if len(r.Installations) > 0 && slices.ContainsFunc(r.Results, func(result report.Result) bool { return result.Outcome == report.Skipped }) {
		notes = append(notes, "A skipped variant is no pass. "+HTMLFile+" gives the reason for each.")
	}
	return notes
}
