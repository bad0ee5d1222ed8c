package cli

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/local"
	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/reporttest"
)

// interrupter is a stream that interrupts a command as soon as that prints anything.
type interrupter func()

func (interrupt interrupter) Write(text []byte) (int, error) {
	interrupt()
	return len(text), nil
}

func TestAnEarlyInterruptionKeepsTheEarlierReport(t *testing.T) {
	if !local.Supported() {
		t.Skip("needs the local backend")
	}
	for _, command := range []string{
		"run hpa-selfheal",
		"compare hpa-selfheal --from 3.3.6 --to 3.4.3",
		"bisect hpa-selfheal/fight",
		"rehearse ../../examples/gitops --offline --from 3.3.6 --to 3.4.3",
		"diagnose ../../examples/gitops --offline --argocd 3.4.3",
	} {
		t.Run(command, func(t *testing.T) {
			g, out := NewWithT(t), t.TempDir()
			savePart(t, out, reporttest.Passed("a", "3.4.3"), nil)
			earlier, err := report.Load(out)
			g.Expect(err).NotTo(HaveOccurred())

			ctx, interrupt := context.WithCancel(t.Context())
			defer interrupt()
			var stdout strings.Builder
			g.Expect(execute(ctx, append(strings.Fields(command), "--out", out), &stdout, interrupter(interrupt))).To(Equal(exit.Interrupted))
			g.Expect(report.Load(out)).To(Equal(earlier))
			g.Expect(os.ReadFile(filepath.Join(out, "report.md"))).To(ContainSubstring("All as expected"))
			g.Expect(filepath.Join(out, "compare.md")).NotTo(BeAnExistingFile())
			g.Expect(stdout.String()).NotTo(ContainSubstring("Wrote"))
		})
	}
}
