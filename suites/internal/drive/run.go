package drive

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/gomega"
	"github.com/onsi/gomega/gexec"
	"github.com/prometheus/procfs"
)

// Patience bounds every wait. It is for a busy machine and a cold cache; an idle one needs seconds.
const Patience = 5 * time.Minute

const pollInterval = 50 * time.Millisecond

// Run is a command that was started. It leads a session, which holds everything that it starts.
type Run struct {
	*gexec.Session
	user *User
}

// Start starts the binary.
func (u *User) Start(args ...string) *Run {
	ginkgo.GinkgoHelper()
	return u.StartCommand(u.Command(binary, args...))
}

// StartCommand starts a command from Command. Whatever is left of it when the spec ends is killed.
func (u *User) StartCommand(cmd *exec.Cmd) *Run {
	ginkgo.GinkgoHelper()
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	cmd.SysProcAttr.Setsid = true
	ginkgo.GinkgoWriter.Println("$", strings.Join(cmd.Args, " "))
	session, err := gexec.Start(cmd, ginkgo.GinkgoWriter, ginkgo.GinkgoWriter)
	gomega.Expect(err).NotTo(gomega.HaveOccurred())
	r := &Run{session, u}
	ginkgo.DeferCleanup(func() {
		if r.ExitCode() == -1 {
			r.Kill().Wait(Patience)
			gomega.Expect(u.Command(binary, "clean").Run()).To(gomega.Succeed())
		}
	})
	return r
}

// Expect runs the binary to its end, as ExpectExit says.
func (u *User) Expect(code int, args ...string) *Run {
	ginkgo.GinkgoHelper()
	return u.Start(args...).ExpectExit(code)
}

// Shell starts a Bash script.
func (u *User) Shell(script string) *Run {
	ginkgo.GinkgoHelper()
	return u.StartCommand(u.Command("bash", "-euo", "pipefail", "-c", script))
}

// ExpectExit waits for the end, and requires a code, no process left and no scratch folder left.
func (r *Run) ExpectExit(code int) *Run {
	ginkgo.GinkgoHelper()
	gomega.Expect(r.Wait(Patience).ExitCode()).To(gomega.Equal(code), "the exit code")
	r.ExpectNoProcess()
	gomega.Expect(r.user.Workspaces()).To(gomega.BeEmpty(), "scratch folders")
	return r
}

// ExpectNoProcess allows only for the time that a killed process takes to go.
func (r *Run) ExpectNoProcess() {
	ginkgo.GinkgoHelper()
	gomega.Eventually(r.Processes, 20*time.Second, pollInterval).Should(gomega.BeEmpty(), "processes that outlive the command")
}

// Await waits until get gives what a matcher accepts, and fails at once if the command ends first.
func (r *Run) Await(get any, matcher gomega.OmegaMatcher) {
	ginkgo.GinkgoHelper()
	gomega.Eventually(get, Patience, pollInterval).Should(gomega.Or(matcher, gomega.Satisfy(func(any) bool { return r.ExitCode() != -1 })))
	gomega.Expect(r.ExitCode()).To(gomega.Equal(-1), "the command ended early")
}

// Stdout is what the command has printed so far.
func (r *Run) Stdout() string { return string(r.Out.Contents()) }

// Stderr is its progress and errors so far.
func (r *Run) Stderr() string { return string(r.Err.Contents()) }

// AllOutput is what the command has printed, and every file in one of the user's folders.
func (r *Run) AllOutput(dir string) map[string]string {
	ginkgo.GinkgoHelper()
	outputs := map[string]string{"stdout": r.Stdout(), "stderr": r.Stderr()}
	gomega.Expect(fs.WalkDir(os.DirFS(r.user.Dir), dir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			outputs[name] = r.user.Read(name)
		}
		return err
	})).To(gomega.Succeed())
	return outputs
}

// Workspaces lists the scratch folders of the user's clusters.
func (u *User) Workspaces() []string {
	// The pattern is well formed.
	found, _ := filepath.Glob(filepath.Join(u.TmpDir, "argocd-conformance-*", "w*"))
	return found
}

// Process is a living member of a run's session.
type Process struct {
	PID     int
	Command string
}

// Processes lists the command and all that it has started, orphans included.
func (r *Run) Processes() []Process {
	all, err := procfs.AllProcs()
	gomega.Expect(err).NotTo(gomega.HaveOccurred())
	var processes []Process
	for _, process := range all {
		// A process that has ended meanwhile cannot be read.
		if stat, err := process.Stat(); err == nil && stat.State != "Z" && stat.Session == r.Command.Process.Pid {
			args, _ := process.CmdLine()
			processes = append(processes, Process{process.PID, filepath.Base(append(args, "")[0])})
		}
	}
	return processes
}

// SignalChild signals the one program of this name that the command has started.
func (r *Run) SignalChild(name string, signal syscall.Signal) {
	ginkgo.GinkgoHelper()
	var found []Process
	// A child that has forked but not yet become git bears its parent's name for a moment.
	gomega.Eventually(func() []Process {
		found = slices.DeleteFunc(r.Processes(), func(p Process) bool { return p.Command != name })
		return found
	}, 10*time.Second, pollInterval).Should(gomega.HaveLen(1), name)
	gomega.Expect(syscall.Kill(found[0].PID, signal)).To(gomega.Succeed())
}
