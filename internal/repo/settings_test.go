package repo_test

import (
	"path/filepath"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/repo"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/repotest"
)

const tracking = "application.resourceTrackingMethod"

func settings(name, data string) string {
	return "{apiVersion: v1, kind: ConfigMap, metadata: {name: " + name + "}, data: {" + data + "}}\n"
}

func TestSettingsAreFoundWhereTeamsKeepThem(t *testing.T) {
	const (
		onBase = "resources: [https://manifests.example.com/install.yaml]\n"
		values = "{configs: {cm: {" + tracking + ": annotation}}}"
	)
	patch, app := settings("argocd-cm", tracking+": annotation"), repotest.App("argocd")
	for name, checkout := range map[string]files{
		"a patch":         {"argocd/kustomization.yaml": onBase + "patches: [{path: cm.yaml}]", "argocd/cm.yaml": patch},
		"the old field":   {"argocd/kustomization.yaml": onBase + "patchesStrategicMerge: [cm.yaml]", "argocd/cm.yaml": patch},
		"a JSON patch":    {"argocd/kustomization.yaml": onBase + "patches: [{target: {name: argocd-cm}, patch: '[{op: add, path: /data/" + tracking + ", value: annotation}]'}]"},
		"a generator":     {"argocd/kustomization.yaml": onBase + "configMapGenerator: [{name: argocd-cm, behavior: merge, literals: [" + tracking + "=annotation]}]"},
		"an overlay":      {"argocd/kustomization.yaml": "resources: [../base]\npatches: [{path: cm.yaml}]", "argocd/cm.yaml": patch, "base/kustomization.yaml": onBase + "patches: [{path: cm.yaml}]", "base/cm.yaml": settings("argocd-cm", tracking+": label")},
		"a chart in that": {"argocd/kustomization.yaml": "helmCharts: [{name: argo-cd, repo: https://charts.example.com, version: 1.0.0, valuesInline: " + values + "}]"},
		"a dependency":    {"argocd/Chart.yaml": chartFile + "dependencies: [{name: argo-cd, alias: cd, version: 1.0.0, repository: https://charts.example.com}]", "argocd/values.yaml": "cd: " + values},
		"a source":        {"app.yaml": repotest.App("argocd", "    chart: argo-cd", "    helm: {valuesObject: "+values+"}")},
		"loose values":    {"argocd/a.yaml": configMap, "install/values.yaml": values},
	} {
		t.Run(name, func(t *testing.T) {
			if checkout["app.yaml"] == "" {
				checkout["app.yaml"] = app
			}
			g, repository := NewWithT(t), checkout.Open(t)
			g.Expect(repository.Settings.Config).To(HaveKeyWithValue(tracking, "annotation"))
			g.Expect(repository.SettingsGuessed).To(BeEmpty())
		})
	}
}

func TestAGuessAboutSettingsIsToldUntilARootOrAFileEndsIt(t *testing.T) {
	g := NewWithT(t)
	g.Expect(files{"app.yaml": repotest.App("web")}.Open(t).SettingsGuessed).To(ContainSubstring("no argocd-cm was found"))

	dir := files{
		"dev/all.yaml":  repotest.App("dev") + "---\n" + settings("argocd-cm", "installationID: same, "+tracking+": label"),
		"prod/all.yaml": repotest.App("prod") + "---\n" + settings("argocd-cm", "installationID: same, "+tracking+": annotation"),
	}.Write(t)
	both := repotest.Open(t, repo.Options{Dir: dir})
	g.Expect(both.SettingsGuessed).To(ContainSubstring("differ in " + tracking))
	g.Expect(both.Settings.Config).To(Equal(map[string]string{"installationID": "same"}))

	values := filepath.Join(files{"values.yaml": "configs: {cm: {" + tracking + ": annotation}}"}.Write(t), "values.yaml")
	for _, options := range []repo.Options{{Dir: dir, Roots: []string{"prod/all.yaml"}}, {Dir: dir, SettingsFiles: []string{values}}} {
		g.Expect(repotest.Open(t, options)).To(And(HaveField("SettingsGuessed", ""), HaveField("Settings.Config", HaveKeyWithValue(tracking, "annotation"))))
	}
}
