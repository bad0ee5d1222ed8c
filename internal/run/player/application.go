package player

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/run/timeline"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

type object = scenario.Object

func (p *Player) appScope(name string) timeline.Scope {
	return timeline.Scope{Key: timeline.Key{Ref: scenario.ApplicationRef(name), Namespace: p.site.ArgoCD}, Objects: p.argo.Apps.Objects, Own: true}
}

func (p *Player) createApp(ctx context.Context, alias string, part object) (int, error) {
	name := p.AppName()
	if alias != "" {
		name = cmp.Or(scenario.RefTo(part).Name, p.cluster.UniqueName(alias))
	}
	if err := p.recorder.Watch(ctx, p.appScope(name)); err != nil {
		return 0, err
	}
	whole, err := p.site.Own(name, part)
	if err != nil {
		return 0, err
	}
	if err := p.aim(ctx, alias, name, whole); err != nil {
		return 0, err
	}
	written, err := p.argo.Apps.Create(ctx, whole)
	moment, err := p.appWritten(ctx, 0, written, err)
	if err != nil {
		return 0, fmt.Errorf("create the Application: %w", err)
	}
	// The controller may rewrite the spec as it first meets it, and an edit made meanwhile would be lost.
	if err := p.awaitApp(ctx, name, func(app *timeline.App) bool { return app.Status.Sync.Status != "" || app.Skipped() }); err != nil {
		return 0, fmt.Errorf("wait for Argo CD to compare the new Application: %w", err)
	}
	p.recorder.Mark(timeline.Mark{Kind: timeline.Confirmed, App: name})
	return moment, nil
}

// aim makes an Application's destination the namespace that its steps mean, and records what is in it.
func (p *Player) aim(ctx context.Context, alias, name string, app object) error {
	namespace, _, _ := unstructured.NestedString(app, "spec", "destination", "namespace")
	p.apps[alias] = appRef{name, namespace}
	if !slices.Contains(p.destinations, namespace) {
		p.destinations = append(p.destinations, namespace)
	}
	return p.Watch(ctx, nil)
}

func (p *Player) editApp(ctx context.Context, began int, step scenario.Step, change scenario.Change) (int, error) {
	name := p.subject(step).name
	// A field that only newer releases have is dropped by the older, as it would be for a user.
	options := metav1.UpdateOptions{FieldManager: kube.FieldManager}
	return p.update(ctx, began, p.appScope(name), options, nil, func(live object) (object, error) {
		changed, err := change.Apply(live)
		if err == nil {
			err = scenario.CheckApplication(changed)
		}
		if err != nil {
			return nil, err
		}
		if _, own := p.apps[step.App]; !own {
			return p.site.Edited(changed)
		}
		if changed, err = p.site.EditedOwn(changed); err != nil {
			return nil, err
		}
		return changed, p.aim(ctx, step.App, name, changed)
	})
}

func (p *Player) appWritten(ctx context.Context, began int, written *argocd.Application, err error) (int, error) {
	if err != nil {
		return 0, err
	}
	return p.landed(ctx, began, p.appScope(written.Metadata.Name).Key, written.Metadata.ResourceVersion)
}
