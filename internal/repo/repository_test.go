package repo_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	. "github.com/onsi/gomega"
	"helm.sh/helm/v3/pkg/chart"
	"helm.sh/helm/v3/pkg/chartutil"

	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/repotest"
)

type files = repotest.Files

const (
	configMap = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: one\n"
	chartFile = "apiVersion: v2\nname: web\nversion: 1.0.0\n"
)

// deployed gives, for each app, its objects with their lines, or why it has none.
func deployed(repository *repo.Repository) map[string]string {
	apps := map[string]string{}
	for _, app := range repository.Apps {
		var parts []string
		for _, object := range app.Objects {
			parts = append(parts, fmt.Sprintf("%s@%d", object.Ref(), object.Position.Line))
		}
		if app.Failure != nil {
			parts = append(parts, string(app.Failure.Cause)+": "+app.Failure.Message)
		}
		apps[app.Name()] = strings.Join(parts, " ")
	}
	return apps
}

func TestFilesAsPeopleKeepThem(t *testing.T) {
	const asJSON = "{\n\t\"apiVersion\": \"v1\", \"kind\": \"ConfigMap\",\n\t\"metadata\": {\"name\": \"one\"}, \"data\": {\"a\": \"x\\/y\"}\n}"
	for name, test := range map[string]struct{ file, text, want string }{
		"CRLF":              {"a.yaml", strings.ReplaceAll("# one\n---\n"+configMap, "\n", "\r\n"), "ConfigMap/one@3"},
		"a byte-order mark": {"a.yaml", "\ufeff" + configMap, "ConfigMap/one@1"},
		"UTF-16":            {"a.yaml", "\xff\xfe" + strings.Join(strings.Split(configMap, ""), "\x00") + "\x00", "ConfigMap/one@1"},
		"yml":               {"a.yml", configMap, "ConfigMap/one@1"},
		"JSON":              {"a.json", asJSON, "ConfigMap/one@1"},
		"a List":            {"a.yaml", "apiVersion: v1\nkind: List\nitems:\n- {apiVersion: v1, kind: ConfigMap, metadata: {name: one}}\n", "ConfigMap/one@4"},
		"empty documents":   {"a.yaml", "---\n---\n# nothing\n---\n" + configMap + "...\n---\n", "ConfigMap/one@5"},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			repository := files{"app.yaml": repotest.App("web"), "web/" + test.file: test.text, "beside.yaml": "{{ range .Values }}\nkind: {{ . }}\n{{ end }}\n"}.Open(t)
			g.Expect(deployed(repository)).To(Equal(map[string]string{"web": test.want}))
			g.Expect(repository.Problems).To(BeEmpty())
			g.Expect(repository.Templates).To(HaveLen(1))
		})
	}
}

func TestRootAppsAndSetsAreFollowed(t *testing.T) {
	g := NewWithT(t)
	repository := repotest.Open(t, repo.Options{Dir: "../../examples/gitops", Offline: true})
	g.Expect(deployed(repository)).To(SatisfyAll(
		HaveLen(7),
		HaveKeyWithValue("dashboard", "Secret/dashboard@2 Deployment/dashboard@9"),
		HaveKeyWithValue("tenant-blue", "ConfigMap/storefront@1 Service/storefront@8"),
	))
	for _, app := range repository.Apps[1:] {
		g.Expect(app.Parent).To(BeIdenticalTo(repository.Apps[0]), app.Name())
	}
	g.Expect(repository.Projects).To(HaveLen(1))
}

func TestGenerators(t *testing.T) {
	const folders = "{git: {repoURL: '" + repotest.URL + "', directories: [{path: 'envs/*'}, {path: envs/old, exclude: true}]}}"
	for generator, want := range map[string][]any{
		"{list: {elements: [{id: a}, {id: b}]}}": {"a", "b"},
		folders:                                  {"dev"},
		"{git: {repoURL: '" + repotest.URL + "', files: [{path: 'envs/**/config.json'}]}}":                                                 {"from-filedev"},
		"{matrix: {generators: [" + folders + ", {list: {elements: [{id: a-}, {id: b-}]}}]}}":                                              {"a-dev", "b-dev"},
		"{matrix: {generators: [{list: {elements: [{id: a}]}}, {list: {elements: [null]}}]}}":                                              {"a"},
		"{merge: {mergeKeys: [k], generators: [{list: {elements: [{k: x, id: a}, {k: z, id: b}]}}, {list: {elements: [{k: x, id: c}]}}]}}": {"c", "b"},
	} {
		set := "apiVersion: argoproj.io/v1alpha1\nkind: ApplicationSet\nmetadata: {name: s}\nspec:\n  goTemplate: true\n  generators: [" + generator + "]\n" +
			"  template: {metadata: {name: '{{ with .id }}{{ . }}{{ end }}{{ with .path }}{{ .basename }}{{ end }}'}, spec: {source: {path: '{{ .id }}{{ .path }}'}}}\n"
		var names []string
		for _, app := range (files{"set.yaml": set, "envs/dev/config.json": `{"id": "from-file"}`, "envs/old/x.txt": ""}).Open(t).Apps {
			names = append(names, app.Name())
		}
		NewWithT(t).Expect(names).To(ConsistOf(want...), generator)
	}
}

