package render

import (
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/reporttest"
)

// visit is a report of a guest, with a catalogue of three variants.
func visit(results ...report.Result) *report.Report {
	r := reporttest.Run(results...)
	r.Command, r.CatalogueSize = "argocd-conformance run --context private-staging", 3
	r.Installations = []report.Installation{{
		ArgoCD: "3.4.3", Reported: "v3.4.3+vendor", Kubernetes: "1.34.3-eks-1", Settings: []report.Setting{{In: "argocd-cm", Key: "installationID", Value: report.NotShown}},
	}}
	r.Features = []report.Feature{{Name: "prune", Area: "sync", Variants: []string{"a"}}}
	for i := range r.Results {
		r.Results[i].BuiltIn, r.Results[i].Timers = r.Results[i].Scenario != "mine", "installed"
	}
	return r
}

func TestAPartialRunNeverReadsAsAWholeOne(t *testing.T) {
	a, b := of("prune", reporttest.Passed("a", "3.4.3")), reporttest.Known("b", "3.4.3", "defect")
	for name, c := range map[string]struct {
		r    *report.Report
		says string
	}{
		"all judged":         {visit(a, b, reporttest.Passed("c", "3.4.3")), "Whole: all 3 variants"},
		"one not in release": {visit(a, b, lacking("newer", "c", "3.4.3")), "Whole: all 2 variants"},
		"one not selected":   {visit(a, b), "Partial: 2 of the 3"},
		"one's own instead":  {visit(a, b, reporttest.Passed("mine", "3.4.3")), "Partial: 2 of the 3"},
		"one skipped":        {visit(a, b, reporttest.Unjudged("c", "3.4.3", report.Skipped)), "Partial: 2 of the 3"},
		"one not run":        {visit(a, b, reporttest.Unjudged("c", "3.4.3", report.NotRun)), "Partial: 2 of the 3"},
	} {
		NewWithT(t).Expect(written(t, c.r)["conformance.md"]).To(ContainSubstring(c.says), name)
	}
	files := written(t, visit(a, b, reporttest.Unjudged("c", "3.4.3", report.Skipped)))
	NewWithT(t).Expect([]string{files["report.md"], files["report.html"]}).To(HaveEach(ContainSubstring("Partial: only 2 of 3 were judged")))
}

func TestThePublishedPageHasTheInstallationAndNothingThatTheClusterSaid(t *testing.T) {
	excused := reporttest.Failed("c", "3.4.3")
	excused.Outcome, excused.Verdict, excused.Message = report.Skipped, report.Inconclusive, "its own installationID changes it: "+excused.Message
	shards := []*report.Report{visit(of("prune", reporttest.Passed("a", "3.4.3"))), visit(reporttest.Failed("b", "3.4.3"), excused)}
	merged, err := report.Merge(shards)
	g := NewWithT(t)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(merged.Installations).To(HaveLen(1))
	g.Expect(written(t, merged)["conformance.md"]).To(And(
		inOrder("Partial: 2 of the 3", "v3.4.3+vendor", "1.34.3-eks-1", "installationID", "1 feature: holds", "prune", "1 variant: unexpected failure", "skipped, since its own installationID"),
		Not(ContainSubstring("replicas went")), Not(ContainSubstring("private-staging")),
	))
	g.Expect(written(t, visit(reporttest.Passed("mine", "3.4.3")))).NotTo(HaveKey("conformance.md"))
}
