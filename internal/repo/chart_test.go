package repo_test

import (
	"encoding/base64"
	"fmt"
	"maps"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"helm.sh/helm/v3/pkg/chart"
	"helm.sh/helm/v3/pkg/chartutil"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/gitserver"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/remote"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/repotest"
)

const chartsURL = "https://charts.example.com"

func chartOf(name, version, more string) files {
	return files{
		name + "-" + version + "/Chart.yaml":       fmt.Sprintf("apiVersion: v2\nname: %s\nversion: %s\n%s", name, version, more),
		name + "-" + version + "/templates/a.yaml": strings.Replace(configMap, "one", "{{ .Chart.Name }}-"+version, 1),
	}
}

func chartApp(name, url, version string) string {
	return strings.Replace(repotest.App(name, "    chart: shop", "    targetRevision: "+version), repotest.URL, url, 1) + "---\n"
}

func TestChartsAreReadFromTheFolderThatIsNamed(t *testing.T) {
	g, charts := NewWithT(t), chartOf("shop", "1.0.0", "")
	maps.Copy(charts, chartOf("shop", "2.0.0", "dependencies: [{name: cache, version: ~3.1.0, repository: https://elsewhere.example.com, condition: cache.enabled}]"))
	charts["shop-2.0.0/values.yaml"] = "cache: {enabled: false}"
	repository := repotest.Open(t, repo.Options{Offline: true, Repos: []repo.Mapping{{URL: chartsURL + "/", Path: charts.Write(t)}, {URL: "https://unused.example.com", Path: t.TempDir()}},
		Dir: files{
			"apps.yaml": chartApp("exact", chartsURL, "1.0.0") + chartApp("ranged", chartsURL, "2.x") + chartApp("other", chartsURL, "9.0.0") +
				strings.Replace(chartApp("cached", chartsURL, "2.0.0"), "    chart:", "    helm: {valuesObject: {cache: {enabled: true}}}\n    chart:", 1) +
				repotest.App("umbrella") + "---\n" + repotest.App("built"),
			"umbrella/Chart.yaml":      chartFile + "dependencies: [{name: shop, alias: store, version: 1.0.0, repository: " + chartsURL + "}]",
			"built/kustomization.yaml": "helmCharts: [{name: shop, version: 1.0.0, repo: " + chartsURL + "}]",
		}.Write(t)})
	g.Expect(deployed(repository)).To(And(
		HaveKeyWithValue("exact", HavePrefix("ConfigMap/shop-1.0.0")), HaveKeyWithValue("ranged", HavePrefix("ConfigMap/shop-2.0.0")),
		HaveKeyWithValue("other", HavePrefix("ConfigMap/shop-2.0.0")), HaveKeyWithValue("cached", ContainSubstring("--repo https://elsewhere.example.com=FOLDER")),
		HaveKeyWithValue("umbrella", HavePrefix("ConfigMap/store-1.0.0")), HaveKeyWithValue("built", HavePrefix("ConfigMap/shop-1.0.0")),
	))
	g.Expect(maps.Collect(repository.Substitutes)).To(ConsistOf(ContainSubstring("has only version 2.0.0")))
	g.Expect(repository.UnusedRepos()).To(ConsistOf(ContainSubstring("unused.example.com")))
}

func TestOfflineASchemaThatHelmWouldFetchIsLeftOut(t *testing.T) {
	for reference, leftOut := range map[string]int{chartsURL + "/pod.json": 1, "schemas/pod.json#/options": 1, "#/definitions/pod": 0} {
		charts := chartOf("shop", "1.0.0", "")
		charts["shop-1.0.0/values.schema.json"] = fmt.Sprintf(`{"$id": "%s/values.schema.json", "$ref": %q, "definitions": {"pod": {}}}`, chartsURL, reference)
		repository := repotest.Open(t, repo.Options{Offline: true, Repos: []repo.Mapping{{URL: chartsURL, Path: charts.Write(t)}},
			Dir: files{"apps.yaml": chartApp("shop", chartsURL, "1.0.0")}.Write(t)})
		NewWithT(t).Expect(maps.Collect(repository.Substitutes)).To(HaveLen(leftOut), reference)
	}
}

