package compare

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/reporttest"
)

const older, newer = "3.3.6", "3.4.3"

var (
	run      = reporttest.Run
	passed   = reporttest.Passed
	failed   = reporttest.Failed
	known    = reporttest.Known
	unjudged = reporttest.Unjudged
	with     = reporttest.With
)

func upgraded(from string, result report.Result) report.Result {
	result.From = from
	return result
}

func onKubernetes(version string, result report.Result) report.Result {
	result.Kubernetes = version
	return result
}

// besideControl compares results in a run in which something else passes on both releases.
func besideControl(t *testing.T, accept []string, results ...report.Result) *Comparison {
	t.Helper()
	c, err := Within(run(append(results, passed("control", older), passed("control", newer))...), Side{ArgoCD: older}, Side{ArgoCD: newer}, accept)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func terminal(c *Comparison) string {
	var out strings.Builder
	c.Terminal(&out, false)
	return out.String()
}

func TestEachPairOfResults(t *testing.T) {
	type results = []report.Result
	flaky := func(r *report.Result) { r.Verdict = report.Flaky }
	early := func(r *report.Result) { r.Verdict, r.Step = report.UnexpectedFailure, "synced" }
	otherSymptom := func(r *report.Result) { r.Verdict = report.UnexpectedFailure }
	skippedOnA := unjudged("x", older, report.Skipped)
	lacking := func(argocd string) report.Result {
		return with(unjudged("x", argocd, report.Skipped), func(r *report.Result) { r.Absent = []string{"feature"} })
	}
	for name, test := range map[string]struct {
		results results
		class   Class
		code    exit.Code
	}{
		"passes on both":            {results{passed("x", older), passed("x", newer)}, same, 0},
		"new failure":               {results{passed("x", older), failed("x", newer)}, Broken, 1},
		"known defect":              {results{passed("x", older), known("x", newer, "defect")}, Broken, 1},
		"fails on purpose":          {results{passed("x", older), known("x", newer, "change")}, Changed, 1},
		"passes on purpose":         {results{known("x", older, "change"), passed("x", newer)}, Changed, 0},
		"fixed":                     {results{known("x", older, "defect"), passed("x", newer)}, Fixed, 0},
		"fails on both":             {results{known("x", older, "pitfall"), failed("x", newer)}, Both, 0},
		"fails earlier":             {results{known("x", older, "pitfall"), with(known("x", newer, "pitfall"), early)}, Broken, 1},
		"fails later":               {results{with(failed("x", older), early), failed("x", newer)}, Both, 0},
		"another symptom":           {results{known("x", older, "defect"), with(known("x", newer, "defect"), otherSymptom)}, Broken, 1},
		"flaky, then always":        {results{with(failed("x", older), flaky), failed("x", newer)}, Broken, 1},
		"always, then flaky":        {results{failed("x", older), with(failed("x", newer), flaky)}, Both, 0},
		"flaky on B":                {results{passed("x", older), with(passed("x", newer), flaky)}, Broken, 1},
		"upgrade fails":             {results{skippedOnA, upgraded(older, known("x", newer, "change"))}, Broken, 1},
		"upgrade fails, alone":      {results{upgraded(older, failed("x", newer))}, Broken, 1},
		"upgrade passes":            {results{skippedOnA, upgraded(older, passed("x", newer))}, same, 0},
		"each upgrade fails":        {results{upgraded("3.1.9", failed("x", older)), upgraded(older, failed("x", newer))}, Broken, 1},
		"the same upgrade fails":    {results{upgraded("2.12.3", failed("x", older)), upgraded("2.12.3", failed("x", newer))}, Both, 0},
		"upgrade errs":              {results{skippedOnA, upgraded(older, unjudged("x", newer, report.Error))}, Unjudged, 125},
		"error on A":                {results{unjudged("x", older, report.Error), failed("x", newer)}, Unjudged, 125},
		"error on B":                {results{passed("x", older), unjudged("x", newer, report.Error)}, Unjudged, 125},
		"not run on B":              {results{passed("x", older), unjudged("x", newer, report.NotRun)}, Unjudged, 125},
		"missing from B":            {results{passed("x", older)}, Unjudged, 125},
		"fails, missing from A":     {results{failed("x", newer)}, Unjudged, 125},
		"passes, skipped on B":      {results{passed("x", older), unjudged("x", newer, report.Skipped)}, Unjudged, 125},
		"passes, skipped on A":      {results{skippedOnA, passed("x", newer)}, Skipped, 0},
		"skipped on both":           {results{skippedOnA, unjudged("x", newer, report.Skipped)}, Skipped, 0},
		"a new feature passes":      {results{lacking(older), passed("x", newer)}, Skipped, 0},
		"a new feature fails":       {results{lacking(older), known("x", newer, "defect")}, Skipped, 0},
		"a new feature errs":        {results{lacking(older), unjudged("x", newer, report.Error)}, Unjudged, 125},
		"a feature is removed":      {results{passed("x", older), lacking(newer)}, Changed, 0},
		"a feature of neither":      {results{lacking(older), lacking(newer)}, Skipped, 0},
		"pass with no verdict on B": {results{passed("x", older), with(passed("x", newer), func(r *report.Result) { r.Verdict = report.Inconclusive })}, Unjudged, 125},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			c := besideControl(t, nil, test.results...)
			g.Expect(c.ExitCode()).To(Equal(test.code))
			if test.class == same {
				g.Expect(c.Entries).To(BeEmpty())
				g.Expect(c.Passing).To(Equal(2))
			} else {
				g.Expect(c.Entries).To(ConsistOf(HaveField("Class", test.class)))
			}
		})
	}
}

