package render

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
)

func of(feature string, result report.Result) report.Result {
	result.Features, result.Control = []string{feature}, strings.HasSuffix(result.Scenario, "/off")
	return result
}

func lacking(feature, scenario, argocd string) report.Result {
	return with(of(feature, unjudged(scenario, argocd, report.Skipped)), func(r *report.Result) { r.Absent = r.Features })
}

func covered(name, area string) report.Feature {
	return report.Feature{
		Name: name, Area: area, Summary: "Summary of " + name + ".", Span: release.Span{Since: "1.0.0"},
		Variants: []string{name + "/on"}, Controls: []string{name + "/off"},
	}
}

// someFeatures has a few features in two areas, on two releases.
func someFeatures() *report.Report {
	r := run(
		of("prune", passed("prune/on", "3.1.9")), of("prune", passed("prune/off", "3.1.9")),
		of("prune", passed("prune/on", "3.4.3")), of("prune", failed("prune/off", "3.4.3")),
		of("heal", passed("heal/on", "3.1.9")), of("heal", passed("heal/off", "3.1.9")), of("heal", known("heal/fight", "3.1.9", "pitfall")),
		of("heal", passed("heal/on", "3.4.3")),
		lacking("pre-delete", "pre-delete/on", "3.1.9"), lacking("pre-delete", "pre-delete/off", "3.1.9"),
		of("pre-delete", known("pre-delete/on", "3.4.3", "defect")), of("pre-delete", passed("pre-delete/off", "3.4.3")),
	)
	r.Features = []report.Feature{
		covered("prune", "Automated sync"), covered("heal", "Automated sync"), covered("pre-delete", "Hooks"),
		{Name: "github", Area: "Hooks", Uncovered: "Needs a GitHub server."},
	}
	r.Features[0].Fields, r.Features[0].Names = []string{"Application.spec.syncPolicy.automated.prune"}, []string{"PruneLast=true"}
	r.Features[1].Variants, r.Features[2].Since = []string{"heal/fight", "heal/on"}, "3.3.0"
	return r
}

// wholeInventory is as large as a run of the catalogue on six releases, and has the steps and plots of real results.
// Of its 270 features, f7 fails on the newest release, and each tenth is uncovered, new in 3.3.0, or falls short on the oldest.
func wholeInventory(t *testing.T) *report.Report {
	r, saved := run(), savedRun(t).Results
	for i := range 270 {
		f := covered(fmt.Sprint("f", i), fmt.Sprint("Area ", i/18))
		f.Names = []string{fmt.Sprintf("Option%d=true", i)}
		switch i % 10 {
		case 1:
			f.Variants, f.Controls, f.Uncovered = nil, nil, "Needs a GitHub server."
		case 2:
			f.Since = "3.3.0"
		}
		r.Features = append(r.Features, f)
		for _, name := range append(f.Variants, f.Controls...) {
			for _, argocd := range release.Measured() {
				result := passed(name, argocd)
				switch {
				case !f.Contains(argocd):
					r.Results = append(r.Results, lacking(f.Name, name, argocd))
					continue
				case name == "f7/on" && argocd == "3.4.3":
					result = failed(name, argocd)
				case i%10 == 3 && name == f.Variants[0] && argocd == "2.12.3":
					result = known(name, argocd, "defect")
				}
				result.Steps, result.Plot = saved[i%len(saved)].Steps, saved[i%len(saved)].Plot
				r.Results = append(r.Results, of(f.Name, result))
			}
		}
	}
	return r
}

func TestAFewFeaturesAreShownInFull(t *testing.T) {
	g := NewWithT(t)
	g.Expect(onTerminal(someFeatures())).To(inOrder("unexpected failure: prune/off", "features: the control of prune\n", "\nheal/fight ", `
feature     3.1.9           3.4.3
prune       holds           FAILS
heal        holds           partly played
pre-delete  not in release  falls short
github      not covered     not covered

Not as expected.`))
	g.Expect(written(t, someFeatures())["report.md"]).To(inOrder("## Features", "| prune | holds | **FAILS** |", "## Unexpected results", "## Matrix"))
}

func TestAnUnexpectedFailureNamesItsFeaturesEverywhere(t *testing.T) {
	g, files := NewWithT(t), written(t, someFeatures())
	g.Expect(Line(of("prune", failed("a/b", "3.4.3")), false)).To(HavePrefix("FAIL     a/b [prune] on 3.4.3"))
	g.Expect(files["report.md"]).To(ContainSubstring("- features: the control of prune\n"))
	g.Expect(files["issue.md"]).To(ContainSubstring("- features: the control of prune\n"))
	g.Expect(files["junit.xml"]).To(ContainSubstring(`<failure message="unexpected failure [the control of prune]: wanted`))
	g.Expect(files[HTMLFile]).To(inOrder(`Features that fail:</b> <a href="#feature_prune">`, `Control of</dt><dd><a href="#feature_prune">`))
}

