package kube

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/jsonmergepatch"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/argocd-conformance/argocd-conformance/internal/kube/fieldpath"
)

// ErrNoPatch is in the chain of an error for a change that kubectl cannot work out, as with an item that lacks its list's key.
var ErrNoPatch = errors.New("no patch can be made")

// ApplyClientSide does what kubectl apply does, and leaves the same annotation.
func ApplyClientSide(ctx context.Context, objects dynamic.ResourceInterface, manifest map[string]any, manager string) (*unstructured.Unstructured, error) {
	configuration, err := json.Marshal(manifest)
	if err != nil {
		return nil, err
	}
	lastApplied := fieldpath.Of("metadata", "annotations", corev1.LastAppliedConfigAnnotation)
	desired := &unstructured.Unstructured{Object: lastApplied.With(manifest, string(configuration)+"\n")}
	live, err := objects.Get(ctx, desired.GetName(), metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return objects.Create(ctx, desired, metav1.CreateOptions{FieldManager: manager, FieldValidation: metav1.FieldValidationStrict})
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
		return nil, fmt.Errorf("%w: %w", ErrNoPatch, err)
	}
	return objects.Patch(ctx, desired.GetName(), patchType, patch, metav1.PatchOptions{FieldManager: manager, FieldValidation: metav1.FieldValidationStrict})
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