func TestTerminalListsWorstFirst(t *testing.T) {
	c := besideControl(t, nil,
		known("a-fixed", older, "defect"), passed("a-fixed", newer),
		known("b-both", older, "pitfall"), known("b-both", newer, "pitfall"),
		passed("c-changed", older), known("c-changed", newer, "change"),
		passed("d-known", older), known("d-known", newer, "defect"),
		passed("e-new", older), failed("e-new", newer),
		passed("f-lost", older), unjudged("f-lost", newer, report.Error),
	)
	NewWithT(t).Expect(terminal(c)).To(Equal(`== What Argo CD 3.4.3 breaks (2)
e-new (not a known failure)
  now:      It fails at step held: wanted replicas stay 7, but replicas went 7, 2, 4, 7.
  repeat:   argocd-conformance run e-new --argocd 3.4.3

d-known (defect)
  now:      Symptom of d-known.
  link:     https://example.com/d-known
  advice:   Advice on d-known.
  repeat:   argocd-conformance run d-known --argocd 3.4.3

== What Argo CD 3.4.3 changes on purpose (1)
c-changed (change)
  now:      Symptom of c-changed.
  link:     https://example.com/c-changed
  advice:   Advice on c-changed.
  repeat:   argocd-conformance run c-changed --argocd 3.4.3

== What could not be judged (1)
  - f-lost: The harness failed on Argo CD 3.4.3: reason for error.

== What both have (1)
b-both (pitfall)
  still:    Symptom of b-both.
  link:     https://example.com/b-both
  advice:   Advice on b-both.

== What Argo CD 3.4.3 fixes (1)
a-fixed (defect)
  was:      Symptom of a-fixed.
  link:     https://example.com/a-fixed
  advice:   Advice on a-fixed.

From Argo CD 3.3.6 to Argo CD 3.4.3: 3 regressions (2 broken, 1 changed on purpose, 1 not judged, 1 failing on both, 1 fixed, 1 passing on both).
  - Regressions: e-new, d-known, c-changed. Waive one that does not concern you with --accept NAME.
`))
}

func TestAFailureElsewhereDoesNotBorrowTheKnownAdvice(t *testing.T) {
	elsewhere := with(known("x", newer, "change"), func(r *report.Result) { r.Verdict, r.Step = report.UnexpectedFailure, "install" })
	c := besideControl(t, nil, passed("x", older), elsewhere)
	NewWithT(t).Expect(c.Entries).To(ConsistOf(And(HaveField("Class", Broken), HaveField("Advice", ""), HaveField("Sentence", ContainSubstring("step install")))))
}

func TestAccept(t *testing.T) {
	for _, test := range []struct {
		accept  string
		code    exit.Code
		warning string
	}{
		{"s", 0, ""},
		{"s/one s/two", 0, ""},
		{"s/one", 1, ""},
		{"s/on", 1, "--accept s/on matches no scenario"},
		{"s control", 0, "--accept control waives nothing"},
	} {
		t.Run(test.accept, func(t *testing.T) {
			g := NewWithT(t)
			c := besideControl(t, strings.Fields(test.accept), passed("s/one", older), failed("s/one", newer), passed("s/two", older), failed("s/two", newer))
			g.Expect(c.ExitCode()).To(Equal(test.code))
			g.Expect(c.Entries).To(HaveLen(2), "what is waived is still listed")
			if test.warning == "" {
				g.Expect(c.Warnings).To(BeEmpty())
			} else {
				g.Expect(terminal(c)).To(ContainSubstring(test.warning))
			}
		})
	}
}

func TestAcceptDoesNotHideAnError(t *testing.T) {
	c := besideControl(t, []string{"x"}, passed("x", older), unjudged("x", newer, report.Error))
	NewWithT(t).Expect(c.ExitCode()).To(Equal(exit.Harness))
}

