package gitserver

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// DefaultBranch is every repository's only branch.
const DefaultBranch = "main"

// File is the content of one path.
type File struct {
	Data       []byte
	Executable bool
	// Symlink makes Data the link's target.
	Symlink bool
}

// Repo is one repository with a single line of history. It is safe for concurrent use.
type Repo struct {
	// URL is where Argo CD finds the repository.
	URL string

	server     *Server
	dir        string
	mu         sync.Mutex
	head       string
	refs       []byte
	unanswered atomic.Pointer[error]
}

// Commit makes files the whole content of the repository, and returns the commit's hash.
func (r *Repo) Commit(ctx context.Context, message string, files map[string]File) (string, error) {
	return r.commit(ctx, message, "deleteall\n", files)
}

// Change commits files on top of what is there, removes the given paths, and returns the commit's hash.
func (r *Repo) Change(ctx context.Context, message string, files map[string]File, removed ...string) (string, error) {
	var deletions strings.Builder
	for _, path := range removed {
		fmt.Fprintf(&deletions, "D %s\n", quotePath(path))
	}
	return r.commit(ctx, message, deletions.String(), files)
}

// Head returns the latest commit's hash, and nothing before the first.
func (r *Repo) Head() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.head
}

func (r *Repo) commit(ctx context.Context, message, deletions string, files map[string]File) (string, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	var script bytes.Buffer
	fmt.Fprintf(&script, "commit refs/heads/%s\nmark :1\ncommitter argocd-conformance <harness@example.invalid> %d +0000\ndata %d\n%s\n",
		DefaultBranch, time.Now().Unix(), len(message), message)
	if r.head != "" {
		fmt.Fprintf(&script, "from %s\n", r.head)
	}
	script.WriteString(deletions)
	for _, path := range slices.Sorted(maps.Keys(files)) {
		file := files[path]
		fmt.Fprintf(&script, "M %s inline %s\ndata %d\n%s\n", file.mode(), quotePath(path), len(file.Data), file.Data)
	}
	script.WriteString("\nget-mark :1\n")

	r.refs = nil
	hash, err := r.git(ctx, script.Bytes(), "-c", "core.fsync=none", "-c", "fastimport.unpackLimit=0", "fast-import", "--quiet")
	if err != nil {
		return "", err
	}
	r.head = strings.TrimSpace(string(hash))
	return r.head, nil
}

func (r *Repo) advertisement(ctx context.Context) ([]byte, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.refs == nil {
		refs, err := r.git(ctx, nil, "upload-pack", "--stateless-rpc", "--advertise-refs", ".")
		if err != nil {
			return nil, err
		}
		r.refs = refs
	}
	return r.refs, nil
}

func (r *Repo) git(ctx context.Context, input []byte, args ...string) ([]byte, error) {
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	var stderr bytes.Buffer
	// It is brief, and must not be killed: that would leave its locks, and the repository would take no more commits.
	cmd := exec.Command(r.server.git, args...)
	cmd.Dir, cmd.Env = r.dir, append(r.server.environment(), "GIT_DIR=.")
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &stderr
	output, err := cmd.Output()
	if err != nil {
		return output, fmt.Errorf("git %s: %w: %s", strings.Join(args, " "), err, bytes.TrimSpace(stderr.Bytes()))
	}
	return output, nil
}

func (f File) mode() string {
	switch {
	case f.Symlink:
		return "120000"
	case f.Executable:
		return "100755"
	default:
		return "100644"
	}
}

var pathEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)

func quotePath(path string) string { return `"` + pathEscapes.Replace(path) + `"` }
