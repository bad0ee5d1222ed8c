package cli

import (
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/exit"
)

func TestReleasesPrintsExactVersions(t *testing.T) {
	m := newBareMachine(t)
	m.write(filepath.Join(m.mirror, "api.github.com/repos/argoproj/argo-cd/releases"), `[{"tag_name": "v3.4.7"}, {"tag_name": "v3.5.1"}]`)
	m.Expect(strings.Fields(m.expect(exit.OK, "releases"))).To(Equal(release.Measured()))
	m.Expect(m.expect(exit.OK, "releases", "v3.1.9,3.4", "latest")).To(HaveSuffix("\n3.1.9\n3.4.7\n3.5.1\n"))
	for _, name := range []string{"banana", "", "3.4.99", "3.9"} {
		m.expect(exit.Usage, "releases", name)
	}
}

func TestReleasesReadsAPin(t *testing.T) {
	m := newBareMachine(t)
	file := m.write(filepath.Join(m.bin, "values.yaml"), "image: {repository: quay.io/argoproj/argocd, tag: v3.3.6}\n")
	m.Expect(m.expect(exit.OK, "releases", "--pinned-in", file)).To(Equal("3.3.6\n"))
	m.expect(exit.Usage, "releases", "--pinned-in", file, "latest")

	m.write(file, strings.Repeat("#", maxPinFileBytes+1))
	for path, want := range map[string]string{file: "larger than 16 MiB", m.bin: "is a directory", file + ".missing": "no such file", "": "no such file"} {
		m.Expect(m.expect(exit.Usage, "releases", "--pinned-in", path)).To(ContainSubstring(want))
	}
}

func TestShellCompletesTheLastReleaseOfAList(t *testing.T) {
	m := newBareMachine(t)
	m.Expect(m.expect(exit.OK, "__complete", "doctor", "--argocd", "3.1.9,su")).To(HavePrefix("3.1.9,supported\n:0\n"))
	for _, shell := range []string{"bash", "zsh", "fish"} {
		m.Expect(m.expect(exit.OK, "completion", shell)).To(ContainSubstring("__complete"))
	}
}
