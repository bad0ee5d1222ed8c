package player

import (
	"context"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/gitserver"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/kube/jq"
	"github.com/argocd-conformance/argocd-conformance/internal/run/timeline"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

type object = scenario.Object

func (p *Player) appScope(name string) timeline.Scope {
	ref := scenario.Ref{Kind: "Application", Group: argocd.Applications.Group, Name: name}
	return timeline.Scope{Key: timeline.Key{Ref: ref, Namespace: p.argo.Info().Namespace}, Objects: p.argo.Apps.Objects, Own: true}
}

func (p *Player) createApp(ctx context.Context, alias string, part object) (int, error) {
	name := p.id
	if alias != "" {
		name = p.cluster.UniqueName(alias)
	}
	if err := p.recorder.Watch(ctx, p.appScope(name)); err != nil {
		return 0, err
	}
	whole := p.complete(name, part)
	if err := p.aim(ctx, alias, name, whole); err != nil {
		return 0, err
	}
	written, err := p.argo.Apps.Create(ctx, whole)
	moment, err := p.appWritten(ctx, 0, written, err)
	if err != nil {
		return 0, fmt.Errorf("create the Application: %w", err)
	}
	// The controller may rewrite the spec as it first meets it, and an edit made meanwhile would be lost.
	if err := p.awaitApp(ctx, name, func(app *timeline.App) bool { return app.Status.Sync.Status != "" }); err != nil {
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

// complete fills in what part of an Application leaves out. The destination is always the throwaway cluster.
func (p *Player) complete(name string, part object) object {
	spec := object{"project": "default", "destination": object{"namespace": p.namespace}}
	if _, several, _ := unstructured.NestedFieldNoCopy(part, "spec", "sources"); !several {
		spec["source"] = object{}
	}
	if _, own, _ := unstructured.NestedFieldNoCopy(part, "spec", "syncPolicy", "retry"); !own && p.Timers.Retry != nil {
		spec["syncPolicy"] = object{"retry": object{"limit": 1, "backoff": object{"duration": p.Timers.Retry.String(), "factor": 1}}}
	}
	whole := jq.Plain(scenario.Merge(scenario.Merge(object{"spec": spec}, part), object{
		"apiVersion": argocd.Applications.GroupVersion().String(), "kind": "Application",
		"metadata": object{"name": name, "namespace": nil},
		"spec":     object{"destination": object{"server": argocd.InCluster, "name": nil}},
	})).(object)
	p.completeSources(whole)
	return whole
}

func (p *Player) completeSources(app object) {
	sources := kube.Mappings(app, "spec", "sources")
	if len(sources) == 0 {
		sources = []object{kube.Mapping(app, "spec", "source")}
	}
	for _, source := range sources {
		if source == nil || source["repoURL"] != nil {
			continue
		}
		source["repoURL"] = p.repo.URL
		if source["targetRevision"] == nil {
			source["targetRevision"] = gitserver.DefaultBranch
		}
		if source["path"] == nil && source["ref"] == nil {
			source["path"] = "."
		}
	}
}

func (p *Player) editApp(ctx context.Context, began int, alias string, change scenario.Change) (int, error) {
	name := p.apps[alias].name
	// A field that only newer releases have is dropped by the older, as it would be for a user.
	options := metav1.UpdateOptions{FieldManager: kube.FieldManager}
	return p.update(ctx, began, p.appScope(name), options, nil, func(live object) (object, error) {
		changed, err := change.Apply(live)
		if err != nil {
			return nil, err
		}
		p.completeSources(changed)
		changed = scenario.Merge(changed, object{"spec": object{"destination": object{"server": argocd.InCluster, "name": nil}}})
		if err := scenario.CheckApplication(changed); err != nil {
			return nil, err
		}
		return changed, p.aim(ctx, alias, name, changed)
	})
}

func (p *Player) appWritten(ctx context.Context, began int, written *argocd.Application, err error) (int, error) {
	if err != nil {
		return 0, err
	}
	return p.landed(ctx, began, p.appScope(written.Metadata.Name).Key, written.Metadata.ResourceVersion)
}
