package commandline

import (
	"regexp"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/suites/internal/drive"
)

var usual = release.Default().Version

var _ = Describe("With server-side diff forced on behind the suite's back,", Ordered, ContinueOnFailure, func() {
	var user *drive.User
	BeforeAll(func(ctx SpecContext) {
		user = drive.NewUser()
		user.Write("dist/argocd", drive.Wrapper("export ARGOCD_APPLICATION_CONTROLLER_SERVER_SIDE_DIFF=true", drive.ArgoCD(ctx)))
	})

	It("loki-ssa/phantom is an unexpected pass", func() {
		run := user.Expect(1, "run", "loki-ssa/phantom", "--argocd", "./dist/argocd", "--out", "forced")
		Expect(user.Report("forced").Results).To(HaveExactElements(And(
			HaveField("Outcome", report.Pass), HaveField("Verdict", report.UnexpectedPass), HaveField("Unmeasured", true))))
		Expect(run.Stdout()).To(ContainSubstring("NEW PASS"))
	})

	It("--ignore-known exits 0 for that pass", func() {
		user.Expect(0, "run", "loki-ssa/phantom", "--argocd", "./dist/argocd", "--ignore-known")
	})

	It("--ignore-known exits 1 for the release as it is, and prints a block to paste into an issue", func() {
		run := user.Expect(1, "run", "loki-ssa/phantom", "--ignore-known", "--out", "plain")
		block := user.Read("plain/issue.md")
		Expect(run.Stdout()).To(ContainSubstring("To paste into an issue:\n\n" + block))
		Expect(block).To(And(
			ContainSubstring("loki-ssa/phantom fails on Argo CD "+usual), ContainSubstring("volumeClaimTemplates[0].kind"),
			ContainSubstring("argocd-conformance run loki-ssa/phantom --argocd "+usual)))
		Expect(user.Report("plain").Results[0].Artifacts).To(And(
			ContainElement(HaveSuffix("timeline.jsonl")), HaveEach(WithTransform(func(name string) string { return user.Path("plain/" + name) }, BeAnExistingFile()))))
		Expect(user.Read("plain/junit.xml")).To(ContainSubstring("<failure"))
	})

	It("compare tells from the two saved reports what the release breaks, unless that is accepted", func() {
		saved := []string{"compare", "--from", "forced/report.json", "--to", "plain"}
		Expect(user.Expect(1, saved...).Stdout()).To(And(ContainSubstring("Regressions: loki-ssa/phantom."),
			ContainSubstring("dist/argocd is unmeasured"), Not(ContainSubstring("Warning: the two sides"))))
		Expect(user.Expect(0, append(saved, "--accept", "loki-ssa")...).Stdout()).To(ContainSubstring("besides 1 accepted"))
		Expect(user.Expect(0, "compare", "--from", "plain", "--to", "forced").Stdout()).To(ContainSubstring("1 fixed"))
	})

	It("compare warns of saved reports whose scenarios or timers differ", func() {
		plain := user.Read("plain/report.json")
		user.Write("edited.json", strings.ReplaceAll(plain, user.Report("plain").Results[0].Digest, "0123456789abcdef"))
		user.Write("stock.json", strings.ReplaceAll(plain, `"fast"`, `"stock"`))
		Expect(user.Expect(0, "compare", "--from", "plain", "--to", "edited.json").Stdout()).To(MatchRegexp("Warning: .*loki-ssa/phantom"))
		Expect(user.Expect(0, "compare", "--from", "plain", "--to", "stock.json").Stdout()).To(MatchRegexp("Warning: .*timers"))
	})
})

