package rehearse

import (
	"context"
	"os"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/repotest"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/render"
)

// scratchSpy notes where a cluster keeps its files.
type scratchSpy struct {
	backend.Backend
	dir string
}

func (s *scratchSpy) Start(ctx context.Context, options backend.Options) (backend.Cluster, error) {
	cluster, err := s.Backend.Start(ctx, options)
	if err == nil {
		s.dir = cluster.Info().ScratchDir
	}
	return cluster, err
}

func TestAnInterruptionLeavesAPartialReportAndNoCluster(t *testing.T) {
	for _, phase := range []string{"starting", "syncing"} {
		t.Run(phase, func(t *testing.T) {
			g, options := NewWithT(t), optionsFor(t, repo.Options{Dir: sample, Offline: true})
			ctx, interrupt := context.WithCancel(t.Context())
			defer interrupt()
			spy := &scratchSpy{Backend: options.Backend}
			options.Backend = spy
			options.Progress = func(message string) {
				if strings.HasPrefix(message, phase) {
					interrupt()
				}
			}
			r, err := Run(ctx, options)
			g.Expect(err).To(HaveOccurred())
			g.Expect(render.WriteAll(options.Out, r)).To(Succeed())
			written, err := report.Load(options.Out)
			g.Expect(err).NotTo(HaveOccurred())
			g.Expect(written.ExitCode()).To(Equal(exit.Interrupted))
			g.Expect(written.Results).To(And(HaveLen(7), HaveEach(HaveField("Outcome", report.NotRun))))
			if phase == "syncing" {
				g.Expect(spy.dir).NotTo(BeEmpty())
				g.Expect(os.Stat(spy.dir)).Error().To(MatchError(os.ErrNotExist))
			}
		})
	}
}

func TestRehearsingNothingIsNoSuccess(t *testing.T) {
	g := NewWithT(t)
	dir := repotest.Files{
		"apps.yaml":           strings.Join([]string{repotest.App("sealed", "    plugin: {name: sops}"), repotest.App("broken"), repotest.App("empty")}, "---\n"),
		"empty/notes.yaml":    "Argo CD passes over: a file that is no manifest",
		"sealed/secrets.enc":  "",
		"broken/service.yaml": "apiVersion: v1\nkind: Service\nmetadata: [unclosed",
	}.Write(t)
	r, err := Run(t.Context(), optionsFor(t, repo.Options{Dir: dir, Offline: true}))
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(r.Results).To(And(HaveLen(3), HaveEach(HaveField("Outcome", report.Skipped))))
	g.Expect(r.ExitCode()).To(Equal(exit.Harness))
}
