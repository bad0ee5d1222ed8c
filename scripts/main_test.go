// Package scripts_test runs the scripts that hold the logic of the workflows, the action and the release archives.
package scripts_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/cli"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain"
)

const suiteVariable = "SCRIPTS_TEST_SUITE"

// TestMain lets the test binary stand for the suite's own.
func TestMain(m *testing.M) {
	if os.Getenv(suiteVariable) != "" {
		os.Exit(cli.Main(os.Args[1:]))
	}
	os.Exit(m.Run())
}

// standIn is the real suite, but for the two commands that start clusters: those log their arguments and exit as told.
const standIn = `#!/bin/sh
case $1 in
compare) page=compare.md code=${COMPARE_CODE:-0} ;;
rehearse) page=report.md code=${REHEARSE_CODE:-0} ;;
*) ` + suiteVariable + `=1 exec "$SUITE" "$@" ;;
esac
printf '[%s]' "$@" $GITHUB_TOKEN >>calls; echo >>calls
if [ "$code" -le 1 ]; then mkdir -p "$7" && echo "page of $1" >"$7/$page"; fi
exit "$code"
`

// runner is a CI machine whose downloads go to a loopback mirror.
type runner struct {
	*WithT
	t   *testing.T
	dir string
}

func newRunner(t *testing.T) runner {
	r := runner{NewWithT(t), t, t.TempDir()}
	server := httptest.NewServer(http.FileServer(http.Dir(filepath.Join(r.dir, "mirror"))))
	t.Cleanup(server.Close)
	r.write("mirror/api.github.com/repos/argoproj/argo-cd/releases",
		`[{"tag_name":"v3.11.0-rc1"},{"tag_name":"v3.10.2"},{"tag_name":"v3.9.4"},{"tag_name":"v3.8.7"},{"tag_name":"v3.4.7"}]`)
	r.write("mirror/argoproj.github.io/argo-helm/index.yaml",
		"entries: {argo-cd: [{version: 9.4.0, appVersion: v3.3.6}, {version: 9.4.1, appVersion: v3.3.6}, {version: 9.5.0, appVersion: v3.4.3}]}")
	r.write("bin/argocd-conformance", standIn)
	suite, err := os.Executable()
	r.Expect(err).NotTo(HaveOccurred())
	t.Setenv("SUITE", suite)
	t.Setenv("PATH", filepath.Join(r.dir, "bin")+":"+os.Getenv("PATH"))
	t.Setenv(toolchain.MirrorVariable, server.URL)
	return r
}

func (r runner) write(name, content string) {
	path := filepath.Join(r.dir, name)
	r.Expect(os.MkdirAll(filepath.Dir(path), 0o755)).To(Succeed())
	r.Expect(os.WriteFile(path, []byte(content), 0o755)).To(Succeed())
}

// read gives "" for a file that was never written.
func (r runner) read(name string) string {
	content, _ := os.ReadFile(filepath.Join(r.dir, name))
	return string(content)
}

// expect runs a command in the runner's folder, checks its exit code and returns what it printed.
func (r runner) expect(code int, env []string, program string, args ...string) (stdout, stderr string) {
	r.t.Helper()
	var out, errs strings.Builder
	cmd := exec.CommandContext(r.t.Context(), program, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = r.dir, &out, &errs
	cmd.Env = append(cmd.Environ(), env...)
	err := cmd.Run()
	r.Expect(cmd.ProcessState.ExitCode()).To(Equal(code), "%s %q: %v\n%s%s", env, cmd.Args, err, &out, &errs)
	return out.String(), errs.String()
}

func (r runner) script(name string) string {
	path, err := filepath.Abs(name)
	r.Expect(path, err).To(BeAnExistingFile())
	return path
}