func TestOnlyTheCheckoutsOwnRemoteLeadsToIt(t *testing.T) {
	g := NewWithT(t)
	const otherURL = "https://git.example.com/team/other.git"
	dir := files{
		"web.yaml": repotest.App("web"), "web/a.yaml": configMap, "other/a.yaml": configMap,
		"other.yaml": strings.Replace(repotest.App("other"), repotest.URL, otherURL, 1),
	}.Write(t)
	repotest.Git(t, dir, "", "init", "-q")
	repotest.Git(t, dir, "", "remote", "add", "origin", "git@git.example.com:Team/gitops")
	g.Expect(deployed(repotest.Open(t, repo.Options{Dir: dir, Offline: true}))).To(SatisfyAll(
		HaveKeyWithValue("web", "ConfigMap/one@1"), HaveKeyWithValue("other", ContainSubstring("--repo "+otherURL+"=PATH")),
	))
	mapping := repo.Mapping{URL: "ssh://git@git.example.com/team/other", Path: files{"other/a.yaml": "\n" + configMap}.Write(t)}
	g.Expect(deployed(repotest.Open(t, repo.Options{Dir: dir, Repos: []repo.Mapping{mapping}, Offline: true}))).To(HaveKeyWithValue("other", "ConfigMap/one@2"))
}

func TestRemoteChartsAreFetchedUnlessOffline(t *testing.T) {
	g := NewWithT(t)
	served := files{"index.yaml": "apiVersion: v1\nentries:\n  web: [{apiVersion: v2, name: web, version: 1.0.0, urls: [web-1.0.0.tgz]}]\n"}.Write(t)
	_, err := chartutil.Save(&chart.Chart{
		Metadata:  &chart.Metadata{APIVersion: "v2", Name: "web", Version: "1.0.0"},
		Templates: []*chart.File{{Name: "templates/a.yaml", Data: []byte(strings.Replace(configMap, "one", "{{ .Values.name }}", 1))}},
	}, served)
	g.Expect(err).NotTo(HaveOccurred())
	var requests atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		http.FileServer(http.Dir(served)).ServeHTTP(w, r)
	}))
	defer server.Close()
	dir := files{
		"values/web.yaml": "name: mine\n",
		"web.yaml": repotest.App("web", "  sources:", "  - {ref: values, repoURL: '"+repotest.URL+"'}",
			"  - {repoURL: '"+server.URL+"', chart: web, targetRevision: 1.x, helm: {valueFiles: [$values/values/web.yaml]}}"),
		"based.yaml": repotest.App("based"), "based/kustomization.yaml": "resources: ['" + server.URL + "/base.yaml']\n",
	}.Write(t)

	g.Expect(deployed(repotest.Open(t, repo.Options{Dir: dir, Offline: true}))).To(And(HaveKeyWithValue("web", HavePrefix("chart: ")), HaveKeyWithValue("based", HavePrefix("network: "))))
	g.Expect(requests.Load()).To(BeZero())
	g.Expect(deployed(repotest.Open(t, repo.Options{Dir: dir}))).To(HaveKeyWithValue("web", "ConfigMap/mine@1"))
}

