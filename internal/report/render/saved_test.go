package render

import (
	"os"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/report"
)

// savedReport is as a real run wrote it. Users keep such files, so it stays as it is when the format grows.
const savedReport = "testdata/v1/report.json"

func savedRun(t *testing.T) *report.Report {
	t.Helper()
	r, err := report.Load(savedReport)
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	return r
}

func TestASavedReportOpensWhole(t *testing.T) {
	g := NewWithT(t)
	saved, err := os.ReadFile(savedReport)
	g.Expect(err).NotTo(HaveOccurred())
	r := savedRun(t)
	g.Expect(r.ExitCode()).To(BeZero())

	files := written(t, r)
	// The loader ignores unknown fields, so one that was renamed would be lost in silence.
	g.Expect(files[report.FileName]).To(MatchJSON(saved))
	g.Expect(parseJUnit(t, r).Suites).To(HaveExactElements(HaveField("Cases", HaveLen(7)), HaveField("Cases", HaveLen(7))))
	g.Expect(strings.Count(files[HTMLFile], `<svg class="plot"`)).To(Equal(14))
	g.Expect(files["report.md"]).To(inOrder("| 3.1.9 | 3.4.3 |", "| hpa-selfheal/fight | known | known |", "| hpa-selfheal/omit-replicas | ok | ok |"))
}
