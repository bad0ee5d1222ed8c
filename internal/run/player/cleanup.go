package player

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/validate/content"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/run/timeline"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// Close deletes the Applications and what they brought, whatever finalizers or operations are in the way.
// It waits only for objects whose names another case may need. The namespace that it made mostly stays, empty.
func (p *Player) Close(ctx context.Context) error {
	defer p.recorder.Stop()
	ctx, cancel := context.WithTimeout(ctx, p.Deadline)
	defer cancel()

	var errs []error
	unsettled := p.mayStillWrite()
	for _, app := range p.apps {
		errs = append(errs, kube.ForceDelete(ctx, p.argo.Apps.Objects, app.name))
	}
	// A guest has nothing outside its namespace but Argo CD's own kinds, and leaves not even the namespace.
	if visit := p.cluster.Info().Visit; visit != nil {
		errs = append(errs, visit.Clear(ctx, scenario.CaseLabel+"="+p.id, p.id))
		// The next app of the same name would take what is still in it for its own.
		if p.TakesTurns {
			errs = append(errs, visit.AwaitRemoval(ctx, p.id))
		}
		return errors.Join(errs...)
	}
	for _, namespace := range p.destinations {
		p.cluster.ClearLoad(namespace)
	}
	if unsettled {
		errs = append(errs, p.closeNamespace(ctx))
	}
	for _, remove := range p.webhooks {
		errs = append(errs, remove(ctx))
	}
	var shared []timeline.Scope
	for _, key := range p.leftovers() {
		scope, err := p.scope(ctx, key)
		if err == nil && key.Kind == "ApplicationSet" && !key.Second {
			p.argo.RetireSet(ctx, scope.Objects, scope.Name)
		}
		if err == nil {
			err = kube.ForceDelete(ctx, scope.Objects, scope.Name)
		}
		// In the second cluster no controller empties a namespace, so its end cannot be waited for.
		if err == nil && scope.Namespace != p.id && (!scope.Second || key.Kind == "CustomResourceDefinition") {
			shared = append(shared, scope)
		}
		if !errors.Is(err, kube.ErrUnknownKind) {
			errs = append(errs, err)
		}
	}
	for _, scope := range shared {
		if err := awaitGone(ctx, scope); !apierrors.IsNotFound(err) {
			errs = append(errs, err)
		}
	}
	return errors.Join(errs...)
}

// awaitGone deletes again what a controller brings back from its cache, as Kubernetes does with an aggregated ClusterRole.
func awaitGone(ctx context.Context, scope timeline.Scope) error {
	for {
		back, err := kube.Await(ctx, scope.Objects, scope.Name, func(object *unstructured.Unstructured) bool {
			return object == nil || object.GetDeletionTimestamp() == nil
		})
		if err != nil || back == nil {
			return err
		}
		if err := kube.ForceDelete(ctx, scope.Objects, scope.Name); err != nil {
			return err
		}
	}
}

// mayStillWrite is true if an app whose name another case may use is syncing, or about to. Deleting it does not stop that,
// and the next app of its name would take what it leaves for its own.
func (p *Player) mayStillWrite() bool {
	state, _ := p.current()
	for key, object := range state.Objects {
		// A set with a strategy starts syncs itself.
		if key.Kind == "ApplicationSet" && kube.Mapping(object, "spec", "strategy") != nil {
			return true
		}
	}
	return slices.ContainsFunc(p.currentApps(), func(app *timeline.App) bool {
		fresh := app.Metadata.Name == p.id
		return !fresh && (app.Busy() || app.AutoSyncs() && app.Status.Sync.Status != argocd.Synced)
	})
}

// closeNamespace makes the case's own namespace refuse new objects, and records those that came before.
func (p *Player) closeNamespace(ctx context.Context) error {
	err := p.cluster.Kube.Typed.CoreV1().Namespaces().Delete(ctx, p.id, metav1.DeleteOptions{})
	if err != nil && !apierrors.IsNotFound(err) {
		return err
	}
	return p.bounded(ctx, p.Deadline, p.catchUp)
}

// leftovers lists what the case brought: what makes objects before those, and objects before their definitions and namespaces.
func (p *Player) leftovers() []timeline.Key {
	events, _ := p.recorder.Events()
	ours, found := map[timeline.Key]bool{}, map[timeline.Key]bool{}
	for _, event := range events {
		switch {
		case event.Found:
			found[event.Key] = true
		case event.App != nil:
			for _, resource := range event.App.Status.Resources {
				// Argo CD also lists what the cluster could never have.
				if resource.Name != "" && len(content.IsPathSegmentName(resource.Name)) == 0 {
					ours[timeline.KeyOf(event.App, resource)] = true
				}
			}
		}
	}
	state, _ := p.current()
	for key, object := range state.Objects {
		// Other cases' objects can be seen where a whole kind is watched outside the destinations, and so can the canary.
		named := slices.Contains(p.destinations, key.Namespace) && key.Namespace != p.site.ArgoCD || p.named(key.Ref)
		if state.App(key.Name) != nil && key.Kind == "Application" || named && kube.Mappings(object, "metadata", "ownerReferences") == nil {
			ours[key] = true
		}
	}
	keys := slices.DeleteFunc(slices.Collect(maps.Keys(ours)), func(key timeline.Key) bool {
		return found[key] || key.Second && p.argo.Second == nil ||
			key.Kind == "Namespace" && (key.Name == "default" || strings.HasPrefix(key.Name, "kube-") || key.Name == scenario.ArgoCDNamespace || key.Name == p.site.ArgoCD)
	})
	order := map[string]int{"ApplicationSet": -2, "Application": -1, "CustomResourceDefinition": 1, "Namespace": 2}
	slices.SortFunc(keys, func(a, b timeline.Key) int { return order[a.Kind] - order[b.Kind] })
	return keys
}

func (p *Player) named(ref scenario.Ref) bool {
	for target := range p.awaited {
		if target.Name != "" && target.Selects(ref) {
			return true
		}
	}
	return false
}
