package cli

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/local"
	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain/workspace"
)

// bareMachine has git alone on PATH, empty cache and scratch folders, and a loopback mirror in place of the internet.
type bareMachine struct {
	*WithT
	t           *testing.T
	bin, mirror string
}

func newBareMachine(t *testing.T) bareMachine {
	m := bareMachine{WithT: NewWithT(t), t: t, bin: t.TempDir(), mirror: t.TempDir()}
	git, err := exec.LookPath("git")
	m.Expect(err).NotTo(HaveOccurred())
	m.Expect(os.Symlink(git, filepath.Join(m.bin, "git"))).To(Succeed())
	server := httptest.NewServer(http.FileServer(http.Dir(m.mirror)))
	t.Cleanup(server.Close)
	t.Setenv("PATH", m.bin)
	t.Setenv("TMPDIR", t.TempDir())
	t.Setenv("KIND_EXPERIMENTAL_PROVIDER", "")
	t.Setenv(toolchain.CacheVariable, t.TempDir())
	t.Setenv(toolchain.MirrorVariable, server.URL)
	return m
}

// expect runs a command line, checks its exit code and returns all that it printed.
func (m bareMachine) expect(code exit.Code, args ...string) string {
	m.t.Helper()
	var printed strings.Builder
	m.Expect(execute(m.t.Context(), args, &printed, &printed)).To(Equal(code), printed.String)
	return printed.String()
}

func (m bareMachine) write(path, content string) string {
	m.Expect(os.MkdirAll(filepath.Dir(path), 0o755)).To(Succeed())
	m.Expect(os.WriteFile(path, []byte(content), 0o755)).To(Succeed())
	return path
}

func (m bareMachine) install(name, script string) {
	m.write(filepath.Join(m.bin, name), "#!/bin/sh\n"+script+"\n")
}

func (m bareMachine) publishArgoCD() {
	folder := filepath.Join(m.mirror, "github.com/argoproj/argo-cd/releases/download/v3.4.3")
	name := "argocd-" + runtime.GOOS + "-" + runtime.GOARCH
	m.write(filepath.Join(folder, name), "argocd")
	m.write(filepath.Join(folder, "cli_checksums.txt"), fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte("argocd")), name))
}

// startRun stands for a run that has fetched Argo CD and goes on until the test ends.
func (m bareMachine) startRun() toolchain.Program {
	m.publishArgoCD()
	tools, err := toolchain.New(toolchain.Config{})
	m.Expect(err).NotTo(HaveOccurred())
	m.t.Cleanup(func() { runtime.KeepAlive(tools) })
	program, err := tools.ArgoCD(m.t.Context(), release.Release{Version: "3.4.3"})
	m.Expect(err).NotTo(HaveOccurred())
	return program
}

func (m bareMachine) newWorkspace() *workspace.Workspace {
	w, err := workspace.New()
	m.Expect(err).NotTo(HaveOccurred())
	m.t.Cleanup(func() { _ = w.Remove() })
	return w
}

func TestDoctorNeedsAnEngineOnlyWhereKindIsTheDefault(t *testing.T) {
	m := newBareMachine(t)
	if local.Supported() {
		m.Expect(m.expect(exit.OK, "doctor")).To(And(MatchRegexp("note +kind backend .*install Docker"), MatchRegexp("note +Redis +will be simulated")))
		m.install("redis-server", "echo Redis server v=7.0.15")
		m.Expect(m.expect(exit.OK, "doctor")).To(MatchRegexp("ok +Redis +7.0.15"))
	} else {
		m.Expect(m.expect(exit.Harness, "doctor")).To(MatchRegexp("FAIL +kind backend"))
	}
	m.install("docker", "")
	m.Expect(m.expect(exit.OK, "doctor")).To(MatchRegexp("ok +kind backend"))
}

func TestDoctorNamesWhatIsBrokenAndTheCure(t *testing.T) {
	for variable, want := range map[string]string{
		"PATH":                  "FAIL +git +install git",
		"TMPDIR":                "FAIL +scratch folder .*set TMPDIR",
		toolchain.CacheVariable: "FAIL +cache .*set " + toolchain.CacheVariable,
	} {
		t.Run(variable, func(t *testing.T) {
			m := newBareMachine(t)
			t.Setenv(variable, m.write(filepath.Join(m.bin, "not-a-folder"), ""))
			m.Expect(m.expect(exit.Harness, "doctor")).To(MatchRegexp(want))
		})
	}
}

func TestDoctorShowsDamageAndLeftoversButLeavesThem(t *testing.T) {
	m := newBareMachine(t)
	m.install("docker", "")
	program := m.startRun()
	m.newWorkspace()
	m.Expect(m.expect(exit.OK, "doctor")).To(And(ContainSubstring("argocd 3.4.3 from upstream"), Not(ContainSubstring("killed runs"))))

	m.write(program.Path, "damaged")
	left := m.newWorkspace()
	m.Expect(left.Abandon()).To(Succeed())
	m.Expect(m.expect(exit.OK, "doctor")).To(And(ContainSubstring("argocd-3.4.3 is damaged"), ContainSubstring("killed runs: 1;")))
	m.Expect(m.expect(exit.OK, "clean")).To(ContainSubstring(left.Dir))
}

func TestDoctorFetchesWhatItCanAndNamesTheRest(t *testing.T) {
	m := newBareMachine(t)
	m.expect(exit.Usage, "doctor", "--argocd", "banana")
	m.expect(exit.Usage, "doctor", "--kubernetes", "3.4")
	m.publishArgoCD()
	if !local.Supported() {
		m.Expect(m.expect(exit.Usage, "doctor", "--argocd", "3.4.3")).To(ContainSubstring("needs Linux"))
		return
	}
	m.Expect(m.expect(exit.Harness, "doctor", "--argocd", "3.4.3")).
		To(And(MatchRegexp("FAIL +Kubernetes .*kube-apiserver"), ContainSubstring("argocd 3.4.3 from upstream")))
}
