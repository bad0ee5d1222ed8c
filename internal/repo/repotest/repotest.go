// Package repotest makes small checkouts for tests.
package repotest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/argocd-conformance/argocd-conformance/internal/repo"
)

// URL is the repoURL of the Applications that App writes.
const URL = "https://git.example.com/team/gitops.git"

// Files gives the text of each path.
type Files map[string]string

// Write puts the files into a new folder.
func (f Files) Write(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range f {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// Archive reads the files of a txtar archive.
func Archive(t *testing.T, path string) Files {
	t.Helper()
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	files := Files{}
	for _, file := range archive.Files {
		files[file.Name] = string(file.Data)
	}
	return files
}

// Open reads the files offline.
func (f Files) Open(t *testing.T) *repo.Repository {
	t.Helper()
	return Open(t, repo.Options{Dir: f.Write(t), Offline: true})
}

// Open reads a checkout, and closes it when the test ends.
func Open(t *testing.T, options repo.Options) *repo.Repository {
	t.Helper()
	repository, err := repo.Open(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = repository.Close() })
	return repository
}

// App writes an Application of ten lines that deploys the folder of its own name. More lines of its spec may follow.
func App(name string, more ...string) string {
	return fmt.Sprintf(`apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: %[1]s
spec:
  project: default
  destination: {server: "https://kubernetes.default.svc", namespace: %[1]s}
  source:
    repoURL: %[2]s
    path: %[1]s
`, name, URL) + strings.Join(append(more, ""), "\n")
}

// Git runs git in a folder with the given standard input, and without the user's settings.
func Git(t *testing.T, dir, input string, args ...string) {
	t.Helper()
	git := exec.CommandContext(t.Context(), "git", args...)
	git.Dir, git.Stdin = dir, strings.NewReader(input)
	git.Env = []string{"GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CEILING_DIRECTORIES=" + filepath.Dir(dir)}
	if output, err := git.CombinedOutput(); err != nil {
		t.Fatalf("git %s: %v\n%s\n%s", strings.Join(args, " "), err, output, input)
	}
}
