package feature_test

import (
	"strings"
	"testing"
	"testing/fstest"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/scenario/feature"
)

const sound = `area: Automated sync
features:
  - name: auto-prune
    summary: An automated sync deletes what has left Git.
    since: 0.10.0
    docs: docs/user-guide/auto_sync.md
    fields: Application.spec.syncPolicy.automated.prune
    names: [Prune=false]
  - name: auto-legacy
    summary: It was there for a while.
    since: 2.4.0
    removed: 3.0.0
    docs: docs/old.md
    uncovered: Needs a GitHub server.
`

func load(text string) (feature.Inventory, error) {
	return feature.Load(fstest.MapFS{
		"features/automation.yaml": {Data: []byte(text)},
		"features/hooks.yaml":      {Data: []byte("area: Hooks\nfeatures: {name: pre-sync, summary: It runs first., since: 0.6.0, docs: hooks.md}")},
		"hooks/scenario.yaml":      {Data: []byte("kind: Scenario")},
	})
}

func TestLoadKeepsTheOrderAndTheArea(t *testing.T) {
	g := NewWithT(t)
	all, err := load(sound)
	g.Expect(all.Names(), err).To(Equal([]string{"auto-prune", "auto-legacy", "pre-sync"}))
	g.Expect(all[1]).To(And(HaveField("Area", "Automated sync"), HaveField("AreaName", "automation"), HaveField("At.Line", 9), HaveField("Removed", "3.0.0")))
	g.Expect(feature.Load(fstest.MapFS{})).To(BeEmpty())
}

func TestTheBuiltInInventoryIsValid(t *testing.T) {
	NewWithT(t).Expect(feature.BuiltIn()).Error().NotTo(HaveOccurred())
}

func TestLoadNamesTheLineAndTheCure(t *testing.T) {
	for _, mistake := range []struct{ right, wrong, told string }{
		{"fields:", "feilds:", `automation.yaml:7: unknown field "feilds" in an item of features; did you mean "fields"?`},
		{"area: Automated sync\n", "", "automation.yaml:1: an area needs a heading"},
		{"auto-prune", "Auto Prune", `automation.yaml:3: "Auto Prune" cannot name a feature; use up to 63`},
		{"auto-legacy", "pre-sync", `hooks.yaml:2: the feature "pre-sync" is also defined at scenarios/features/automation.yaml:9; rename one`},
		{"    summary: It was there for a while.\n", "", "automation.yaml:9: auto-legacy has no `summary`"},
		{"    docs: docs/old.md\n", "", "automation.yaml:9: auto-legacy has no `docs`"},
		{"2.4.0", "2.4", "`since` is \"2.4\"; give the release"},
		{"3.0.0", "2.4.0", "`removed` is \"2.4.0\"; give the first release"},
		{"spec.syncPolicy", "spec.sources[]", "without []"},
		{"Application.spec", "spec", "is no field of an Application"},
		{"server.\n", "server.\n---\narea: More\n", "the file has 2 documents; write one"},
	} {
		NewWithT(t).Expect(load(strings.Replace(sound, mistake.right, mistake.wrong, 1))).Error().To(MatchError(ContainSubstring(mistake.told)))
	}
}

func TestACandidateCountsAsItsRelease(t *testing.T) {
	g := NewWithT(t)
	all, err := load(sound)
	g.Expect(err).NotTo(HaveOccurred())
	for version, absent := range map[string]bool{"2.3.9": true, "2.4.0-rc1": false, "2.4.0": false, "2.14.1": false, "3.0.0-rc1": true, "3.0.0": true} {
		g.Expect(len(all.AbsentFrom(version)) > 0).To(Equal(absent), version)
	}
}

func TestMatchTakesNamesAreasAndGlobs(t *testing.T) {
	g := NewWithT(t)
	all, err := load(sound)
	g.Expect(err).NotTo(HaveOccurred())
	for words, wanted := range map[string]string{
		"pre-sync auto-prune": "auto-prune pre-sync", "auto-*": "auto-prune auto-legacy", "hooks pre-sync": "pre-sync",
	} {
		matched, err := all.Match(strings.Fields(words))
		g.Expect(matched.Names(), err).To(Equal(strings.Fields(wanted)))
	}
	g.Expect(all.Match([]string{"hooks", "presync"})).Error().To(MatchError(ContainSubstring(`did you mean "pre-sync"?`)))
	g.Expect(all.Check("hooks")).To(MatchError(ContainSubstring(`no feature is called "hooks"`)))
}
