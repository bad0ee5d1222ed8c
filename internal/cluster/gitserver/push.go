package gitserver

import (
	"archive/tar"
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
)

const receivePack = "git-receive-pack"

// Branch is what a branch holds after a push.
type Branch struct {
	Name string
	// Author, Message and Note are of its latest commit. The note joins those of all namespaces.
	Commit, Author, Message, Note string
	// Files has the text of each path.
	Files map[string]string
}

type pushRule struct {
	password string
	pushed   func(context.Context, Branch) error
}

// AcceptPushes takes those over HTTP that carry the password. Before a push is answered, pushed hears of each branch that any push has moved.
func (r *Repo) AcceptPushes(password string, pushed func(context.Context, Branch) error) {
	r.pushes.Store(&pushRule{password, pushed})
}

func isPush(request *http.Request) bool {
	return strings.HasSuffix(request.URL.Path, "/"+receivePack) || request.URL.Query().Get("service") == receivePack
}

func (r *Repo) servePush(w http.ResponseWriter, request *http.Request) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	ctx := request.Context()
	if request.Method == http.MethodGet {
		refs, err := r.git(ctx, nil, "receive-pack", "--stateless-rpc", "--advertise-refs", ".")
		if err != nil {
			return err
		}
		return advertise(w, request, receivePack, refs)
	}
	pack, err := readBody(w, request)
	if err != nil {
		return err
	}
	r.refs = nil
	result, err := r.git(ctx, pack, "-c", "core.fsync=none", "-c", "receive.autogc=false", "receive-pack", "--stateless-rpc", ".")
	if err == nil {
		err = r.notePush(ctx)
	}
	if err != nil {
		return err
	}
	return answer(w, request, receivePack+"-result", result)
}

// notePush tells of a branch even if this push left it alone, since its note may have changed.
func (r *Repo) notePush(ctx context.Context) error {
	heads, err := r.git(ctx, nil, "for-each-ref", "--format=%(refname:lstrip=2) %(objectname)", "refs/heads")
	if err != nil {
		return err
	}
	for line := range strings.Lines(string(heads)) {
		name, hash, _ := strings.Cut(strings.TrimSpace(line), " ")
		r.pushedTo[name] = r.pushedTo[name] || r.heads[name] != hash
		r.heads[name] = hash
		if !r.pushedTo[name] {
			continue
		}
		branch, err := r.readBranch(ctx, name)
		if err == nil {
			err = r.pushes.Load().pushed(ctx, branch)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *Repo) readBranch(ctx context.Context, name string) (Branch, error) {
	hash := r.heads[name]
	log, logErr := r.git(ctx, nil, "log", "-1", "--notes=*", "--format=%an <%ae>%x00%N%x00%B", hash)
	archive, archiveErr := r.git(ctx, nil, "archive", hash)
	if err := errors.Join(logErr, archiveErr); err != nil {
		return Branch{}, err
	}
	parts := strings.SplitN(string(log), "\x00", 3)
	branch := Branch{Name: name, Commit: hash, Author: parts[0], Note: strings.TrimSpace(parts[1]), Message: strings.TrimSpace(parts[2]), Files: map[string]string{}}
	for files := tar.NewReader(bytes.NewReader(archive)); ; {
		file, err := files.Next()
		if errors.Is(err, io.EOF) {
			return branch, nil
		} else if err != nil {
			return Branch{}, err
		}
		if file.Typeflag == tar.TypeReg {
			// The archive is in memory.
			text, _ := io.ReadAll(files)
			branch.Files[file.Name] = string(text)
		}
	}
}
