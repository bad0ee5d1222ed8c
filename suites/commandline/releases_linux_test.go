package commandline

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/suites/internal/drive"
)

// Argo CD 3 marks objects with an annotation where Argo CD 2 used a label, which is quick to show.
var _ = Describe("Across the change of tracking method,", func() {
	var user *drive.User
	BeforeEach(func() { user = drive.NewUser() })

	It("compare plays both releases and the upgrade, and exits 1 for a known change that was not accepted", func() {
		run := user.Expect(1, "compare", "--from", "2.12.3", "--to", "3.4.3", "tracking.yaml", "upgrade.yaml", "--accept", "restamped", "--out", "out")
		Expect(verdicts(user.Report("out"))).To(ConsistOf(
			"tracked-by-label on 2.12.3: ok", "tracked-by-label on 3.4.3: known-failure",
			"restamped on 2.12.3: inconclusive", "restamped on 3.4.3: unexpected-failure"))
		Expect(run.Stdout()).To(And(
			MatchRegexp(`(?s)What Argo CD 3.4.3 breaks.*restamped.*accepted.*What Argo CD 3.4.3 changes on purpose.*tracked-by-label`),
			ContainSubstring("Objects are marked with an annotation instead."), ContainSubstring("Select on a label of your own."),
			ContainSubstring("https://github.com/argoproj/argo-cd/issues/17361"),
			ContainSubstring("1 regression, besides 1 accepted"), ContainSubstring("Regressions: tracked-by-label.")))
		Expect(user.Read("out/compare.md")).To(ContainSubstring("1 regression"))
	})

	It("bisect names the first release that differs", func() {
		run := user.Expect(0, "bisect", "tracking.yaml", "--argocd", "3.4.3,2.12.3,3.1.9", "--out", "out")
		Expect(run.Stdout()).To(ContainSubstring("The first release at which tracked-by-label fails is 3.1.9. On 2.12.3 it passes."))
		Expect(user.Report("out").Results).To(HaveLen(3))
	})

	It("bisect says so when both ends agree", func() {
		run := user.Expect(2, "bisect", "tracking.yaml", "--argocd", "3.1.9,3.4.3")
		Expect(run.Stderr()).To(ContainSubstring("both ends agree: tracked-by-label fails on 3.1.9 and on 3.4.3"))
	})
})
