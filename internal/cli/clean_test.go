package cli

import (
	"os"
	"path/filepath"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain/workspace"
)

// workspaceOnKind is what a run on kind holds once it has begun to create its cluster.
func (m bareMachine) workspaceOnKind() *workspace.Workspace {
	w := m.newWorkspace()
	m.write(filepath.Join(w.Dir, "kind-engine"), "docker")
	return w
}

func TestCleanTakesOnlyWhatKilledRunsLeft(t *testing.T) {
	m := newBareMachine(t)
	removals := filepath.Join(m.bin, "removals")
	// This engine has one node for any cluster that it is asked about.
	m.install("docker", `for last; do :; done; case $1 in ps) echo "node-of-${last##*=}" ;; rm) echo "$last" >>"${0%/*}/removals" ;; esac`)
	live, killed, killedLocal := m.workspaceOnKind(), m.workspaceOnKind(), m.newWorkspace()
	foreign := m.write(filepath.Join(os.TempDir(), "argocd-conformance-notes", "mine"), "")
	program := m.startRun()
	m.Expect(m.expect(exit.OK, "clean")).To(Equal("no run left anything behind\n"))

	m.Expect(killed.Abandon()).To(Succeed())
	m.Expect(killedLocal.Abandon()).To(Succeed())
	m.Expect(m.expect(exit.OK, "clean")).To(ContainSubstring("deleted the kind cluster of " + killed.Dir))
	m.Expect(os.ReadFile(removals)).To(BeEquivalentTo("node-of-argocd-conformance-" + killed.Name + "\n"))
	m.Expect([]string{killed.Dir, killedLocal.Dir}).NotTo(ContainElement(BeADirectory()))
	m.Expect([]string{live.Dir, foreign, program.Path}).To(HaveEach(BeAnExistingFile()))
}

func TestCleanKeepsTheFolderOfAClusterThatItCouldNotDelete(t *testing.T) {
	m := newBareMachine(t)
	m.install("docker", "echo the engine is down >&2; exit 1")
	onKind, other := m.workspaceOnKind(), m.newWorkspace()
	m.Expect(onKind.Abandon()).To(Succeed())
	m.Expect(other.Abandon()).To(Succeed())
	m.Expect(m.expect(exit.Harness, "clean")).To(ContainSubstring("the engine is down"))
	m.Expect(onKind.Dir).To(BeADirectory())
	m.Expect(other.Dir).NotTo(BeADirectory())

	m.install("docker", "")
	m.expect(exit.OK, "clean")
	m.Expect(onKind.Dir).NotTo(BeADirectory())
}

func TestCleanEmptiesOnlyACacheThatNoRunUses(t *testing.T) {
	m := newBareMachine(t)
	program := m.startRun()
	m.Expect(m.expect(exit.Harness, "clean", "--cache")).To(ContainSubstring("a run is using the cache"))
	m.Expect(program.Path).To(BeAnExistingFile())

	idle := t.TempDir()
	m.Expect(os.CopyFS(idle, os.DirFS(os.Getenv(toolchain.CacheVariable)))).To(Succeed())
	t.Setenv(toolchain.CacheVariable, idle)
	m.expect(exit.OK, "clean", "--cache")
	m.Expect(filepath.Glob(filepath.Join(idle, "programs", "*"))).To(BeEmpty())
}
