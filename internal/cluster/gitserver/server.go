// Package gitserver serves throwaway Git and Helm repositories, OCI images and fixed web pages.
package gitserver

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/opencontainers/go-digest"
)

const maxRequestBytes = 16 << 20

// Server serves repositories for reading only.
type Server struct {
	// Certificate is in PEM. It is valid for the host that Start was given.
	Certificate string
	// Port is that of a repository's URL.
	Port int

	git  string
	root string
	// prefix is a random first path element, which keeps other users of the machine out.
	prefix  string
	baseURL string
	// mirrorURL serves the same on another port, which Helm takes for another host.
	mirrorURL string
	routes    map[string]string
	http      *http.Server
	repos     sync.Map
}

// Start serves the repositories that Create makes under dir. It listens on listenIP and names host in URLs.
func Start(dir, listenIP, host string) (*Server, error) {
	git, err := exec.LookPath("git")
	if err != nil {
		return nil, errors.New("git is not on PATH; install it")
	}
	s := &Server{git: git, root: dir, prefix: "/" + strings.ToLower(rand.Text()[:12])}
	s.http = &http.Server{Handler: http.HandlerFunc(s.serve), ReadHeaderTimeout: time.Minute, ErrorLog: log.New(io.Discard, "", 0)}
	if err := s.openPorts(listenIP, host); err != nil {
		return nil, errors.Join(fmt.Errorf("serve Git: %w", err), s.Close())
	}
	return s, nil
}

// Close stops serving.
func (s *Server) Close() error { return s.http.Close() }

// Create makes an empty repository whose HEAD is the branch main. The name must be fit for a URL and unused.
func (s *Server) Create(name string) (*Repo, error) {
	name += ".git"
	repo := &Repo{URL: s.baseURL + "/" + name, server: s, dir: filepath.Join(s.root, name), heads: map[string]string{}, charts: map[string]Chart{}}
	repo.images = registry{blobs: map[digest.Digest][]byte{}, tags: map[string]map[string]digest.Digest{}}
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

// Unanswered tells of a request for one of the server's repositories that got no answer, if there was any.
func (s *Server) Unanswered(url string) error {
	_, path, ours := strings.Cut(url, s.prefix+"/")
	name, _, _ := strings.Cut(path, "/")
	if repo := s.repo(name); ours && repo != nil && repo.unanswered.Load() != nil {
		return fmt.Errorf("the harness's Git server did not answer a request: %w", *repo.unanswered.Load())
	}
	return nil
}

// repo takes a name with or without .git, as Argo CD does.
func (s *Server) repo(name string) *Repo {
	found, _ := s.repos.Load(strings.TrimSuffix(name, ".git") + ".git")
	repo, _ := found.(*Repo)
	return repo
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	path, ofRegistry := strings.CutPrefix(r.URL.Path, registryRoot+s.prefix+"/")
	path, ours := strings.CutPrefix(path, s.prefix+"/")
	name, rest, _ := strings.Cut(path, "/")
	repo := s.repo(name)
	var err error
	switch {
	case r.URL.Path == registryRoot+"/":
		// An empty answer tells a client that this is a registry.
	case !ours && !ofRegistry || repo == nil:
		http.NotFound(w, r)
	case repo.down.Load():
		http.Error(w, "the scenario has taken this repository away", http.StatusServiceUnavailable)
	case !repo.admits(r):
		w.Header().Set("WWW-Authenticate", `Basic realm="scenario"`)
		http.Error(w, "this repository has a password", http.StatusUnauthorized)
	case ofRegistry:
		err = repo.serveImages(w, r, rest)
	case repo.pages.Load() != nil:
		err = servePage(w, r, *repo.pages.Load(), rest)
	case rest == "moved/info/refs":
		http.Redirect(w, r, repo.URL+"/info/refs?service=git-upload-pack", http.StatusMovedPermanently)
	case rest == "index.yaml" || rest == mirroredIndex || strings.HasSuffix(rest, ".tgz"):
		err = repo.serveCharts(w, r, rest)
	case rest == "info/refs" && r.URL.RawQuery == "service=git-upload-pack":
		err = advertise(w, r, repo)
	case rest == "git-upload-pack":
		err = uploadPack(w, r, repo)
	default:
		http.Error(w, "only fetching is served", http.StatusForbidden)
	}
	if err != nil {
		repo.unanswered.Store(&err)
		http.Error(w, err.Error(), http.StatusInternalServerError)
	}
}

// advertise answers from memory, since every comparison asks for the refs.
func advertise(w http.ResponseWriter, r *http.Request, repo *Repo) error {
	refs, err := repo.advertisement(r.Context())
	if err != nil {
		return err
	}
	return answer(w, r, "advertisement", append([]byte("001e# service=git-upload-pack\n0000"), refs...))
}

func uploadPack(w http.ResponseWriter, r *http.Request, repo *Repo) (err error) {
	body := http.MaxBytesReader(w, r.Body, maxRequestBytes)
	if r.Header.Get("Content-Encoding") == "gzip" {
		if body, err = gzip.NewReader(body); err != nil {
			return err
		}
	}
	request, err := io.ReadAll(body)
	if err != nil {
		return err
	}
	pack, err := repo.git(r.Context(), request, "upload-pack", "--stateless-rpc", ".")
	// Git also fails when a client asks for a commit that the repository lacks, but then it has written an answer.
	if err != nil && !bytes.Contains(pack, []byte("ERR upload-pack")) {
		return err
	}
	return answer(w, r, "result", pack)
}

// answer fails if the client has given up meanwhile.
func answer(w http.ResponseWriter, r *http.Request, kind string, body []byte) error {
	if err := context.Cause(r.Context()); err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/x-git-upload-pack-"+kind)
	w.Header().Set("Cache-Control", "no-cache")
	_, err := w.Write(body)
	return err
}

// environment keeps the user's Git settings out.
func (s *Server) environment() []string {
	return []string{"PATH=" + os.Getenv("PATH"), "HOME=" + s.root, "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull}
}
