package scaffold

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

var (
	//go:embed testdata/application.yaml
	application string
	//go:embed testdata/manifests.yaml
	manifests string
)

func build(texts ...string) (*scenario.Case, []string, error) {
	var pastes []Paste
	for _, text := range texts {
		pastes = append(pastes, Paste{"paste", []byte(text)})
	}
	text, notes, err := FromPastes("123", pastes)
	if err != nil {
		return nil, nil, err
	}
	cases, err := scenario.Parse("123.yaml", text, nil)
	return cases[0], notes, err
}

func verbs(c *scenario.Case, _ []string, err error) (string, error) {
	if err != nil {
		return "", err
	}
	var verbs []string
	for _, step := range c.Steps {
		verb, _ := step.Verb()
		verbs = append(verbs, verb)
	}
	return strings.Join(verbs, " "), nil
}

func TestAPasteKeepsWhatBearsOnSyncing(t *testing.T) {
	g := NewWithT(t)
	c, notes, err := build(application, manifests)
	g.Expect(verbs(c, notes, err)).To(Equal("apply commit eventually consistently"))
	g.Expect(notes).To(ConsistOf(ContainSubstring(`Secret "key"`), ContainSubstring("spec.source was left out"), ContainSubstring(`"retail"`)))
	g.Expect(c.Application).To(Equal(object{
		"metadata": object{"annotations": object{"argocd.argoproj.io/compare-options": "ServerSideDiff=true"}},
		"spec":     object{"destination": object{"namespace": "shop"}, "syncPolicy": object{"automated": object{"selfHeal": true}}},
	}))
	g.Expect(c.Steps[1].Commit.Manifests[0]).To(Equal(object{
		"apiVersion": "v1", "kind": "ConfigMap", "metadata": object{"name": "settings"}, "immutable": true,
		"data": object{"version": "1.10", "answer": "no", "greeting": "Grüß dich", "script": "first\n\n  indented\n"},
	}))
}

func TestAPasteGetsTheStepsThatItNeeds(t *testing.T) {
	g := NewWithT(t)
	with := func(policy string) string {
		return strings.Replace(application, "automated:\n      selfHeal: true", policy, 1)
	}
	g.Expect(verbs(build(manifests))).To(Equal("commit eventually consistently"))
	g.Expect(verbs(build(with("syncOptions: [CreateNamespace=true]"), manifests))).To(Equal("commit sync eventually consistently"))
	g.Expect(verbs(build(with("automated: {enabled: false}"), manifests))).To(Equal("apply commit sync eventually consistently"))
	g.Expect(verbs(build(with("automated: {}"), manifests))).To(Equal("apply commit eventually consistently"))
}

func TestEveryFormOfAPasteGivesTheSameScenario(t *testing.T) {
	g := NewWithT(t)
	want, _, err := build(application, manifests)
	g.Expect(err).NotTo(HaveOccurred())
	list := "apiVersion: v1\nkind: List\nitems:\n"
	for document := range strings.SplitSeq(application+"---\n"+manifests, "---\n") {
		list += "- " + strings.ReplaceAll(strings.TrimSpace(document), "\n", "\n  ") + "\n"
	}
	for form, text := range map[string]string{
		"one file": application + "---\n" + manifests,
		"Windows":  "\ufeff" + strings.ReplaceAll(application+"---\n"+manifests, "\n", "\r\n"),
		"a List":   list,
		"a report": "**To reproduce**\n```yaml\n" + application + "```\nwith\n~~~\n" + manifests + "~~~\n```shell-session\n$ argocd version\n```\n",
	} {
		got, _, err := build(text)
		g.Expect(err).NotTo(HaveOccurred(), form)
		g.Expect(got.Digest).To(Equal(want.Digest), form)
	}
}