func TestKustomizeWithDeprecatedFields(t *testing.T) {
	g := NewWithT(t)
	app := files{
		"app.yaml": repotest.App("web", "    kustomize: {nameSuffix: -x}"), "base/kustomization.yaml": "resources: [a.yaml]\n", "base/a.yaml": configMap,
		"web/kustomization.yaml": "bases: [../base]\ncommonLabels: {team: a}\npatchesStrategicMerge: [p.yaml]\n" +
			"patchesJson6902: [{target: {version: v1, kind: ConfigMap, name: one}, patch: '- {op: replace, path: /data/a, value: c}'}]\n",
		"web/p.yaml": configMap + "data: {a: b}\n",
	}.Open(t).Apps[0]
	g.Expect(app.Failure).To(BeNil())
	g.Expect(app.Objects[0].Ref()).To(Equal("ConfigMap/one-x"))
	g.Expect(app.Objects[0].Value("data", "a")).To(Equal("c"))
	g.Expect(app.Objects[0].GetLabels()).To(HaveKeyWithValue("team", "a"))
}

func TestNothingOutsideTheCheckoutIsRead(t *testing.T) {
	g := NewWithT(t)
	outside := filepath.Join(files{"a.yaml": configMap}.Write(t), "a.yaml")
	dir := files{
		"apps.yaml":                   repotest.App("plain") + "---\n" + repotest.App("chart") + "---\n" + repotest.App("built"),
		"plain/.keep":                 "",
		"chart/Chart.yaml":            chartFile,
		"chart/templates/_helper.tpl": "",
		"built/kustomization.yaml":    "resources: ['" + outside + "']\n",
	}.Write(t)
	g.Expect(os.Symlink(outside, filepath.Join(dir, "plain/a.yaml"))).To(Succeed())
	g.Expect(os.Symlink(outside, filepath.Join(dir, "chart/templates/a.yaml"))).To(Succeed())
	g.Expect(deployed(repotest.Open(t, repo.Options{Dir: dir, Offline: true}))).To(SatisfyAll(HaveLen(3), HaveEach(HavePrefix("broken: "))))
}

func TestLimitsAndSecretsInBrokenInput(t *testing.T) {
	const secret = "hunter2-hunter2"
	aliases := "a0: &a0 [x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 12; i++ {
		aliases += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 8))
	}
	for want, checkout := range map[string]files{
		"aliases expand to more": {"web/a.yaml": configMap + aliases},
		"nested more than":       {"web/a.yaml": configMap + "data: " + strings.Repeat("[", 500) + strings.Repeat("]", 500)},
		"names no anchor":        {"web/a.yaml": "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\nstringData: {a: *" + secret + "}\n"},
		"too weak: (hidden)":     {"web/Chart.yaml": chartFile, "web/values.yaml": "password: " + secret, "web/templates/a.yaml": `{{ fail (print "too weak: " .Values.password) }}`},
		"kustomize: ":            {"web/kustomization.yaml": "secretGenerator: [{name: s, literals: [" + secret + "]}]\n"},
	} {
		checkout["apps.yaml"], checkout["good/a.yaml"] = repotest.App("web")+"---\n"+repotest.App("good"), configMap
		repository := checkout.Open(t)
		g := NewWithT(t)
		g.Expect(deployed(repository)).To(SatisfyAll(HaveKeyWithValue("web", ContainSubstring(want)), HaveKeyWithValue("good", "ConfigMap/one@1")))
		g.Expect(fmt.Sprint(deployed(repository), repository.Problems)).NotTo(ContainSubstring(secret))
	}
}

func TestBadUsage(t *testing.T) {
	dir := files{"a.yaml": configMap, "broken.yaml": "a: [\n"}.Write(t)
	file := filepath.Join(dir, "a.yaml")
	for want, options := range map[string]repo.Options{
		"name the folder of a checkout":  {Dir: filepath.Join(dir, "missing")},
		"is a file":                      {Dir: file},
		"holds no Application":           {Dir: dir, AppsFile: file},
		"broken.yaml:1: not valid YAML":  {Dir: dir, AppsFile: filepath.Join(dir, "broken.yaml")},
		"holds neither ConfigMap":        {Dir: dir, SettingsFiles: []string{file}},
		"is not a Secret with the label": {Dir: dir, CredentialsFiles: []string{file}},
		"leads to both":                  {Dir: dir, Repos: []repo.Mapping{{URL: repotest.URL, Path: dir}, {URL: repotest.URL, Path: t.TempDir()}}},
	} {
		_, err := repo.Open(t.Context(), options)
		g := NewWithT(t)
		g.Expect(err).To(MatchError(ContainSubstring(want)))
		g.Expect(exit.CodeOf(err)).To(Equal(exit.Usage))
	}
}
