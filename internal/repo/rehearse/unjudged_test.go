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

func TestWhatArgoCDFailsToGenerateOrRenderIsNotDeployedInItsPlace(t *testing.T) {
	g := NewWithT(t)
	const configMap = "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}"
	dir := repotest.Files{
		"shops/north/shop.yaml": configMap, "regions/eu/region.yaml": configMap, "child/settings.yaml": configMap,
		// Both generators give the parameter "path".
		"set.yaml": strings.ReplaceAll(`apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: shops}
spec:
  generators:
    - matrix:
        generators:
          - git: {repoURL: "URL", revision: main, directories: [{path: "shops/*"}]}
          - git: {repoURL: "URL", revision: main, directories: [{path: "regions/*"}]}
  template:
    metadata: {name: "{{path.basename}}"}
    spec:
      project: default
      source: {repoURL: "URL", path: "{{path}}"}
      destination: {server: "https://kubernetes.default.svc", namespace: shop}
`, `"URL"`, repotest.URL),
		// Only the repo-server evaluates Jsonnet.
		"parent.yaml": repotest.App("parent"), "parent/child.yaml": repotest.App("child"), "parent/more.jsonnet": "error 'no such tenant'",
	}.Write(t)
	options := optionsFor(t, repo.Options{Dir: dir, Offline: true})
	options.From.Version = "3.3.6"
	r, err := Run(t.Context(), options)
	g.Expect(err).NotTo(HaveOccurred())
	_, results := findingsOf(r)
	g.Expect(r.Results).To(HaveEach(HaveField("Outcome", report.Skipped)))
	g.Expect(results["shops (ApplicationSet)"]).To(And(HaveField("HidesApps", true), HaveField("Message", ContainSubstring("found duplicate key"))))
	g.Expect(results["child"].Message).To(And(ContainSubstring("Application parent"), ContainSubstring("more.jsonnet")))
	g.Expect(r.ExitCode()).To(Equal(exit.Harness))
}
