package player

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/kube/jq"
	"github.com/argocd-conformance/argocd-conformance/internal/run/timeline"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// act does a step that is no check, and returns the moment at which it took effect.
func (p *Player) act(ctx context.Context, step scenario.Step) (moment int, err error) {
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
		// Whatever happened before the action must stand before it on the timeline.
		if err := p.catchUp(ctx); err != nil {
			return err
		}
		verb, _ := step.Verb()
		began := p.recorder.Mark(timeline.Mark{Kind: timeline.Acted, Step: step.Name, Verb: verb})
		moment, err = p.dispatch(ctx, step, began)
		return err
	})
	return moment, err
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
		return p.terminate(ctx, began, app.name)
	case step.DeleteApp != nil:
		return p.remove(ctx, began, p.appScope(app.name), false)
	}

	began = p.recorder.Mark(timeline.Mark{Kind: timeline.Changed})
	switch {
	case step.Refresh != nil:
		return began, p.proveBy(ctx, app.name, func(ctx context.Context) error { return p.refresh(ctx, app.name, step.Refresh.Hard) })
	case step.EditApp != nil:
		return p.editApp(ctx, began, step.App, *step.EditApp)
	case step.Apply != nil:
		return p.apply(ctx, began, app.namespace, *step.Apply)
	case step.Edit != nil:
		return p.edit(ctx, began, app.namespace, *step.Edit)
	case step.Delete != nil:
		return p.delete(ctx, began, app.namespace, *step.Delete)
	case step.Load != nil:
		return began, p.cluster.SetLoad(ctx, app.namespace, step.Load.Target.GroupKind(), step.Load.Target.Name, step.Load.CPU.Quantity)
	case step.Webhook != nil:
		return began, p.addWebhook(ctx, step.Name, app.namespace, *step.Webhook)
	case step.Upgrade != nil:
		return began, p.meetNewRelease(ctx)
	}
	return 0, fmt.Errorf("step %q has no verb", step.Name)
}

func (p *Player) commit(ctx context.Context, step scenario.Step) (int, error) {
	// The sync that follows acts on what Argo CD believes to be live, so that must not be behind the steps before.
	for _, app := range p.apps {
		if p.seen(app.name) < timeline.SeenAll {
			if err := p.awaitSeen(ctx, app.name); err != nil {
				return 0, err
			}
		}
	}
	revision, err := p.repo.Commit(ctx, step.Name, step.Commit.Tree)
	if err != nil {
		return 0, err
	}
	moment := p.recorder.Mark(timeline.Mark{Kind: timeline.Committed, Step: step.Name, Repo: p.repo.URL, Revision: revision})
	if len(p.apps) == 0 {
		return p.createApp(ctx, "", p.Setup.Application)
	}
	for _, app := range p.apps {
		if err := p.confirmRevision(ctx, app.name); err != nil {
			return 0, fmt.Errorf("wait for Argo CD to see commit %.7s: %w", revision, err)
		}
	}
	return moment, nil
}

func (p *Player) sync(ctx context.Context, began int, app string, request scenario.Sync) (int, error) {
	// A sync acts on what Argo CD believes to be live, and is of the commit that it last compared.
	if p.seen(app) < timeline.SeenBySync {
		if err := p.prove(ctx, app); err != nil {
			return 0, err
		}
	}
	written, err := p.argo.Apps.Sync(ctx, app, argocd.SyncRequest(request))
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

func (p *Player) addWebhook(ctx context.Context, step, namespace string, webhook scenario.Webhook) error {
	mutated := &atomic.Bool{}
	p.mutated[step] = mutated
	remove, err := p.cluster.AddWebhook(ctx, namespace, webhook.Kind, func(before object) (object, error) {
		after, err := webhook.Apply(before)
		if err != nil || !jq.Equal(jq.Plain(before), jq.Plain(after)) {
			mutated.Store(true)
		}
		return after, err
	})
	if err == nil {
		p.webhooks = append(p.webhooks, remove)
	}
	return err
}

// meetNewRelease returns once no app's status can be that which the old release left.
func (p *Player) meetNewRelease(ctx context.Context) error {
	for _, app := range p.apps {
		if err := p.prove(ctx, app.name); err != nil {
			return err
		}
	}
	return nil
}
