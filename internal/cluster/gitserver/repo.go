package gitserver

import (
	"bytes"
	"cmp"
	"context"
	"errors"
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
	// Signer signs the commit, and TagSigner an annotated tag. Each is empty or one of Signers.
	Signer, TagSigner string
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
	pushedTo   map[string]bool
	refs       []byte
	charts     map[string]Chart
	images     registry
	pages      atomic.Pointer[map[string]File]
	password   atomic.Pointer[string]
	pushes     atomic.Pointer[pushRule]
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
	var script strings.Builder
	author := fmt.Sprintf("argocd-conformance <harness@example.invalid> %d +0000", time.Now().Unix())
	ref := refs.Branch
	if !strings.HasPrefix(ref, "refs/") {
		ref = "refs/heads/" + ref
	}
	fmt.Fprintf(&script, "commit %s\nmark :1\ncommitter %s\n%s", ref, author, inline(message))
	if parent := cmp.Or(r.heads[refs.Branch], r.heads[DefaultBranch]); parent != "" {
		fmt.Fprintf(&script, "from %s\n", parent)
	}
	script.WriteString(deletions)
	for _, path := range slices.Sorted(maps.Keys(files)) {
		if file := files[path]; file.Submodule {
			fmt.Fprintf(&script, "M 160000 %s %s\n", file.Data, quotePath(path))
		} else {
			fmt.Fprintf(&script, "M %s inline %s\n%s", file.mode(), quotePath(path), inline(string(file.Data)))
		}
	}
	hash, err := r.fastImport(ctx, script.String()+"\nget-mark :1\n")
	if err == nil && refs.Signer != "" {
		if hash, err = r.signCommit(ctx, refs.Signer, hash); err == nil {
			_, err = r.git(ctx, nil, "update-ref", ref, hash)
		}
	}
	if err != nil {
		return "", err
	}
	r.heads[refs.Branch] = hash
	if refs.Tag != "" {
		err = errors.Join(r.tag(ctx, refs, hash, author), r.images.addFiles(refs.Tag, files))
	}
	return hash, err
}

func (r *Repo) tag(ctx context.Context, refs Refs, hash, author string) error {
	script := fmt.Sprintf("reset refs/tags/%s\nfrom %s\n", refs.Tag, hash)
	if refs.Annotated {
		message := refs.Tag + "\n"
		signature, err := r.server.signature(refs.TagSigner, fmt.Sprintf("object %s\ntype commit\ntag %s\ntagger %s\n\n%s", hash, refs.Tag, author, message))
		if err != nil {
			return err
		}
		script = fmt.Sprintf("tag %s\nfrom %s\ntagger %s\n%s", refs.Tag, hash, author, inline(message+signature))
	}
	_, err := r.fastImport(ctx, script)
	return err
}

// fastImport returns what the script has asked for.
func (r *Repo) fastImport(ctx context.Context, script string) (string, error) {
	r.refs = nil
	output, err := r.git(ctx, []byte(script), "-c", "core.fsync=none", "-c", "fastimport.unpackLimit=0", "fast-import", "--quiet", "--force")
	return strings.TrimSpace(string(output)), err
}

func inline(text string) string { return fmt.Sprintf("data %d\n%s\n", len(text), text) }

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
