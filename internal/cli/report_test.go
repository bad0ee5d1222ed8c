package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/render"
	"github.com/argocd-conformance/argocd-conformance/internal/report/reporttest"
)

// savePart saves a run of one result. All parts keep their evidence under the same name.
func savePart(t *testing.T, dir string, result report.Result, shard *report.Shard) {
	t.Helper()
	g := NewWithT(t)
	result.Artifacts = []string{"evidence/events.txt"}
	part := reporttest.Run(result)
	part.Shard = shard
	g.Expect(render.WriteAll(dir, part)).To(Succeed())
	g.Expect(os.Mkdir(filepath.Join(dir, "evidence"), 0o700)).To(Succeed())
	g.Expect(os.WriteFile(filepath.Join(dir, result.Artifacts[0]), []byte("events of "+result.Scenario), 0o600)).To(Succeed())
}

func saveParts(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	savePart(t, "one", reporttest.Passed("a", "3.4.3"), &report.Shard{Index: 1, Count: 2})
	savePart(t, "two", reporttest.Known("b", "3.4.3", "defect"), &report.Shard{Index: 2, Count: 2})
	savePart(t, "cell", reporttest.Passed("c", "3.1.9"), nil)
	savePart(t, "broken", reporttest.Failed("d", "3.1.9"), nil)
	NewWithT(t).Expect(render.WriteAll("rehearsal", report.New(report.ModeRehearse, ""))).To(Succeed())
}

func runReport(t *testing.T, args string) (exit.Code, string) {
	var out strings.Builder
	return execute(t.Context(), strings.Fields("report "+args), &out, &out), out.String()
}

func TestReportMergesPartsWithTheirEvidence(t *testing.T) {
	for _, out := range []string{"merged", "one"} {
		g := NewWithT(t)
		saveParts(t)
		code, text := runReport(t, "two/report.json one cell --expect 3 --out "+out)
		g.Expect(code).To(Equal(exit.OK), text)
		g.Expect(os.RemoveAll("two")).To(Succeed())
		merged, err := report.Load(out)
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(merged.Results).To(HaveLen(3))
		for _, result := range merged.Results {
			g.Expect(os.ReadFile(filepath.Join(out, result.Artifacts[0]))).To(BeEquivalentTo("events of " + result.Scenario))
		}
	}
}

func TestReportSaysWhatIsAmiss(t *testing.T) {
	for args, test := range map[string]struct {
		code exit.Code
		text string
	}{
		"one --out out":                      {125, "Incomplete: shard 2/2 is missing"},
		"cell --expect 2 --out out":          {125, "only 1 of the 2 expected reports arrived"},
		"cell ./cell/ --expect 2 --out out":  {125, "only 1 of the 2 expected reports arrived"},
		"one broken --out out":               {1, "Incomplete: shard 2/2 is missing"},
		"--out out":                          {2, "name at least one report.json"},
		"cell":                               {2, "give --out DIR"},
		"cell absent --out out":              {2, "absent does not exist"},
		"cell/junit.xml --out out":           {2, "not a JSON object"},
		"cell --expect 0 --out out":          {2, "--expect is 0"},
		"cell rehearsal --out out":           {2, "cannot be merged"},
		"rehearsal --behaviours b --out out": {2, "needs the report of a run"},
		"cell --out cell/junit.xml":          {2, "cannot write the report to cell/junit.xml"},
	} {
		t.Run(args, func(t *testing.T) {
			g := NewWithT(t)
			saveParts(t)
			code, text := runReport(t, args)
			g.Expect(text).To(ContainSubstring(test.text))
			g.Expect(code).To(Equal(test.code))
			if code == exit.Usage {
				g.Expect("out").NotTo(BeAnExistingFile())
			} else {
				g.Expect(os.ReadFile("out/report.md")).To(ContainSubstring(test.text))
			}
		})
	}
}

func TestReportWritesTheBehavioursPage(t *testing.T) {
	g := NewWithT(t)
	saveParts(t)
	code, text := runReport(t, "one two cell --behaviours docs/behaviours.md")
	g.Expect(code).To(Equal(exit.OK), text)
	g.Expect(os.ReadFile("docs/behaviours.md")).To(ContainSubstring("| b | - | **defect** |"))
}
