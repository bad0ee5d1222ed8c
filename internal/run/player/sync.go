package player

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/run/timeline"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

func (p *Player) sync(ctx context.Context, began int, name string, step scenario.Sync) (int, error) {
	app, err := p.readyToSync(ctx, name)
	if err != nil {
		return 0, err
	}
	request := argocd.SyncRequest{Prune: step.Prune, DryRun: step.DryRun, Force: step.Force, Options: step.Options, SkipHooks: step.SkipHooks}
	for _, ref := range step.Resources {
		selected := lists.Where(app.Status.Resources, func(resource argocd.Resource) bool { return ref.Selects(app.KeyOf(resource).Ref) })
		if len(selected) == 0 {
			return 0, fmt.Errorf("the app has no %s to sync; check its name", ref)
		}
		request.Resources = append(request.Resources, selected...)
	}
	written, err := p.argo.Apps.Sync(ctx, name, request)
	return p.appWritten(ctx, began, written, err)
}

// readyToSync is needed because a sync acts on what Argo CD believes to be live, and is of the commit that it last compared.
func (p *Player) readyToSync(ctx context.Context, name string) (*timeline.App, error) {
	if p.seen(name) < timeline.SeenBySync {
		if err := p.prove(ctx, name); err != nil {
			return nil, err
		}
	}
	if app := p.app(name); app != nil {
		return app, nil
	}
	return nil, fmt.Errorf("there is no Application %s; put a check that it exists before this step", name)
}

func (p *Player) rollback(ctx context.Context, began int, name string, step scenario.Rollback) (int, error) {
	app, err := p.readyToSync(ctx, name)
	if err != nil {
		return 0, err
	}
	if app.AutoSyncs() {
		return 0, errors.New("Argo CD does not roll back an app that syncs by itself; turn auto-sync off with editApp first") //nolint:staticcheck // a name
	}
	events, _ := p.recorder.Events()
	then := timeline.NewState()
	for then.Advance(events) {
		if then.Last.ID == p.ended[step.To] {
			break
		}
	}
	i := slices.IndexFunc(app.Status.History, func(entry argocd.HistoryEntry) bool {
		return then.App(name) != nil && entry.ID == then.App(name).LastHistoryID()
	})
	if i < 0 {
		return 0, fmt.Errorf("the app's history has no entry from step %q; name a check by which a full sync had succeeded", step.To)
	}
	written, err := p.argo.Apps.Sync(ctx, name, argocd.SyncRequest{Prune: step.Prune, SkipHooks: true, To: &app.Status.History[i]})
	return p.appWritten(ctx, began, written, err)
}

// terminate asks again if the controller, as it begins the sync, writes Running over the request.
func (p *Player) terminate(ctx context.Context, began int, name string) (int, error) {
	for {
		asked, err := p.argo.Apps.Terminate(ctx, name)
		moment, err := p.appWritten(ctx, began, asked, err)
		if err != nil {
			return 0, err
		}
		if asked.Phase() != argocd.Terminating {
			return 0, errors.New("there is no sync to terminate; put a check for `operation: Running` before this step")
		}
		// The canary's sync goes through the same queue.
		if err := p.argo.Prove(ctx); err != nil {
			return 0, err
		}
		now, err := p.argo.Apps.Get(ctx, name)
		if err != nil || now.Phase() != argocd.Running || now.Status.OperationState.StartedAt != asked.Status.OperationState.StartedAt {
			return moment, err
		}
	}
}
