package player

import (
	"cmp"
	"context"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/kube/jq"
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
	key := p.keyFor(target, namespace)
	if _, err := p.watch(ctx, key); err != nil {
		return timeline.Scope{}, err
	}
	return p.scope(ctx, key)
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
	options := metav1.UpdateOptions{FieldManager: cmp.Or(edit.Manager, editManager), FieldValidation: metav1.FieldValidationStrict}
	return p.update(ctx, began, scope, options, subresources, func(live object) (object, error) {
		changed, err := edit.Apply(live)
		// What is filled in must not hide an edit that does nothing.
		if err != nil || jq.Equal(changed, jq.Plain(live)) {
			return changed, err
		}
		return p.site.Edited(changed)
	})
}

func (p *Player) update(ctx context.Context, began int, scope timeline.Scope, options metav1.UpdateOptions, subresources []string, change func(object) (object, error)) (int, error) {
	for {
		live, err := scope.Objects.Get(ctx, scope.Name, metav1.GetOptions{})
		if err != nil {
			return 0, fmt.Errorf("edit %s: %w", scope.Ref, err)
		}
		changed, err := change(live.Object)
		if err != nil {
			return 0, err
		}
		edited := &unstructured.Unstructured{Object: changed}
		written, err := scope.Objects.Update(ctx, edited, options, subresources...)
		switch {
		case apierrors.IsConflict(err):
		case err != nil:
			return 0, fmt.Errorf("edit %s: %w", scope.Ref, err)
		case live.GetDeletionTimestamp() != nil && len(edited.GetFinalizers()) == 0 && len(live.GetFinalizers()) > 0:
			// Without its last finalizer the object is deleted, and gets no new version.
			return p.recorder.Await(ctx, func(event timeline.Event) bool {
				return event.ID > began && event.Key == scope.Key && event.Object == nil
			})
		case written.GetResourceVersion() == live.GetResourceVersion():
			return 0, fmt.Errorf("the edit left %s as it was; check that it selects a field and gives it a new value, and has `status: true` only for the status", scope.Ref)
		default:
			return p.landed(ctx, began, scope.Key, written.GetResourceVersion())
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

// remove returns the moment at which the object is gone, or waits for its finalizers.
func (p *Player) remove(ctx context.Context, began int, scope timeline.Scope, orphan bool) (int, error) {
	live, err := scope.Objects.Get(ctx, scope.Name, metav1.GetOptions{})
	if err != nil {
		return 0, fmt.Errorf("delete %s: %w", scope.Ref, err)
	}
	if live.GetDeletionTimestamp() != nil {
		return 0, fmt.Errorf("%s is being deleted already, so this step would change nothing; remove it", scope.Ref)
	}
	version, err := kube.ParseVersion(live.GetResourceVersion())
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
	moment, err := p.recorder.Await(ctx, func(event timeline.Event) bool {
		going := event.Object == nil || (&unstructured.Unstructured{Object: event.Object}).GetDeletionTimestamp() != nil
		return event.Key == scope.Key && event.Version >= version && going
	})
	return max(moment, began), err
}