func TestSides(t *testing.T) {
	built := with(failed("x", newer), func(r *report.Result) { r.Binary = "dist/argocd" })
	r := run(failed("x", older), passed("x", newer), built, onKubernetes("1.33.4", passed("x", older)))
	for name, test := range map[string]struct {
		from, to Side
		want     string
	}{
		"a downgrade": {Side{newer, "1.34.3"}, Side{older, "1.34.3"}, "From Argo CD 3.4.3 to Argo CD 3.3.6: 1 regression"},
		"a binary":    {Side{ArgoCD: newer}, Side{ArgoCD: "dist/argocd"}, "From Argo CD 3.4.3 to Argo CD dist/argocd: 1 regression"},
		"Kubernetes":  {Side{older, "1.33.4"}, Side{older, "1.34.3"}, "From Kubernetes 1.33.4 to Kubernetes 1.34.3: 1 regression"},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			c, err := Within(r, test.from, test.to, nil)
			g.Expect(err).NotTo(HaveOccurred())
			g.Expect(terminal(c)).To(ContainSubstring(test.want))
		})
	}
	_, err := Within(r, Side{ArgoCD: "3.1.9"}, Side{ArgoCD: newer}, nil)
	NewWithT(t).Expect(err).To(And(MatchError(ContainSubstring("no results for Argo CD 3.1.9")), WithTransform(exit.CodeOf, Equal(exit.Usage))))
}

func TestSavedReportsArePairedColumnByColumn(t *testing.T) {
	g := NewWithT(t)
	c, err := Reports(
		run(failed("x", older), onKubernetes("1.33.4", passed("x", older))),
		run(passed("x", newer), onKubernetes("1.33.4", failed("x", newer))), nil)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(c.Entries).To(HaveExactElements(
		And(HaveField("Class", Broken), HaveField("Where", "Kubernetes 1.33.4")),
		And(HaveField("Class", Fixed), HaveField("Where", "Kubernetes 1.34.3"))))
	g.Expect(c.Warnings).To(BeEmpty())
}

func TestDoubtsAboutSavedReports(t *testing.T) {
	for want, test := range map[string]struct {
		change func(*report.Report)
		code   exit.Code
	}{
		"different contents for x":               {func(r *report.Report) { r.Results[0].Digest = "edited" }, 0},
		"different timers: fast against stock":   {func(r *report.Report) { r.Results[0].Timers = "stock" }, 0},
		"different timers: heal unset against 5": {func(r *report.Report) { r.Timers["heal"] = "5s" }, 0},
		"both Argo CD and Kubernetes differ":     {func(r *report.Report) { r.Results[0].Kubernetes = "1.33.4" }, 0},
		"different backends":                     {func(r *report.Report) { r.Results[0].Backend = "kind" }, 0},
		"Argo CD 3.4.3 is unmeasured":            {func(r *report.Report) { r.Results[0].Unmeasured = true }, 0},
		"a run was interrupted":                  {func(r *report.Report) { r.Interrupted = true }, 125},
		"shard 2/2 is missing":                   {func(r *report.Report) { r.Incomplete = []string{"shard 2/2 is missing"} }, 125},
		"holds only shard 1/2":                   {func(r *report.Report) { r.Shard = &report.Shard{Index: 1, Count: 2} }, 125},
		"has no result for it":                   {func(r *report.Report) { r.Results = nil }, 125},
	} {
		t.Run(want, func(t *testing.T) {
			g := NewWithT(t)
			to := run(passed("x", newer))
			test.change(to)
			c, err := Reports(run(passed("x", older)), to, nil)
			g.Expect(err).NotTo(HaveOccurred())
			g.Expect(terminal(c)).To(ContainSubstring(want))
			g.Expect(c.ExitCode()).To(Equal(test.code))
		})
	}
}

func TestNothingComparedIsNoSuccess(t *testing.T) {
	g := NewWithT(t)
	c, err := Reports(run(unjudged("x", older, report.Skipped)), run(unjudged("x", newer, report.Skipped)), nil)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(c.ExitCode()).To(Equal(exit.Harness))

	_, err = Reports(run(), report.New(report.ModeRehearse, ""), nil)
	g.Expect(err).To(MatchError(ContainSubstring("a report of rehearse cannot be compared")))
}

func TestSavedMarkdownLeadsWithTheVerdictAndKeepsTextAsText(t *testing.T) {
	g := NewWithT(t)
	hostile := with(known("x", newer, "defect"), func(r *report.Result) { r.Known.Symptom, r.Known.Link = "<img src=x> \x1b[2J", "javascript:alert(1)" })
	dir := t.TempDir()
	g.Expect(besideControl(t, nil, passed("x", older), hostile).Save(dir)).To(Succeed())
	g.Expect(os.ReadFile(filepath.Join(dir, FileName))).To(And(
		HavePrefix("# From Argo CD 3.3.6 to Argo CD 3.4.3\n\n**From Argo CD 3.3.6 to Argo CD 3.4.3: 1 regression"),
		ContainSubstring(`- now: \<img src=x\> \\x1b\[2J`),
		ContainSubstring("- link: javascript:alert(1)\n")))
}
