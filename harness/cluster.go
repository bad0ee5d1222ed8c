// Package harness starts a throwaway cluster with a real Argo CD, for tests of your own charts and operators.
//
// Checks are judged on every watch event, and wait on evidence and not on the clock. One that does not hold returns
// a [*Failure]. Any other error means that nothing was learnt of Argo CD.
package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"time"

	"k8s.io/client-go/rest"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/choice"
	"github.com/argocd-conformance/argocd-conformance/internal/redact"
	"github.com/argocd-conformance/argocd-conformance/internal/run"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain"
)

// Options describes a cluster. The zero value works.
type Options struct {
	// ArgoCD is a release, such as 3.4.3, or the path of an argocd binary.
	// The default is the newest release on which the catalogue was measured.
	ArgoCD string
	// Kubernetes is a version, such as 1.34.3.
	Kubernetes string
	// Backend is "local", where pods are simulated, or "kind", where they run. The default is local on Linux.
	Backend string
	// Config holds keys of argocd-cm, and Params keys of argocd-cmd-params-cm.
	Config, Params map[string]string
	// Timeout bounds each wait of an [App]. The default is two minutes.
	Timeout time.Duration
	// Progress is told of slow work, such as a download, possibly from several goroutines at once.
	Progress func(message string)
}

// Cluster is a running cluster with Argo CD. It is safe for concurrent use.
type Cluster struct {
	argo    *cluster.Installation
	timeout time.Duration
	pool    func() (*run.Pool, error)
	// open ends with Close.
	open  context.Context
	close func() error
}

var errClosed = errors.New("the cluster is closed")

// Start returns once Argo CD can take Applications. The context bounds the start, not the cluster's life.
// After an error nothing is left running.
func Start(ctx context.Context, options Options) (*Cluster, error) {
	if options.Timeout < 0 {
		return nil, fmt.Errorf("the timeout %s is negative; leave it out for the default", options.Timeout)
	}
	kubernetes, err := release.ParseKubernetes(cmp.Or(options.Kubernetes, release.DefaultKubernetes))
	if err != nil {
		return nil, err
	}
	tools, err := toolchain.New(toolchain.Config{Progress: options.Progress})
	if err != nil {
		return nil, err
	}
	creator, err := choice.New(cmp.Or(options.Backend, choice.Default()), tools)
	if err != nil {
		return nil, err
	}
	releases, err := tools.Resolve(ctx, []string{cmp.Or(options.ArgoCD, release.Default().Version)})
	if err != nil {
		return nil, err
	}
	if len(releases) != 1 {
		return nil, fmt.Errorf("%q stands for %d releases; name one", options.ArgoCD, len(releases))
	}

	started, err := cluster.Start(ctx, creator, backend.Options{Kubernetes: kubernetes, Releases: releases, Progress: options.Progress})
	if err != nil {
		return nil, err
	}
	timers := argocd.FastTimers()
	settings := argocd.Settings{Config: options.Config, Params: options.Params}
	install := backend.Install{Release: releases[0], Settings: timers.Settings().With(settings), Renderers: true}
	argo, err := started.Install(ctx, install)
	if err != nil {
		return nil, errors.Join(err, started.Close())
	}
	open, shut := context.WithCancelCause(context.Background())
	playing := run.Options{Backend: creator, Kubernetes: []string{kubernetes}, Timers: timers, Common: settings, Deadline: options.Timeout}
	return &Cluster{
		pool: sync.OnceValues(func() (*run.Pool, error) { return newPool(open, playing, argo, install) }),
		argo: argo, timeout: cmp.Or(options.Timeout, run.DefaultDeadline(timers)), open: open,
		close: sync.OnceValue(func() error {
			shut(errClosed)
			return started.Close()
		}),
	}, nil
}

// Kubeconfig is the path of an administrator's kubeconfig. Your own is never read or written.
func (c *Cluster) Kubeconfig() string { return c.argo.Cluster.Info().Kubeconfig }

// RESTConfig returns an administrator's configuration, which the caller may change.
func (c *Cluster) RESTConfig() *rest.Config { return c.argo.Cluster.RESTConfig() }

// SaveLogs writes those of the control plane and of Argo CD into dir, without secrets.
func (c *Cluster) SaveLogs(ctx context.Context, dir string) error {
	return errors.Join(redact.SaveLogs(ctx, filepath.Join(dir, "kubernetes"), c.argo.Cluster.SaveLogs), redact.SaveLogs(ctx, filepath.Join(dir, "argocd"), c.argo.SaveLogs))
}

// Close ends the cluster with all of its apps, and removes its files. It may be called again.
func (c *Cluster) Close() error { return c.close() }
