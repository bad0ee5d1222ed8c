// Package lab joins a cluster, the servers that the harness runs for it, and its Argo CD installations.
package lab

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/argocd-conformance/argocd-conformance/internal/actors"
	"github.com/argocd-conformance/argocd-conformance/internal/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/gitserver"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
)

// Lab is a throwaway cluster with Git, the metrics API and webhooks served to it.
type Lab struct {
	Backend string
	Cluster backend.Cluster
	Kube    *kube.Client
	Git     *gitserver.Server
	Actors  *actors.Server

	serial atomic.Int64
}

// Start creates a cluster. After an error nothing is left running.
func Start(ctx context.Context, creator backend.Backend, options backend.Options) (*Lab, error) {
	if options.Progress == nil {
		options.Progress = func(string) {}
	}
	cluster, err := creator.Start(ctx, options)
	if err != nil {
		return nil, err
	}
	l := &Lab{Backend: creator.Name(), Cluster: cluster}
	if err := l.serve(ctx); err != nil {
		return nil, errors.Join(err, l.Close())
	}
	return l, nil
}

func (l *Lab) serve(ctx context.Context) (err error) {
	info := l.Cluster.Info()
	if l.Kube, err = kube.NewClient(l.Cluster.RESTConfig()); err != nil {
		return err
	}
	if l.Git, err = gitserver.Start(filepath.Join(info.ScratchDir, "git"), info.ListenIP, info.HarnessHost); err != nil {
		return err
	}
	ctx, cancel := backend.Within(ctx, l.Cluster.Alive())
	defer cancel()
	l.Actors, err = actors.Start(ctx, l.Cluster, l.Kube)
	return err
}

// Simulated names everything in the lab that is not the real thing.
func (l *Lab) Simulated() []string {
	return append(slices.Clone(l.Cluster.Info().Simulated), actors.Simulated)
}

// UniqueName returns a name that begins like hint, has not been used here, and is fit for any object.
func (l *Lab) UniqueName(hint string) string {
	const longest = 44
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
	return fmt.Sprintf("%s-%d", hint, l.serial.Add(1))
}

// Close ends the cluster and everything in it.
func (l *Lab) Close() error {
	var errs []error
	if l.Git != nil {
		errs = append(errs, l.Git.Close())
	}
	if l.Actors != nil {
		errs = append(errs, l.Actors.Close())
	}
	return errors.Join(append(errs, l.Cluster.Close())...)
}
