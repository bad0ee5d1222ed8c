package local

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
)

type object = map[string]any

// installCRDs defines Argo CD's kinds with next to no schema, so that one definition serves every release.
func installCRDs(ctx context.Context, client *kube.Client) error {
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
			if err := establish(ctx, client, crd); err != nil {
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
	schema := anyObject(object{})
	if kind == "Application" {
		// The real definition refuses part of an operationState, which 3.1 can write after a self-heal.
		// Were that stored, the controller would resume it as a sync without options.
		state := anyObject(object{"required": []any{"operation", "phase", "startedAt"}})
		schema["properties"] = object{"status": anyObject(object{"properties": object{"operationState": state}})}
	}
	version["schema"] = object{"openAPIV3Schema": schema}
	return &unstructured.Unstructured{Object: object{
		"apiVersion": kube.Definitions.GroupVersion().String(),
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

func anyObject(schema object) object {
	schema["type"], schema["x-kubernetes-preserve-unknown-fields"] = "object", true
	return schema
}

// establish creates a definition, waits until it is served, and then backdates that moment. Otherwise the API server
// would delay each create by two seconds while the kind is new, to let other API servers catch up.
func establish(ctx context.Context, client *kube.Client, crd *unstructured.Unstructured) error {
	crds := client.Dynamic.Resource(kube.Definitions)
	if _, err := crds.Create(ctx, crd, metav1.CreateOptions{}); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, startTimeout, errStartTimeout)
	defer cancel()
	live, err := client.AwaitDefinition(ctx, crd.GetName())
	if err != nil {
		return err
	}
	established := slices.IndexFunc(kube.Mappings(live.Object, "status", "conditions"), func(condition object) bool { return condition["type"] == "Established" })
	patch := fmt.Appendf(nil, `[{"op": "replace", "path": "/status/conditions/%d/lastTransitionTime", "value": %q}]`,
		established, time.Now().Add(-time.Minute).UTC().Format(time.RFC3339))
	_, err = crds.Patch(ctx, crd.GetName(), types.JSONPatchType, patch, metav1.PatchOptions{}, "status")
	return err
}
