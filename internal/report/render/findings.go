package render

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
)

// section is the findings of a rehearsal that have one standing.
type section struct {
	heading string
	tone    page.Tone
	holds   func(report.Finding) bool
}

func ofOrigin(origin report.Origin) func(report.Finding) bool {
	return func(finding report.Finding) bool { return finding.Origin == origin }
}

var (
	broughtSection  = section{"What the upgrade brought", page.Bad, report.Finding.Blocks}
	assumedSection  = section{"What the upgrade would bring if your settings are Argo CD's defaults", page.Expected, ofOrigin(report.Assumed)}
	acceptedSection = section{"What was accepted", page.Expected, func(finding report.Finding) bool { return finding.Accepted != "" }}
)

// sections are in order, worst first.
var sections = []section{
	broughtSection, assumedSection, acceptedSection,
	{"Faults that were there before", page.Expected, ofOrigin(report.Existing)},
	{"Faults that the upgrade cures", page.Good, ofOrigin(report.Cured)},
}

// findingsOf makes a finding from the message of a failure that lists none, so that the failure is not left out.
func findingsOf(result report.Result) []report.Finding {
	origin := report.Existing
	if result.Status().Unexpected() && result.From != "" {
		origin = report.Brought
	}
	if result.Outcome != report.Fail || result.Accepted != "" || slices.ContainsFunc(result.Findings, ofOrigin(origin)) {
		return result.Findings
	}
	return append([]report.Finding{{Kind: "fault", Origin: origin, Message: cmp.Or(result.Message, "no reason was recorded")}}, result.Findings...)
}

// occurrence is a finding in one app, or in the installation as a whole if result is nil.
type occurrence struct {
	report.Finding
	result *report.Result
	app    string
}

// finding is one kind of fault, with everywhere that it occurs.
type finding []occurrence

func (s section) findingsIn(r *report.Report) []finding {
	name := appNamer(r)
	all := lists.Map(r.Findings, func(f report.Finding) occurrence { return occurrence{Finding: f} })
	for i, result := range r.Results {
		all = append(all, lists.Map(findingsOf(result), func(f report.Finding) occurrence { return occurrence{f, &r.Results[i], name(result)} })...)
	}
	groups := lists.GroupBy(lists.Where(all, func(o occurrence) bool { return s.holds(o.Finding) }), func(o occurrence) [2]string { return [2]string{o.Kind, o.Summary} })
	return lists.Map(groups, func(same []occurrence) finding { return same })
}

func (f finding) apps() []string {
	return lists.Where(lists.Map(f, func(o occurrence) string { return o.app }), func(app string) bool { return app != "" })
}

func (f finding) title() string {
	if apps := f.apps(); len(apps) > 0 {
		return fmt.Sprintf("%s (%s)", f[0].Kind, page.Count(len(apps), "Application"))
	}
	return f[0].Kind
}

// detail is what the summary leaves to be said.
func (o occurrence) detail() string {
	if o.Summary == "" {
		return o.Message
	}
	return o.Detail
}

// said gives each different text once, with the apps that it is said of unless that is all of them.
func (f finding) said(textOf func(occurrence) string, most limit) []string {
	groups := lists.GroupBy(f, textOf)
	return lists.Where(lists.Map(groups, func(same []occurrence) string {
		text, apps := textOf(same[0]), finding(same).apps()
		if len(groups) == 1 || text == "" || len(apps) == 0 {
			return text
		}
		return most.join(apps) + ": " + text
	}), func(line string) bool { return line != "" })
}

// mostDetails is how many different details, diffs or pieces of advice stand under one finding.
const mostDetails = 10

func (s section) write(out page.Writer, r *report.Report, most limit) {
	findings := s.findingsIn(r)
	if len(findings) > 0 {
		out.Heading(s.heading)
	}
	few := min(most, mostDetails)
	for _, f := range findings {
		out.Entry(s.tone, f.title())
		out.Fact("what", f[0].Summary)
		out.Fact("apps", most.join(f.apps()))
		facts := func(label string, textOf func(occurrence) string) {
			for _, line := range few.lines(f.said(textOf, most)) {
				out.Fact(label, line)
			}
		}
		facts("detail", occurrence.detail)
		facts("advice", func(o occurrence) string { return o.Advice })
		facts("accepted", func(o occurrence) string { return o.Accepted })
		if first := f[0].result; first != nil && slices.Contains([]string{"out-of-sync", "looping"}, f[0].Kind) {
			out.Code("diff of "+f[0].app, describeDiff(first.Diff))
		}
	}
}
