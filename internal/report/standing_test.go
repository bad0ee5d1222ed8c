package report_test

import (
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/reporttest"
)

func TestAFeatureHoldsOnlyIfItWasJudgedWhole(t *testing.T) {
	type results = []report.Result
	const on = "3.4.3"
	prune := report.Feature{Name: "prune", Variants: []string{"a", "b"}, Controls: []string{"off"}}
	a, b := reporttest.Passed("a", on), reporttest.Passed("b", on)
	off := reporttest.With(reporttest.Passed("off", on), func(r *report.Result) { r.Control = true })
	lacking := func(name string) report.Result {
		return reporttest.With(reporttest.Unjudged(name, on, report.Skipped), func(r *report.Result) { r.Absent = []string{"other"} })
	}
	judgedAs := func(verdict report.Verdict) report.Result {
		return reporttest.With(b, func(r *report.Result) { r.Verdict = verdict })
	}
	for name, test := range map[string]struct {
		results
		report.Standing
	}{
		"all pass":                         {results{a, b, off}, report.Holds},
		"a pitfall":                        {results{a, reporttest.Known("b", on, "pitfall"), off}, report.Holds},
		"nothing but pitfalls":             {results{reporttest.Known("a", on, "pitfall"), reporttest.Known("b", on, "pitfall"), off}, report.PartlyPlayed},
		"a defect":                         {results{a, reporttest.Known("b", on, "defect"), off}, report.FallsShort},
		"a change, and the rest unplayed":  {results{reporttest.Known("b", on, "change")}, report.FallsShort},
		"the control fails":                {results{a, reporttest.Known("b", on, "defect"), reporttest.Failed("off", on)}, report.Fails},
		"flaky":                            {results{a, judgedAs(report.Flaky), off}, report.Fails},
		"a new pass":                       {results{a, judgedAs(report.UnexpectedPass), off}, report.NewPass},
		"a pass without a verdict":         {results{a, judgedAs(report.Inconclusive), off}, report.PartlyPlayed},
		"no control":                       {results{a, b}, report.PartlyPlayed},
		"a variant is missing":             {results{a, off}, report.PartlyPlayed},
		"an error":                         {results{a, reporttest.Unjudged("b", on, report.Error), off}, report.PartlyPlayed},
		"an upgrade was skipped":           {results{a, reporttest.Unjudged("b", on, report.Skipped), off}, report.PartlyPlayed},
		"a variant needs a later feature":  {results{a, lacking("b"), off}, report.Holds},
		"the control needs a later one":    {results{a, b, lacking("off")}, report.PartlyPlayed},
		"all variants need a later one":    {results{lacking("a"), lacking("b"), off}, report.PartlyPlayed},
		"everything needs a later feature": {results{lacking("a"), lacking("b"), lacking("off")}, report.NotCovered},
		"not run":                          {results{reporttest.Unjudged("a", on, report.NotRun)}, report.NotJudged},
		"no result":                        {nil, report.NotJudged},
	} {
		NewWithT(t).Expect(prune.Standing(a.Column(), test.results)).To(Equal(test.Standing), name)
	}
}

func TestAFeatureWithoutVariantsOrOutsideItsReleases(t *testing.T) {
	g, f := NewWithT(t), report.Feature{Name: "oci", Span: release.Span{Since: "3.1.0"}, Uncovered: "Needs a registry."}
	g.Expect(f.Standing(report.Column{ArgoCD: "3.1.0-rc1"}, nil)).To(Equal(report.NotCovered))
	g.Expect(f.Standing(report.Column{ArgoCD: "2.12.3"}, nil)).To(Equal(report.NotInRelease))
	failed := reporttest.Failed("a", "2.12.3")
	g.Expect(f.Standing(failed.Column(), []report.Result{failed})).To(Equal(report.Fails), "a failure is never hidden")
	control := reporttest.With(reporttest.Passed("off", "2.12.3"), func(r *report.Result) { r.Control = true })
	g.Expect(f.Standing(control.Column(), []report.Result{control})).To(Equal(report.NotInRelease), "the control serves another feature")
}

func TestAMergeKeepsEveryFeatureWithAllItsVariants(t *testing.T) {
	g := NewWithT(t)
	old, mine, whole := reporttest.Run(reporttest.Passed("x", "3.4.3")), reporttest.Run(), reporttest.Run()
	mine.Features = []report.Feature{{Name: "b", Variants: []string{"mine", "b/on"}}}
	whole.Features = []report.Feature{{Name: "a"}, {Name: "b", Variants: []string{"b/on"}, Controls: []string{"b/off"}}}
	g.Expect(report.Merge([]*report.Report{old, mine, whole})).To(HaveField("Features", HaveExactElements(
		HaveField("Name", "a"),
		And(HaveField("Variants", ConsistOf("b/on", "mine")), HaveField("Controls", ConsistOf("b/off"))),
	)))
}
