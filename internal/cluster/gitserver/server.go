// Package gitserver serves throwaway Git repositories over HTTP.
package gitserver

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/cgi"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"
)

const maxRequestBytes = 16 << 20

// Server serves repositories for reading only.
type Server struct {
	git  string
	root string
	// prefix is a random first path element, which keeps other users of the machine out.
	prefix  string
	baseURL string
	http    *http.Server
	repos   sync.Map
}

// Start serves the repositories that Create makes under dir. It listens on listenIP and names host in URLs.
func Start(dir, listenIP, host string) (*Server, error) {
	git, err := exec.LookPath("git")
	if err != nil {
		return nil, errors.New("git is not on PATH; install it")
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(listenIP, "0"))
	if err != nil {
		return nil, fmt.Errorf("serve Git: %w", err)
	}
	s := &Server{git: git, root: dir, prefix: "/" + strings.ToLower(rand.Text()[:12])}
	s.baseURL = "http://" + net.JoinHostPort(host, strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)) + s.prefix
	s.http = &http.Server{Handler: http.HandlerFunc(s.serve), ReadHeaderTimeout: time.Minute}
	go func() { _ = s.http.Serve(listener) }()
	return s, nil
}

// Close stops serving.
func (s *Server) Close() error { return s.http.Close() }

// Create makes an empty repository whose HEAD is the branch main. The name must be fit for a URL and unused.
func (s *Server) Create(name string) (*Repo, error) {
	name += ".git"
	repo := &Repo{URL: s.baseURL + "/" + name, server: s, dir: filepath.Join(s.root, name), branches: []string{DefaultBranch}}
	if _, taken := s.repos.LoadOrStore(name, repo); taken {
		return nil, fmt.Errorf("repository %s exists already", name)
	}
	// These three are all that makes a bare repository, and cost no process.
	err := errors.Join(
		os.MkdirAll(filepath.Join(repo.dir, "objects"), 0o700),
		os.MkdirAll(filepath.Join(repo.dir, "refs"), 0o700),
		os.WriteFile(filepath.Join(repo.dir, "HEAD"), []byte("ref: refs/heads/"+DefaultBranch+"\n"), 0o600),
	)
	return repo, err
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	path, ours := strings.CutPrefix(r.URL.Path, s.prefix+"/")
	name, rest, _ := strings.Cut(path, "/")
	// Argo CD treats a URL with and without .git as the same.
	name = strings.TrimSuffix(name, ".git") + ".git"
	repo, found := s.repos.Load(name)
	switch {
	case !ours || !found:
		http.NotFound(w, r)
	case rest == "info/refs" && r.URL.RawQuery == "service=git-upload-pack":
		s.advertise(w, r, repo.(*Repo))
	case rest == "git-upload-pack":
		r.URL.Path = "/" + name + "/" + rest
		s.runBackend(w, r)
	default:
		http.Error(w, "only fetching is served", http.StatusForbidden)
	}
}

// advertise answers from memory, since every comparison asks for the refs.
func (s *Server) advertise(w http.ResponseWriter, r *http.Request, repo *Repo) {
	refs, err := repo.advertisement(r.Context())
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "application/x-git-upload-pack-advertisement")
	w.Header().Set("Cache-Control", "no-cache")
	_, _ = io.WriteString(w, "001e# service=git-upload-pack\n0000")
	_, _ = w.Write(refs)
}

func (s *Server) runBackend(w http.ResponseWriter, r *http.Request) {
	// CGI needs a length, and git sends large requests in chunks.
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequestBytes))
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	r.Body, r.ContentLength, r.TransferEncoding = io.NopCloser(bytes.NewReader(body)), int64(len(body)), nil
	backend := cgi.Handler{
		Path: s.git, Args: []string{"http-backend"}, Dir: s.root,
		Env:    append(s.environment(), "GIT_PROJECT_ROOT="+s.root, "GIT_HTTP_EXPORT_ALL=1"),
		Logger: log.New(io.Discard, "", 0), Stderr: io.Discard,
	}
	backend.ServeHTTP(w, r)
}

// environment keeps the user's Git settings out.
func (s *Server) environment() []string {
	return []string{"PATH=" + os.Getenv("PATH"), "HOME=" + s.root, "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull}
}
