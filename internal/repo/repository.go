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
	"sync"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/remote"
)

// Options says what to read.
type Options struct {
	// Dir is the user's checkout.
	Dir string
	// AppsFile holds exported Applications, which then stand in place of those in Dir.
	AppsFile string
	// LiveFile is like AppsFile, but is the whole truth: no app that it lacks is added.
	LiveFile string
	// Live is the content of LiveFile, if that was read from a cluster and is only a name.
	Live []byte
	// Roots are the paths and the names of apps to start from. Without any, all that nothing else leads to is a root.
	Roots []string
	// Cluster keeps only the apps with that destination, and their parents.
	Cluster string
	// Repos are further checkouts, and folders of charts.
	Repos []Mapping
	// SettingsFiles hold Argo CD's ConfigMaps, or the values of its chart.
	SettingsFiles []string
	// CredentialsFiles hold Argo CD's Secrets for repositories.
	CredentialsFiles []string
	// Plugins holds a shell command for each Plugin.Key. Only Argo CD runs them.
	Plugins map[string]string
	// ChartCache is the folder in which fetched charts are kept, if any.
	ChartCache string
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
	// LiveObjects are those of an export that are neither Argo CD's own kinds nor its settings.
	LiveObjects []*Object
	// Unclaimed holds the charts, kustomizations and folders of manifests that no Application points to.
	Unclaimed []*Bundle
	// BrokenRoots are those of them that do not render, and may hide Applications.
	BrokenRoots []*Bundle
	// Settings are those of Options.SettingsFiles. A ConfigMap that they lack is taken from the export or the checkout.
	Settings argocd.Settings
	// SettingsFrom holds the ConfigMaps that Settings came from, and that of RBAC.
	SettingsFrom []*Object
	// SettingsGuessed says why defaults stand in for settings that bear on syncing. It is empty if none do.
	SettingsGuessed string
	Access          remote.Access
	// Problems lists the files that could not be read. Why an app does not render is in its Failure.
	Problems []Problem
	// Templates lists the files outside any chart that are templates, not YAML, and were passed over.
	Templates []Position

	charts *remote.Charts
	// substitutes holds a sentence for each chart that is not used just as it was asked for.
	substitutes sync.Map
	// read holds the files, and the folders of the charts, that the apps use.
	read map[Position]bool
	// renderings is keyed by all that a source's rendering depends on.
	renderings map[string]Rendering
	// overlay holds, by Position.File, the files of a patch and those that flags name, which may be pipes.
	overlay map[string][]byte
	// rendering is held by whoever renders after Open.
	rendering sync.Mutex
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
	r := &Repository{Options: options, overlay: map[string][]byte{}}
	if err := r.load(ctx); err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

func (r *Repository) load(ctx context.Context) error {
	export, exportErr := r.readExport()
	if err := cmp.Or(r.openCheckouts(ctx), r.readSettings(), r.readCredentials(), exportErr); err != nil {
		return exit.With(exit.Usage, err)
	}
	r.charts = cmp.Or(r.charts, &remote.Charts{Cache: r.Options.ChartCache, Offline: r.Options.Offline, Access: r.Access})
	r.LiveObjects = lists.Where(export, func(object *Object) bool {
		return !isAppOrSet(object) && !object.IsArgo(KindAppProject) && !isSettings(object)
	})
	r.renderings = map[string]Rendering{}
	newGlobbing := r.newGlobbing()
	err := r.discover(ctx, export)
	// The settings that were found in the checkout decide which files its generators match.
	if err == nil && r.newGlobbing() != newGlobbing {
		r.Problems, r.Templates, r.Unclaimed = nil, nil, nil
		err = r.discover(ctx, export)
	}
	return cmp.Or(ctx.Err(), exit.With(exit.Usage, err))
}

// Close releases the checkouts.
func (r *Repository) Close() error {
	return errors.Join(lists.Map(r.Checkouts, func(checkout *Checkout) error { return checkout.root.Close() })...)
}
