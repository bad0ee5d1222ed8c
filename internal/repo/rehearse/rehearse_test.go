package rehearse

import (
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/local"
	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/repotest"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/render"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain"
)

const sample = "../../../examples/gitops"

// passwordSpy lets the test learn the random passwords that the dashboard gets.
type passwordSpy struct {
	backend.Backend
	secrets watch.Interface
	// passwords may be read once done is closed.
	passwords []string
	done      chan struct{}
}

func (p *passwordSpy) Start(ctx context.Context, options backend.Options) (backend.Cluster, error) {
	cluster, err := p.Backend.Start(ctx, options)
	if err != nil {
		return nil, err
	}
	client, err := kube.NewClient(cluster.RESTConfig())
	if err == nil {
		p.secrets, err = client.Typed.CoreV1().Secrets("dashboard").Watch(ctx, metav1.ListOptions{ResourceVersion: "0"})
	}
	if err != nil {
		_ = cluster.Close()
		return nil, err
	}
	go func() {
		defer close(p.done)
		for event := range p.secrets.ResultChan() {
			if secret, ok := event.Object.(*corev1.Secret); ok {
				p.passwords = append(p.passwords, string(secret.Data["password"]))
			}
		}
	}()
	return cluster, nil
}

// contents describes every file and folder below dir, with its time of change.
func contents(g Gomega, dir string) string {
	var all bytes.Buffer
	g.Expect(filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		g.Expect(err).NotTo(HaveOccurred())
		info, err := entry.Info()
		g.Expect(err).NotTo(HaveOccurred())
		data, _ := os.ReadFile(path)
		fmt.Fprintf(&all, "%s %s %s\n%s\n", path, info.Mode(), info.ModTime(), data)
		return nil
	})).To(Succeed())
	return all.String()
}

// optionsFor rehearses across 3.0, which changed how objects are tracked.
func optionsFor(t *testing.T, checkout repo.Options) Options {
	if testing.Short() {
		t.Skip("needs a real cluster")
	}
	tools, err := toolchain.New(toolchain.Config{})
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	return Options{
		Repository: repotest.Open(t, checkout), Backend: local.New(tools), Out: t.TempDir(),
		From: release.Release{Version: "2.12.3"}, To: release.Release{Version: "3.4.3"},
	}
}

// findingsOf gives the origin and kind of each app's findings, and its result.
func findingsOf(r *report.Report) (map[string][]string, map[string]report.Result) {
	found, results := map[string][]string{}, map[string]report.Result{}
	for _, result := range r.Results {
		results[result.Scenario] = result
		for _, finding := range result.Findings {
			found[result.Scenario] = append(found[result.Scenario], string(finding.Origin)+" "+finding.Kind)
		}
	}
	return found, results
}

func TestTheSampleFromLabelToAnnotationTracking(t *testing.T) {
	g := NewWithT(t)
	before := contents(g, sample)
	options := optionsFor(t, repo.Options{Dir: sample, Offline: true})
	spy := &passwordSpy{Backend: options.Backend, done: make(chan struct{})}
	options.Backend = spy

	r, err := Run(t.Context(), options)
	g.Expect(err).NotTo(HaveOccurred())

	found, results := findingsOf(r)
	const hazard = "upgrade prune-hazard"
	g.Expect(found).To(Equal(map[string][]string{
		"root": {hazard}, "api": {hazard}, "gate": {hazard}, "tenant-blue": {hazard}, "tenant-green": {hazard},
		"logs":      {hazard, "existing looping"},
		"dashboard": {"existing synced-unasked", "existing replaced-pods", "existing rendered-differently"},
	}))
	g.Expect(results["tenant-blue"].Message).To(ContainSubstring("ConfigMap/storefront, Service/storefront"))
	g.Expect(results["dashboard"]).To(And(HaveField("Verdict", report.KnownFailure), HaveField("From", "2.12.3"), HaveField("ArgoCD", "3.4.3")))
	g.Expect(r.ExitCode()).To(Equal(exit.Unexpected))
	g.Expect(contents(g, sample)).To(Equal(before))

	g.Expect(render.WriteAll(options.Out, r)).To(Succeed())
	var output bytes.Buffer
	render.Terminal(&output, r, false)
	output.WriteString(contents(g, options.Out))
	g.Expect(output.String()).To(ContainSubstring("renderingChanges"), "the evidence is among what is searched")
	spy.secrets.Stop()
	<-spy.done
	g.Expect(len(spy.passwords)).To(BeNumerically(">=", 3), "each phase renders a password")
	for _, password := range spy.passwords {
		g.Expect(output.String()).NotTo(Or(ContainSubstring(password), ContainSubstring(base64.StdEncoding.EncodeToString([]byte(password)))))
	}
}
