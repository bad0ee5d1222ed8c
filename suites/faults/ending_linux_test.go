package faults

import (
	"path/filepath"
	"syscall"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/suites/internal/drive"
)

// memoryFolders lists what a run keeps outside its TMPDIR.
func (v victim) memoryFolders() []string {
	found, _ := filepath.Glob("/dev/shm/argocd-conformance-*-" + filepath.Base(v.workspace))
	return found
}

var _ = Describe("A run that is ended", func() {
	It("by Ctrl-C keeps the results that it has, and leaves nothing", func(ctx SpecContext) {
		v := startQuiet(ctx, drive.NewUser(), "quick.yaml")
		v.Await(v.Stderr, ContainSubstring("[1/2]"))
		// A terminal signals the whole group, and an impatient user does so twice.
		Expect(syscall.Kill(-v.Command.Process.Pid, syscall.SIGINT)).To(Succeed())
		v.Interrupt()

		v.ExpectExit(130)
		Expect(v.memoryFolders()).To(BeEmpty())
		Expect(v.user.Report("out")).To(And(HaveField("Interrupted", true), HaveField("Results", HaveExactElements(
			And(HaveField("Scenario", "quick"), HaveField("Verdict", report.OK)),
			And(HaveField("Scenario", "quiet"), HaveField("Outcome", report.NotRun)),
		))))
	})

	It("by SIGTERM while its cluster starts reports everything as not run, and leaves nothing", func() {
		v := startVictim(drive.NewUser(), "quick.yaml", "quiet.yaml")
		v.Await(v.Processes, ContainElement(HaveField("Command", "kube-apiserver")))
		v.Terminate()

		v.ExpectExit(130)
		Expect(v.memoryFolders()).To(BeEmpty())
		Expect(v.user.Report("out").Results).To(And(HaveLen(2), HaveEach(HaveField("Outcome", report.NotRun))))
	})

	It("outright leaves no process, and clean takes its folders but not those of a run still going", func(ctx SpecContext) {
		user := drive.NewUser()
		killed := startVictim(user, "quiet.yaml")
		killed.Await(killed.Processes, ContainElements(HaveField("Command", "argocd-application-controller"), HaveField("Command", "kube-controller-manager")))
		killed.Kill().Wait(drive.Patience)
		killed.ExpectNoProcess()
		Expect(killed.workspace).To(BeADirectory())

		going := startQuiet(ctx, user)
		clean := user.Start("clean")
		Expect(clean.Wait(drive.Patience).ExitCode()).To(BeZero())
		Expect(clean.Stdout()).To(Equal("removed " + killed.workspace + "\n"))
		Expect(killed.memoryFolders()).To(BeEmpty())
		Expect(user.Workspaces()).To(ConsistOf(going.workspace))

		By("letting the other run pass the check that the faults of other specs break")
		going.ExpectExit(0)
	})
})

var _ = It("Clean-up ends for an app that is stuck on finalizers or in an endless operation", func() {
	user := drive.NewUser()
	user.Expect(0, "run", "stuck.yaml", "--repeat", "2", "--out", "out")
	r := user.Report("out")
	Expect(r.Warnings).To(BeEmpty())
	Expect(r.Results).To(And(HaveLen(2), HaveEach(HaveField("Runs", HaveExactElements(report.Pass, report.Pass)))))
})
