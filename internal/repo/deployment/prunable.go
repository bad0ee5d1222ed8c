package deployment

import (
	"context"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
)

// Prunable returns, by app, the objects that Argo CD would prune if they left Git. It finds them by comparing
// each app with an empty source, with automated sync off, so nothing is deleted. An app that cannot be compared
// that way has no entry. The apps get their sources back in the next Settle.
func (s *Deployment) Prunable(ctx context.Context) (map[string][]argocd.Resource, error) {
	// A sync that is under way, or about to start, must not meet the empty source.
	if restless := s.setMode(paused, func(a *app) bool { return a.live.Busy() || a.live.Status.Sync.Status != argocd.Synced || a.looped }); len(restless) > 0 {
		if _, err := s.rewriteAndSettle(ctx, Look{Apps: restless}); err != nil {
			return nil, err
		}
	}
	everyApp := func(*app) bool { return true }
	names := s.setMode(emptied, everyApp)
	defer s.setMode(playing, everyApp)
	if len(names) == 0 {
		return nil, nil
	}
	states, err := s.rewriteAndSettle(ctx, Look{Apps: names, revision: s.empty.Head()})
	prunable := map[string][]argocd.Resource{}
	for name, state := range states {
		if live := state.Application; live.ComparedAt(s.empty.Head()) && live.Status.Sync.Status != argocd.Unknown {
			prunable[name] = []argocd.Resource{}
			for _, resource := range live.Status.Resources {
				if resource.RequiresPruning {
					prunable[name] = append(prunable[name], resource)
				}
			}
		}
	}
	return prunable, err
}

func (s *Deployment) setMode(next mode, applies func(*app) bool) (names []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for name, a := range s.apps {
		if a.runs() && a.live != nil && applies(a) {
			a.mode, a.stale = next, true
			names = append(names, name)
		}
	}
	return names
}

func (s *Deployment) rewriteAndSettle(ctx context.Context, look Look) (map[string]State, error) {
	if err := s.rewrite(ctx, look.Apps...); err != nil {
		return nil, err
	}
	return s.Settle(ctx, look)
}

func (s *Deployment) rewrite(ctx context.Context, names ...string) error {
	var writes []action
	s.locked(func() {
		for _, name := range names {
			writes = appendAction(writes, s.writeApp(s.apps[name]))
		}
	})
	return perform(ctx, writes)
}
