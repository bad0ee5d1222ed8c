// Package deployment deploys a user's repository on a throwaway cluster.
//
// Argo CD runs in a namespace that no manifest names. Whatever the repository creates for its real Argo CD,
// such as cluster Secrets, settings and child Applications, lands elsewhere and is never read by this one.
// For each Application that is declared the deployment runs a copy, whose sources lead to a copy of the
// checkout and whose destination is the throwaway cluster.
package deployment

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/gitserver"
	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/redact"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/remote"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
)

// ErrRealPods is the refusal to deploy a user's manifests where containers run.
var ErrRealPods = exit.Usagef("your own Applications are deployed only where pods are simulated, " +
	"since their hooks and migrations would really run; use the local backend, on Linux")

// Options says what to deploy, and on what.
type Options struct {
	Repository *repo.Repository
	Backend    backend.Backend
	// Kubernetes defaults to release.DefaultKubernetes.
	Kubernetes string
	Release    release.Release
	// Later are the releases that Restart will be given, so that they can be fetched meanwhile.
	Later    []release.Release
	Progress func(message string)
}

// Deployment is a cluster with Argo CD and a user's Applications.
type Deployment struct {
	Cluster *cluster.Cluster
	ArgoCD  *cluster.Installation

	repository *repo.Repository
	progress   func(string)
	namespace  string
	part       *Part
	copies     map[*repo.Checkout]*checkoutCopy
	// reported holds the labels of the apps that an earlier part has dealt with.
	reported map[string]bool
	// empty is a repository without manifests.
	empty *gitserver.Repo
	// open ends when the deployment is closed.
	open     context.Context
	stop     context.CancelFunc
	watchers sync.WaitGroup
	// refilling guards refilled, which is when the controller was last restarted for its cache.
	refilling sync.Mutex
	refilled  time.Time

	// mu guards all that follows, and the apps and sets themselves.
	mu       sync.Mutex
	install  backend.Install
	apps     map[string]*app
	sets     map[string]*set
	projects map[string]bool
	// charts says where the harness serves each chart that a source names.
	charts map[remote.Chart]remote.Chart
	// needs holds the objects that events have called missing, and whether each was seen to.
	needs    map[need]bool
	standIns []report.StandIn
	warnings []string
	// changed is closed and replaced whenever a watch delivers something.
	changed chan struct{}
}

// Start creates the cluster for one part of the repository, and starts Argo CD. After an error nothing is left running.
func Start(ctx context.Context, options Options, part *Part) (*Deployment, error) {
	repository := options.Repository
	if err := CheckRepository(repository); err != nil {
		return nil, err
	}
	d := &Deployment{
		repository: repository, progress: options.Progress, part: part, charts: map[remote.Chart]remote.Chart{},
		namespace: "deployment-" + strings.ToLower(rand.Text()[:6]),
		apps:      map[string]*app{}, sets: map[string]*set{}, projects: map[string]bool{}, needs: map[need]bool{},
		changed: make(chan struct{}), stop: func() {},
	}
	if d.progress == nil {
		d.progress = func(string) {}
	}
	d.warnOfInput()
	var err error
	d.Cluster, err = cluster.Start(ctx, options.Backend, backend.Options{
		Kubernetes: cmp.Or(options.Kubernetes, release.DefaultKubernetes),
		Releases:   append([]release.Release{options.Release}, options.Later...),
		NoWebhooks: true, DualStack: true, Progress: d.progress,
	})
	if err != nil {
		return nil, err
	}
	if err := d.prepare(ctx, options.Release); err != nil {
		return nil, errors.Join(err, d.Close())
	}
	return d, nil
}

