// Package drive uses the real binary from Ginkgo specs, as a user would.
package drive

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/gomega"
	"github.com/onsi/gomega/gexec"
)

// binaryVariable names a binary to test in place of a fresh build, such as the one in an archive.
const binaryVariable = "ARGOCD_CONFORMANCE_BINARY"

var binary string

// Binary is the path of the program under test.
func Binary() string { return binary }

// Repository returns a path in this repository.
func Repository(parts ...string) string {
	_, self, _, _ := runtime.Caller(0)
	return filepath.Join(append([]string{filepath.Dir(self), "../../.."}, parts...)...)
}

// RunSuite runs a package's specs, and builds the binary before the first.
func RunSuite(t *testing.T, name string) {
	if testing.Short() {
		t.Skip("builds the binary, and needs a real cluster")
	}
	gomega.RegisterFailHandler(ginkgo.Fail)
	buildOnce()
	ginkgo.RunSpecs(t, name)
}

func buildOnce() {
	ginkgo.SynchronizedBeforeSuite(func() []byte {
		if given := os.Getenv(binaryVariable); given != "" {
			gomega.Expect(given).To(gomega.And(gomega.HavePrefix("/"), gomega.BeARegularFile()), binaryVariable)
			return []byte(given)
		}
		// `go test` repeats a cached result unless a file that the test itself looked at has changed.
		for _, source := range []string{"go.mod", "cmd", "internal", "scenarios", "fixtures"} {
			gomega.Expect(filepath.WalkDir(Repository(source), func(_ string, _ fs.DirEntry, err error) error { return err })).To(gomega.Succeed())
		}
		built, err := gexec.Build("github.com/argocd-conformance/argocd-conformance/cmd/argocd-conformance")
		gomega.Expect(err).NotTo(gomega.HaveOccurred())
		ginkgo.DeferCleanup(gexec.CleanupBuildArtifacts)
		return []byte(built)
	}, func(path []byte) { binary = string(path) })
}
