package render

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
)

const (
	// mostInFull is the most rows that a table may have before those which need no attention are left out.
	mostInFull = 40
	// mostUnremarkable is the most rows that a terminal gives to one standing that is no fault.
	mostUnremarkable = 10
)

func (t featureTable) short() bool { return len(t.rows) <= mostInFull }

// remarkable has every feature of a short table, and otherwise those that do not simply hold, worst first.
func (t featureTable) remarkable() []featureRow {
	if t.short() {
		return t.rows
	}
	rows := lists.Where(t.rows, func(f featureRow) bool { return f.worst() != report.Holds })
	slices.SortStableFunc(rows, func(a, b featureRow) int { return int(a.worst() - b.worst()) })
	return rows
}

// writeForTerminal ends with the counts, which stay on the screen.
func (t featureTable) writeForTerminal(out page.Writer) {
	var rows []featureRow
	var notes []string
	for _, same := range lists.GroupBy(t.remarkable(), featureRow.worst) {
		if worst := same[0].worst(); !t.short() && worst > report.FallsShort && len(same) > mostUnremarkable {
			notes = append(notes, fmt.Sprintf("%s: %d more, which %s lists.", standingWords[worst].cell, len(same)-mostUnremarkable, HTMLFile))
			same = same[:mostUnremarkable]
		}
		rows = append(rows, same...)
	}
	t.writeRows(out, rows, false)
	for _, note := range notes {
		out.Item(note)
	}
	if !t.short() {
		t.writeCounts(out, false)
	}
}

func (t featureTable) writeForMarkdown(out page.Writer) {
	if len(t.rows) == 0 {
		return
	}
	out.Heading("Features")
	if !t.short() {
		t.writeCounts(out, false)
	}
	t.writeRows(out, t.remarkable(), false)
}

func (t featureTable) write(out page.Writer, corner string, rows [][]page.Cell) {
	if len(rows) > 0 {
		out.Table(append([][]string{{corner}}, t.headings...), rows)
	}
}

// writeRows links each name to its heading, if the page has those.
func (t featureTable) writeRows(out page.Writer, rows []featureRow, linked bool) {
	t.write(out, "feature", lists.Map(rows, func(f featureRow) []page.Cell {
		return append([]page.Cell{{Text: f.Name, Linked: linked}}, lists.Map(f.standings, func(standing report.Standing) page.Cell {
			return page.Cell{Text: standingWords[standing].cell, Tone: standingWords[standing].tone}
		})...)
	}))
}

// writeCounts has a table with a row for each area, and one with a row for each standing.
func (t featureTable) writeCounts(out page.Writer, linked bool) {
	row := func(label page.Cell, cell func(column int) page.Cell) []page.Cell {
		cells := []page.Cell{label}
		for column := range t.headings {
			cells = append(cells, cell(column))
		}
		return cells
	}
	t.write(out, "features that hold", lists.Map(t.areas(), func(area []featureRow) []page.Cell {
		return row(page.Cell{Text: area[0].Area, Linked: linked}, func(column int) page.Cell { return holding(area, column) })
	}))
	t.write(out, "of "+page.Count(len(t.rows), "feature"), lists.Map(t.present(), func(standing report.Standing) []page.Cell {
		return row(page.Cell{Text: standingWords[standing].cell}, func(column int) page.Cell {
			if n := count(t.rows, column, standing); n > 0 {
				return page.Cell{Text: strconv.Itoa(n), Tone: standingWords[standing].tone}
			}
			return page.Cell{Text: "-", Tone: page.Faint}
		})
	}))
}

// beside returns the part of a matrix that is shown beside the features: all of a short one, and otherwise
// the variants with a surprise or an error, and those for which no feature speaks.
func (m matrix) beside(t featureTable) matrix {
	if len(m.rows) <= mostInFull {
		return m
	}
	m.rows = lists.Where(m.rows, func(r row) bool {
		return slices.ContainsFunc(r.cells, func(result *report.Result) bool {
			return result != nil && (result.Status() <= report.StatusError || !t.speaksFor(*result))
		})
	})
	return m
}
