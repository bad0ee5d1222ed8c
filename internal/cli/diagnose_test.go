package cli

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
)

func diagnoseSample(more ...string) []string {
	return append([]string{"diagnose", "../../examples/gitops", "--argocd", "3.4.3", "--offline"}, more...)
}

func TestDiagnoseRefusesKind(t *testing.T) {
	g := NewWithT(t)
	var stdout, stderr bytes.Buffer
	g.Expect(execute(t.Context(), diagnoseSample("--backend", "kind"), &stdout, &stderr)).To(Equal(exit.Usage))
	g.Expect(stderr.String()).To(And(ContainSubstring("only where pods are simulated"), Not(ContainSubstring("starting"))))
}

// tripwire is a stream that interrupts a command once that prints some words.
type tripwire struct {
	words     string
	interrupt func()
}

func (w tripwire) Write(line []byte) (int, error) {
	if bytes.Contains(line, []byte(w.words)) {
		w.interrupt()
	}
	return len(line), nil
}

func TestAnInterruptedDiagnosisLeavesOnlyAPartialReport(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a real cluster")
	}
	g, out, scratch := NewWithT(t), t.TempDir(), t.TempDir()
	t.Setenv("TMPDIR", scratch)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	var stdout bytes.Buffer
	g.Expect(execute(ctx, diagnoseSample("--out", out), &stdout, tripwire{"trying", interrupt})).To(Equal(exit.Interrupted))

	r, err := report.Load(filepath.Join(out, "report.json"))
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(r.Interrupted).To(BeTrue())
	g.Expect(r.Results).To(And(HaveLen(7), ContainElement(HaveField("Outcome", report.NotRun)), Not(ContainElement(HaveField("Outcome", report.Error)))))

	g.Expect(filepath.Glob(filepath.Join(scratch, "*", "*"))).To(HaveEach(HaveSuffix(".lock")))
	threads, err := filepath.Glob("/proc/self/task/*/children")
	g.Expect(threads, err).NotTo(BeEmpty())
	for _, thread := range threads {
		children, _ := os.ReadFile(thread)
		g.Expect(string(children)).To(BeEmpty())
	}
}
