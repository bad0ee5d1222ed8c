package commandline

import (
	"net/http"
	"os"
	"strings"
	"syscall"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/suites/internal/drive"
)

var _ = Describe("Bad input", func() {
	var user *drive.User
	BeforeEach(func() {
		user = drive.NewUser()
		user.UseMirror(http.NotFoundHandler())
	})
	// refusal returns the error of a command that must end before a cluster starts or a report is written.
	refusal := func(code int, args ...string) string {
		GinkgoHelper()
		run := user.Expect(code, args...)
		Expect(run.Stdout()).To(BeEmpty())
		Expect(run.Stderr()).To(HavePrefix("error: "))
		Expect(user.Path("conformance-out/report.json")).NotTo(BeAnExistingFile())
		return run.Stderr()
	}

	DescribeTable("in a scenario exits 2 with its file, its line and the cure",
		func(sound, broken, line, cure string) {
			text := user.Read("tracking.yaml")
			Expect(text).To(ContainSubstring(sound))
			user.Write("broken.yaml", strings.Replace(text, sound, broken, 1))
			for _, command := range []string{"validate", "run"} {
				Expect(refusal(2, command, "broken.yaml")).To(And(ContainSubstring("broken.yaml:"+line+":"), ContainSubstring(cure)))
			}
		},
		Entry("an unknown field", "consistently:", "consistantly:", "13", `"consistently"`),
		Entry("a duration without a unit", "Succeeded}}", "Succeeded}, within: 30}", "11", "with a unit, such as 30s"),
		Entry("a missing fixture", "commit:\n", "commit:\n      fixture: lokki\n", "7", `"loki"`),
		Entry("a failsAt that names no step", "failsAt: labelled", "failsAt: labeled", "16", `"labelled"`),
		Entry("a range that does not parse", ">=3.0.0", "three and later", "17", "such as"),
		Entry("overlapping ranges", "known:\n", "known:\n  - {cause: defect, argocd: <3.1.0, failsAt: labelled, matching: {app: {sync: Synced}}}\n", "17", "narrow one"),
	)

	DescribeTable("on the command line exits 2 with the cure",
		func(line, cure string) { Expect(refusal(2, strings.Fields(line)...)).To(ContainSubstring(cure)) },
		EntryDescription("%[1]s"),
		Entry(nil, "run loki-sa", `"loki-ssa"`),
		Entry(nil, "run loki-ssa/phantm", `"loki-ssa/phantom"`),
		Entry(nil, "run nothing-*", "argocd-conformance list"),
		Entry(nil, "run missing.yaml", "name a scenario file"),
		Entry(nil, "run --label foundling", `"founding"`),
		Entry(nil, "run --argocd newest", "name a version"),
		Entry(nil, "run --argocd 3.4.99", "not a published release"),
		Entry(nil, "run --kubernetes one", "--kubernetes"),
		Entry(nil, "run --backend minikube", "local or kind"),
		Entry(nil, "run --install helm", "add --backend kind"),
		Entry(nil, "run --timeout 30", "missing unit"),
		Entry(nil, "run --repeat 0", "from 1 to"),
		Entry(nil, "run --shard 3/2", "such as 1/2"),
		Entry(nil, "run tracking.yaml --shard 2/2", "fewer shards"),
		Entry(nil, "compare --from 3.4.3", `"to"`),
		Entry(nil, "compare --from 3.4.3 --to v3.4.3", "the same"),
		Entry(nil, "compare --from 1.33.4 --to 3.4.3", "of one kind"),
		Entry(nil, "compare --from monday.json --to tuesday.json", "monday.json"),
		Entry(nil, "bisect loki-ssa", "name one"),
		Entry(nil, "bisect tracking.yaml --argocd 3.4.3", "at least 2"),
		Entry(nil, "new My_Bug", "lower-case"),
		Entry(nil, "new tracking", "exists already"),
		Entry(nil, "new my-bug --from missing.yaml", "missing.yaml"),
	)

	It("in place of an argocd binary exits 125, which git bisect skips", func() {
		Expect(refusal(125, "run", "--ignore-known", "--argocd", "./dist/argocd")).To(ContainSubstring("there is no argocd binary at ./dist/argocd"))
		user.Write("dist/argocd", "#!/bin/sh\necho 'panic: nil map' >&2\nexit 2\n")
		Expect(refusal(125, "run", "--ignore-known", "--argocd", "./dist/argocd")).To(ContainSubstring("panic: nil map"))
	})
})

var _ = Describe("A signal ends a command at once", func() {
	// Without the signal the expression would end the command after five seconds, and the pipe never.
	const atOnce = 3 * time.Second

	It("while it works out an expression", func() {
		run := drive.NewUser().Start("validate", "tracking.yaml", "slow-expression.txt")
		run.Await(run.Stdout, ContainSubstring("valid"))
		Expect(run.Interrupt().Wait(atOnce).ExitCode()).To(Equal(130))
	})

	DescribeTable("while it reads a pipe",
		func(line string) {
			user := drive.NewUser()
			Expect(syscall.Mkfifo(user.Path("pipe"), 0o600)).To(Succeed())
			run := user.Start(strings.Fields(line)...)
			// This succeeds once the command has opened the other end.
			run.Await(func() error {
				pipe, err := os.OpenFile(user.Path("pipe"), os.O_WRONLY|syscall.O_NONBLOCK, 0)
				if err == nil {
					DeferCleanup(pipe.Close)
				}
				return err
			}, Succeed())
			Expect(run.Terminate().Wait(atOnce).ExitCode()).To(Equal(130))
		},
		EntryDescription("%[1]s"),
		Entry(nil, "lint . --offline --apps pipe"),
		Entry(nil, "new my-bug --from pipe"),
	)
})

var _ = Describe("A run exits 125 with the end of the log", func() {
	expectLog := func(user *drive.User, log string, args ...string) {
		GinkgoHelper()
		run := user.Expect(125, append([]string{"run", "tracking.yaml", "--ignore-known", "--out", "out"}, args...)...)
		Expect(run.Stdout()).To(ContainSubstring(log))
		Expect(user.Report("out").Results).To(HaveExactElements(HaveField("Outcome", report.Error)))
	}

	It("when a program cannot be had", func() {
		user := drive.NewUser()
		user.UseMirror(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) }))
		expectLog(user, "no such package")
	})

	It("when the cluster will not start", func(ctx SpecContext) {
		user := drive.NewUser()
		user.UseMirror(drive.NewMirror(ctx, map[string]string{"kube-apiserver": `set -- "$@" --no-such-flag`}))
		expectLog(user, "unknown flag: --no-such-flag")
	})

	It("when a binary tells its version, but its controller will not start", func(ctx SpecContext) {
		user := drive.NewUser()
		user.Write("dist/argocd", drive.Wrapper(`[ "$ARGOCD_BINARY_NAME" != argocd-application-controller ] || set -- --no-such-flag`, drive.ArgoCD(ctx)))
		expectLog(user, "unknown flag: --no-such-flag", "--argocd", "./dist/argocd")
	})
})
