package deployment

import (
	"context"
	"slices"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
)

// Prunable returns, by app, the objects that Argo CD would prune if they left Git. It finds them by comparing
// each app with an empty source, with automated sync off, so nothing is deleted. An app that cannot be compared
// that way has no entry. The apps get their sources back in the next Sync, or Settle of every app.
func (d *Deployment) Prunable(ctx context.Context, only ...string) (map[string][]argocd.Resource, error) {
	chosen := func(a *app) bool { return len(only) == 0 || slices.Contains(only, a.name) }
	// A sync that is under way, or about to start, must not meet the empty source.
	if restless := d.setMode(paused, func(a *app) bool {
		return chosen(a) && (a.live.Busy() || a.live.Status.Sync.Status != argocd.Synced || a.looped)
	}); len(restless) > 0 {
		if _, err := d.rewriteAndSettle(ctx, Look{Apps: restless}); err != nil {
			return nil, err
		}
	}
	names := d.setMode(emptied, chosen)
	defer d.setMode(playing, chosen)
	if len(names) == 0 {
		return nil, nil
	}
	states, err := d.rewriteAndSettle(ctx, Look{Apps: names, revision: d.empty.Head()})
	prunable := map[string][]argocd.Resource{}
	for name, state := range states {
		if live := state.Application; live.ComparedAt(d.empty.Head()) && live.Status.Sync.Status != argocd.Unknown {
			// The entry is not nil even if it is empty.
			prunable[name] = append([]argocd.Resource{}, lists.Where(live.Status.Resources, func(resource argocd.Resource) bool { return resource.RequiresPruning })...)
		}
	}
	return prunable, err
}

func (d *Deployment) setMode(next mode, applies func(*app) bool) (names []string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for name, a := range d.apps {
		if a.runs() && a.live != nil && applies(a) {
			a.mode, a.stale = next, true
			names = append(names, name)
		}
	}
	return names
}

func (d *Deployment) rewriteAndSettle(ctx context.Context, look Look) (map[string]State, error) {
	if err := d.rewrite(ctx, look.Apps...); err != nil {
		return nil, err
	}
	return d.Settle(ctx, look)
}

func (d *Deployment) rewrite(ctx context.Context, names ...string) error {
	var writes []action
	d.locked(func() {
		for _, name := range names {
			writes = appendAction(writes, d.writeApp(d.apps[name]))
		}
	})
	return perform(ctx, writes)
}
