package commandline

import (
	"regexp"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/suites/internal/drive"
)

var _ = Describe("Secrets", func() {
	It("appear in no output of a run, even where Argo CD or jq quotes them", func() {
		user := drive.NewUser()
		// This release quotes a Secret that it cannot patch.
		run := user.Expect(1, "run", "secrets", "--argocd", "2.12.3", "--out", "out")

		outputs := run.AllOutput("out")
		Expect(outputs).To(And(HaveKey("out/issue.md"), HaveKey(HaveSuffix("/timeline.jsonl")), HaveKey(HaveSuffix(".log"))))
		for name, text := range outputs {
			Expect(regexp.MustCompile(`(CANARY|Q0FOQVJ|port\W+5432).{0,80}`).FindString(text)).To(BeEmpty(), name)
		}
		Expect(user.Report("out").Results).To(ConsistOf(
			And(HaveField("Scenario", "secret-in-jq-error"), HaveField("Message", ContainSubstring("but got: string"))),
			And(HaveField("Scenario", "secret-quoted-by-argocd"), HaveField("Message", MatchRegexp(`Argo CD says: .*\(hidden\).*cannot convert`))),
			And(HaveField("Scenario", "secret-in-settings"), HaveField("Wanted", ContainSubstring("equal to (hidden)"))),
		))
	})
})