func (d *Deployment) prepare(ctx context.Context, first release.Release) error {
	if !d.Cluster.Info().PodsSimulated {
		return ErrRealPods
	}
	d.install = backend.Install{
		Release: first, Namespace: d.namespace, Settings: d.settings(),
		Renderers: true, ApplicationSets: d.mayHaveSets(), Offline: d.repository.Options.Offline,
		Certificates: d.repository.Access.Certificates, KnownHosts: d.repository.Access.KnownHosts,
	}
	group, groupCtx := errgroup.WithContext(ctx)
	group.Go(func() error { return d.copyCheckouts(groupCtx) })
	group.Go(func() error { return d.guardDefinitions(groupCtx) })
	group.Go(func() (err error) {
		d.ArgoCD, err = d.Cluster.Install(groupCtx, d.install)
		return err
	})
	if err := group.Wait(); err != nil {
		return err
	}
	if got := d.ArgoCD.Info().Namespace; got != d.namespace {
		return fmt.Errorf("the backend installed Argo CD in %s, where the repository's Secrets might reach it", got)
	}
	if err := d.giveLogins(ctx); err != nil {
		return err
	}
	return d.watch(ctx)
}

func (d *Deployment) warnOfInput() {
	if guess := d.repository.SettingsGuessed; guess != "" {
		d.warn("%s", guess)
	}
	for _, source := range d.repository.Apps {
		if source.Root.DefaultValues {
			d.warn("no Application points to the chart %s, so its apps are those of its default values; name your own with --root %[1]s/VALUES.yaml", source.Root.Position.Path)
		}
	}
	for _, problem := range d.repository.Problems {
		d.warn("%s", problem)
	}
}

// mayHaveSets is also true where only Argo CD can tell what an app renders.
func (d *Deployment) mayHaveSets() bool {
	return len(d.part.sets) > 0 || slices.ContainsFunc(d.repository.Apps, func(app *repo.App) bool { return app.Failure != nil })
}

// Restart replaces Argo CD with a release, which may be the same, and empties its cache. The cluster's objects stay.
func (d *Deployment) Restart(ctx context.Context, next release.Release) error {
	d.mu.Lock()
	d.install.Release = next
	install := d.install
	d.mu.Unlock()
	return d.ArgoCD.Replace(ctx, install)
}

// Close ends the cluster and everything in it.
func (d *Deployment) Close() error {
	d.stop()
	d.watchers.Wait()
	return d.Cluster.Close()
}

// Describe adds to a report the timers, what was simulated, every stand-in so far, and the warnings.
func (d *Deployment) Describe(r *report.Report) {
	d.mu.Lock()
	defer d.mu.Unlock()
	maps.Copy(r.Timers, Timers().Describe())
	r.Simulated = d.Cluster.Simulated()
	for chart, reason := range d.repository.Substitutes {
		d.standIn("chart", chart, reason)
	}
	for _, standIn := range d.standIns {
		standIn.Name = redact.Message(standIn.Name)
		r.StandIns = append(r.StandIns, standIn)
	}
	r.StandIns = lists.Distinct(r.StandIns)
	slices.SortFunc(r.StandIns, func(a, b report.StandIn) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name))
	})
	r.Warnings = lists.Distinct(append(r.Warnings, lists.Map(d.warnings, redact.Message)...))
}

// standIn and warn want the lock held, once the deployment is shared.
func (d *Deployment) standIn(kind, name, reason string) {
	if entry := (report.StandIn{Kind: kind, Name: name, Reason: reason}); !slices.Contains(d.standIns, entry) {
		d.standIns = append(d.standIns, entry)
	}
}

func (d *Deployment) warn(format string, args ...any) {
	if warning := fmt.Sprintf(format, args...); !slices.Contains(d.warnings, warning) {
		d.warnings = append(d.warnings, warning)
	}
}

func (d *Deployment) locked(change func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	change()
}

// action is a call to the cluster that was decided on under the lock, and is made without it.
type action func(context.Context) error

// sideBySide is enough calls at once to keep an API server on the same machine busy.
const sideBySide = 8

func perform(ctx context.Context, actions []action) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(sideBySide)
	for _, act := range actions {
		group.Go(func() error { return act(ctx) })
	}
	return group.Wait()
}
