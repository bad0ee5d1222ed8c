// Package cluster joins a cluster, the servers that the harness runs for it, and its Argo CD installations.
package cluster

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/gitserver"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
)

// Cluster is a cluster with Git served to it. One that is ours alone also gets the metrics API and webhooks.
type Cluster struct {
	backend.Cluster
	*services
	Backend string
	Kube    *kube.Client
	Git     *gitserver.Server

	serial atomic.Int64
}

// Start creates a cluster. After an error nothing is left running.
func Start(ctx context.Context, creator backend.Backend, options backend.Options) (*Cluster, error) {
	if options.Progress == nil {
		options.Progress = func(string) {}
	}
	cluster, err := creator.Start(ctx, options)
	if err != nil {
		return nil, err
	}
	c := &Cluster{Backend: creator.Name(), Cluster: cluster}
	if err := c.serve(ctx); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

func (c *Cluster) serve(ctx context.Context) (err error) {
	info := c.Info()
	if c.Kube, err = kube.NewClient(c.RESTConfig()); err != nil {
		return err
	}
	if c.Git, err = gitserver.Start(filepath.Join(info.ScratchDir, "git"), info.ListenIP, info.HarnessHost); err != nil {
		return err
	}
	ctx, cancel := backend.Within(ctx, c.Alive())
	defer cancel()
	if info.Visit != nil {
		return info.Visit.Serve(ctx, c.Git.Port)
	}
	c.services, err = startServices(ctx, c.Cluster, c.Kube)
	return err
}

// Simulated names everything in the cluster that is not the real thing.
func (c *Cluster) Simulated() []string {
	if c.services == nil {
		return c.Info().Simulated
	}
	return append(slices.Clone(c.Info().Simulated), simulatedLoad)
}

// UniqueName returns a name that is like hint, has not been used here, and is fit for any object.
func (c *Cluster) UniqueName(hint string) string {
	const longest = 44
	if visit := c.Info().Visit; visit != nil {
		hint = visit.Name() + "-" + hint
	}
	hint = strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= '0' && r <= '9' {
			return r
		}
		return '-'
	}, strings.ToLower(hint))
	hint = strings.Trim(hint[:min(len(hint), longest)], "-")
	if hint == "" {
		hint = "app"
	}
	return fmt.Sprintf("%s-%d", hint, c.serial.Add(1))
}

// Close ends the cluster and everything in it.
func (c *Cluster) Close() error {
	var errs []error
	if c.Git != nil {
		errs = append(errs, c.Git.Close())
	}
	if c.services != nil {
		errs = append(errs, c.services.Close())
	}
	return errors.Join(append(errs, c.Cluster.Close())...)
}
