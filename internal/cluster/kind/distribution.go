package kind

import (
	"context"
	"sync"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/exit"
)

// source is where releases come from.
type source interface {
	get(ctx context.Context, version string, options backend.Options) (*distribution, error)
}

// distribution is one release, ready to be installed.
type distribution struct {
	// objects are as published, or as the chart renders them. They are never changed.
	objects objects
	// install creates or upgrades what the plan makes of those objects, but for the CRDs.
	install func(ctx context.Context, c *cluster, p plan) error

	// versions is known once the distribution has run. The first installation to get that far asks.
	versions backend.ArgoCDInfo
	asking   untilDone
}

// distributions gets each release once.
type distributions struct {
	source  source
	options backend.Options

	mu    sync.Mutex
	known map[release.Release]*distribution
}

func (d *distributions) get(ctx context.Context, r release.Release) (*distribution, error) {
	if r.Binary != "" {
		return nil, exit.Usagef("the kind backend runs published images, not the binary %s: use --backend local, or name a release", r.Binary)
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if found, ok := d.known[r]; ok {
		return found, nil
	}
	found, err := d.source.get(ctx, r.Version, d.options)
	if err != nil {
		return nil, err
	}
	d.known[r] = found
	return found, nil
}
