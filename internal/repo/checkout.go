package repo

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/redact"
)

// Checkout is a folder that stands for a Git repository.
type Checkout struct {
	// Dir is the folder as the user named it.
	Dir string
	// URLs lead here: the folder's own remotes, the mappings to it, and those in Assumed.
	URLs []string
	// Assumed holds the URLs that were taken to mean this folder because it has no remote on a
	// server, and a path that an Application uses with the URL exists in it.
	Assumed []string
	// Supplied holds, by path, the files of remote charts where Helm and Kustomize look for them before they fetch.
	Supplied map[string][]byte

	root      *os.Root
	mayAssume bool
	files     map[string]*file
	overlay   map[string][]byte
	charts    func() []listedChart
	// asked is true once a repoURL has led here, and holdsCharts and holdsSources once that was for a chart or for Git.
	asked, holdsCharts, holdsSources atomic.Bool
}

// OnlyCharts is true for a folder that stands for a chart repository, and for no Git repository.
func (c *Checkout) OnlyCharts() bool { return c.holdsCharts.Load() && !c.holdsSources.Load() }

func (c *Checkout) supply(dir string, files ChartFiles) {
	for _, f := range files.under(dir) {
		c.Supplied[f.Name] = f.Data
	}
}

// UnusedRepos says of each folder that --repo names, and that no source has asked for so far, that it had no effect.
func (r *Repository) UnusedRepos() []string {
	return lists.Map(lists.Where(r.Checkouts[1:], func(c *Checkout) bool { return !c.asked.Load() }), func(c *Checkout) string {
		return fmt.Sprintf("--repo %s=%s had no effect: no source, generator or chart has that URL", redact.WithoutCredentials(c.URLs[0]), c.Dir)
	})
}

// FS gives the checkout's files. No symbolic link leads out of it.
func (c *Checkout) FS() fs.FS { return c.root.FS() }

// ReadFile returns the bytes of a regular file, within the limit on size.
func (c *Checkout) ReadFile(name string) ([]byte, error) {
	if data, ok := c.overlay[filepath.Join(c.Dir, name)]; ok {
		return data, nil
	}
	// Opening a named pipe would block.
	info, err := c.root.Stat(name)
	if err != nil {
		return nil, plainPathError(err)
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("not a regular file")
	}
	stream, err := c.root.Open(name)
	if err != nil {
		return nil, plainPathError(err)
	}
	defer func() { _ = stream.Close() }()
	return readLimited(stream, maxFileSize)
}

func readLimited(stream io.Reader, limit int) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(stream, int64(limit)+1))
	if len(data) > limit {
		return nil, fmt.Errorf("larger than the limit of %d MiB; split it", limit>>20)
	}
	return data, plainPathError(err)
}

var errOutside = errors.New("leads outside the checkout, and is not followed")

// plainPathError drops the system call and the path, which the caller's position gives better.
func plainPathError(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		if strings.Contains(pathError.Err.Error(), "escapes") {
			return errOutside
		}
		return pathError.Err
	}
	return err
}

func (c *Checkout) exists(name string) bool {
	_, err := c.root.Stat(name)
	return err == nil
}

func (c *Checkout) isDir(name string) bool {
	info, err := c.root.Stat(name)
	return err == nil && info.IsDir()
}

// walk visits what lies below dir, in order of name. It follows no link to a folder.
func (c *Checkout) walk(dir string, visit fs.WalkDirFunc) {
	_ = fs.WalkDir(c.FS(), dir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && name != dir && (entry.Name() == ".git" || entry.Name() == "node_modules") {
			return fs.SkipDir
		}
		return visit(name, entry, err)
	})
}

// parsed reads a file of manifests once.
func (c *Checkout) parsed(name string) *file {
	if known, ok := c.files[name]; ok {
		return known
	}
	at := Position{Checkout: c, Path: name}
	data, err := c.ReadFile(name)
	if err != nil {
		c.files[name] = &file{at: at, problems: []Problem{{at, err.Error()}}}
	} else {
		c.files[name] = parseFile(at, data)
	}
	return c.files[name]
}

