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
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/jsonmergepatch"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/run/timeline"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

func (p *Player) apply(ctx context.Context, moment int, namespace string, request scenario.Apply) (int, error) {
	for _, manifest := range request.Manifests {
		manifest, err := p.site.Object(manifest)
		if err != nil {
			return 0, err
		}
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
		if moment, err = p.landed(ctx, moment, scope.Key, written.GetResourceVersion()); err != nil {
			return 0, err
		}
		if ref.Kind == "CustomResourceDefinition" {
			if err := p.awaitServed(ctx, manifest); err != nil {
				return 0, fmt.Errorf("wait for the cluster to serve %s: %w", ref.Name, err)
			}
		}
	}
	return moment, nil
}

// awaitServed returns once objects of a newly defined kind can be listed. No event announces that.
func (p *Player) awaitServed(ctx context.Context, definition object) error {
	kind := kube.Text(definition, "spec", "names", "kind") + "." + kube.Text(definition, "spec", "group")
	return wait.PollUntilContextCancel(ctx, 100*time.Millisecond, true, func(ctx context.Context) (bool, error) {
		objects, err := p.cluster.Kube.Objects(ctx, kind, p.namespace)
		if err == nil {
			_, err = objects.List(ctx, metav1.ListOptions{Limit: 1})
		}
		if errors.Is(err, kube.ErrUnknownKind) || apierrors.IsNotFound(err) {
			return false, nil
		}
		return true, err
	})
}

// applyClientSide leaves the annotation that kubectl does.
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
		return scope.Objects.Create(ctx, desired, metav1.CreateOptions{FieldManager: manager, FieldValidation: metav1.FieldValidationStrict})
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
	patchType, patch, err := threeWayPatch(live.GroupVersionKind(), []byte(live.GetAnnotations()[corev1.LastAppliedConfigAnnotation]), modified, current)
	if err != nil {
		return nil, err
	}
	return scope.Objects.Patch(ctx, scope.Name, patchType, patch, metav1.PatchOptions{FieldManager: manager, FieldValidation: metav1.FieldValidationStrict})
}

// threeWayPatch merges the lists of a built-in kind by their keys, and replaces those of a custom resource, as kubectl does.
func threeWayPatch(kind schema.GroupVersionKind, applied, modified, current []byte) (types.PatchType, []byte, error) {
	typed, err := scheme.Scheme.New(kind)
	if err != nil {
		patch, err := jsonmergepatch.CreateThreeWayJSONMergePatch(applied, modified, current)
		return types.MergePatchType, patch, err
	}
	keys, err := strategicpatch.NewPatchMetaFromStruct(typed)
	if err != nil {
		return "", nil, err
	}
	patch, err := strategicpatch.CreateThreeWayMergePatch(applied, modified, current, keys, true)
	return types.StrategicMergePatchType, patch, err
}