func TestAChartLosesTheGitFolderThatItWasPackedWith(t *testing.T) {
	g, dir := NewWithT(t), t.TempDir()
	g.Expect(chartutil.Save(&chart.Chart{
		Metadata: &chart.Metadata{APIVersion: "v2", Name: "shop", Version: "1.0.0"}, Files: []*chart.File{{Name: ".git/HEAD"}, {Name: ".gitignore"}},
	}, dir)).Error().NotTo(HaveOccurred())
	repository := repotest.Open(t, repo.Options{Dir: t.TempDir(), Offline: true, Repos: []repo.Mapping{{URL: chartsURL, Path: dir}}})
	g.Expect(repository.Chart(t.Context(), remote.Chart{RepoURL: chartsURL, Name: "shop"})).To(ConsistOf(HaveField("Name", "Chart.yaml"), HaveField("Name", ".gitignore")))
}

func TestPrivateChartsNeedTheLoginThatIsNamedAndAreThenCached(t *testing.T) {
	const password = "Only-for-the-charts"
	g := NewWithT(t)
	server, err := gitserver.Start(t.TempDir(), "127.0.0.1", "127.0.0.1")
	g.Expect(err).NotTo(HaveOccurred())
	home, err := server.Create("charts")
	g.Expect(err).NotTo(HaveOccurred())
	served := map[string]gitserver.File{}
	for name, text := range chartOf("shop", "1.0.0", "") {
		served[name] = gitserver.File{Data: []byte(text)}
	}
	packed, err := gitserver.PackCharts(served)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(home.Publish(packed)).To(Succeed())
	home.Protect(password)

	login := func(url string) string {
		return fmt.Sprintf("---\n{apiVersion: v1, kind: Secret, metadata: {name: login, labels: {%s: repository}}, stringData: {url: %q, username: reader}, data: {password: %s}}\n",
			repo.SecretType, url, base64.StdEncoding.EncodeToString([]byte(password)))
	}
	trust := settings("argocd-tls-certs-cm", "127.0.0.1: "+strconv.Quote(server.Certificate))
	given := files{
		"trust.yaml": trust, "near.yaml": trust + login(strings.TrimSuffix(home.Address("https"), ".git")),
		"logins.yaml": trust + login(home.Address("https")) + login(home.Address("registry")) + login(home.URL+"/mirrored"),
	}.Write(t)
	options := repo.Options{ChartCache: t.TempDir(), Dir: files{
		"apps.yaml": chartApp("indexed", home.Address("https"), "1.x") + chartApp("registered", home.Address("registry"), "1.0.0"),
		// This index points to another host, which must not get the login.
		"mirrored.yaml": chartApp("mirrored", home.URL+"/mirrored", "1.0.0"),
		// A login in the checkout is not one that the user has named.
		"login.yaml": login(home.Address("https")),
	}.Write(t)}
	open := func(credentials string) map[string]string {
		options.CredentialsFiles = []string{filepath.Join(given, credentials)}
		apps := deployed(repotest.Open(t, options))
		g.Expect(fmt.Sprint(apps)).NotTo(ContainSubstring(password))
		return apps
	}
	for _, credentials := range []string{"trust.yaml", "near.yaml"} {
		g.Expect(open(credentials)).To(HaveEach(ContainSubstring("give its login with --credentials")))
	}
	fetched := And(HaveKeyWithValue("indexed", HavePrefix("ConfigMap/shop")), HaveKeyWithValue("registered", HavePrefix("ConfigMap/shop")))
	g.Expect(open("logins.yaml")).To(And(fetched, HaveKeyWithValue("mirrored", ContainSubstring("401"))))

	g.Expect(server.Close()).To(Succeed())
	options.Offline = true
	g.Expect(open("trust.yaml")).To(And(fetched, HaveKeyWithValue("mirrored", ContainSubstring("not in the cache"))))
}

func TestARandomValueIsFoundToVary(t *testing.T) {
	repository := files{
		"app.yaml": repotest.App("web"), "web/Chart.yaml": chartFile,
		"web/templates/a.yaml": configMap + `data: {fixed: x, drawn: "{{ randInt 0 2 }}"}`,
	}.Open(t)
	NewWithT(t).Expect(repository.VaryingFields(t.Context(), repository.Apps[0])).To(HaveEach(HaveField("Path", ".data.drawn")))
}