var _ = Describe("Scenarios from new, beside some of the catalogue,", Ordered, func() {
	var user *drive.User
	selection := []string{"run", "my-bug.yaml", "pasted.yaml", "loki-ssa/phantom", "loki-ssa/client-side-apply"}
	BeforeAll(func() { user = drive.NewUser() })

	It("run as they are written", func() {
		Expect(user.Expect(0, "new", "my-bug").Stdout()).To(ContainSubstring("argocd-conformance run my-bug.yaml"))
		Expect(user.Read("scenario.schema.json")).To(And(ContainSubstring(`"consistently"`), ContainSubstring(`"$schema"`)))
		user.Expect(0, "new", "pasted", "--from", "application.txt", "issue.md")
		Expect(user.Read("pasted.yaml")).To(And(ContainSubstring("currency: EUR"), Not(ContainSubstring("git.example.com"))))

		run := user.Expect(0, append(selection, "--out", "whole")...)
		Expect(verdicts(user.Report("whole"))).To(ConsistOf(
			"my-bug on "+usual+": ok", "pasted on "+usual+": ok",
			"loki-ssa/phantom on "+usual+": known-failure", "loki-ssa/client-side-apply on "+usual+": ok"))
		Expect(run.Stderr()).To(And(ContainSubstring("[4/4]"), Not(ContainSubstring("\x1b"))), "progress is in plain lines")
	})

	It("give the same results in two shards, merged", func() {
		for _, shard := range []string{"1", "2"} {
			user.Expect(0, append(selection, "--shard", shard+"/2", "--out", "parts/"+shard)...)
			Expect(user.Report("parts/" + shard).Results).To(HaveLen(2))
		}
		user.Expect(0, "report", "parts/1", "parts/2", "--out", "merged")
		Expect(timeless(user.Report("merged"))).To(Equal(timeless(user.Report("whole"))))
		Expect(user.Expect(125, "report", "parts/2", "--out", "half").Stdout()).To(ContainSubstring("shard 1/2 is missing"))
	})
})

// timeless keeps of each result what does not depend on the moment at which it ran.
func timeless(r *report.Report) []report.Result {
	for i := range r.Results {
		result := &r.Results[i]
		result.Seconds, result.Plot, result.Artifacts, result.Message, result.Seen = 0, nil, nil, "", ""
		for j := range result.Steps {
			result.Steps[j].Start, result.Steps[j].End = 0, 0
		}
	}
	return r.Results
}

var _ = It("run --repeat reports a variant whose outcome varies as flaky, with live progress on a terminal", func() {
	user := drive.NewUser()
	user.Env = []string{"TERM=xterm", "SHELL=/bin/sh"}
	// script, of util-linux, gives a command a terminal.
	run := user.Shell(`script --quiet --return --command 'argocd-conformance run flaky.yaml --repeat 3 --out out' /dev/null`).ExpectExit(1)
	Expect(user.Report("out").Results).To(HaveExactElements(And(
		HaveField("Verdict", report.Flaky), HaveField("Runs", ConsistOf(report.Pass, report.Fail, report.Fail)))))
	Expect(run.Stdout()).To(MatchRegexp(`0 of 1 done, 1 running, \w+\r\n +\S+ +first-round-only: \w+\r\n\r\x1b\[2A\x1b\[J`), "a block is drawn and erased")
	screen := run.Stdout()[strings.LastIndex(run.Stdout(), "\x1b[J"):]
	Expect(screen).To(And(ContainSubstring("FLAKY"), Not(ContainSubstring("running,"))))
})

var _ = It("run gives no verdict on a variant whose premise fails", func() {
	user := drive.NewUser()
	user.Expect(1, "run", "premise.yaml", "--out", "out")
	stopsAtTheInsertedStep := And(HaveField("Step", "fancy"), HaveField("Steps", HaveExactElements(
		HaveField("Name", "install"), HaveField("Name", "installed"), HaveField("Name", "fancy"), HaveField("Outcome", report.NotRun))))
	Expect(user.Report("out").Results).To(And(HaveEach(stopsAtTheInsertedStep), HaveExactElements(
		HaveField("Outcome", report.Fail),
		And(HaveField("Outcome", report.Error), HaveField("Message", ContainSubstring("premise did not hold"))))))
})

var _ = It("run --keep holds the failing step until Ctrl-C, and kubectl and argocd reach it", func() {
	user := drive.NewUser()
	run := user.Start("run", "tracking.yaml", "--keep", "--out", "out")
	run.Await(run.Stdout, ContainSubstring("Press Ctrl-C"))
	told := regexp.MustCompile(`(?s)is held at step labelled: .*Its Application is (\S+), and its objects are in the namespace (\S+)\. To reach them:\n(.*)Press`).
		FindStringSubmatch(run.Stdout())
	Expect(told).NotTo(BeNil())
	app, namespace, lines := told[1], told[2], told[3]

	visit := user.Shell(lines + "kubectl get configmap settings -o name -n " + namespace + "\nargocd app get " + app)
	Expect(visit.Wait(drive.Patience).ExitCode()).To(BeZero())
	Expect(visit.Stdout()).To(And(ContainSubstring("configmap/settings"), MatchRegexp(`Sync Status: +Synced`)))

	run.Interrupt()
	run.ExpectExit(130)
	Expect(verdicts(user.Report("out"))).To(ConsistOf("tracked-by-label on " + usual + ": known-failure"))
})