func (r *Repository) openCheckouts(ctx context.Context) error {
	own, err := r.openCheckout(r.Options.Dir)
	if err != nil {
		return err
	}
	for _, mapping := range r.Options.Repos {
		checkout, err := r.openCheckout(mapping.Path)
		if err != nil {
			return fmt.Errorf("--repo: %w", err)
		}
		if earlier := r.lookUp(mapping.URL); earlier != nil && earlier != checkout {
			return fmt.Errorf("--repo: %s leads to both %s and %s; keep one", redact.WithoutCredentials(mapping.URL), earlier.Dir, checkout.Dir)
		}
		checkout.URLs = append(checkout.URLs, mapping.URL)
	}
	own.mayAssume = len(own.URLs) == 0
	for _, remote := range remotesOf(ctx, own.Dir) {
		if strings.Contains(remote, ":") && !strings.HasPrefix(remote, "file:") {
			own.mayAssume = false
		}
		if r.lookUp(remote) == nil {
			own.URLs = append(own.URLs, redact.WithoutCredentials(remote))
		}
	}
	return nil
}

func (r *Repository) openCheckout(dir string) (*Checkout, error) {
	info, err := os.Stat(dir)
	if err != nil {
		return nil, fmt.Errorf("%s: %w; name the folder of a checkout", dir, plainPathError(err))
	}
	if !info.IsDir() {
		return nil, fmt.Errorf("%s is a file; name the folder of a checkout, and choose a part of it with --root", dir)
	}
	for _, checkout := range r.Checkouts {
		if other, err := checkout.root.Stat("."); err == nil && os.SameFile(info, other) {
			return checkout, nil
		}
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	checkout := &Checkout{Dir: dir, root: root, files: map[string]*file{}, overlay: r.overlay, Supplied: map[string][]byte{}}
	checkout.charts = sync.OnceValue(checkout.listCharts)
	r.Checkouts = append(r.Checkouts, checkout)
	return checkout, nil
}

// remotesOf is empty unless dir is the top of a work tree: paths in Applications start there.
func remotesOf(ctx context.Context, dir string) []string {
	git := exec.CommandContext(ctx, "git", "--git-dir="+filepath.Join(dir, ".git"),
		"config", "--local", "--no-includes", "--get-regexp", `^remote\..*\.(push)?url$`)
	git.Env = []string{"GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull}
	output, _ := git.Output()
	var remotes []string
	for line := range strings.Lines(string(output)) {
		if _, remote, ok := strings.Cut(strings.TrimSpace(line), " "); ok {
			remotes = append(remotes, remote)
		}
	}
	return remotes
}

// Resolve returns the checkout that a repoURL leads to, or nil.
func (r *Repository) Resolve(repoURL string) *Checkout {
	checkout := r.lookUp(repoURL)
	if checkout != nil {
		checkout.asked.Store(true)
	}
	return checkout
}

func (r *Repository) lookUp(repoURL string) *Checkout {
	for _, checkout := range r.Checkouts {
		if slices.ContainsFunc(checkout.URLs, func(known string) bool { return SameRepository(known, repoURL) }) {
			return checkout
		}
	}
	return nil
}

// resolveOrAssume also takes an unknown URL to mean a Dir without a remote, if fits says that it has what is asked for.
func (r *Repository) resolveOrAssume(repoURL string, fits func(*Checkout) bool) *Checkout {
	if checkout := r.Resolve(repoURL); checkout != nil {
		checkout.holdsSources.Store(true)
		return checkout
	}
	own := r.Checkouts[0]
	if !own.mayAssume || repoURL == "" || strings.HasPrefix(repoURL, "oci://") || !fits(own) {
		return nil
	}
	own.URLs = append(own.URLs, redact.WithoutCredentials(repoURL))
	own.Assumed = append(own.Assumed, redact.WithoutCredentials(repoURL))
	return own
}

// SameRepository ignores the scheme, the user, the port of SSH or the scheme's own, letter case and a final ".git" or slash.
func SameRepository(a, b string) bool { return canonicalURL(a) == canonicalURL(b) }

var scpStyle = regexp.MustCompile(`^(?:[^@/]+@)?([^:/]+)[:/](.*)$`)

func canonicalURL(repoURL string) string {
	name := strings.ToLower(strings.TrimSpace(repoURL))
	if parsed, err := url.Parse(name); err == nil && strings.Contains(name, "://") {
		host := parsed.Hostname()
		if port := parsed.Port(); port != "" && port != "443" && port != "80" && parsed.Scheme != "ssh" {
			host += ":" + port
		}
		name = host + "/" + parsed.Path
	} else if parts := scpStyle.FindStringSubmatch(name); parts != nil {
		name = parts[1] + "/" + parts[2]
	}
	return strings.TrimSuffix(path.Clean(name), ".git")
}
