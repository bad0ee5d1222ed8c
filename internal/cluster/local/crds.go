package local

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
)

var crdResource = schema.GroupVersionResource{Group: "apiextensions.k8s.io", Version: "v1", Resource: "customresourcedefinitions"}

type object = map[string]any

// installCRDs defines Argo CD's kinds without a schema, so that one definition serves every release.
func installCRDs(ctx context.Context, client dynamic.Interface) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, crd := range []*unstructured.Unstructured{
		permissiveCRD("Application", "app", object{"additionalPrinterColumns": []any{
			object{"name": "Sync Status", "type": "string", "jsonPath": ".status.sync.status"},
			object{"name": "Health Status", "type": "string", "jsonPath": ".status.health.status"},
		}}),
		// Only this kind's controller writes through the status subresource.
		permissiveCRD("ApplicationSet", "appset", object{"subresources": object{"status": object{}}}),
		permissiveCRD("AppProject", "appproj", object{}),
	} {
		group.Go(func() error {
			if err := establish(ctx, client.Resource(crdResource), crd); err != nil {
				return fmt.Errorf("define %s: %w", crd.GetName(), err)
			}
			return nil
		})
	}
	return group.Wait()
}

func permissiveCRD(kind, shortName string, version object) *unstructured.Unstructured {
	plural := strings.ToLower(kind) + "s"
	version["name"], version["served"], version["storage"] = argocd.Projects.Version, true, true
	version["schema"] = object{"openAPIV3Schema": object{"type": "object", "x-kubernetes-preserve-unknown-fields": true}}
	return &unstructured.Unstructured{Object: object{
		"apiVersion": crdResource.GroupVersion().String(),
		"kind":       "CustomResourceDefinition",
		"metadata":   object{"name": plural + "." + argocd.Projects.Group},
		"spec": object{
			"group":    argocd.Projects.Group,
			"scope":    "Namespaced",
			"names":    object{"kind": kind, "plural": plural, "shortNames": []any{shortName, shortName + "s"}},
			"versions": []any{version},
		},
	}}
}

// establish creates a definition, waits until it is served, and then backdates that moment: for the sake of its peers,
// of which it has none here, the API server delays by two seconds every create of a kind under five seconds old.
func establish(ctx context.Context, crds dynamic.ResourceInterface, crd *unstructured.Unstructured) error {
	created, err := crds.Create(ctx, crd, metav1.CreateOptions{})
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, startTimeout, errStartTimeout)
	defer cancel()
	changes, err := crds.Watch(ctx, metav1.ListOptions{FieldSelector: "metadata.name=" + crd.GetName(), ResourceVersion: created.GetResourceVersion()})
	if err != nil {
		return err
	}
	defer changes.Stop()
	for change := range changes.ResultChan() {
		index := establishedCondition(change.Object)
		if index < 0 {
			continue
		}
		patch, err := json.Marshal([]object{{
			"op":    "replace",
			"path":  fmt.Sprintf("/status/conditions/%d/lastTransitionTime", index),
			"value": metav1.NewTime(time.Now().Add(-time.Minute)),
		}})
		if err == nil {
			_, err = crds.Patch(ctx, crd.GetName(), types.JSONPatchType, patch, metav1.PatchOptions{}, "status")
		}
		return err
	}
	return backend.Explained(ctx, errors.New("the watch ended before the definition was established"))
}

func establishedCondition(watched any) int {
	crd, ok := watched.(*unstructured.Unstructured)
	if !ok {
		return -1
	}
	conditions, _, _ := unstructured.NestedSlice(crd.Object, "status", "conditions")
	return slices.IndexFunc(conditions, func(item any) bool {
		condition, _ := item.(object)
		return condition["type"] == "Established" && condition["status"] == "True"
	})
}
