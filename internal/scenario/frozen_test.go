package scenario_test

import (
	"encoding/json"
	"os"
	"reflect"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"go.yaml.in/yaml/v3"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
)

const frozenFile, furtherFile = "testdata/v1.yaml", "testdata/v1-further.yaml"

// noteFields records, for each field of the format under a value, whether it was ever given.
func noteFields(value reflect.Value, given map[string]bool) {
	switch value.Kind() {
	case reflect.Pointer:
		noteFields(value.Elem(), given)
	case reflect.Slice, reflect.Map:
		for _, item := range value.Seq2() {
			noteFields(item, given)
		}
	case reflect.Struct:
		for field, item := range value.Fields() {
			if tag := field.Tag.Get("json"); tag != "" && tag != "-" {
				name := value.Type().Name() + "." + field.Name
				given[name] = given[name] || !item.IsZero()
			} else if !field.Anonymous {
				continue
			}
			noteFields(item, given)
		}
	}
}

func TestTheFrozenFileHasEveryFieldAndLosesNone(t *testing.T) {
	g := NewWithT(t)
	var documents []*yaml.Node
	for _, file := range []string{frozenFile, furtherFile, "testdata/v1-read.yaml", "testdata/v1-findings.yaml", "testdata/v1-keys.yaml"} {
		text, err := os.ReadFile(file)
		g.Expect(err).NotTo(HaveOccurred())
		more, err := yamlfile.Parse(file, text)
		g.Expect(err).NotTo(HaveOccurred())
		documents = append(documents, more...)
	}
	given := map[string]bool{}
	for _, document := range documents {
		var read scenario.Scenario
		g.Expect(yamlfile.Decode(frozenFile, document, &read)).To(Succeed())
		noteFields(reflect.ValueOf(read), given)
		if read.Name != "short-forms" {
			written, err := json.Marshal(yamlfile.Value(document))
			g.Expect(err).NotTo(HaveOccurred())
			g.Expect(json.Marshal(read)).To(MatchJSON(written))
		}
	}
	g.Expect(given).To(HaveKey("Known.FailsAt"))
	for field, used := range given {
		if !used {
			t.Errorf("no saved file uses %[2]s; add one beside %[1]s", frozenFile, field)
		}
	}
}

func TestTheFrozenFileKeepsItsMeaning(t *testing.T) {
	g := NewWithT(t)
	cases, err := scenario.LoadPath(frozenFile)
	g.Expect(names(cases, err)).To(HaveExactElements("every-field/plain", "every-field/other", "long-forms", "short-forms"))
	plain, other, long, short := cases[0], cases[1], cases[2], cases[3]
	g.Expect(short.Digest).To(Equal(long.Digest))
	g.Expect(other.Digest).NotTo(Equal(plain.Digest))

	tree := plain.Steps[0].Commit.Tree
	g.Expect(tree).To(And(HaveKey("app/deployment.yaml"), HaveKey("app/notes.txt"), Not(HaveKey("app/old.txt"))))
	g.Expect(tree["app/values.yaml"].Data).To(MatchYAML("replicas: 3"))
	const settings = "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: "
	g.Expect(tree["app/configmap-settings.yaml"].Data).To(MatchYAML(settings + "{a: one, b: two, c: two}}"))
	g.Expect(other.Steps[0].Commit.Tree["app/configmap-settings.yaml"].Data).To(MatchYAML(settings + "{b: two, c: two}}"))

	g.Expect(other.Steps[2:5]).To(HaveExactElements(HaveField("Refresh", Not(BeNil())), HaveField("Name", "asked"), HaveField("Name", "look")))
	g.Expect(json.Marshal(other.Application)).To(MatchJSON(`{"spec": {"syncPolicy": {"automated": {"selfHeal": true, "prune": true}}}}`))
	g.Expect(other.Settings).To(Equal(scenario.Settings{
		Config: map[string]string{"application.resourceTrackingMethod": "annotation"},
		Params: map[string]string{"controller.diff.server.side": "true"}, ControllerEnv: map[string]string{},
	}))
	g.Expect([]bool{plain.Periodic(), other.Periodic()}).To(Equal([]bool{true, false}))
	g.Expect(other.Pace(argocd.FastTimers())).To(Equal(argocd.Timers{Name: "fast", Reconcile: new(time.Minute), WaveDelay: new(time.Duration(0))}))

	g.Expect(plain.KnownFor(scenario.Versions{ArgoCD: "3.4.3", From: "2.12.3", Kubernetes: "1.34.3"})).To(HaveField("Cause", "change"))
	for _, versions := range []scenario.Versions{
		{ArgoCD: "3.3.2", From: "2.12.3", Kubernetes: "1.34.3"},
		{ArgoCD: "3.4.3", From: "3.1.9", Kubernetes: "1.34.3"},
		{ArgoCD: "3.4.3", From: "2.12.3", Kubernetes: "1.29.4"},
	} {
		g.Expect(plain.KnownFor(versions)).To(BeNil())
	}
}

func TestAnApplicationWithoutASourceStaysInTheDestination(t *testing.T) {
	g := NewWithT(t)
	cases, err := scenario.LoadPath("testdata/v1-ordinary-app.yaml")
	g.Expect(cases, err).To(HaveLen(1))
	for _, step := range cases[0].Steps {
		g.Expect(step.Targets()).To(HaveLen(1))
		g.Expect(step.Targets()[0].In("home", "argocd-2").Namespace).To(Equal("home"), step.Name)
	}
}

func TestTheFurtherFileKeepsItsMeaning(t *testing.T) {
	g := NewWithT(t)
	cases, err := scenario.LoadPath(furtherFile)
	g.Expect(cases, err).To(HaveExactElements(
		HaveField("Features", ConsistOf("rollback")),
		And(HaveField("Features", ConsistOf("auto-sync")), HaveField("Control", true)),
		HaveField("Known", ConsistOf(HaveField("Sometimes", true))),
	))
	g.Expect(cases[0].Steps[:3]).To(HaveExactElements(
		HaveField("Commit.Early", true),
		And(HaveField("Commit.Early", false), HaveField("Commit.Tree", And(HaveKey("settings.yaml"), HaveKey("notes.txt")))),
		HaveField("Commit.Tree", And(HaveLen(1), HaveKey("deployment.yaml"))),
	))
	g.Expect(cases[0].NamesInArgoCD()).To(ConsistOf("Application/shop"))
}
