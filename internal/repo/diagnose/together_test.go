package diagnose

import (
	"os"
	"path/filepath"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/lint"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/repotest"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
)

func TestAppsThatShareATemplateOrAnObject(t *testing.T) {
	dir := repotest.Archive(t, "testdata/together.txtar").Write(t)
	g, d := NewWithT(t), diagnoseOn(t, "3.4.3", repo.Options{Dir: dir})
	g.Expect(d.outcomes()).To(Equal(map[string]string{
		"api": "fail autoscaler-fight", "pool": "fail autoscaler-fight", "first": "fail shared-object", "second": "fail shared-object", "opaque": "skipped",
	}))
	g.Expect(d.apps["first"].Message).To(Equal("first and second both deploy ConfigMap/marker"))
	g.Expect(d.apps["opaque"].Message).To(ContainSubstring("was not tested under load"))
	g.Expect(d.writers("pool")).To(HaveKey("Pool/pool .spec.instances"))

	artifacts := lists.FlatMap(d.Results, func(result report.Result) []string { return result.Artifacts })
	patches := lists.Where(artifacts, func(artifact string) bool { return filepath.Base(artifact) == patchFile })
	for _, applied := range [][]string{patches, {d.Patch}} {
		clone := t.TempDir()
		g.Expect(os.CopyFS(clone, os.DirFS(dir))).To(Succeed())
		for _, patch := range applied {
			repotest.Git(t, clone, "", "apply", filepath.Join(d.out, patch))
		}
		g.Expect(lint.Run(repotest.Open(t, repo.Options{Dir: clone}), lint.Options{}).Findings).To(ConsistOf(HaveField("Rule", SharedObject)))
	}
}
