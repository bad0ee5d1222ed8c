package faults

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/sys/unix"

	"github.com/argocd-conformance/argocd-conformance/internal/report/render"
	"github.com/argocd-conformance/argocd-conformance/internal/report/reporttest"
	"github.com/argocd-conformance/argocd-conformance/suites/internal/drive"
)

// A limit on the size of files stands for a full disk, as any user may set one.
var _ = Describe("An output folder that holds an earlier report", func() {
	var user *drive.User
	contents := func() map[string]string {
		files := map[string]string{}
		Expect(fs.WalkDir(os.DirFS(user.Dir), "out", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				files[name] = user.Read(name)
			}
			return err
		})).To(Succeed())
		return files
	}

	BeforeEach(func() {
		user = drive.NewUser()
		earlier := reporttest.Failed("earlier", "3.4.3")
		earlier.Artifacts = []string{"evidence/20260101-000000-abcd/earlier/diff.txt"}
		user.Write("out/"+earlier.Artifacts[0], "the diff")
		Expect(render.WriteAll(user.Path("out"), reporttest.Run(earlier))).To(Succeed())
		before := contents()
		DeferCleanup(func() { Expect(contents()).To(Equal(before), "the earlier report") })
	})

	It("and is full stops a run before its cluster starts", func() {
		run := user.Shell("ulimit -f 1; argocd-conformance run quick.yaml --out out").ExpectExit(125)
		Expect(run.Stderr()).To(Equal("error: cannot write the report to out: file too large; free some space, or name another folder with --out\n"))
	})

	It("and fills up during a run still leaves the results on the terminal", func() {
		v := startVictim(user, "quick.yaml")
		// By then the harness has written the files that its children need.
		v.Await(v.Processes, ContainElements(HaveField("Command", "argocd-application-controller"), HaveField("Command", "kube-controller-manager")))
		const roomForAllButHTML = 8 << 10
		Expect(unix.Prlimit(v.Command.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: roomForAllButHTML, Max: roomForAllButHTML}, nil)).To(Succeed())

		v.ExpectExit(125)
		Expect(v.Stderr()).To(ContainSubstring("cannot write the report to out: file too large; free some space"))
		Expect(v.Stdout()).To(MatchRegexp(`quick +ok`))
	})

	It("and cannot be written stops a run before its cluster starts", func() {
		Expect(os.Chmod(user.Path("out"), 0o555)).To(Succeed())
		DeferCleanup(os.Chmod, user.Path("out"), fs.FileMode(0o755))
		cmd := user.Command(drive.Binary(), "run", "quick.yaml", "--out", "out")
		if os.Getuid() == 0 {
			// Root may write anywhere, so the run is an unprivileged user's, who needs a binary within reach.
			const nobody = 65534
			Expect(os.Chmod(user.Dir, 0o755)).To(Succeed())
			binary, err := os.ReadFile(drive.Binary())
			Expect(err).NotTo(HaveOccurred())
			cmd.Path = user.Write(filepath.Base(drive.Binary()), string(binary))
			cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
		}
		run := user.StartCommand(cmd).ExpectExit(2)
		Expect(run.Stderr()).To(Equal("error: cannot write the report to out: permission denied; name another folder with --out\n"))
	})
})
