package rehearse

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"helm.sh/helm/v3/pkg/chart/loader"
	"helm.sh/helm/v3/pkg/chartutil"
	helmrepo "helm.sh/helm/v3/pkg/repo"

	"github.com/argocd-conformance/argocd-conformance/internal/repo"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/repotest"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
)

// exportedApps lays out a checkout, a second one with values, an export and settings, and serves the checkout's chart.
func exportedApps(t *testing.T) repo.Options {
	g, files, served := NewWithT(t), repotest.Archive(t, "testdata/changes.txtar"), t.TempDir()
	charts := httptest.NewServer(http.FileServer(http.Dir(served)))
	t.Cleanup(charts.Close)
	for name, text := range files {
		files[name] = strings.ReplaceAll(text, "CHARTS", charts.URL)
	}
	dir := files.Write(t)

	chart, err := loader.LoadDir(filepath.Join(dir, "gitops", "moody"))
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(chartutil.Save(chart, served)).Error().NotTo(HaveOccurred())
	index, err := helmrepo.IndexDirectory(served, charts.URL)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(index.WriteFile(filepath.Join(served, "index.yaml"), 0o600)).To(Succeed())

	return repo.Options{
		Dir: filepath.Join(dir, "gitops"), AppsFile: filepath.Join(dir, "export.yaml"), SettingsFiles: []string{filepath.Join(dir, "settings.yaml")},
		Repos: []repo.Mapping{
			{URL: "https://git.example.com/team/gitops", Path: filepath.Join(dir, "gitops")},
			{URL: "https://git.example.com/team/values", Path: filepath.Join(dir, "values")},
		},
	}
}

func TestWhatAnUpgradeBringsAndCuresIsSeen(t *testing.T) {
	g := NewWithT(t)
	r, err := Run(t.Context(), optionsFor(t, exportedApps(t)))
	g.Expect(err).NotTo(HaveOccurred())

	// No app has the prune hazard, since the settings follow the advice for it.
	found, results := findingsOf(r)
	g.Expect(found).To(Equal(map[string][]string{
		"rolls":       {"upgrade synced-unasked", "upgrade replaced-pods", "upgrade rendered-differently"},
		"manual":      {"upgrade out-of-sync", "upgrade rendered-differently"},
		"refuses":     {"upgrade unknown"},
		"loops":       {"upgrade looping", "upgrade rendered-differently"},
		"newer-field": {"cured unknown"},
		"lost":        {"existing unknown"},
	}))
	g.Expect(results["rolls"].Findings[1].Message).To(ContainSubstring("Deployment/web (.spec.template.metadata.annotations.generation)"))
	g.Expect(results["refuses"].Message).To(ContainSubstring("this Helm is too new"))
	g.Expect([]report.Result{results["remote"], results["newer-field"]}).To(HaveEach(HaveField("Verdict", report.OK)))
	g.Expect(results["lost"]).To(And(HaveField("Outcome", report.Skipped), HaveField("Message", ContainSubstring("no-such-folder"))))
}
