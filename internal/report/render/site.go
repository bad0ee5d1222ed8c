package render

import (
	"cmp"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
)

// site is what the templates of the HTML report are given.
type site struct {
	*report.Report
	Title, Headline, Totals string
	Good                    bool
	Caveats                 []string
	Chips                   []chip
	// Coverage and Origins are set for a report on a user's own Applications.
	Coverage *siteCoverage
	Origins  []siteOrigin

	RowHeading string
	Headings   [][]string
	Groups     []rowGroup
	Footnote   string
	Stories    []*story
}

// chip filters by one status.
type chip struct{ Status, Text string }

type rowGroup struct {
	Heading string
	Rows    []siteRow
}

type siteRow struct {
	// Prefix and Name make up the scenario field of the row's results.
	Prefix, Name string
	Note         string
	// Cells has nil where there is no result.
	Cells []*story
	worst report.Status
}

type siteCoverage struct {
	Text, Verb    string
	Judged, Total int
	// Missed has the Applications of one reason together.
	Missed   [][]*story
	StandIns [][]report.StandIn
}

type siteOrigin struct {
	Heading string
	Advice  []advice
	Apps    []appFindings
}

type appFindings struct {
	*story
	Listed []report.Finding
}

// newSite takes a sorted report.
func newSite(r *report.Report) site {
	tone, verdict := headline(r)
	m := newMatrix(r.Results)
	s := site{
		Report: r, Title: modeWords[r.Mode].title, Headline: verdict, Totals: totals(r), Good: tone == page.Good, Caveats: caveats(r),
		RowHeading: "Variant", Headings: m.headings, Stories: newStories(r, m),
	}
	if m.unmeasured {
		s.Footnote = unmeasuredNote
	}
	for _, same := range byStatus(r.Results) {
		s.Chips = append(s.Chips, chip{same[0].Status().String(), counted(r.Mode, same)})
	}
	s.addRows(m)
	if r.Mode != report.ModeRun {
		s.RowHeading = "Application"
		s.addCoverage()
		s.addOrigins()
	}
	return s
}

func (s *site) addRows(m matrix) {
	stories := map[*report.Result]*story{}
	for _, story := range s.Stories {
		stories[story.Result] = story
	}
	var surprises, rest []siteRow
	for _, row := range m.rows {
		cells := lists.Map(row.cells, func(result *report.Result) *story { return stories[result] })
		if row := newSiteRow(row.label, cells); row.worst <= report.StatusError {
			surprises = append(surprises, row)
		} else {
			rest = append(rest, row)
		}
	}
	slices.SortStableFunc(surprises, func(a, b siteRow) int { return cmp.Compare(a.worst, b.worst) })
	if len(surprises) == 0 {
		s.Groups = []rowGroup{{Rows: rest}}
		return
	}
	s.Groups = []rowGroup{{"Surprises", surprises}}
	if len(rest) > 0 {
		s.Groups = append(s.Groups, rowGroup{"The rest", rest})
	}
}

func newSiteRow(label string, cells []*story) siteRow {
	present := lists.Where(cells, func(cell *story) bool { return cell != nil })
	worst := slices.MinFunc(present, func(a, b *story) int { return cmp.Compare(a.Status(), b.Status()) })
	name := label[strings.Index(label, "/")+1:]
	return siteRow{Prefix: strings.TrimSuffix(label, name), Name: name, Note: worst.matrixNote(), Cells: cells, worst: worst.Status()}
}

func (s *site) addCoverage() {
	missed := lists.Where(s.Stories, func(app *story) bool { return !app.Judged() })
	s.Coverage = &siteCoverage{
		Text: coverage(s.Report), Verb: modeWords[s.Mode].judged, Judged: len(s.Stories) - len(missed), Total: len(s.Stories),
		Missed:   lists.GroupBy(missed, (*story).WhyMissed),
		StandIns: groupStandIns(s.StandIns),
	}
}

func (s *site) addOrigins() {
	for _, origin := range origins {
		var apps []appFindings
		for _, app := range s.Stories {
			if findings := findingsFrom(*app.Result, origin.origin); len(findings) > 0 {
				apps = append(apps, appFindings{app, findings})
			}
		}
		if len(apps) == 0 {
			continue
		}
		heading := origin.heading
		if s.Mode == report.ModeDiagnose {
			heading = "Findings"
		}
		heading += " (" + page.Count(len(apps), "Application") + ")"
		s.Origins = append(s.Origins, siteOrigin{heading, sharedAdvice(s.Results, origin.origin), apps})
	}
}
