package drive

import (
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"

	"al.essio.dev/pkg/shellescape"
	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain"
)

// User has a folder outside the repository to work in, and a TMPDIR that no other run shares.
type User struct {
	Dir, TmpDir string
	// Env is added to the environment of every command.
	Env []string
}

// NewUser starts with a copy of the suite's testdata.
func NewUser() *User {
	u := &User{Dir: ginkgo.GinkgoT().TempDir(), TmpDir: ginkgo.GinkgoT().TempDir()}
	gomega.Expect(os.CopyFS(u.Dir, os.DirFS("testdata"))).To(gomega.Succeed())
	return u
}

// Path returns a path in the user's folder.
func (u *User) Path(name string) string { return filepath.Join(u.Dir, name) }

// Write makes a file, which is executable, and returns its path.
func (u *User) Write(name, content string) string {
	ginkgo.GinkgoHelper()
	gomega.Expect(os.MkdirAll(filepath.Dir(u.Path(name)), 0o755)).To(gomega.Succeed())
	gomega.Expect(os.WriteFile(u.Path(name), []byte(content), 0o755)).To(gomega.Succeed())
	return u.Path(name)
}

// Read returns a file's text.
func (u *User) Read(name string) string {
	ginkgo.GinkgoHelper()
	content, err := os.ReadFile(u.Path(name))
	gomega.Expect(err).NotTo(gomega.HaveOccurred())
	return string(content)
}

// Report loads the report in a folder.
func (u *User) Report(dir string) *report.Report {
	ginkgo.GinkgoHelper()
	r, err := report.Load(u.Path(dir))
	gomega.Expect(err).NotTo(gomega.HaveOccurred())
	return r
}

// Command prepares any program to run as this user, with the binary on PATH.
func (u *User) Command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir = u.Dir
	cmd.Env = append(cmd.Environ(), "TMPDIR="+u.TmpDir, "PATH="+filepath.Dir(binary)+":"+os.Getenv("PATH"))
	cmd.Env = append(cmd.Env, u.Env...)
	return cmd
}

// UseMirror gives the user an empty cache, a conda client that has nothing, and downloads from a loopback server.
func (u *User) UseMirror(mirror http.Handler) {
	server := httptest.NewServer(mirror)
	ginkgo.DeferCleanup(server.Close)
	conda := u.Write("bin/micromamba", "#!/bin/sh\necho 'no such package' >&2\nexit 1\n")
	u.Env = append(u.Env, toolchain.MirrorVariable+"="+server.URL, toolchain.CacheVariable+"="+u.Path("cache"),
		"PATH="+filepath.Dir(conda)+":"+filepath.Dir(binary)+":"+os.Getenv("PATH"))
}

// Tools finds the real programs, in the cache that every other test uses.
func Tools() *toolchain.Toolchain {
	ginkgo.GinkgoHelper()
	tools, err := toolchain.New(toolchain.Config{})
	gomega.Expect(err).NotTo(gomega.HaveOccurred())
	return tools
}

// Wrapper returns a script that runs some lines and then becomes a program.
func Wrapper(lines, program string) string {
	return "#!/bin/sh\n" + lines + "\nexec " + shellescape.Quote(program) + ` "$@"` + "\n"
}

// ArgoCD returns the path of the default release's real binary.
func ArgoCD(ctx ginkgo.SpecContext) string {
	ginkgo.GinkgoHelper()
	program, err := Tools().ArgoCD(ctx, release.Default())
	gomega.Expect(err).NotTo(gomega.HaveOccurred())
	return program.Path
}
