package gitserver

import (
	"bytes"
	"cmp"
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

// DefaultBranch is every repository's HEAD.
const DefaultBranch = "main"

// NamesBranch is true if a revision is one of the spellings of a branch.
func NamesBranch(revision, branch string) bool {
	return strings.TrimPrefix(revision, "refs/heads/") == branch || branch == DefaultBranch && (revision == "" || revision == "HEAD")
}

// Refs are those that a commit moves. A branch that is new starts from DefaultBranch.
// One that begins with refs/ is the whole name of a ref, such as that of a pull request.
type Refs struct {
	Branch, Tag string
	Annotated   bool
}

// File is the content of one path.
type File struct {
	Data       []byte
	Executable bool
	// Symlink makes Data the link's target.
	Symlink bool
	// Submodule makes Data the hash of a commit in another repository.
	Submodule bool
}

// Repo is one repository. It is safe for concurrent use.
type Repo struct {
	// URL is where Argo CD finds the repository.
	URL string

	server     *Server
	dir        string
	mu         sync.Mutex
	heads      map[string]string
	refs       []byte
	charts     map[string]Chart
	images     registry
	pages      atomic.Pointer[map[string]File]
	password   atomic.Pointer[string]
	down       atomic.Bool
	unanswered atomic.Pointer[error]
}

// Commit makes files the whole content of the repository, and returns the commit's hash.
func (r *Repo) Commit(ctx context.Context, message string, files map[string]File) (string, error) {
	return r.CommitTo(ctx, Refs{Branch: DefaultBranch}, message, files)
}

// CommitTo is Commit for any branch.
func (r *Repo) CommitTo(ctx context.Context, refs Refs, message string, files map[string]File) (string, error) {
	return r.commit(ctx, refs, message, "deleteall\n", files)
}

// SetDown makes the server answer every request for the repository with an error, or stop doing so.
func (r *Repo) SetDown(down bool) { r.down.Store(down) }

// Change commits files on top of what is there, removes the given paths, and returns the commit's hash.
func (r *Repo) Change(ctx context.Context, message string, files map[string]File, removed ...string) (string, error) {
	var deletions strings.Builder
	for _, path := range removed {
		fmt.Fprintf(&deletions, "D %s\n", quotePath(path))
	}
	return r.commit(ctx, Refs{Branch: DefaultBranch}, message, deletions.String(), files)
}

// Head returns the hash of the latest commit on DefaultBranch, and nothing before the first.
func (r *Repo) Head() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.heads[DefaultBranch]
}

func (r *Repo) commit(ctx context.Context, refs Refs, message, deletions string, files map[string]File) (string, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	var script bytes.Buffer
	signed := fmt.Sprintf("argocd-conformance <harness@example.invalid> %d +0000\ndata %d\n%s\n", time.Now().Unix(), len(message), message)
	ref := refs.Branch
	if !strings.HasPrefix(ref, "refs/") {
		ref = "refs/heads/" + ref
	}
	fmt.Fprintf(&script, "commit %s\nmark :1\ncommitter %s", ref, signed)
	if parent := cmp.Or(r.heads[refs.Branch], r.heads[DefaultBranch]); parent != "" {
		fmt.Fprintf(&script, "from %s\n", parent)
	}
	script.WriteString(deletions)
	for _, path := range slices.Sorted(maps.Keys(files)) {
		if file := files[path]; file.Submodule {
			fmt.Fprintf(&script, "M 160000 %s %s\n", file.Data, quotePath(path))
		} else {
			fmt.Fprintf(&script, "M %s inline %s\ndata %d\n%s\n", file.mode(), quotePath(path), len(file.Data), file.Data)
		}
	}
	script.WriteString("\nget-mark :1\n")
	if refs.Annotated {
		fmt.Fprintf(&script, "tag %s\nfrom :1\ntagger %s", refs.Tag, signed)
	} else if refs.Tag != "" {
		fmt.Fprintf(&script, "reset refs/tags/%s\nfrom :1\n", refs.Tag)
	}

	r.refs = nil
	hash, err := r.git(ctx, script.Bytes(), "-c", "core.fsync=none", "-c", "fastimport.unpackLimit=0", "fast-import", "--quiet", "--force")
	if err != nil {
		return "", err
	}
	r.heads[refs.Branch] = strings.TrimSpace(string(hash))
	if refs.Tag != "" {
		err = r.images.addFiles(refs.Tag, files)
	}
	return r.heads[refs.Branch], err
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
