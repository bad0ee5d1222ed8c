// Package specs turns the catalogue into Ginkgo specs, one a variant, that share one run.
package specs

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/ginkgo/v2/types"
	"github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// Run declares a spec for each variant, plays those that Ginkgo's filters select on each backend,
// and gives every spec its variant's part of each report.
func Run(t *testing.T, description string, backends []string, judge func(reports []*report.Report)) {
	gomega.RegisterFailHandler(ginkgo.Fail)
	cases, err := scenario.Select(nil, lists.CommaSeparated(*labelFlag))
	if err == nil {
		cases, _, err = scenario.WithFeatures(cases, lists.CommaSeparated(*featureFlag))
	}
	if err != nil {
		t.Fatal(err)
	}

	var selected []*scenario.Case
	var reports []*report.Report
	// Under `ginkgo -p` one process plays, and hands the reports to the others.
	ginkgo.SynchronizedBeforeSuite(func(ctx ginkgo.SpecContext) []byte {
		var played []*report.Report
		for _, backend := range backends {
			r, err := play(ctx, backend, selected)
			gomega.Expect(err).NotTo(gomega.HaveOccurred())
			played = append(played, r)
		}
		encoded, err := json.Marshal(played)
		gomega.Expect(err).NotTo(gomega.HaveOccurred())
		return encoded
	}, func(encoded []byte) {
		gomega.Expect(json.Unmarshal(encoded, &reports)).To(gomega.Succeed())
		for i, backend := range backends {
			reports[i].Dir = outFolder(backend)
		}
	})
	// A preview loses the specs that stand outside a container.
	ginkgo.Describe("variant", func() {
		for _, c := range cases {
			ginkgo.It(c.Name, ginkgo.Label(c.Labels...), func() {
				var parts []*report.Report
				for _, whole := range reports {
					parts = append(parts, partOf(whole, c))
				}
				judge(parts)
			})
		}
	})
	ginkgo.ReportAfterSuite("every variant that was played had its spec", func(suite ginkgo.Report) {
		gomega.Expect(suite.PreRunStats.SpecsThatWillRun).To(gomega.Equal(len(selected)))
	})

	for _, spec := range ginkgo.PreviewSpecs(description).SpecReports {
		if spec.LeafNodeType == types.NodeTypeIt && spec.State == types.SpecStatePassed {
			selected = append(selected, cases[slices.IndexFunc(cases, func(c *scenario.Case) bool { return c.Name == spec.LeafNodeText })])
		}
	}
	if len(selected) == 0 {
		t.Fatal("the filters select no variant; `argocd-conformance list` shows the names and labels")
	}
	ginkgo.RunSpecs(t, description)
}

func partOf(whole *report.Report, c *scenario.Case) *report.Report {
	part := *whole
	// One variant cannot say how a feature stands.
	part.Features = nil
	part.Results = slices.DeleteFunc(slices.Clone(whole.Results), func(result report.Result) bool { return result.Scenario != c.Name })
	gomega.Expect(part.Results).NotTo(gomega.BeEmpty(), "the run has no result for this variant")
	if !slices.ContainsFunc(part.Results, func(result report.Result) bool { return result.Outcome != report.Skipped }) {
		ginkgo.Skip(part.Results[0].Message)
	}
	return &part
}