func TestJUnitHasFeaturesAsProperties(t *testing.T) {
	g, root := NewWithT(t), parseJUnit(t, someFeatures())
	g.Expect(root.junitCounts).To(Equal(junitCounts{Tests: 12, Failures: 1, Skipped: 4}))
	g.Expect(root.Suites[1].Properties.List).To(Equal([]junitProperty{
		{"feature.prune", "fails"}, {"feature.heal", "partly played"}, {"feature.pre-delete", "falls short"}, {"feature.github", "not covered"},
	}))
	g.Expect(root.Suites[1].Cases).To(ContainElement(And(
		HaveField("Name", "prune/off"), HaveField("Properties.List", Equal([]junitProperty{{"feature", "prune"}, {"control", "true"}})))))
	g.Expect(written(t, everyStatus())["junit.xml"]).NotTo(ContainSubstring("properties"))
}

func TestTheWholeInventoryStaysShort(t *testing.T) {
	g, r := NewWithT(t), wholeInventory(t)
	r.Results = append(r.Results, passed("mine", "3.4.3"))
	text := onTerminal(r)
	g.Expect(strings.Count(text, "\n")).To(BeNumerically("<", 100))
	g.Expect(strings.Join(strings.Fields(text), " ")).To(inOrder(
		"f7/on ok ok ok ok ok FAIL mine - - - - - ok feature", "f7 holds holds holds holds holds FAILS f3 falls short holds",
		"f263 falls short", "f1 not covered", "f2 not in release not in release holds", "not covered: 17 more",
		"Area 0 12 of 16 14 of 16 16 of 18 16 of 18 16 of 18 15 of 18", "FAILS - - - - - 1", "holds 189 216 243 243 243 242"))
	g.Expect(text).NotTo(ContainSubstring("\nf0"))

	var summary strings.Builder
	g.Expect(markdown(&summary, sorted(r))).To(Succeed())
	g.Expect(summary.Len()).To(BeNumerically("<", 20_000))
	g.Expect(summary.String()).To(And(inOrder("| Area 14 |", "| f7 |", "| f261 | not covered |", "## Unexpected"), Not(ContainSubstring("| f0"))))
}

func TestAMissingShardLeavesNoFeatureHolding(t *testing.T) {
	r := wholeInventory(t)
	r.Results = lists.Where(r.Results, func(result report.Result) bool { return result.Control })
	text := onTerminal(r)
	NewWithT(t).Expect(text).To(And(ContainSubstring("partly played: 233 more"), Not(ContainSubstring("holds"))))
}

func TestEveryLinkWithinThePageLeadsSomewhere(t *testing.T) {
	long := wholeInventory(t)
	long.Results = long.Results[:600]
	for _, r := range []*report.Report{someFeatures(), long} {
		content := written(t, r)[HTMLFile]
		ids := map[string]int{}
		for _, match := range regexp.MustCompile(` id="([^"]*)"`).FindAllStringSubmatch(content, -1) {
			ids[match[1]]++
		}
		for _, match := range regexp.MustCompile(` href="#([^"]*)"`).FindAllStringSubmatch(content, -1) {
			if ids[match[1]] != 1 {
				t.Fatalf("%d elements have the address %s", ids[match[1]], match[1])
			}
		}
	}
}

func TestBehavioursTellOfEachFeature(t *testing.T) {
	var out strings.Builder
	r := someFeatures()
	r.Results = append(r.Results, known("mine", "3.4.3", "change"))
	Behaviours(&out, r)
	NewWithT(t).Expect(out.String()).To(inOrder(
		"| [Automated sync](#automated-sync) | 2 of 2 | **0 of 2** |", "## Automated sync", "| [heal](#heal) | holds | partly played |",
		"### prune", "Fails on 3.4.3, in prune/off:",
		"### heal", "Summary of heal.", "variants: heal/fight, heal/on", "controls: heal/off", "A harmful set-up on 3.1.9, in heal/fight:", "Advice on heal/fight.",
		"## Hooks", "### pre-delete", "since 3.3.0", "Falls short through a defect on 3.4.3, in pre-delete/on:", "Symptom of pre-delete/on.", "Advice on pre-delete/on.",
		"### github", "not covered: Needs a GitHub server.", "## Scenarios that name no feature", "| mine | **change** |"))
}

// features.json is made up, and sets each field that tells of features.
func TestASavedReportWithFeaturesOpensWhole(t *testing.T) {
	g, path := NewWithT(t), filepath.Join(filepath.Dir(savedReport), "features.json")
	saved, err := os.ReadFile(path)
	g.Expect(err).NotTo(HaveOccurred())
	r, err := report.Load(path)
	g.Expect(err).NotTo(HaveOccurred())
	files := written(t, r)
	g.Expect(files[report.FileName]).To(MatchJSON(saved))
	g.Expect(files["report.md"]).To(inOrder("| prune | holds | not in release |", "| github | not covered | not covered |"))
}
