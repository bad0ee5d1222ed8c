package repo_test

import (
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/repotest"
)

func names(repository *repo.Repository) []string { return lists.Map(repository.Apps, (*repo.App).Name) }

func onCluster(name, cluster string) string {
	return strings.Replace(repotest.App(name), `server: "https://kubernetes.default.svc"`, "name: "+cluster, 1)
}

func TestOneOfSeveralRootsCanBeChosen(t *testing.T) {
	const envs = "{{ range .Values.apps }}\n---\n{{ $.Files.Get \"app.txt\" | replace \"NAME\" . }}{{ end }}"
	dir := files{
		"base/kustomization.yaml": "resources: [web.yaml]", "base/web.yaml": repotest.App("web"), "web/a.yaml": configMap,
		"clusters/dev/kustomization.yaml":  "resources: [../../base]",
		"clusters/prod/kustomization.yaml": "resources: [../../base, hub.yaml]\npatches: [{target: {name: web}, patch: '- {op: add, path: /spec/project, value: prod}'}]",
		"clusters/prod/hub.yaml":           repotest.App("hub"), "hub/apps.yaml": onCluster("north", "north") + "---\n" + onCluster("south", "south"),
		"envs/Chart.yaml": chartFile, "envs/templates/apps.yaml": envs, "envs/app.txt": repotest.App("NAME"), "envs/values-blue.yaml": "apps: [blue]",
	}.Write(t)
	for want, options := range map[string]repo.Options{
		"web web hub north south": {},
		"web":                     {Roots: []string{"clusters/dev/"}},
		"web hub north south":     {Roots: []string{filepath.Join(dir, "clusters/prod")}},
		"hub north south":         {Roots: []string{"hub"}},
		"blue web":                {Roots: []string{"envs/values-blue.yaml", "base/web.yaml"}},
		"hub south":               {Cluster: "south"},
	} {
		options.Dir, options.Offline = dir, true
		NewWithT(t).Expect(names(repotest.Open(t, options))).To(ConsistOf(strings.Fields(want)), "%+v", options)
	}
	for want, options := range map[string]repo.Options{
		`did you mean "north"?`:                       {Roots: []string{"nort"}},
		"declared from clusters/dev, clusters/prod":   {Roots: []string{"web"}},
		"web/a.yaml holds no Application":             {Roots: []string{"web/a.yaml"}},
		"destinations are: in-cluster, north, south":  {Cluster: "east"},
		"each say which Applications there are; keep": {Roots: []string{"hub"}, LiveFile: "live.yaml"},
	} {
		options.Dir = dir
		NewWithT(t).Expect(repo.Open(t.Context(), options)).Error().To(MatchError(ContainSubstring(want)))
	}
}

func TestARootBelowAParentThatDoesNotRenderIsTakenAsItStands(t *testing.T) {
	repository := repotest.Open(t, repo.Options{Roots: []string{"self/apps"}, Dir: files{
		"self/kustomization.yaml": "resources: [apps/self.yaml, apps/web.yaml, gone.yaml]",
		"self/apps/self.yaml":     repotest.App("self"), "self/apps/web.yaml": repotest.App("web"), "web/a.yaml": configMap,
	}.Write(t)})
	NewWithT(t).Expect(repository.Apps).To(ConsistOf(HaveField("Name()", "self"), And(HaveField("Name()", "web"), HaveField("Unrendered", BeNil()))))
}

func TestAFileOfAppsGetsItsChildrenAndALiveOneDoesNot(t *testing.T) {
	g := NewWithT(t)
	dir := files{"root/kids.yaml": repotest.App("one") + "---\n" + repotest.App("two"), "one/a.yaml": configMap, "two/a.yaml": configMap, "other.yaml": repotest.App("other")}.Write(t)
	export := filepath.Join(files{"export.yaml": strings.Join([]string{
		repotest.App("root"), repotest.App("one", "    helm: {releaseName: by-hand}"), settings("argocd-cm", "url: live"),
	}, "---\n")}.Write(t), "export.yaml")

	g.Expect(names(repotest.Open(t, repo.Options{Dir: dir, AppsFile: export}))).To(ConsistOf("root", "one", "two"))
	live := repotest.Open(t, repo.Options{Dir: dir, LiveFile: export})
	g.Expect(names(live)).To(ConsistOf("root", "one"))
	g.Expect(live.Settings.Config).To(HaveKeyWithValue("url", "live"))
}

func TestWhatAParentThatDoesNotRenderHides(t *testing.T) {
	const remoteBase = "https://manifests.example.com/install.yaml"
	g := NewWithT(t)
	repository := files{
		"apps.yaml":                 strings.Join(lists.Map([]string{"listed", "charted", "based", "leaf"}, func(name string) string { return repotest.App(name) }), "---\n"),
		"listed/kustomization.yaml": "resources: [kid.yaml, gone.yaml]", "listed/kid.yaml": repotest.App("kid"), "kid/a.yaml": configMap,
		"charted/Chart.yaml": chartFile, "charted/templates/a.yaml": `{{ fail "no" }}` + "\n" + repotest.App("unseen"),
		"based/kustomization.yaml": "resources: [" + remoteBase + ", beside.yaml]\nnameSuffix: -x\npatches: [{path: server.yaml}]",
		"based/server.yaml":        "{apiVersion: apps/v1, kind: Deployment, metadata: {name: remote}}", "based/beside.yaml": repotest.App("beside"), "beside/a.yaml": configMap,
		"leaf/kustomization.yaml": "resources: [gone.yaml]",
	}.Open(t)
	seen := map[string][3]bool{}
	for _, app := range repository.Apps {
		seen[app.Name()] = [3]bool{app.MayHideApps(), app.HidesApps(), app.Unrendered != nil}
	}
	g.Expect(seen).To(Equal(map[string][3]bool{
		"listed": {true, false, false}, "kid": {false, false, true}, "charted": {true, true, false},
		"based": {true, false, false}, "beside-x": {}, "leaf": {},
	}))
}
