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
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/ProtonMail/go-crypto/openpgp"
	"github.com/opencontainers/go-digest"
)

const maxRequestBytes = 16 << 20

const uploadPack = "git-upload-pack"

var errDown = errors.New("the scenario has taken this repository away")

// Server serves repositories.
type Server struct {
	// Certificate is in PEM. It is valid for the host that Start was given.
	Certificate string
	// ClientCertificate and ClientKey are in PEM. The key is the one for SSH too.
	ClientCertificate, ClientKey []byte
	// KnownHosts is a line of ssh's file of that name.
	KnownHosts string
	// Keyring holds the public keys of the known Signers, by their IDs.
	Keyring map[string]string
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
	listeners []net.Listener
	signers   map[string]*openpgp.Entity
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
	if err := errors.Join(s.makeSigners(), s.openPorts(listenIP, host)); err != nil {
		return nil, errors.Join(fmt.Errorf("serve Git: %w", err), s.Close())
	}
	return s, nil
}

// Close stops serving.
func (s *Server) Close() error {
	err := s.http.Close()
	for _, listener := range s.listeners {
		// Those for HTTP are closed already.
		_ = listener.Close()
	}
	return err
}

// Create makes an empty repository whose HEAD is the branch main. The name must be fit for a URL and unused.
func (s *Server) Create(name string) (*Repo, error) {
	name += ".git"
	repo := &Repo{URL: s.baseURL + "/" + name, server: s, dir: filepath.Join(s.root, name), heads: map[string]string{}, pushedTo: map[string]bool{}, charts: map[string]Chart{}}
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
		http.Error(w, errDown.Error(), http.StatusServiceUnavailable)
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
	case rest == "info/refs" && r.URL.RawQuery == "service="+uploadPack:
		err = repo.serveRefs(w, r)
	case rest == uploadPack:
		err = repo.servePack(w, r)
	case isPush(r) && repo.pushes.Load() != nil:
		err = repo.servePush(w, r)
	default:
		http.Error(w, "only fetching is served", http.StatusForbidden)
	}
	if err != nil {
		repo.unanswered.Store(&err)
		http.Error(w, err.Error(), http.StatusInternalServerError)
	}
}

// serveRefs answers from memory, since every comparison asks for the refs.
func (r *Repo) serveRefs(w http.ResponseWriter, request *http.Request) error {
	refs, err := r.advertisement(request.Context())
	if err != nil {
		return err
	}
	return advertise(w, request, uploadPack, refs)
}

func advertise(w http.ResponseWriter, r *http.Request, service string, refs []byte) error {
	const lengthDigits = 4
	line := "# service=" + service + "\n"
	return answer(w, r, service+"-advertisement", fmt.Appendf(nil, "%04x%s0000%s", lengthDigits+len(line), line, refs))
}

func (r *Repo) servePack(w http.ResponseWriter, request *http.Request) error {
	wants, err := readBody(w, request)
	if err != nil {
		return err
	}
	pack, err := r.git(request.Context(), wants, "upload-pack", "--stateless-rpc", ".")
	// Git also fails when a client asks for a commit that the repository lacks, but then it has written an answer.
	if err != nil && !bytes.Contains(pack, []byte("ERR upload-pack")) {
		return err
	}
	return answer(w, request, uploadPack+"-result", pack)
}

func readBody(w http.ResponseWriter, r *http.Request) (_ []byte, err error) {
	body := http.MaxBytesReader(w, r.Body, maxRequestBytes)
	if r.Header.Get("Content-Encoding") == "gzip" {
		if body, err = gzip.NewReader(body); err != nil {
			return nil, err
		}
	}
	return io.ReadAll(body)
}

// answer fails if the client has given up meanwhile.
func answer(w http.ResponseWriter, r *http.Request, kind string, body []byte) error {
	if err := context.Cause(r.Context()); err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/x-"+kind)
	w.Header().Set("Cache-Control", "no-cache")
	_, err := w.Write(body)
	return err
}

// environment keeps the user's Git settings out.
func (s *Server) environment() []string {
	return []string{"PATH=" + os.Getenv("PATH"), "HOME=" + s.root, "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull}
}
