package workspace_test

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"golang.org/x/sync/errgroup"

	"github.com/argocd-conformance/argocd-conformance/internal/toolchain/workspace"
)

const ownerVariable = "WORKSPACE_TEST_OWNER"

// TestMain lets the test binary stand for a run: it makes a workspace, prints its folder and waits.
func TestMain(m *testing.M) {
	if os.Getenv(ownerVariable) == "" {
		os.Exit(m.Run())
	}
	w, err := workspace.New()
	if err != nil {
		panic(err)
	}
	fmt.Println(w.Dir)
	_, _ = io.Copy(io.Discard, os.Stdin)
	_ = w.Remove()
}

func inOwnTempDir(t *testing.T) *WithT {
	t.Setenv("TMPDIR", t.TempDir())
	return NewWithT(t)
}

func TestWorkspaceIsAbandonedOnlyWhenItsOwnerDies(t *testing.T) {
	g := inOwnTempDir(t)
	owner := exec.CommandContext(t.Context(), os.Args[0])
	owner.Env = append(os.Environ(), ownerVariable+"=1")
	g.Expect(owner.StdinPipe()).Error().NotTo(HaveOccurred())
	stdout, err := owner.StdoutPipe()
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(owner.Start()).To(Succeed())
	dir, err := bufio.NewReader(stdout).ReadString('\n')
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(workspace.Abandoned()).To(BeEmpty())

	g.Expect(owner.Process.Kill()).To(Succeed())
	g.Expect(owner.Wait()).To(MatchError(ContainSubstring("killed")))
	abandoned, err := workspace.Abandoned()
	g.Expect(abandoned, err).To(ConsistOf(HaveField("Dir", strings.TrimSpace(dir))))
	g.Expect(workspace.Abandoned()).To(BeEmpty(), "whoever found it owns it now")
	g.Expect(abandoned[0].Remove()).To(Succeed())
}

func TestAbandonKeepsFilesAndRemoveTakesThemAll(t *testing.T) {
	g := inOwnTempDir(t)
	w, err := workspace.New()
	g.Expect(err).NotTo(HaveOccurred())
	memory, err := w.MemoryDir()
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(w.Abandon()).To(Succeed())
	g.Expect(memory).To(BeADirectory())

	abandoned, err := workspace.Abandoned()
	g.Expect(abandoned, err).To(ConsistOf(HaveField("Name", w.Name)))
	g.Expect(abandoned[0].Remove()).To(Succeed())
	g.Expect([]string{w.Dir, memory}).NotTo(ContainElement(BeADirectory()))
}

func TestWorkspaceThatComesOrGoesIsNeverTakenForAbandoned(t *testing.T) {
	g := inOwnTempDir(t)
	live := make([]*workspace.Workspace, 50)
	var group errgroup.Group
	for i := range live {
		group.Go(func() (err error) {
			live[i], err = workspace.New()
			return err
		})
		g.Expect(workspace.Abandoned()).To(BeEmpty())
	}
	g.Expect(group.Wait()).To(Succeed())
	for _, w := range live {
		group.Go(w.Remove)
		g.Expect(workspace.Abandoned()).To(BeEmpty())
	}
	g.Expect(group.Wait()).To(Succeed())
}

// Permissions bind only a user other than root.
func TestRemoveOpensClosedFoldersButFollowsNoLink(t *testing.T) {
	g := inOwnTempDir(t)
	w, err := workspace.New()
	g.Expect(err).NotTo(HaveOccurred())
	checkout, outside := filepath.Join(w.Dir, "repos", "checkout"), t.TempDir()
	g.Expect(os.MkdirAll(checkout, 0o700)).To(Succeed())
	g.Expect(os.Symlink(outside, filepath.Join(checkout, "link"))).To(Succeed())
	g.Expect(errors.Join(os.Chmod(outside, 0o755), os.Chmod(checkout, 0), os.Chmod(filepath.Dir(checkout), 0o300))).To(Succeed())

	g.Expect(w.Remove()).To(Succeed())
	g.Expect(w.Dir).NotTo(BeADirectory())
	g.Expect(os.Stat(outside)).To(HaveField("Mode()", os.ModeDir|0o755))
}

func TestLinkInPlaceOfTheRootIsRefused(t *testing.T) {
	g := inOwnTempDir(t)
	g.Expect(os.Symlink(t.TempDir(), filepath.Join(os.TempDir(), fmt.Sprint("argocd-conformance-", os.Getuid())))).To(Succeed())
	_, err := workspace.New()
	g.Expect(err).To(MatchError(ContainSubstring("is not a folder of yours")))
}
