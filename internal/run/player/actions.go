package player

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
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
		if err != nil || step.Commit != nil || !slices.ContainsFunc(step.Targets(), configures) {
			return err
		}
		// Argo CD keeps no record of the projects and settings that it has read. The canary's sync comes after them.
		return p.argo.Prove(ctx)
	})
	return moment, err
}

func configures(target scenario.Target) bool {
	return target.InArgoCD() && !strings.HasPrefix(target.Ref.Kind, "Application")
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
	case step.Rollback != nil:
		return p.rollback(ctx, began, app.name, *step.Rollback)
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
		return p.editApp(ctx, began, step, *step.EditApp)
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
	case step.Notify != nil:
		return began, p.notify(ctx, *step.Notify)
	case step.Upgrade != nil:
		return began, p.proveAll(ctx)
	case step.Restart != nil:
		if err := p.argo.Restart(ctx, backend.Component(*step.Restart)); err != nil {
			return 0, err
		}
		return began, p.proveAll(ctx)
	case step.Git != nil:
		p.setGitDown(*step.Git == scenario.GitDown)
		return began, p.prove(ctx, app.name)
	}
	return 0, fmt.Errorf("step %q has no verb", step.Name)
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

func (p *Player) notify(ctx context.Context, notify scenario.Notify) error {
	event, err := p.site.JSON(notify.Event)
	if err != nil {
		return err
	}
	if err = p.argo.NotifySets(ctx, notify.Headers, event); errors.Is(err, cluster.ErrEventRefused) {
		return &Failure{Wanted: "the event to be accepted", Seen: err.Error()}
	}
	return err
}

// proveAll returns once no app's status can be from before the step.
func (p *Player) proveAll(ctx context.Context) error {
	for _, app := range p.currentApps() {
		if err := p.prove(ctx, app.Metadata.Name); err != nil {
			return err
		}
	}
	return nil
}
