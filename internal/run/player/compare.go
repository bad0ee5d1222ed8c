package player

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/run/timeline"
)

// refreshSpacing keeps a request from being answered by a comparison that an older copy of the app set off.
const refreshSpacing = 150 * time.Millisecond

// compare returns once Argo CD has compared an app again. For an app that is gone or going, the canary stands in.
func (p *Player) compare(ctx context.Context, name string) error {
	app := p.app(name)
	switch {
	case app == nil || app.Deleting():
		return p.argo.Prove(ctx)
	case app.Skipped():
		// The request should go unanswered, so the canary stands in here too.
		if _, err := p.argo.Apps.RequestRefresh(ctx, name, false); err != nil {
			return err
		}
		return p.argo.Prove(ctx)
	case p.Setup.Periodic():
		before := app.Reconciles
		return p.awaitApp(ctx, name, func(app *timeline.App) bool { return app.Reconciles > before })
	}
	return p.refresh(ctx, name, false)
}

// refresh forces one comparison and waits for its result, so no two are ever outstanding.
// A hydration that is under way ends with a comparison of its own, and is waited for too.
func (p *Player) refresh(ctx context.Context, name string, hard bool) error {
	select {
	case <-time.After(time.Until(p.lastRefresh.Add(refreshSpacing))):
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	p.recorder.Mark(timeline.Mark{Kind: timeline.Refreshed, App: name})
	written, err := p.argo.Apps.RequestRefresh(ctx, name, hard)
	if apierrors.IsNotFound(err) {
		return nil
	}
	defer p.argo.Apps.Remind(ctx, name)()
	if _, err = p.appWritten(ctx, 0, written, err); err == nil {
		err = p.awaitApp(ctx, name, func(app *timeline.App) bool {
			return !app.Refreshing() && !app.Hydrating() || app.Skipped() || app.Deleting()
		})
	}
	p.lastRefresh = time.Now()
	if err != nil {
		return fmt.Errorf("wait for a comparison: %w", err)
	}
	return nil
}

// seen takes an app that does not exist to have seen everything.
func (p *Player) seen(name string) timeline.Seen {
	if app := p.app(name); app != nil {
		return p.state.Seen(app)
	}
	return timeline.SeenAll
}

// prove returns once an app's status rests on the cluster as it was when the call began.
func (p *Player) prove(ctx context.Context, name string) error {
	return p.proveBy(ctx, name, func(ctx context.Context) error {
		// A periodic comparison that ends next may have begun too early.
		if p.Setup.Periodic() {
			if err := p.compare(ctx, name); err != nil {
				return err
			}
		}
		return p.compare(ctx, name)
	})
}

func (p *Player) proveBy(ctx context.Context, name string, compare func(context.Context) error) error {
	// An app that no commit has waited for cannot say by itself which one it has failed on.
	if p.seen(name) == timeline.SeenNothing && p.app(name).Status.Sync.Status == argocd.Unknown {
		if err := p.confirmRevision(ctx, name); err != nil {
			return err
		}
	}
	p.recorder.Mark(timeline.Mark{Kind: timeline.Proving, App: name})
	if err := p.awaitSeen(ctx, name); err != nil {
		return err
	}
	if err := compare(ctx); err != nil {
		return err
	}
	p.recorder.Mark(timeline.Mark{Kind: timeline.Proved, App: name})
	return nil
}

func (p *Player) awaitSeen(ctx context.Context, name string) error {
	if app := p.app(name); app == nil || app.Deleting() || app.Skipped() {
		return nil
	}
	return p.argo.AwaitSeen(ctx, name, func(ctx context.Context) error { return p.compare(ctx, name) })
}

// staleRefreshes is far more than can have begun before a commit. Each asks Git for its refs, so one should be enough.
const staleRefreshes = 20

// confirmRevision returns once an app has been compared with the latest commit, and fails if Argo CD keeps to an older one.
func (p *Player) confirmRevision(ctx context.Context, name string) error {
	for comparisons := 0; ; comparisons++ {
		app := p.app(name)
		if app == nil || app.Deleting() {
			return nil
		}
		// Unknown names no commit, and the first comparison may have begun before this one was made.
		if p.state.Seen(app) > timeline.SeenNothing || app.Status.Sync.Status == argocd.Unknown && comparisons >= 2 {
			p.recorder.Mark(timeline.Mark{Kind: timeline.Confirmed, App: name})
			return nil
		}
		if comparisons == staleRefreshes && !p.Setup.Periodic() && !app.Skipped() {
			stale := &Failure{Wanted: "a comparison with it", Seen: fmt.Sprintf("%s was still at an older commit after %d refreshes", name, comparisons)}
			return cmp.Or(p.argo.RuleOutOutage(ctx, app.Application), error(stale))
		}
		if err := p.compare(ctx, name); err != nil {
			return err
		}
	}
}

// writesOfSeveralPasses is more than two passes over a set can write. An older controller that rewrites a set's status
// at every pass never gets to clear a request, since that write conflicts with its own.
const writesOfSeveralPasses = 15

// regenerate returns once the controller has generated the Applications of each of the case's sets again.
func (p *Player) regenerate(ctx context.Context) error {
	// A controller that runs dry writes nothing, and so gives no answer.
	if dry, _ := strconv.ParseBool(p.Setup.Settings.Params["applicationsetcontroller.dryrun"]); dry || p.Setup.Periodic() {
		return nil
	}
	state, _ := p.current()
	sets := p.cluster.Kube.Dynamic.Resource(argocd.Sets).Namespace(p.site.ArgoCD)
	for key := range state.Objects {
		if key.Kind != "ApplicationSet" || key.Namespace != p.site.ArgoCD {
			continue
		}
		_, err := argocd.RequestRegeneration(ctx, sets, key.Name, p.Now().String())
		if err == nil {
			versions := map[string]bool{}
			_, err = kube.Await(ctx, sets, key.Name, func(set *unstructured.Unstructured) bool {
				if set == nil || set.GetDeletionTimestamp() != nil {
					return true
				}
				versions[set.GetResourceVersion()] = true
				return argocd.Regenerated(set) || len(versions) > writesOfSeveralPasses
			})
		}
		if err != nil && !apierrors.IsNotFound(err) {
			return fmt.Errorf("wait for %s to generate: %w", key.Name, err)
		}
	}
	return nil
}