func TestAPasteThatCannotBeTakenWholeIsRefused(t *testing.T) {
	for text, told := range map[string]string{
		"":                                  "paste at least one",
		application + "---\n" + application: "2 Applications",
		application + manifests:             `paste:24: "apiVersion" is given twice; keep one, or put ---`,
		strings.Replace(application, "kind: Application", "kind: application", 1): `paste: "application" is not a kind`,
		strings.Replace(application, "kind: Application", "kind: APPLICATION", 1): `paste: "APPLICATION" is not a kind`,
		"spec: {syncPolicy: {automated: {}}}":                                     "give its manifests too",
		strings.Replace(application, "syncPolicy", "syncPolcy", 1):                `did you mean "syncPolicy"?`,
		set:                   "paste one of its Applications",
		"It stays OutOfSync.": "paste:1: a manifest needs apiVersion",
		strings.Replace(manifests, "placeholder", "{{ .Values.token }}", 1): "paste:21: a key must be plain text; if this is a template",
	} {
		_, _, err := build(text)
		NewWithT(t).Expect(err).To(MatchError(ContainSubstring(told)))
	}
}

const set = `apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: tenants}
spec:
  generators: [{list: {elements: [{name: blue}]}}]
  template:
    metadata: {name: "{{name}}"}
    spec:
      source: {repoURL: "https://git.example.com/shop.git", path: "{{name}}"}
      destination: {server: "{{url}}", namespace: "{{name}}"}
      syncPolicy: {automated: {prune: true}}
`

func TestPartsOfAnApplicationStandForIt(t *testing.T) {
	g := NewWithT(t)
	for _, text := range []string{set, "spec: {syncPolicy: {automated: {prune: true}}}", "project: default\nsyncPolicy: {automated: {prune: true}}"} {
		c, _, err := build(text, manifests)
		g.Expect(err).NotTo(HaveOccurred(), text)
		g.Expect(c.Application).To(Equal(object{"spec": object{"syncPolicy": object{"automated": object{"prune": true}}}}), text)
	}
}

func TestSourcesAreKeptWholeOrSaidToBeLeftOut(t *testing.T) {
	g := NewWithT(t)
	const spec = `sources:
  - {repoURL: "https://charts.example.com", chart: shop, targetRevision: 1.2.3, helm: {valueFiles: [$values/shop.yaml]}}
  - {repoURL: "https://git.example.com/values.git", ref: values}
`
	const config = `{apiVersion: v1, kind: ConfigMap, metadata: {name: argocd-cm}, data: {application.resourceTrackingMethod: label, oidc.config: hunter2}}`
	const params = `{apiVersion: v1, kind: ConfigMap, metadata: {name: argocd-cmd-params-cm}, data: {controller.diff.server.side: "true"}}`
	c, notes, err := build(spec, config, params)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(json.Marshal(c.Application["spec"])).To(MatchYAML(spec))
	g.Expect(c.Settings).To(Equal(scenario.Settings{
		Config: map[string]string{"application.resourceTrackingMethod": "label"}, Params: map[string]string{"controller.diff.server.side": "true"},
		ControllerEnv: map[string]string{},
	}))
	g.Expect(notes).To(ConsistOf(ContainSubstring(`"oidc.config" was left out`), ContainSubstring("keeps its own spec.sources")))

	c, notes, err = build(spec, manifests)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(c.Application).To(BeEmpty())
	g.Expect(notes).To(ContainElement(HavePrefix("spec.sources was left out, with any Helm")))
}

func TestWhatAClusterAssignedIsLeftOut(t *testing.T) {
	g := NewWithT(t)
	const service = "{apiVersion: v1, kind: Service, metadata: {name: %s}, spec: {type: ClusterIP, clusterIP: %s, clusterIPs: [%[2]s]}}"
	c, notes, err := build(fmt.Sprintf(service, "api", "10.96.0.7"), fmt.Sprintf(service, "headless", "None"))
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(c.Steps[0].Commit.Manifests).To(HaveExactElements(
		HaveKeyWithValue("spec", object{"type": "ClusterIP"}), HaveKeyWithValue("spec", HaveKeyWithValue("clusterIP", "None"))))
	g.Expect(notes).To(ContainElement(HavePrefix(`spec.clusterIP of Service "api" was left out`)))
}
