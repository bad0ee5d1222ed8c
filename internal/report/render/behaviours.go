package render

import (
	"cmp"
	"io"
	"regexp"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
)

// Behaviours writes a Markdown page of every behaviour against every release, with the cause of each failure
// and its advice. It holds no times, so the same outcomes give the same page.
func Behaviours(w io.Writer, r *report.Report) {
	r = sorted(r)
	out := page.Markdown(w)
	out.Title("Behaviours by release")
	out.Paragraph(page.Plain, "What each Argo CD release did in each scenario. This page is generated from a report; do not edit it.")
	out.Fact("ok", "the wanted behaviour was seen")
	out.Fact("defect", "it was not, because of a bug in Argo CD")
	out.Fact("pitfall", "it was not, because of a harmful set-up; another variant shows the cure")
	out.Fact("change", "it was not, because releases differ on purpose")
	m := newMatrix(r.Results)
	m.write(out, behaviourCell)

	for _, scenario := range lists.GroupBy(r.Results, report.Result.Name) {
		out.Heading(scenario[0].Name())
		if summary := scenario[0].Summary; summary != "" {
			out.Paragraph(page.Plain, summary)
		}
		for _, link := range scenario[0].Links {
			out.Link("see", link)
		}
		for _, variant := range lists.GroupBy(scenario, scenarioOf) {
			writeFailures(out, m, variant)
		}
	}

	out.Heading("How this was measured")
	for _, environment := range r.Environments {
		out.Item(describeEnvironment(environment))
	}
	for _, caveat := range caveats(r) {
		out.Item(caveat)
	}
	out.Fact("simulated", strings.Join(r.Simulated, "; "))
	out.Code("command", outFlag.ReplaceAllString(r.Command, ""))
}

// outFlag names a folder on the machine that ran, which is of no use on a page that is published.
var outFlag = regexp.MustCompile(` --out[ =][^\s']+`)

func behaviourCell(result report.Result) page.Cell {
	if known := result.AsKnown(); known != nil {
		return page.Cell{Text: known.Cause, Tone: page.Bad}
	}
	return statusCell(result)
}

// writeFailures has an entry for each way in which a variant fails.
func writeFailures(out page.Writer, m matrix, variant []report.Result) {
	failure := func(result report.Result) report.Known {
		if known := result.AsKnown(); known != nil {
			return *known
		}
		return report.Known{Cause: "not known", FailsAt: result.Step}
	}
	for _, same := range lists.GroupBy(lists.Where(variant, isFailure), failure) {
		known := failure(same[0])
		out.Entry(page.Plain, same[0].Scenario)
		out.Fact("fails on", strings.Join(lists.Map(same, func(result report.Result) string {
			if result.From != "" {
				return m.label(result) + " after " + result.From
			}
			return m.label(result)
		}), "; "))
		out.Fact("symptom", cmp.Or(known.Symptom, same[0].Seen, same[0].Message))
		out.Fact("cause", known.Cause)
		out.Fact("advice", known.Advice)
		out.Link("link", known.Link)
	}
}
