package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
)

// siteArea is one group of rows in the HTML report's table of features.
type siteArea struct {
	ID, Name string
	// Holding says for each column how many of the features hold.
	Holding  []string
	Features []*siteFeature
}

// siteFeature is a row of that table, and the page that it leads to.
type siteFeature struct {
	report.Feature
	ID    string
	Cells []siteStanding
	// Rows are the variants and controls that have a result, and Unplayed names the others.
	Rows     []siteRow
	Unplayed []string
}

type siteStanding struct{ Look, Text, Meaning string }

func newSiteStanding(standing report.Standing) siteStanding {
	words := standingWords[standing]
	return siteStanding{Look: words.look, Text: words.cell, Meaning: words.meaning}
}

// Keywords are what the filter finds the feature by, besides the text of its row.
func (f *siteFeature) Keywords() string {
	faulty := lists.Where(f.Rows, func(row siteRow) bool { return row.worst < report.StatusOK })
	symptoms := lists.Map(faulty, func(row siteRow) string { return row.Note })
	return strings.Join(slices.Concat([]string{f.Area}, f.Fields, f.Names, f.Variants, f.Controls, symptoms), " ")
}

// addFeatures takes the rows of the whole matrix.
func (s *site) addFeatures(t featureTable, rows []siteRow) {
	naming := map[string][]siteRow{}
	for _, row := range rows {
		for _, name := range lists.Distinct(lists.FlatMap(row.stories(), func(cell *story) []string { return cell.Features })) {
			naming[name] = append(naming[name], row)
		}
	}
	areaIDs, featureIDs, pages := addresses{}, addresses{}, map[string]*siteFeature{}
	for _, area := range t.areas() {
		group := siteArea{ID: "area_" + areaIDs.take(area[0].Area), Name: area[0].Area}
		for column := range t.headings {
			group.Holding = append(group.Holding, holding(area, column).Text)
		}
		for _, row := range area {
			f := newSiteFeature(row, naming[row.Name])
			f.ID = "feature_" + featureIDs.take(f.Name)
			pages[f.Name], group.Features = f, append(group.Features, f)
			if row.worst() == report.Fails {
				s.Failing = append(s.Failing, f)
			}
		}
		s.Areas = append(s.Areas, group)
	}
	for _, story := range s.Stories {
		for _, name := range story.Features {
			story.Tested = append(story.Tested, featureLink{name, pages[name]})
		}
	}
	for _, standing := range t.present() {
		having := lists.Where(t.rows, func(f featureRow) bool { return slices.Contains(f.standings, standing) })
		words := newSiteStanding(standing)
		s.Legend = append(s.Legend, words)
		s.Chips = append(s.Chips, chip{words.Look, fmt.Sprintf("%s: %d", words.Text, len(having))})
	}
}

func newSiteFeature(row featureRow, rows []siteRow) *siteFeature {
	f := &siteFeature{Feature: row.Feature, Cells: lists.Map(row.standings, newSiteStanding), Rows: rows}
	reported := map[string]bool{}
	for _, result := range row.results {
		reported[result.Scenario] = true
	}
	f.Unplayed = lists.Where(slices.Concat(row.Variants, row.Controls), func(name string) bool { return !reported[name] })
	return f
}

// featureLink has no Page if the report does not describe the feature.
type featureLink struct {
	Name string
	Page *siteFeature
}
