package scripts_test

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain"
)

func TestArchiveHoldsABinaryThatWorksAloneAndAsAPlugin(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the binary")
	}
	g := NewWithT(t)
	tools, err := toolchain.New(toolchain.Config{})
	g.Expect(err).NotTo(HaveOccurred())
	argocd, err := tools.ArgoCD(t.Context(), release.Default())
	g.Expect(err).NotTo(HaveOccurred())

	r := newRunner(t)
	// With the settings of the tests themselves, the build needs only to link.
	settings, _ := r.expect(0, nil, "go", "env", "-C", r.script("."), "CGO_ENABLED", "GOFLAGS")
	cgo, flags, _ := strings.Cut(strings.TrimSpace(settings), "\n")
	target := runtime.GOOS + "/" + runtime.GOARCH
	r.expect(0, []string{"TARGETS=" + target, "VERSION=v1.2.3", "DIST=my dist", "CGO_ENABLED=" + cgo, "GOFLAGS=" + flags}, r.script("dist"))

	archive := fmt.Sprintf("argocd-conformance_1.2.3_%s_%s.tar.gz", runtime.GOOS, runtime.GOARCH)
	r.Expect(r.read("my dist/checksums.txt")).To(Equal(fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(r.read("my dist/"+archive))), archive)))
	r.expect(0, nil, "tar", "-xzf", "my dist/"+archive, "-C", "bin")
	r.Expect(r.read("bin/LICENSE")).To(ContainSubstring("Apache License"))
	r.Expect(r.read("bin/THIRD_PARTY_LICENSES")).To(ContainSubstring("===== github.com/spf13/cobra: LICENSE"))

	version, _ := r.expect(0, nil, filepath.Join(r.dir, "bin", "argocd-conformance"), "version")
	r.Expect(version).To(HavePrefix("argocd-conformance 1.2.3 (" + target))

	noSettings := []string{"ARGOCD_CONFIG_DIR=" + r.dir, "ARGOCD_OPTS=", "KUBECONFIG=" + filepath.Join(r.dir, "none")}
	asPlugin, _ := r.expect(0, noSettings, argocd.Path, "conformance", "version")
	r.Expect(asPlugin).To(Equal(version))
	_, complaint := r.expect(2, noSettings, argocd.Path, "conformance", "doctor", "--argocd", "banana")
	r.Expect(complaint).To(ContainSubstring("error: "))
}

func TestDistRefusesBadSettingsBeforeItBuilds(t *testing.T) {
	r := newRunner(t)
	for _, setting := range []string{"TARGETS=linux/amd64 windows/amd64", "TARGETS=linux", "VERSION=1 2", "VERSION=../1"} {
		r.expect(2, []string{"DIST=dist", setting}, r.script("dist"))
		r.Expect(filepath.Join(r.dir, "dist")).NotTo(BeADirectory())
	}
}
