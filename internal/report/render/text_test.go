package render

import (
	"encoding/xml"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/report"
)

func TestTerminalTellsOfASurpriseAndEndsWithTheMatrix(t *testing.T) {
	broken := with(failed("hpa/fixed", "3.6.0"), func(r *report.Result) {
		r.Unmeasured, r.Artifacts = true, []string{"evidence/hpa/timeline.jsonl", "evidence/hpa/diff.txt"}
	})
	r := run(broken, passed("hpa/fixed", "3.4.3"), known("hpa/fight", "3.4.3", "pitfall"))
	r.Dir, r.Simulated = "out", []string{"pods"}
	NewWithT(t).Expect(onTerminal(r)).To(Equal(`== Unexpected results
unexpected failure: hpa/fixed on Argo CD 3.6.0, Kubernetes 1.34.3, local, fast timers
  checks:   The app settles.
  step:     held
  wanted:   replicas stay 7
  seen:     replicas went 7, 2, 4, 7
  evidence: out/evidence/hpa
  repeat:   argocd-conformance run hpa/fixed --argocd 3.6.0

variant    3.4.3  3.6.0*
hpa/fight  known  -
hpa/fixed  ok     FAIL

* Unmeasured: judged by version ranges alone.

Not as expected. 3 results in 12.0s: 1 unexpected failure, 1 known failure, 1 ok.
  - Simulated: pods
`))
}

func TestOneFailureOfTheHarnessIsToldOnce(t *testing.T) {
	text := onTerminal(run(unjudged("a", "3.4.3", report.Error), unjudged("b", "3.4.3", report.Error)))
	NewWithT(t).Expect(strings.Count(text, "reason for error")).To(Equal(1))
	NewWithT(t).Expect(text).To(ContainSubstring("Nothing was judged"))
}

func TestEveryViewPutsTheWorstFirst(t *testing.T) {
	files := written(t, everyStatus())
	for name, text := range map[string]string{"terminal": onTerminal(everyStatus()), "Markdown": files["report.md"], "HTML": files[HTMLFile]} {
		before, _, _ := strings.Cut(text, "a/known")
		NewWithT(t).Expect(before).To(inOrder("f-broken", "e-flaky", "d-mended", "c-error"), name)
	}
}

func TestARehearsalLeadsWithCoverage(t *testing.T) {
	files := written(t, rehearsal())
	for _, text := range []string{onTerminal(rehearsal()), files["report.md"], files[HTMLFile]} {
		NewWithT(t).Expect(text).To(inOrder(
			"3 of 4 Applications rehearsed on Argo CD 2.12.3 to 3.4.3", "remote", "reason for skipped", "widgets.example.com",
			"What the upgrade brought", "logs", "prune-hazard", "there before", "dashboard", "upgrade cures", "api", "It was OutOfSync."))
	}
}

func TestAdviceForManyApplicationsIsGivenOnce(t *testing.T) {
	r := rehearsal()
	r.Results = append(r.Results, with(r.Results[2], func(r *report.Result) { r.Scenario = "more-logs" }))
	text := onTerminal(r)
	NewWithT(t).Expect(text).To(ContainSubstring("Advice on prune-hazard, in 2 Applications: Sync once."))
	NewWithT(t).Expect(strings.Count(text, "Sync once.")).To(Equal(1))
}

func TestADiagnosisNamesTheWriterAndEveryFixTried(t *testing.T) {
	g := NewWithT(t)
	files := written(t, diagnosis())
	for _, text := range []string{onTerminal(diagnosis()), files["report.md"], files[HTMLFile]} {
		g.Expect(text).To(And(
			ContainSubstring("written by an API server default"),
			inOrder("2 of 2 Applications diagnosed", "ignore the field", "still OutOfSync", "server-side diff", "annotations: {}")))
	}
	g.Expect(onTerminal(diagnosis())).To(ContainSubstring("\n"+patch), "a patch can be copied as it is")
}

func parseJUnit(t *testing.T, r *report.Report) junitRoot {
	t.Helper()
	var root junitRoot
	NewWithT(t).Expect(xml.Unmarshal([]byte(written(t, r)["junit.xml"]), &root)).To(Succeed())
	return root
}

func TestJUnitFailsExactlyWhenTheRunDoes(t *testing.T) {
	g := NewWithT(t)
	root := parseJUnit(t, everyStatus())
	g.Expect(root.junitCounts).To(Equal(junitCounts{Tests: 11, Failures: 3, Errors: 2, Skipped: 2}))
	g.Expect(root.Suites).To(HaveExactElements(HaveField("Name", HavePrefix("Argo CD 3.1.9")), HaveField("Name", HavePrefix("Argo CD 3.4.3"))))

	good := run(passed("a", "3.4.3"), known("b", "3.4.3", "defect"))
	g.Expect(parseJUnit(t, good).junitCounts).To(Equal(junitCounts{Tests: 2, Skipped: 1}))
	good.Incomplete = []string{"shard 2/2 is missing"}
	g.Expect(parseJUnit(t, good).Errors).To(Equal(1))
	g.Expect(parseJUnit(t, run()).Errors).To(Equal(1))
}

func TestIssueBlock(t *testing.T) {
	g := NewWithT(t)
	g.Expect(written(t, everyStatus())["issue.md"]).To(inOrder(
		"### f-broken fails on Argo CD 3.4.3", "passes on: 3.1.9", "seen: replicas went 7, 2, 4, 7", "run f-broken --argocd 3.4.3", "### a/known fails"))
	g.Expect(written(t, run(passed("a", "3.4.3")))).NotTo(HaveKey("issue.md"))
}

func TestBehavioursNameNoLocalFolder(t *testing.T) {
	var out strings.Builder
	r := everyStatus()
	r.Command = "argocd-conformance run --out /home/me/out --argocd 3.4.3"
	Behaviours(&out, r)
	NewWithT(t).Expect(out.String()).To(ContainSubstring("\nargocd-conformance run --argocd 3.4.3\n"))
}

func TestBehavioursNameEachCause(t *testing.T) {
	var out strings.Builder
	Behaviours(&out, everyStatus())
	NewWithT(t).Expect(out.String()).To(inOrder(
		"| variant | 3.1.9 | 3.4.3 |", "| a/known | **pitfall** | ok |", "| f-broken | ok | **FAIL** |",
		"### a/known", "fails on: 3.1.9", "Symptom of a/known.", "Advice on a/known.", "<https://example.com/a/known>"))
}
