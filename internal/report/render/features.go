package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
)

// standingWords put a standing to a reader. Its look is a class of the style sheet, which it shares with the like status of a result.
var standingWords = [...]struct {
	cell, look, meaning string
	tone                page.Tone
}{
	report.Fails:        {"FAILS", "unexpected-failure", "a variant or a control failed in a way that is not known, or is flaky", page.Bad},
	report.NewPass:      {"NEW PASS", "unexpected-pass", "a variant passed although it is known to fail", page.Bad},
	report.FallsShort:   {"falls short", "known-failure", "a variant is known to fail, through a defect of Argo CD or a change made on purpose", page.Expected},
	report.NotJudged:    {"not judged", "not-run", "none of its variants and controls gave a verdict", page.Plain},
	report.PartlyPlayed: {"partly played", "partly", "nothing speaks against it, but not all of its variants and controls were played", page.Plain},
	report.NotCovered:   {"not covered", "uncovered", "no scenario tests it on this release", page.Faint},
	report.NotInRelease: {"not in release", "absent", "it came after this release, or had been removed", page.Faint},
	report.Holds:        {"holds", "ok", "all its variants and controls passed, apart from any that show a pitfall, which is a harmful set-up", page.Good},
}

// featureRow is one feature against the columns of a matrix.
type featureRow struct {
	report.Feature
	standings []report.Standing
	// results are those that name the feature, in the report's order.
	results []report.Result
}

func (f featureRow) worst() report.Standing { return slices.Min(f.standings) }

// featureTable has the features of one area together. It is empty for a report without features or results.
type featureTable struct {
	headings [][]string
	rows     []featureRow
	named    map[string]bool
}

// newFeatureTable takes a sorted report and its matrix.
func newFeatureTable(r *report.Report, m matrix) featureTable {
	t := featureTable{headings: m.headings, named: map[string]bool{}}
	if r.Mode != report.ModeRun || len(r.Results) == 0 {
		return t
	}
	naming := map[string][]report.Result{}
	for _, result := range r.Results {
		for _, name := range lists.Distinct(result.Features) {
			naming[name] = append(naming[name], result)
		}
	}
	for _, f := range r.Features {
		row := featureRow{Feature: f, results: naming[f.Name]}
		byColumn := make([][]report.Result, len(m.columns))
		for _, result := range row.results {
			i := m.position[result.Column()]
			byColumn[i] = append(byColumn[i], result)
		}
		for i, column := range m.columns {
			row.standings = append(row.standings, f.Standing(column, byColumn[i]))
		}
		t.rows, t.named[f.Name] = append(t.rows, row), true
	}
	t.rows = slices.Concat(t.areas()...)
	return t
}

// speaksFor is true of a result that counts towards some feature's standing.
func (t featureTable) speaksFor(result report.Result) bool {
	return slices.ContainsFunc(result.Features, func(name string) bool { return t.named[name] })
}

func (t featureTable) areas() [][]featureRow {
	return lists.GroupBy(t.rows, func(f featureRow) string { return f.Area })
}

// count says how many features have a standing in one column.
func count(rows []featureRow, column int, standing report.Standing) (n int) {
	for _, f := range rows {
		if f.standings[column] == standing {
			n++
		}
	}
	return n
}

// holding says how many of those features hold that one column's release has.
func holding(rows []featureRow, column int) page.Cell {
	held, present := count(rows, column, report.Holds), len(rows)-count(rows, column, report.NotInRelease)
	cell := page.Cell{Text: fmt.Sprintf("%d of %d", held, present)}
	switch {
	case count(rows, column, report.Fails) > 0:
		cell.Tone = page.Bad
	case present == 0:
		cell = page.Cell{Text: "-", Tone: page.Faint}
	case held == present:
		cell.Tone = page.Good
	}
	return cell
}

// present lists the standings that any cell has, worst first.
func (t featureTable) present() []report.Standing {
	return lists.Sorted(lists.Map(t.rows, func(f featureRow) []report.Standing { return f.standings })...)
}

// Feature describes a feature, apart from how it stands.
func Feature(out page.Writer, f report.Feature) {
	out.Entry(page.Plain, f.Name)
	out.Fact("does", f.Summary)
	out.Fact("releases", f.Words())
	out.Fact("fields", strings.Join(f.Fields, ", "))
	out.Fact("names", strings.Join(f.Names, ", "))
	out.Fact("upstream", f.Docs)
	out.Fact("variants", strings.Join(f.Variants, ", "))
	out.Fact("controls", strings.Join(f.Controls, ", "))
	out.Fact("not covered", f.Uncovered)
}

// FeaturesOf names what a result tests, as in "the control of prune, self-heal". It is empty if that is no feature.
func FeaturesOf(result report.Result) string {
	names := strings.Join(result.Features, ", ")
	if result.Control && names != "" {
		return "the control of " + names
	}
	return names
}

// Tagged is a result's name with what it tests, for where there is only one line.
func Tagged(result report.Result) string {
	if len(result.Features) == 0 {
		return result.Scenario
	}
	return result.Scenario + " [" + FeaturesOf(result) + "]"
}
