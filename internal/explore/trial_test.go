package explore

import (
	"math/rand/v2"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/explore/edit"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/kube/fieldpath"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario/scaffold"
)

// editOf changes the spec of an object.
func editOf(before, after object) planned {
	manifest := object{"apiVersion": "v1", "kind": "Service", "metadata": object{"name": "sample"}}
	subject := &edit.Subject{Start: edit.Start{Object: manifest}, Resource: kube.Kind{Namespaced: true}}
	spec := fieldpath.Of("spec")
	e := edit.Edit{Subject: subject, Verb: edit.Change, At: spec, Before: spec.With(manifest, before), After: spec.With(manifest, after)}
	e.Foreign = &edit.Write{At: spec.Key("foreign"), Value: "gamma"}
	return planned{e, edit.Expected{View: expression("pick(.spec)"), Fresh: object{"spec": after}}}
}

func TestEverySetUpGivesScenariosThatCanBeRead(t *testing.T) {
	g, e := NewWithT(t), editOf(object{"a": 1}, object{"a": 2})
	var seen setup
	for batch := range 300 {
		drawn := drawSetup(rand.New(rand.NewPCG(1, uint64(batch))), batch, true)
		seen = append(seen, drawn...)
		g.Expect(scaffold.Load(trial{setup: drawn, edits: []planned{e, e}}.placed(1).scenario())).NotTo(BeNil(), drawn.String())
		g.Expect(scaffold.Load(trial{setup: drawn, edits: []planned{e}}.placed(1).control())).NotTo(BeNil(), drawn.String())
	}
	g.Expect(seen).To(ContainElements(serverSideApply, serverSideDiff, replace, respectIgnored, otherManager, webhook,
		pointerRule, jqRule, managerRule, secondCommit, restart, upgrade, deletion, tracking("label")))
}
