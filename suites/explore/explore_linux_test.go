package explore

import (
	"encoding/json"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/explore"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/suites/internal/drive"
)

func TestExplore(t *testing.T) { drive.RunSuite(t, "Explore") }

func exploration(user *drive.User, dir string) (result explore.Result) {
	GinkgoHelper()
	Expect(json.Unmarshal([]byte(user.Read(dir+"/"+explore.JSONFile)), &result)).To(Succeed())
	return result
}

var _ = Describe("explore", func() {
	const removal = "ssd-removed-field-stays"

	It("finds a defect, saves it as a scenario that fails, and makes the same edits again in a shard", func() {
		user := drive.NewUser()
		user.Expect(1, "explore", "--seed", "2", "--batches", "2", "--ignore-known", "--out", "all")
		all := exploration(user, "all")
		Expect(all.Edits).To(BeNumerically(">", 20))
		Expect(all.Kinds).To(ContainElement(HaveField("Fields", Not(BeEmpty()))))
		Expect(all.Findings).To(And(ContainElement(HaveField("Name", removal)), HaveEach(HaveField("Unfinished", false))))
		Expect(strings.Count(user.Read("all/findings/"+removal+".yaml"), "\n")).To(BeNumerically("<", 40))
		Expect(user.Read("all/findings/" + removal + ".md")).To(ContainSubstring("what was removed from Git stays on the cluster"))
		user.Expect(1, "run", "all/findings", "--out", "replayed")
		Expect(user.Report("replayed").Results).To(And(HaveLen(len(all.Findings)), HaveEach(HaveField("Outcome", report.Fail))))

		By("leaving an earlier run's findings alone")
		Expect(user.Expect(2, "explore", "--out", "all").Stderr()).To(ContainSubstring("holds an earlier run's scenarios"))

		By("listing what the catalogue knows, and seeing no difference between a release and itself")
		run := user.Expect(0, "explore", "--seed", "2", "--batches", "2", "--shard", "2/2", "--against", all.ArgoCD, "--out", "half")
		half := exploration(user, "half")
		Expect(half.Batches).To(Equal(all.Batches[1:]))
		Expect(half.Findings).To(ContainElement(And(HaveField("Name", removal), HaveField("Known", ContainElement("ssd-keeps-removed-field")))))
		Expect(run.Stdout()).To(ContainSubstring("0 differences"))
		Expect(user.Path("half/findings")).NotTo(BeAnExistingFile())
	})

	It("starts from a checkout, sees where two releases differ, and keeps its findings at Ctrl-C", func() {
		user := drive.NewUser()
		run := user.Start("explore", "explored", "--argocd", "2.12.3", "--against", "3.4.3", "--seed", "1", "--batches", "1", "--ignore-known", "--out", "out")
		run.Await(run.Stderr, ContainSubstring("ssa-"+removal+"-differs"))
		run.Interrupt()
		run.ExpectExit(130)
		result := exploration(user, "out")
		Expect(result.Interrupted).To(BeTrue())
		Expect(result.Findings).To(ContainElement(And(
			HaveField("ArgoCD", "2.12.3"), HaveField("NotOn", "3.4.3"), HaveField("Edits", ContainElement(HavePrefix("ConfigMap/flags of shop: remove"))))))
		Expect(run.AllOutput("out")).To(HaveEach(Not(ContainSubstring("CANARY"))))
		user.Expect(1, "run", "out/findings/ssa-"+removal+"-differs.yaml", "--argocd", "2.12.3,3.4.3", "--out", "replayed")
		Expect(user.Report("replayed").Results).To(HaveExactElements(HaveField("Outcome", report.Fail), HaveField("Outcome", report.Pass)))
	})
})

var _ = Describe("shrink", func() {
	It("keeps only what the failure needs, and overwrites nothing", func() {
		user := drive.NewUser()
		given := user.Read("haystack.yaml")
		user.Write("out/findings/haystack.yaml", given)
		run := user.Expect(0, "shrink", "out/findings/haystack.yaml", "--out", "out")
		Expect(user.Read("out/findings/haystack.yaml")).To(Equal(given))
		Expect(user.Read("out/findings/haystack-2.yaml")).To(And(
			ContainSubstring("ServerSideDiff=true"), ContainSubstring("retired: enabled"), Not(MatchRegexp(`\bhay\b|Validate`))))
		Expect(run.Stdout() + run.Stderr() + user.Read("out/findings/haystack-2.md")).NotTo(ContainSubstring("CANARY"))
		user.Expect(1, "run", "out/findings/haystack-2.yaml", "--out", "replayed")
		Expect(user.Report("replayed").Results).To(ConsistOf(HaveField("Step", "removed")))
	})
})

var _ = DescribeTable("explore and shrink say what is wrong with", func(command, complaint string) {
	Expect(drive.NewUser().Expect(2, strings.Fields(command)...).Stderr()).To(ContainSubstring(complaint))
},
	Entry("a shard without a seed", "explore --shard 1/2", "--shard needs a --seed"),
	Entry("no budget", "explore --budget 0s", "--budget must be positive"),
	Entry("a checkout's flag without one", "explore --offline", "--offline is about a checkout"),
	Entry("several variants", "shrink loki-ssa", "name the one that fails"),
	Entry("a scenario that passes", "shrink ssd-keeps-removed-field/client-side", "there is nothing to shrink"),
)
