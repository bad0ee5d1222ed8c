package render

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/plot"
)

// maxSiblings keeps the page from growing with the square of a scenario's variants.
const maxSiblings = 9

// story is one result as the HTML report tells it.
type story struct {
	*report.Result
	// ID is the address of the story within the page.
	ID string
	// Cell and Words name the status, briefly and in full.
	Cell, Words string
	// AppName and ColumnName are as short as this report allows.
	AppName, ColumnName string
	Figure              *plot.Figure
	Spark               *plot.Line
	// Siblings are variants of the same scenario in the same column.
	Siblings []*story
	Tested   []featureLink
	mode     report.Mode
	// inOverview is false for a story that is reached only through its features.
	inOverview bool
}

var notInID = regexp.MustCompile(`[^A-Za-z0-9.]+`)

// addresses counts how often each has been given out.
type addresses map[string]int

// take makes an address within the page from a name, unlike any that it made before.
func (taken addresses) take(name string) string {
	id := notInID.ReplaceAllString(name, "-")
	taken[id]++
	if taken[id] > 1 {
		id += "_" + strconv.Itoa(taken[id])
	}
	return id
}

func newStories(r *report.Report, m matrix) []*story {
	name := appNamer(r)
	ids := addresses{}
	var stories []*story
	for i, result := range r.Results {
		words := wordsFor(r.Mode, result)
		s := &story{
			Result: &r.Results[i], Cell: words.cell, Words: words.one,
			AppName: name(result), ColumnName: m.label(result), Figure: plot.New(result), mode: r.Mode,
		}
		if known := result.AsKnown(); known != nil {
			s.Cell = cmp.Or(known.Cause, s.Cell)
		}
		s.ID = ids.take(result.Scenario + "-on-" + s.ColumnName)
		stories = append(stories, s)
	}
	if r.Mode == report.ModeRun {
		for _, scenario := range lists.GroupBy(stories, (*story).Name) {
			setSideBySide(scenario)
		}
	}
	return stories
}

func setSideBySide(scenario []*story) {
	for i, line := range plot.Sparklines(lists.Map(scenario, func(s *story) report.Result { return *s.Result })) {
		scenario[i].Spark = line
	}
	for _, column := range lists.GroupBy(scenario, (*story).Column) {
		// Passing variants go first, as they show how to avoid the failure.
		ordered := slices.Concat(lists.Where(column, (*story).passed), lists.Where(column, func(s *story) bool { return !s.passed() }))
		for _, s := range column {
			others := lists.Where(ordered[:min(len(ordered), maxSiblings+1)], func(other *story) bool { return other != s })
			s.Siblings = others[:min(len(others), maxSiblings)]
		}
	}
}

func (s *story) passed() bool { return s.Outcome == report.Pass }

// matrixNote is the one line under a name in the matrix.
func (s *story) matrixNote() string {
	text := s.Message
	if known := s.AsKnown(); known != nil {
		text = cmp.Or(known.Symptom, s.Seen, text)
	} else if s.Status() == report.StatusOK {
		text = s.Summary
	}
	return firstLine(text)
}

// The methods below are for the templates.

// Parent is the feature that the story leads back to, or nil if it has a cell in the overview.
func (s *story) Parent() *siteFeature {
	if i := slices.IndexFunc(s.Tested, func(link featureLink) bool { return link.Page != nil }); i >= 0 && !s.inOverview {
		return s.Tested[i].Page
	}
	return nil
}

func (s *story) Setting() string { return setting(*s.Result) }

func (s *story) AllLinks() []string { return linksOf(*s.Result) }

func (s *story) Variant() string { return strings.TrimPrefix(s.Scenario, s.Name()+"/") }

func (s *story) WhyMissed() string {
	if s.HidesApps {
		return whyMissed(*s.Result)
	}
	return cmp.Or(s.Message, s.Words)
}

// Why is the message, unless other parts of the story say the same.
func (s *story) Why() string {
	if slices.ContainsFunc(s.Findings, func(f report.Finding) bool { return f.Message == s.Message }) {
		return ""
	}
	return restOfMessage(*s.Result)
}

func (s *story) Advice() string {
	if known := s.AsKnown(); known != nil {
		return known.Advice
	}
	if s.Verdict == report.UnexpectedPass {
		return adviceOnNewPass
	}
	return ""
}

func (s *story) Origin(finding report.Finding) string {
	if s.mode != report.ModeRehearse {
		return ""
	}
	return map[report.Origin]string{
		report.Brought: "brought by the upgrade", report.Existing: "there before the upgrade", report.Cured: "cured by the upgrade",
		report.Assumed: "brought by the upgrade if your settings are the defaults",
	}[finding.Origin]
}
