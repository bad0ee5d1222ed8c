package scenario_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/gitserver"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

var site = scenario.Site{Case: "case-1", Namespace: "home", ArgoCD: "argocd-2", Retry: new(time.Second), Address: func(name string) (string, error) {
	if name == "commit/later" {
		return "", errors.New("not yet")
	}
	return "http://git/" + name, nil
}}

func TestWhatAFileLeavesOutIsFilledIn(t *testing.T) {
	const (
		argo   = "apiVersion: argoproj.io/v1alpha1, "
		labels = "labels: {argocd-conformance/case: case-1}"
		meta   = "metadata: {name: a, namespace: argocd-2, " + labels + "}"
		here   = "{server: 'https://kubernetes.default.svc', namespace: home}"
		spec   = "spec: {project: default, destination: " + here + ", source: {repoURL: 'http://git/repo', targetRevision: main, path: .}}"
		whole  = "spec: {project: p, destination: {name: prod, namespace: ''}, sources: [{repoURL: 'https://example.com/a'}]}"
	)
	for written, filled := range map[string]string{
		argo + "kind: Application, metadata: {name: a}":                     argo + "kind: Application, metadata: {name: a, namespace: home}",
		argo + "kind: Application, metadata: {name: a}, spec: {source: {}}": argo + "kind: Application, " + meta + ", " + spec,
		argo + "kind: Application, metadata: {name: a}, " + whole:           argo + "kind: Application, " + meta + ", " + whole,
		argo + "kind: Application, metadata: {name: a, namespace: team}, spec: {destination: {namespace: argocd}, source: {chart: c}}": argo +
			"kind: Application, metadata: {name: a, namespace: team, " + labels + "}, spec: {project: default, source: {chart: c, repoURL: 'http://git/helm'}," +
			" destination: {server: 'https://kubernetes.default.svc', namespace: argocd-2}}",
		argo + "kind: Application, metadata: {name: a}, spec: {source: {}, sources: []}": argo +
			"kind: Application, " + meta + ", " + strings.Replace(spec, "source:", "sources: [], source:", 1),
		argo + "kind: AppProject, metadata: {name: a}, spec: {sourceRepos: ['scenario://other'], destinations: [{}]}": argo +
			"kind: AppProject, " + meta + ", spec: {sourceRepos: ['http://git/other'], destinations: [" + here + "]}",
		argo + "kind: ApplicationSet, metadata: {name: a}, spec: {generators: [{matrix: {generators: [{git: {}}]}}]}": argo +
			"kind: ApplicationSet, " + meta + ", spec: {generators: [{matrix: {generators: [{git: {repoURL: 'http://git/repo', revision: main}}]}}]," +
			" template: {metadata: {" + labels + "}, " + spec + "}}",
		"apiVersion: v1, kind: Secret, metadata: {name: a, namespace: argocd}": "apiVersion: v1, kind: Secret, metadata: {name: a, namespace: argocd-2}",
	} {
		files, err := site.Files(map[string]gitserver.File{"a.yaml": {Data: []byte("{" + written + "}")}})
		NewWithT(t).Expect(files["a.yaml"].Data, err).To(MatchYAML("{" + filled + "}"))
	}
}

func TestOtherFilesChangeOnlyInTheirAddressesAndArgoCDsNamespace(t *testing.T) {
	const untouched = "# mine\n{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {namespace: argocd, replicas: 0x10}}"
	for name, text := range map[string][2]string{
		"a.yaml":             {untouched, untouched},
		"b.yaml":             {"{apiVersion: app.k8s.io/v1, kind: Application, metadata: {name: argo}}", "{apiVersion: app.k8s.io/v1, kind: Application, metadata: {name: argo}}"},
		"templates/app.yaml": {"name: {{ .Values.a }}\nnamespace: \"argocd\"\nx: {namespace: argocd-x}", "name: {{ .Values.a }}\nnamespace: \"argocd-2\"\nx: {namespace: argocd-x}"},
		"kustomization.yaml": {"namespace: argocd\nresources: [scenario://lib//base]", "namespace: argocd-2\nresources: [http://git/lib//base]"},
	} {
		files, err := site.Files(map[string]gitserver.File{name: {Data: []byte(text[0])}})
		NewWithT(t).Expect(string(files[name].Data), err).To(Equal(text[1]))
	}
	NewWithT(t).Expect(site.Files(map[string]gitserver.File{"a": {Data: []byte("scenario://commit/later")}})).Error().To(MatchError("not yet"))
}

func TestTheScenariosOwnAppStaysOnATestCluster(t *testing.T) {
	for written, kept := range map[string]string{
		"{server: 'https://example.com'}": "{server: 'https://kubernetes.default.svc', namespace: home}",
		"{name: production}":              "{server: 'https://kubernetes.default.svc', namespace: home}",
		"{name: in-cluster}":              "{name: in-cluster, namespace: home}",
		"{name: second}":                  "{name: second, namespace: home}",
		"{server: 'scenario://second'}":   "{server: 'http://git/second', namespace: home}",
	} {
		g := NewWithT(t)
		var part scenario.Object
		g.Expect(yaml.Unmarshal([]byte("spec: {destination: "+written+"}"), &part)).To(Succeed())
		app, err := site.Own("a", part)
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(json.Marshal(app["spec"].(scenario.Object)["destination"])).To(MatchYAML(kept))
	}
}

func TestWhatACaseNeedsOfItsArgoCD(t *testing.T) {
	type needs struct{ sets, second, alone bool }
	const project = "apply: {manifests: {apiVersion: argoproj.io/v1alpha1, kind: AppProject, metadata: {name: team}}}"
	for step, wanted := range map[string]needs{
		project: {},
		"commit: {files: {a.txt: 'the name: second'}}":                                                          {},
		"commit: {files: {templates/a.yaml: 'kind: ApplicationSet'}}":                                           {sets: true},
		"commit: {files: {templates/a.yaml: \"kind: ApplicationSet\\ngenerators:\\n- clusters: {}\"}}":          {sets: true, second: true},
		"commit: {files: {templates/a.yaml: \"destination:\\n  namespace: a\\n  name: second\\n\"}}":            {second: true},
		"editApp: {merge: {spec: {destination: {name: second}}}}":                                               {second: true},
		"edit: {ref: Secret/second, namespace: argocd, merge: {stringData: {namespaces: a}}}":                   {second: true, alone: true},
		"edit: {ref: AppProject/default, merge: {spec: {sourceRepos: []}}}":                                     {alone: true},
		"apply: {manifests: {apiVersion: v1, kind: ConfigMap, metadata: {name: argocd-cm, namespace: argocd}}}": {alone: true},
		"restart: repo-server": {alone: true},
		"commit: {files: {templates/a.yaml: 'kind: ApplicationSet, awsCodeCommit: {}'}}": {sets: true, alone: true},
	} {
		cases, err := scenario.Parse("mine.yaml", []byte(changed("  - name: synced", "  - {name: extra, "+step+"}\n  - name: synced")), nil)
		g := NewWithT(t)
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(needs{cases[0].HasSets(), cases[0].UsesSecondCluster(), cases[0].Disturbs()}).To(Equal(wanted), step)
		if step == project {
			g.Expect(cases[0].NamesInArgoCD()).To(ConsistOf("AppProject/team"))
			g.Expect(cases[0].Namespaces()).To(BeEmpty())
		}
	}
}
