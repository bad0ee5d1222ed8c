package player

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/jsonmergepatch"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/run/timeline"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// The field managers that kubectl writes as. Argo CD treats some of them specially.
const (
	editManager       = "kubectl-edit"
	clientSideManager = "kubectl-client-side-apply"
	serverSideManager = "kubectl"
)

// locate finds a live object, and makes sure that it is being recorded.
func (p *Player) locate(ctx context.Context, namespace string, target scenario.Target) (timeline.Scope, error) {
	target.Namespace = cmp.Or(target.Namespace, namespace)
	if _, err := p.watch(ctx, target); err != nil {
		return timeline.Scope{}, err
	}
	return p.scope(ctx, target)
}

func (p *Player) edit(ctx context.Context, began int, namespace string, edit scenario.Edit) (int, error) {
	scope, err := p.locate(ctx, namespace, edit.Target)
	if err != nil {
		return 0, err
	}
	var subresources []string
	if edit.Status {
		subresources = []string{"status"}
	}
	return p.update(ctx, began, scope, cmp.Or(edit.Manager, editManager), subresources, edit.Apply)
}

func (p *Player) update(ctx context.Context, began int, scope timeline.Scope, manager string, subresources []string, change func(object) (object, error)) (int, error) {
	for {
		live, err := scope.Objects.Get(ctx, scope.Name, metav1.GetOptions{})
		if err != nil {
			return 0, fmt.Errorf("edit %s: %w", scope.Ref, err)
		}
		if live.Object, err = change(live.Object); err != nil {
			return 0, err
		}
		written, err := scope.Objects.Update(ctx, live, metav1.UpdateOptions{FieldManager: manager}, subresources...)
		if err == nil {
			return p.landed(ctx, began, scope.Key, written.GetResourceVersion())
		}
		if !apierrors.IsConflict(err) {
			return 0, fmt.Errorf("edit %s: %w", scope.Ref, err)
		}
	}
}

func (p *Player) delete(ctx context.Context, began int, namespace string, request scenario.Delete) (int, error) {
	scope, err := p.locate(ctx, namespace, request.Target)
	if err != nil {
		return 0, err
	}
	return p.remove(ctx, began, scope, request.Orphan)
}

// remove returns the position at which the object is gone, or waits for its finalizers.
func (p *Player) remove(ctx context.Context, began int, scope timeline.Scope, orphan bool) (int, error) {
	live, err := scope.Objects.Get(ctx, scope.Name, metav1.GetOptions{})
	if err != nil {
		return 0, fmt.Errorf("delete %s: %w", scope.Ref, err)
	}
	version, err := timeline.ParseVersion(live.GetResourceVersion())
	if err != nil {
		return 0, err
	}
	policy := metav1.DeletePropagationBackground
	if orphan {
		policy = metav1.DeletePropagationOrphan
	}
	if err := scope.Objects.Delete(ctx, scope.Name, metav1.DeleteOptions{PropagationPolicy: &policy}); err != nil {
		return 0, fmt.Errorf("delete %s: %w", scope.Ref, err)
	}
	position, err := p.recorder.Await(ctx, func(event timeline.Event) bool {
		going := event.Object == nil || (&unstructured.Unstructured{Object: event.Object}).GetDeletionTimestamp() != nil
		return event.Key == scope.Key && event.Version >= version && going
	})
	return max(position, began), err
}

func (p *Player) apply(ctx context.Context, position int, namespace string, request scenario.Apply) (int, error) {
	for _, manifest := range request.Manifests {
		desired := &unstructured.Unstructured{Object: manifest}
		ref := scenario.RefTo(manifest)
		scope, err := p.locate(ctx, namespace, scenario.Target{Ref: ref, Namespace: desired.GetNamespace()})
		if err != nil {
			return 0, err
		}
		var written *unstructured.Unstructured
		if request.ServerSide {
			written, err = scope.Objects.Apply(ctx, ref.Name, desired, metav1.ApplyOptions{FieldManager: cmp.Or(request.Manager, serverSideManager), Force: true})
		} else {
			written, err = applyClientSide(ctx, scope, manifest, cmp.Or(request.Manager, clientSideManager))
		}
		if err != nil {
			return 0, fmt.Errorf("apply %s: %w", ref, err)
		}
		if position, err = p.landed(ctx, position, scope.Key, written.GetResourceVersion()); err != nil {
			return 0, err
		}
		if ref.Kind == "CustomResourceDefinition" {
			if err := p.awaitServed(ctx, manifest); err != nil {
				return 0, fmt.Errorf("wait for the cluster to serve %s: %w", ref.Name, err)
			}
		}
	}
	return position, nil
}

// awaitServed returns once objects of a newly defined kind can be listed. No event announces that.
func (p *Player) awaitServed(ctx context.Context, definition object) error {
	kind, _, _ := unstructured.NestedString(definition, "spec", "names", "kind")
	group, _, _ := unstructured.NestedString(definition, "spec", "group")
	return wait.PollUntilContextCancel(ctx, 100*time.Millisecond, true, func(ctx context.Context) (bool, error) {
		objects, err := p.cluster.Kube.Objects(ctx, kind+"."+group, p.namespace)
		if err == nil {
			_, err = objects.List(ctx, metav1.ListOptions{Limit: 1})
		}
		if errors.Is(err, kube.ErrUnknownKind) || apierrors.IsNotFound(err) {
			return false, nil
		}
		return true, err
	})
}

// applyClientSide leaves the annotation that kubectl does. It patches as kubectl does a custom resource.
func applyClientSide(ctx context.Context, scope timeline.Scope, manifest object, manager string) (*unstructured.Unstructured, error) {
	configuration, err := json.Marshal(manifest)
	if err != nil {
		return nil, err
	}
	desired := &unstructured.Unstructured{Object: scenario.Merge(manifest, object{
		"metadata": object{"annotations": object{corev1.LastAppliedConfigAnnotation: string(configuration) + "\n"}},
	})}
	live, err := scope.Objects.Get(ctx, scope.Name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return scope.Objects.Create(ctx, desired, metav1.CreateOptions{FieldManager: manager})
	}
	if err != nil {
		return nil, err
	}
	modified, err := desired.MarshalJSON()
	if err != nil {
		return nil, err
	}
	current, err := live.MarshalJSON()
	if err != nil {
		return nil, err
	}
	patch, err := jsonmergepatch.CreateThreeWayJSONMergePatch([]byte(live.GetAnnotations()[corev1.LastAppliedConfigAnnotation]), modified, current)
	if err != nil {
		return nil, err
	}
	return scope.Objects.Patch(ctx, scope.Name, types.MergePatchType, patch, metav1.PatchOptions{FieldManager: manager})
}
