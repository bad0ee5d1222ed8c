package scaffold_test

import (
	"encoding/json"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario/scaffold"
)

func TestValuesKeepTheirTypeAndTextInACompactFile(t *testing.T) {
	g := NewWithT(t)
	values := []any{"yes", "no", "on", "1", "0755", "1e3", "null", "", "a: b", "two\nlines\n", " {x}, #y", "2030-01-01T00:00:00Z", 1, 0.5, 9007199254740993, true, nil}
	manifest := scenario.Object{"apiVersion": "example.com/v1", "kind": "Widget", "metadata": scenario.Object{"name": "w"}, "spec": scenario.Object{"values": values, "y": "n"}}
	loaded, err := scaffold.Load(scenario.Scenario{Heading: scenario.Heading{Name: "compact"}, Steps: []scenario.Step{
		{Name: "install", Verbs: scenario.Verbs{Commit: &scenario.Commit{Manifests: []scenario.Object{manifest}}}},
		{Name: "synced", Verbs: scenario.Verbs{Eventually: &scenario.Eventually{Conditions: scenario.Conditions{App: &scenario.AppCondition{Sync: []string{"Synced"}}}}}},
	}})
	g.Expect(err).NotTo(HaveOccurred())
	want, _ := json.Marshal(manifest)
	g.Expect(json.Marshal(loaded.Steps[0].Commit.Manifests[0])).To(BeEquivalentTo(want))
	g.Expect(loaded.Steps[1].Eventually.App.Sync).To(ConsistOf("Synced"))
}
