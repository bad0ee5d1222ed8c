package rehearse

import (
	"path/filepath"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/repotest"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
)

func TestOnlyWhatIsNamedIsAccepted(t *testing.T) {
	brought := func(kinds ...string) (findings []report.Finding) {
		for _, kind := range kinds {
			findings = append(findings, report.Finding{Kind: kind, Origin: report.Brought})
		}
		return findings
	}
	for _, test := range []struct {
		names []string
		code  exit.Code
		stale int
	}{
		{nil, exit.Unexpected, 0},
		{[]string{"prune-hazard", "removed-setting", "previews"}, exit.Unexpected, 0},
		{[]string{"shop", "previews"}, exit.Unexpected, 0},
		{[]string{"shop/prune-hazard", "looping", "removed-setting"}, exit.Harness, 0},
		{[]string{"shop", "removed-setting", "previews"}, exit.OK, 0},
		{[]string{"shop", "removed-setting", "previews", "shop/unknown", "cart", ""}, exit.OK, 3},
	} {
		r := &report.Report{MinCoverage: 50, Findings: brought("removed-setting"), Results: []report.Result{
			{Scenario: "shop", Outcome: report.Fail, Verdict: report.UnexpectedFailure, Findings: brought("prune-hazard", "looping")},
			{Scenario: "previews (ApplicationSet)", Outcome: report.Skipped, HidesApps: true},
		}}
		entries, err := ReadAcceptances(test.names, "")
		g := NewWithT(t)
		g.Expect(err).NotTo(HaveOccurred())
		accept(r, entries)
		g.Expect(r.ExitCode()).To(Equal(test.code), "%v", test.names)
		g.Expect(r.Warnings).To(HaveLen(test.stale))
	}
}

func TestAFileOfAcceptancesNeedsAReasonForEach(t *testing.T) {
	g := NewWithT(t)
	read := func(text string) ([]Acceptance, error) {
		return ReadAcceptances(nil, filepath.Join(repotest.Files{"accept.yaml": text}.Write(t), "accept.yaml"))
	}
	g.Expect(read("\ufeff# ours\r\n- name: shop\r\n  reason: known\r\n")).To(ConsistOf(And(HaveField("Name", "shop"), HaveField("Position.Line", 2))))
	g.Expect(read("# none yet\n")).To(BeEmpty())
	for text, want := range map[string]string{
		"- {name: a, reason: b}\n- name: shop": "accept.yaml:2: an entry needs both", "- {name: a, resaon: b}": `did you mean "reason"`, "- shop": "write each entry like",
	} {
		_, err := read(text)
		g.Expect(err).To(MatchError(ContainSubstring(want)))
		g.Expect(exit.CodeOf(err)).To(Equal(exit.Usage))
	}
}
