package faults

import (
	"path/filepath"
	"syscall"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/suites/internal/drive"
)

var components = []string{"kube-apiserver", "argocd-repo-server", "argocd-application-controller"}

// expectError returns the message of the run's one result.
func (v victim) expectError(component string) string {
	GinkgoHelper()
	v.ExpectExit(125)
	results := v.user.Report("out").Results
	Expect(results).To(HaveExactElements(And(
		HaveField("Outcome", report.Error), HaveField("Verdict", report.Inconclusive), HaveField("Step", "quiet"))))
	inCluster, _ := filepath.Glob(v.user.Path("out/evidence/*/*/_logs/" + component + ".log"))
	inArgoCD, _ := filepath.Glob(v.user.Path("out/evidence/*/*/*/_logs/" + component + ".log"))
	Expect(append(inCluster, inArgoCD...)).To(HaveLen(1), "its log is among the evidence")
	return results[0].Message
}

var _ = Describe("During a stays-quiet check", Ordered, ContinueOnFailure, func() {
	// A freeze shows only at a deadline, so these runs wait for theirs while the other specs go on.
	frozen := map[string]victim{}
	BeforeAll(func(ctx SpecContext) {
		for _, component := range components {
			frozen[component] = startQuiet(ctx, drive.NewUser(), "--timeout", "30s")
			frozen[component].SignalChild(component, syscall.SIGSTOP)
		}
	})

	for _, component := range components {
		It("the death of "+component+" is an error that names it", func(ctx SpecContext) {
			v := startQuiet(ctx, drive.NewUser())
			v.SignalChild(component, syscall.SIGKILL)
			Expect(v.expectError(component)).To(ContainSubstring(component + " ended (signal: killed)"))
		})
	}
	for _, component := range components {
		It("a freeze of "+component+" is an error", func() {
			Expect(frozen[component].expectError(component)).To(MatchRegexp("the deadline passed after 30s|Argo CD was not working"))
		})
	}
})
