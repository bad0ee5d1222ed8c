package commandline

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/suites/internal/drive"
)

var _ = It("bisect and compare see a failure that moved to an earlier step", func() {
	const moved = "fails at step s2 instead of getting as far as s4"
	user := drive.NewUser()
	Expect(user.Expect(1, "compare", "earlier-step.yaml", "--from", "2.12.3", "--to", "3.4.3").Stdout()).To(And(
		ContainSubstring(moved), ContainSubstring("Regressions: earlier-step.")))
	Expect(user.Expect(0, "bisect", "earlier-step.yaml", "--argocd", "2.12.3,3.1.9,3.4.3").Stdout()).To(
		ContainSubstring("The first release at which earlier-step gets worse is 3.1.9: it " + moved))
})

var _ = DescribeTable("With --repeat, a failure that went from some runs to all is seen", func(code int, command string) {
	words := append(strings.Fields(command), "flaky-to-always.yaml", "--repeat", "6")
	Expect(drive.NewUser().Expect(code, words...).Stdout()).To(ContainSubstring("fails in every run instead of in some"))
},
	Entry(nil, 1, "compare --from 2.12.3 --to 3.4.3"),
	Entry(nil, 0, "bisect --argocd 2.12.3,3.4.3"),
)
