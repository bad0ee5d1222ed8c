// Package repo reads a user's GitOps checkout without a cluster: its Applications, and what each of them deploys.
//
// It never writes to a checkout and reads nothing outside one. A checkout is taken as it lies on disk,
// with its uncommitted changes, whatever targetRevision a source names.
package repo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
)

// Options says what to read.
type Options struct {
	// Dir is the user's checkout.
	Dir string
	// AppsFile holds exported Applications, which then stand in place of those in Dir.
	AppsFile string
	// Repos are further checkouts.
	Repos []Mapping
	// SettingsFiles hold the ConfigMaps argocd-cm and argocd-cmd-params-cm.
	SettingsFiles []string
	// Offline forbids every download.
	Offline bool
	// Kubernetes is the version that charts are told of. The default is release.DefaultKubernetes.
	Kubernetes string
}

// Mapping leads a repoURL, in any of its spellings, to a folder.
type Mapping struct {
	URL  string
	Path string
}

// Repository is everything that was found. It does not change after Open.
type Repository struct {
	Options Options
	// Checkouts starts with Dir's. A folder appears once, however many URLs lead to it.
	Checkouts []*Checkout
	// Apps holds every Application, parents before their children: written, rendered or generated.
	Apps []*App
	// AppSets holds every ApplicationSet.
	AppSets []*AppSet
	// Projects holds every AppProject, one for each name.
	Projects []*Object
	// Unclaimed holds the charts, kustomizations and folders of manifests that no Application points to.
	Unclaimed []*Bundle
	// Settings are those of Options.SettingsFiles. A ConfigMap that they lack is taken from the
	// checkout, if that holds just one version of it.
	Settings argocd.Settings
	// SettingsFrom holds the ConfigMaps that Settings came from.
	SettingsFrom []*Object
	// Problems lists the files that could not be read. Why an app does not render is in its Failure.
	Problems []Problem
	// Templates lists the files outside any chart that are templates, not YAML, and were passed over.
	Templates []Position

	charts chartStore
	// renderings is keyed by all that a source's rendering depends on.
	renderings map[string]Rendering
	// overlay holds, by Position.File, the files of a patch and those that flags name, which may be pipes.
	overlay  map[string][]byte
	patching sync.Mutex
}

// Problem is a file, or a document in one, that could not be read. Its message holds no Secret's value.
type Problem struct {
	Position Position
	Message  string
}

func (p Problem) String() string { return fmt.Sprintf("%s: %s", p.Position, p.Message) }

// Open reads and renders everything. An error is bad usage, or the context's: whatever is wrong
// inside a checkout goes into Problems or a Failure. The caller closes the result.
func Open(ctx context.Context, options Options) (*Repository, error) {
	options.Kubernetes = cmp.Or(options.Kubernetes, release.DefaultKubernetes)
	r := &Repository{Options: options, charts: newChartStore(), overlay: map[string][]byte{}}
	if err := r.load(ctx); err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

func (r *Repository) load(ctx context.Context) error {
	if err := r.openCheckouts(ctx); err != nil {
		return exit.With(exit.Usage, err)
	}
	if err := r.readSettings(); err != nil {
		return exit.With(exit.Usage, err)
	}
	exported, err := r.readExport()
	if err != nil {
		return exit.With(exit.Usage, err)
	}
	r.renderings = map[string]Rendering{}
	r.discover(ctx, exported)
	r.adoptSettings()
	return ctx.Err()
}

// Close releases the checkouts.
func (r *Repository) Close() error {
	return errors.Join(lists.Map(r.Checkouts, func(checkout *Checkout) error { return checkout.root.Close() })...)
}

func (r *Repository) readExport() ([]*Object, error) {
	if r.Options.AppsFile == "" {
		return nil, nil
	}
	objects, err := r.readNamedFile("--apps", r.Options.AppsFile)
	isApp := func(object *Object) bool { return object.IsArgo(KindApplication) || object.IsArgo(KindApplicationSet) }
	if err != nil || slices.ContainsFunc(objects, isApp) {
		return objects, err
	}
	return nil, fmt.Errorf("--apps: %s holds no Application; write it with 'kubectl get applications --all-namespaces -o yaml'", r.Options.AppsFile)
}

// readNamedFile reads a file that a flag names. It may lie anywhere, and may be a pipe.
func (r *Repository) readNamedFile(flag, path string) ([]*Object, error) {
	if _, read := r.overlay[path]; !read {
		stream, err := os.Open(path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", flag, err)
		}
		defer func() { _ = stream.Close() }()
		if r.overlay[path], err = readLimited(stream, maxExportSize); err != nil {
			return nil, fmt.Errorf("%s: %s: %w", flag, path, err)
		}
	}
	file := parseFile(Position{Path: path}, r.overlay[path])
	if len(file.problems) > 0 {
		return nil, fmt.Errorf("%s: %s", flag, file.problems[0])
	}
	return file.objects, nil
}
