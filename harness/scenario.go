package harness

import (
	"cmp"
	"context"
	"errors"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/redact"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/run"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario/feature"
)

// Variant is one variant of a scenario, from the catalogue or from your own files.
type Variant struct {
	// Name is SCENARIO or SCENARIO/VARIANT.
	Name, Summary string
	// Features are those of Argo CD that it tests, and Steps the names of its steps.
	Labels, Features, Steps []string

	played *scenario.Case
}

// Variants takes what the command run does: names, globs and paths. Without any it returns the whole catalogue.
func Variants(names ...string) ([]Variant, error) {
	cases, err := scenario.Select(names, nil)
	return lists.Map(cases, func(c *scenario.Case) Variant {
		steps := lists.Map(c.Steps, func(step scenario.Step) string { return step.Name })
		return Variant{Name: c.Name, Summary: c.Summary, Labels: c.Labels, Features: c.Features, Steps: steps, played: c}
	}), redact.Error(err)
}

// Result says how a variant went.
type Result struct {
	// Expected is true if it passed, or failed as it is known to on this release. Skipped is true if it cannot be played on this release.
	Expected, Skipped bool
	// Step is the one that failed, or that should have, and Message says how.
	Step, Message string
}

// Play plays a variant to its end. One that needs other settings gets an Argo CD of its own, and one that needs the only Argo CD
// in its cluster gets a cluster of its own. An error means that nothing was learnt of Argo CD.
func (c *Cluster) Play(ctx context.Context, variant Variant) (Result, error) {
	if variant.played == nil {
		return Result{}, errors.New("the variant is empty; take one from harness.Variants")
	}
	pool, err := c.pool()
	if err != nil {
		return Result{}, err
	}
	ctx, cancel := backend.Within(ctx, c.open)
	defer cancel()
	ended := pool.Play(ctx, variant.played)
	result, status := Result{Step: ended.Step, Message: redact.Text(ended.Message)}, ended.Status()
	if status.Unfinished() {
		return result, cmp.Or(context.Cause(ctx), errors.New(result.Message))
	}
	result.Expected, result.Skipped = status == report.StatusOK || status == report.StatusKnownFailure, status == report.StatusSkipped
	return result, nil
}

// newPool starts upgrades on the oldest measured release.
func newPool(ctx context.Context, options run.Options, argo *cluster.Installation, install backend.Install) (_ *run.Pool, err error) {
	if oldest := release.Measured()[0]; release.Compare(oldest, install.Release.Version) < 0 {
		options.From = &release.Release{Version: oldest}
	}
	options.Inventory, err = feature.BuiltIn()
	return run.PoolAround(ctx, options, argo, install), err
}
