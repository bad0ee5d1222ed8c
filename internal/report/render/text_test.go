package render

import (
	"encoding/xml"
	"fmt"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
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
			"3 of 4 Applications rehearsed (75%)", "remote", "reason for skipped", "widgets.example.com",
			"What the upgrade brought", "prune-hazard", "logs", "there before", "dashboard", "upgrade cures", "api", "It was OutOfSync."))
	}
}

func TestOneFindingStandsOnceAndTheMarkdownFitsAComment(t *testing.T) {
	g, r := NewWithT(t), rehearsal()
	hazard, missed := r.Results[2], r.Results[3]
	hazard.Findings[0].Summary = "It would not be pruned."
	for i := range 3000 {
		hazard.Scenario, missed.Scenario, missed.Message = fmt.Sprint("worse-", i), fmt.Sprint("missed-", i), fmt.Sprint("its own cause ", i)
		r.Results = append(r.Results, hazard, missed)
	}
	text, comment := onTerminal(r), written(t, r)["report.md"]
	for _, view := range []string{text, comment} {
		g.Expect(view).To(ContainSubstring("prune-hazard (3001 Applications)"))
		g.Expect([]int{strings.Count(view, "Sync once."), strings.Count(view, "It would not be pruned.")}).To(HaveEach(1))
	}
	g.Expect(text).To(ContainSubstring("missed-2999: its own cause 2999"))
	g.Expect(len(comment)).To(BeNumerically("<", 65_536))
}

func TestARehearsalIsAllClearOnlyIfNothingWasLeftOut(t *testing.T) {
	good, missed := passed("shop", "3.4.3"), unjudged("cart", "3.4.3", report.Skipped)
	hider := with(missed, func(r *report.Result) { r.HidesApps = true })
	guessed := with(good, func(r *report.Result) { r.Findings = []report.Finding{{Kind: "prune-hazard", Origin: report.Assumed}} })
	for want, test := range map[string]struct {
		results []report.Result
		least   float64
		tone    page.Tone
		code    exit.Code
	}{
		"(100%). The upgrade made no":       {[]report.Result{good}, 100, page.Good, exit.OK},
		"nothing is known of the other 1":   {[]report.Result{good, missed}, 50, page.Expected, exit.OK},
		"(50%). That is below the 51%":      {[]report.Result{good, missed}, 51, page.Bad, exit.Harness},
		"unknown number more are hidden by": {[]report.Result{good, hider}, 0, page.Expected, exit.OK},
		"cannot be shown to hold":           {[]report.Result{good, hider}, 10, page.Bad, exit.Harness},
		"settings that were not found":      {[]report.Result{guessed}, 0, page.Expected, exit.OK},
	} {
		g, r := NewWithT(t), run(test.results...)
		r.Mode, r.MinCoverage = report.ModeRehearse, test.least
		tone, words := headline(r)
		g.Expect(words).To(ContainSubstring(want))
		g.Expect(tone).To(Equal(test.tone), want)
		g.Expect(r.ExitCode()).To(Equal(test.code), want)
		g.Expect(parseJUnit(t, r).Errors > 0).To(Equal(test.code != exit.OK), want)
	}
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
