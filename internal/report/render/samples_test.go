package render

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/reporttest"
)

var (
	run      = reporttest.Run
	passed   = reporttest.Passed
	failed   = reporttest.Failed
	known    = reporttest.Known
	unjudged = reporttest.Unjudged
	with     = reporttest.With
)

// everyStatus has names in the opposite order to their gravity.
func everyStatus() *report.Report {
	return run(
		passed("a/ok", "3.1.9"), passed("a/ok", "3.4.3"),
		known("a/known", "3.1.9", "pitfall"), passed("a/known", "3.4.3"),
		unjudged("b-skipped", "3.1.9", report.Skipped), unjudged("b-skipped", "3.4.3", report.NotRun),
		unjudged("c-error", "3.4.3", report.Error),
		with(known("d-mended", "3.4.3", "defect"), func(r *report.Result) {
			*r = report.Result{Scenario: r.Scenario, ArgoCD: r.ArgoCD, Kubernetes: r.Kubernetes, Backend: r.Backend, Timers: r.Timers, Known: r.Known}
			r.Outcome, r.Verdict = report.Pass, report.UnexpectedPass
		}),
		with(failed("e-flaky", "3.4.3"), func(r *report.Result) { r.Verdict, r.Runs = report.Flaky, []report.Outcome{report.Pass, report.Fail} }),
		passed("f-broken", "3.1.9"), failed("f-broken", "3.4.3"),
	)
}

func app(name string, verdict report.Verdict, findings ...report.Finding) report.Result {
	result := report.Result{Scenario: name, ArgoCD: "3.4.3", Kubernetes: "1.34.3", Backend: "local", Outcome: report.Fail, Verdict: verdict, Findings: findings}
	if verdict == report.OK {
		result.Outcome = report.Pass
	}
	return result
}

func rehearsal() *report.Report {
	r := run(
		app("api", report.OK, report.Finding{Kind: "out-of-sync", Origin: report.Cured, Message: "It was OutOfSync."}),
		app("dashboard", report.KnownFailure, report.Finding{Kind: "unstable-render", Origin: report.Existing, Message: "A Secret is random."}),
		app("logs", report.UnexpectedFailure, report.Finding{Kind: "prune-hazard", Origin: report.Brought, Message: "Two objects lose their tracking.", Advice: "Sync once."}),
		unjudged("remote", "3.4.3", report.Skipped),
	)
	for i := range r.Results {
		r.Results[i].From, r.Results[i].Timers = "2.12.3", ""
	}
	r.Mode, r.StandIns = report.ModeRehearse, []report.StandIn{{Kind: "CRD", Name: "widgets.example.com", Reason: "nothing defines it"}}
	return r
}

const patch = "--- a/apps/logs.yaml\n+++ b/apps/logs.yaml\n@@ -1 +1,2 @@\n metadata:\n+  annotations: {}\n"

func diagnosis() *report.Report {
	logs := app("logs", report.UnexpectedFailure, report.Finding{Kind: "phantom", Origin: report.Existing, Message: "It never stays Synced."})
	logs.Diff = []argocd.FieldDiff{{Resource: "StatefulSet/logs", Path: ".spec.volumeClaimTemplates[0].kind", Live: `"PersistentVolumeClaim"`, Writer: "an API server default"}}
	logs.Fixes = []report.Fix{{Name: "ignore the field", Reason: "still OutOfSync"}, {Name: "server-side diff", Holds: true, Reason: "it went quiet", Patch: patch}}
	r := run(app("api", report.OK), logs)
	r.Mode = report.ModeDiagnose
	return r
}

const hostileText = "x\"'></pre></title></svg><script>document.title='run'</script><img src=x>]]>&amp; | [a](b) ![a](b) **a** \x00\x1b[2J\r\u202e\n```\n# a\n<img src=x>"

// filledWith is a report with every status, in which every field of free text holds the same text.
func filledWith(text string, mode report.Mode) *report.Report {
	r := &report.Report{}
	fill(reflect.ValueOf(r).Elem(), text)
	template := r.Results[0]
	r.APIVersion, r.Kind, r.Mode, r.Results = report.APIVersion, report.Kind, mode, nil
	template.Findings = []report.Finding{template.Findings[0], template.Findings[0]}
	template.Findings[0].Origin, template.Findings[1].Origin = report.Brought, report.Existing
	for i, result := range everyStatus().Results {
		template.Scenario, template.Outcome, template.Verdict = text+"/"+strings.Repeat("v", i+1), result.Outcome, result.Verdict
		r.Results = append(r.Results, template)
	}
	return r
}

func fill(value reflect.Value, text string) {
	switch value.Kind() {
	case reflect.String:
		value.SetString(text)
	case reflect.Bool:
		value.SetBool(true)
	case reflect.Pointer:
		value.Set(reflect.New(value.Type().Elem()))
		fill(value.Elem(), text)
	case reflect.Slice:
		value.Set(reflect.MakeSlice(value.Type(), 1, 1))
		fill(value.Index(0), text)
	case reflect.Map:
		value.Set(reflect.ValueOf(map[string]string{text: text}))
	case reflect.Struct:
		for field, inner := range value.Fields() {
			if field.IsExported() {
				fill(inner, text)
			}
		}
	}
}

var modes = []report.Mode{report.ModeRun, report.ModeRehearse, report.ModeDiagnose}

// written returns the files that WriteAll makes of a report.
func written(t *testing.T, r *report.Report) map[string]string {
	t.Helper()
	dir := t.TempDir()
	NewWithT(t).Expect(WriteAll(dir, r)).To(Succeed())
	return filesIn(t, dir)
}

func filesIn(t *testing.T, dir string) map[string]string {
	t.Helper()
	g := NewWithT(t)
	entries, err := os.ReadDir(dir)
	g.Expect(err).NotTo(HaveOccurred())
	files := map[string]string{}
	for _, entry := range entries {
		if !entry.IsDir() {
			content, err := os.ReadFile(filepath.Join(dir, entry.Name()))
			g.Expect(err).NotTo(HaveOccurred())
			files[entry.Name()] = string(content)
		}
	}
	return files
}

func onTerminal(r *report.Report) string {
	var out strings.Builder
	Terminal(&out, r, false)
	return out.String()
}

// inOrder matches text that holds these parts one after another.
func inOrder(parts ...string) OmegaMatcher {
	return MatchRegexp("(?s)" + strings.Join(lists.Map(parts, regexp.QuoteMeta), ".*"))
}
