package gitserver

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

// served returns an empty repository of a new server.
func served(t *testing.T) *Repo {
	g := NewWithT(t)
	server, err := Start(t.TempDir(), "127.0.0.1", "127.0.0.1")
	g.Expect(err).NotTo(HaveOccurred())
	t.Cleanup(func() { _ = server.Close() })
	repo, err := server.Create("app")
	g.Expect(err).NotTo(HaveOccurred())
	return repo
}

func TestGitFetchesEachCommitAndCanDoNothingElse(t *testing.T) {
	g, clone := NewWithT(t), t.TempDir()
	repo := served(t)
	git := func(args ...string) (string, error) {
		cmd := exec.CommandContext(t.Context(), "git", args...)
		cmd.Dir, cmd.Env = clone, repo.server.environment()
		output, err := cmd.CombinedOutput()
		return strings.TrimSpace(string(output)), err
	}
	pull := func(hash string, err error) {
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(git("pull", repo.URL, DefaultBranch)).Error().NotTo(HaveOccurred())
		g.Expect(git("rev-parse", "HEAD")).To(Equal(hash))
	}
	g.Expect(git("init")).Error().NotTo(HaveOccurred())

	const odd = "a \"b\"\\\nM c.yaml"
	pull(repo.Commit(t.Context(), "first", map[string]File{
		odd: {Data: []byte("data 3\n\x00")}, "bin/run": {Executable: true}, "link": {Data: []byte("bin/run"), Symlink: true},
	}))
	g.Expect(os.ReadFile(filepath.Join(clone, odd))).To(Equal([]byte("data 3\n\x00")))
	g.Expect(git("ls-files", "--stage", "bin", "link")).To(MatchRegexp(`^100755 .*\n120000 `))

	pull(repo.Change(t.Context(), "second", map[string]File{"new": {}}, odd))
	g.Expect(git("ls-files")).To(Equal("bin/run\nlink\nnew"))
	pull(repo.Commit(t.Context(), "third", map[string]File{"only": {}}))
	g.Expect(git("ls-files")).To(Equal("only"))
	g.Expect(git("ls-remote", strings.TrimSuffix(repo.URL, ".git"), DefaultBranch)).To(HavePrefix(repo.Head()))

	main := repo.Head()
	for _, refs := range []Refs{{Branch: "release", Tag: "v1", Annotated: true}, {Branch: "release", Tag: "v1"}} {
		hash, err := repo.CommitTo(t.Context(), refs, "Release", map[string]File{"only": {}})
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(git("fetch", "--force", repo.URL, "refs/tags/*:refs/tags/*", "release:release")).Error().NotTo(HaveOccurred())
		g.Expect(git("rev-parse", "release", "v1^{commit}")).To(Equal(hash + "\n" + hash))
		g.Expect(git("merge-base", "release", "HEAD")).To(Equal(main))
		g.Expect(git("cat-file", "-t", "v1")).To(Equal(map[bool]string{true: "tag", false: "commit"}[refs.Annotated]))
	}
	proposed, err := repo.CommitTo(t.Context(), Refs{Branch: "refs/pull/7/head"}, "Propose", map[string]File{"only": {}})
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(git("ls-remote", repo.URL, "head")).To(Equal(proposed + "\trefs/pull/7/head"))
	g.Expect(git("ls-remote", repo.URL+"/moved", DefaultBranch)).To(ContainSubstring(main))
	unfollowed, _ := git("-c", "http.followRedirects=false", "ls-remote", repo.URL+"/moved")
	g.Expect(unfollowed).To(ContainSubstring("301"))
	g.Expect(repo.Head()).To(Equal(main))
	pull(repo.Change(t.Context(), "submodule", map[string]File{"library": {Data: []byte(main), Submodule: true}}))
	g.Expect(git("ls-files", "--stage", "library")).To(HavePrefix("160000 " + main))

	repo.SetDown(true)
	refusal, _ := git("ls-remote", repo.URL)
	g.Expect(refusal).To(ContainSubstring("503"))
	g.Expect(repo.server.Unanswered(repo.URL)).To(Succeed())
	repo.SetDown(false)

	refusal, _ = git("push", repo.URL, "HEAD:other")
	g.Expect(refusal).To(ContainSubstring("403"))
	refusal, _ = git("ls-remote", strings.Replace(repo.URL, repo.server.prefix, "", 1))
	g.Expect(refusal).To(ContainSubstring("not found"))
	g.Expect(repo.server.Create("app")).Error().To(MatchError(ContainSubstring("exists already")))
}

func TestACancelledCommitLeavesNoLock(t *testing.T) {
	g := NewWithT(t)
	repo := served(t)
	// This git holds the branch's lock for long enough to be cancelled meanwhile.
	const lock = "refs/heads/main.lock"
	slow, usual := filepath.Join(t.TempDir(), "git"), repo.server.git
	script := "#!/bin/sh\nmkdir -p refs/heads; : >" + lock + "; sleep 1; rm " + lock + "; exec git \"$@\"\n"
	g.Expect(os.WriteFile(slow, []byte(script), 0o700)).To(Succeed())

	repo.server.git = slow
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		_, _ = repo.Commit(ctx, "first", map[string]File{"a": {}})
	}()
	g.Eventually(filepath.Join(repo.dir, lock), "1m").Should(BeAnExistingFile())
	cancel()
	<-ended
	repo.server.git = usual
	g.Expect(repo.Commit(t.Context(), "second", map[string]File{"b": {}})).NotTo(BeEmpty())
}
