package player

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/run/timeline"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// Close deletes the Applications and what they brought, whatever finalizers or operations are in the way.
// It waits only for objects whose names another case may need. The namespace that it made stays, empty.
func (p *Player) Close(ctx context.Context) error {
	defer p.recorder.Stop()
	for _, namespace := range p.destinations {
		p.cluster.ClearLoad(namespace)
	}
	ctx, cancel := context.WithTimeout(ctx, p.Deadline)
	defer cancel()

	leftovers := p.leftovers()
	var errs []error
	for _, app := range p.apps {
		errs = append(errs, kube.ForceDelete(ctx, p.argo.Apps.Objects, app.name))
	}
	for _, remove := range p.webhooks {
		errs = append(errs, remove(ctx))
	}
	var shared []timeline.Scope
	for _, key := range leftovers {
		scope, err := p.scope(ctx, scenario.Target{Ref: key.Ref, Namespace: key.Namespace})
		if err == nil {
			err = kube.ForceDelete(ctx, scope.Objects, scope.Name)
		}
		if err == nil && scope.Namespace != p.id {
			shared = append(shared, scope)
		}
		if !errors.Is(err, kube.ErrUnknownKind) {
			errs = append(errs, err)
		}
	}
	for _, scope := range shared {
		_, err := kube.Await(ctx, scope.Objects, scope.Name, func(object *unstructured.Unstructured) bool { return object == nil })
		if !apierrors.IsNotFound(err) {
			errs = append(errs, err)
		}
	}
	return errors.Join(errs...)
}

// leftovers lists what the case brought: contents before namespaces, and objects before their definitions.
func (p *Player) leftovers() []timeline.Key {
	events, _ := p.recorder.Events()
	ours, found := map[timeline.Key]bool{}, map[timeline.Key]bool{}
	for _, event := range events {
		switch {
		case event.Found:
			found[event.Key] = true
		case event.App != nil:
			for _, resource := range event.App.Status.Resources {
				ours[timeline.KeyOf(resource)] = true
			}
		}
	}
	state, _ := p.current()
	for key, object := range state.Objects {
		// Other cases' objects can be seen where a whole kind is watched outside the destinations, and so can the canary.
		named := slices.Contains(p.destinations, key.Namespace) || p.named(key.Ref)
		if named && len((&unstructured.Unstructured{Object: object}).GetOwnerReferences()) == 0 {
			ours[key] = true
		}
	}
	keys := slices.DeleteFunc(slices.Collect(maps.Keys(ours)), func(key timeline.Key) bool {
		return found[key] || key.Kind == "Namespace" && (key.Name == "default" || strings.HasPrefix(key.Name, "kube-"))
	})
	order := []string{"CustomResourceDefinition", "Namespace"}
	slices.SortFunc(keys, func(a, b timeline.Key) int { return slices.Index(order, a.Kind) - slices.Index(order, b.Kind) })
	return keys
}

func (p *Player) named(ref scenario.Ref) bool {
	for target := range p.awaited {
		if target.Ref.Name != "" && target.Ref.Selects(ref) {
			return true
		}
	}
	return false
}
