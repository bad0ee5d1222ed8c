package scenarios_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/redact"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario/feature"
	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
)

func inventory(t *testing.T) feature.Inventory {
	all, err := feature.BuiltIn()
	NewWithT(t).Expect(all, err).NotTo(BeEmpty())
	return all
}

// What any scenario puts in a Secret is hidden in the reports of all, so it must be no ordinary word.
func TestTheCataloguesSecretsHideNoneOfItsWords(t *testing.T) {
	cases, err := scenario.Catalogue()
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	texts := lists.Map(inventory(t), func(f feature.Feature) string { return f.Summary })
	texts = append(texts, lists.Map(cases, func(c *scenario.Case) string { return c.Summary })...)
	manual, err := os.ReadFile("../docs/report.md")
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	for _, text := range append(append(texts, "scenario://repo"), strings.Fields(string(manual))...) {
		if shown := redact.Text(text); shown != text {
			t.Errorf("%q is shown as %q", text, shown)
		}
	}
}

// A set polls by a clock of its own. Checks that wait for stock comparisons would outlast it, and take its poll for the feature's work.
func TestASetThatIsLeftAloneIsJudgedAtAPinnedPace(t *testing.T) {
	cases, err := scenario.Catalogue()
	NewWithT(t).Expect(cases, err).NotTo(BeEmpty())
	for _, c := range cases {
		if c.HasSets() && c.Periodic() && c.Pace(argocd.StockTimers()).Reconcile == nil {
			t.Errorf("%s needs timers: {reconcile: 2s}", c.Name)
		}
	}
}

// writtenOutDefaults are the options that ask for what Argo CD does anyway.
var writtenOutDefaults = []string{
	"ApplyOutOfSyncOnly=false", "ClientSideApplyMigration=true", "CreateNamespace=false", "Delete=true", "FailOnSharedResource=false",
	"Force=false", "Prune=true", "PruneLast=false", "PrunePropagationPolicy=foreground", "Replace=false", "RespectIgnoreDifferences=false",
	"ServerSideApply=false", "SkipDryRunOnMissingResource=false", "Validate=true", "IncludeMutationWebhook=false", "ServerSideDiff=false",
}

func TestEveryOptionIsNamedByAFeature(t *testing.T) {
	g := NewWithT(t)
	text, err := os.ReadFile("../internal/scenario/names.yaml")
	g.Expect(err).NotTo(HaveOccurred())
	documents, err := yamlfile.Parse("names.yaml", text)
	g.Expect(err).NotTo(HaveOccurred())
	named := append(lists.FlatMap(inventory(t), func(f feature.Feature) []string { return f.Names }), writtenOutDefaults...)
	for _, list := range []string{"syncOptions", "compareOptions"} {
		options := within(yamlfile.Value(documents[0]), list)
		g.Expect(options).NotTo(BeEmpty())
		for _, option := range options.([]any) {
			if !slices.Contains(named, option.(string)) {
				t.Errorf("no feature has %s among its names", option)
			}
		}
	}
}

func TestTheCatalogueCoversTheInventory(t *testing.T) {
	cases, err := scenario.Catalogue()
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	for _, c := range cases {
		if len(c.Features) == 0 {
			t.Errorf("%s: %s names no feature", c.At, c.Name)
		}
		if c.Control && len(c.Known) > 0 {
			t.Errorf("%s: %s is a control, and so must pass; remove its `known` or its `control`", c.At, c.Name)
		}
	}
	all := inventory(t)
	for i, f := range scenario.Coverage(all, cases) {
		// Such a variant never passes, so it cannot show that the feature works.
		pitfalls := lists.Where(cases, func(c *scenario.Case) bool { return slices.Contains(f.Variants, c.Name) && isAlwaysAPitfall(c) })
		switch at, naming := all[i].At, slices.Concat(f.Variants, f.Controls); {
		case f.Uncovered != "":
			if len(naming) > 0 {
				t.Errorf("%s: %s is uncovered, but %s names it", at, f.Name, naming[0])
			}
		case len(f.Variants) == len(pitfalls):
			t.Errorf("%s: %s has no variant besides controls and pitfalls", at, f.Name)
		case len(f.Controls) == 0:
			t.Errorf("%s: %s has no control", at, f.Name)
		}
	}
}

func isAlwaysAPitfall(c *scenario.Case) bool {
	return slices.ContainsFunc(c.Known, func(known scenario.Known) bool { return known.Cause == "pitfall" && known.Scope() == "all" })
}

func TestTheExampleOfAnAreaIsValid(t *testing.T) {
	g := NewWithT(t)
	text, err := os.ReadFile("../docs/features.md")
	g.Expect(err).NotTo(HaveOccurred())
	example := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindSubmatch(text)
	g.Expect(feature.Load(fstest.MapFS{"features/example.yaml": {Data: example[1]}})).To(HaveLen(1))
}
