package cli

import (
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario/feature"
)

// builtInFeature returns the first feature of the inventory that suits a test, and the name of its area.
func builtInFeature(t *testing.T, suits func(report.Feature) bool) (report.Feature, string) {
	g := NewWithT(t)
	inventory, err := feature.BuiltIn()
	g.Expect(err).NotTo(HaveOccurred())
	cases, err := scenario.Catalogue()
	g.Expect(err).NotTo(HaveOccurred())
	covered := scenario.Coverage(inventory, cases)
	i := slices.IndexFunc(covered, suits)
	g.Expect(i).NotTo(Equal(-1), "the inventory has no such feature")
	return covered[i], inventory[i].AreaName
}

func printed(t *testing.T, args ...string) (exit.Code, string) {
	var out strings.Builder
	code := execute(t.Context(), args, &out, &out)
	return code, out.String()
}

func listed(t *testing.T, args ...string) []string {
	code, text := printed(t, args...)
	NewWithT(t).Expect(code).To(BeZero(), text)
	return lists.Map(slices.Collect(strings.Lines(text))[1:], func(line string) string { return strings.Fields(line)[0] })
}

func TestAFeatureSelectsItsVariantsAndControls(t *testing.T) {
	g := NewWithT(t)
	f, area := builtInFeature(t, func(f report.Feature) bool { return len(f.Variants) > 0 && len(f.Controls) > 0 })
	all := slices.Concat(f.Variants, f.Controls)
	g.Expect(listed(t, "list", "--feature", "["+f.Name[:1]+"]"+f.Name[1:])).To(ContainElements(all))
	g.Expect(listed(t, "list", "--feature", area)).To(ContainElements(all))
	g.Expect(listed(t, "list", f.Controls[0], "--feature", f.Name)).To(ConsistOf(f.Controls[0]))
	g.Expect(len(listed(t, "list", "--feature", f.Name))).To(BeNumerically("<", len(listed(t, "list"))))

	g.Expect(listed(t, "features")).To(ContainElement(f.Name))
	_, text := printed(t, "features", f.Name)
	g.Expect(text).To(And(ContainSubstring(f.Summary), ContainSubstring("since "+f.Since), ContainSubstring("controls: "+f.Controls[0])))
}

func TestAFeatureThatSelectsNothingIsRefused(t *testing.T) {
	covered, _ := builtInFeature(t, func(f report.Feature) bool { return len(f.Variants) > 0 })
	uncovered, _ := builtInFeature(t, func(f report.Feature) bool { return f.Uncovered != "" })
	for line, told := range map[string]string{
		"run --feature " + covered.Name + "x":                         "did you mean",
		"features no-such-thing":                                      `no feature or area is called "no-such-thing"`,
		"run --feature " + covered.Name + "," + uncovered.Name:        uncovered.Uncovered,
		"list ../scenario/testdata/v1.yaml --feature " + covered.Name: "no selected scenario tests " + covered.Name,
		"run --feature=": "--feature is empty",
		"compare --from a.json --to b.json --feature " + covered.Name: "saved reports are compared whole",
	} {
		code, text := printed(t, strings.Fields(line)...)
		NewWithT(t).Expect(code).To(Equal(exit.Usage), line)
		NewWithT(t).Expect(text).To(ContainSubstring(told))
	}
}

func TestBisectSearchesOnlyTheReleasesWithTheFeature(t *testing.T) {
	g := NewWithT(t)
	f, _ := builtInFeature(t, func(f report.Feature) bool { return f.Removed == "" && !f.Contains("1.0.0") })
	c, releases := &scenario.Case{Features: []string{f.Name}}, []release.Release{{Version: "1.0.0"}, {Version: f.Since}, {Version: "9.0.0"}}
	g.Expect(havingFeatures(c, releases)).To(Equal(releases[1:]))
	g.Expect(havingFeatures(c, releases[:2])).Error().To(MatchError(ContainSubstring("without " + f.Name)))
}
