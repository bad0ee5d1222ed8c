package player

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/run/timeline"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// act does a step that is no check, and returns the position at which it took effect.
func (p *Player) act(ctx context.Context, step scenario.Step) (position int, err error) {
	if step.Upgrade != nil {
		// The other cases on this Argo CD are waited for, which no deadline of ours bounds.
		if p.Upgrade == nil {
			return 0, errors.New("there is no release to upgrade to")
		}
		if err := p.Upgrade(ctx); err != nil {
			return 0, err
		}
	}
	err = p.bounded(ctx, p.Deadline, func(ctx context.Context) (err error) {
		verb, _ := step.Verb()
		began := p.recorder.Mark(timeline.Mark{Kind: timeline.Acted, Step: step.Name, Verb: verb})
		position, err = p.dispatch(ctx, step, began)
		return err
	})
	return position, err
}

func (p *Player) dispatch(ctx context.Context, step scenario.Step, began int) (int, error) {
	app := p.subject(step)
	switch {
	case step.Commit != nil:
		return p.commit(ctx, step)
	case step.CreateApp != nil:
		return p.createApp(ctx, step.App, *step.CreateApp)
	case step.Sync != nil:
		return p.sync(ctx, began, app.name, *step.Sync)
	case step.Terminate != nil:
		written, err := p.argo.Apps.Terminate(ctx, app.name)
		return p.appWritten(ctx, began, written, err)
	case step.Refresh != nil:
		return began, p.refreshSettled(ctx, app.name, step.Refresh.Hard)
	case step.DeleteApp != nil:
		return p.remove(ctx, began, p.appScope(app.name), false)
	}

	p.recorder.Mark(timeline.Mark{Kind: timeline.Disturbed})
	began = p.recorder.Position()
	switch {
	case step.EditApp != nil:
		return p.editApp(ctx, began, app, *step.EditApp)
	case step.Apply != nil:
		return p.apply(ctx, began, app.namespace, *step.Apply)
	case step.Edit != nil:
		return p.edit(ctx, began, app.namespace, *step.Edit)
	case step.Delete != nil:
		return p.delete(ctx, began, app.namespace, *step.Delete)
	case step.Load != nil:
		return began, p.cluster.SetLoad(ctx, app.namespace, step.Load.Target.GroupKind(), step.Load.Target.Name, step.Load.CPU.Quantity)
	case step.Webhook != nil:
		remove, err := p.cluster.AddWebhook(ctx, app.namespace, step.Webhook.Kind, step.Webhook.Apply)
		if err == nil {
			p.webhooks = append(p.webhooks, remove)
		}
		return began, err
	case step.Upgrade != nil:
		return p.meetNewRelease(ctx)
	}
	return 0, fmt.Errorf("step %q has no verb", step.Name)
}

func (p *Player) commit(ctx context.Context, step scenario.Step) (int, error) {
	// The sync that follows acts on what Argo CD believes to be live, so that must not be behind the steps before.
	disturbed := slices.ContainsFunc(slices.Collect(maps.Values(p.apps)), func(app appRef) bool { return p.disturbed(app.name) })
	if disturbed {
		if err := p.argo.Prove(ctx); err != nil {
			return 0, err
		}
	}
	revision, err := p.repo.Commit(ctx, step.Name, step.Commit.Tree)
	if err != nil {
		return 0, err
	}
	position := p.recorder.Mark(timeline.Mark{Kind: timeline.Committed, Step: step.Name, Repo: p.repo.URL, Revision: revision})
	if len(p.apps) == 0 {
		_, err := p.createApp(ctx, "", p.Setup.Application)
		return position, err
	}
	for _, app := range p.apps {
		if err := p.confirmRevision(ctx, app.name); err != nil {
			return 0, fmt.Errorf("wait for Argo CD to see commit %.7s: %w", revision, err)
		}
		if disturbed {
			p.recorder.Mark(timeline.Mark{Kind: timeline.Settled, App: app.name})
		}
	}
	return position, nil
}

func (p *Player) sync(ctx context.Context, began int, app string, request scenario.Sync) (int, error) {
	// A sync acts on what Argo CD believes to be live.
	if p.disturbed(app) {
		if err := p.settle(ctx, app); err != nil {
			return 0, err
		}
	}
	written, err := p.argo.Apps.Sync(ctx, app, argocd.SyncRequest(request))
	return p.appWritten(ctx, began, written, err)
}

// meetNewRelease returns once no app's status can be that which the old release left.
func (p *Player) meetNewRelease(ctx context.Context) (int, error) {
	position := p.recorder.Position()
	for _, app := range p.apps {
		if err := p.settle(ctx, app.name); err != nil {
			return 0, err
		}
	}
	return position, nil
}
