package deployment

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
)

// usedKind is a custom kind as the failed apps use it.
type usedKind struct {
	schema.GroupKind
	versions []string
	// placed is true if some object of it has a namespace.
	placed bool
}

// stubMissingKinds defines each kind that a failed app uses and the cluster lacks.
// A kind is promised if an app that has not synced yet holds a definition in its group.
func (w *wait) stubMissingKinds(ctx context.Context, evenIfPromised bool) error {
	used, promised := w.usedKinds()
	var stubs []action
	for _, kind := range used {
		if !evenIfPromised && promised[kind.Group] {
			continue
		}
		if _, err := w.Cluster.Kube.Resolve(ctx, kind.String()); errors.Is(err, kube.ErrUnknownKind) {
			stubs = append(stubs, func(ctx context.Context) error { return w.define(ctx, kind) })
		} else if err != nil {
			return err
		}
	}
	return perform(ctx, stubs)
}

func (w *wait) usedKinds() (used map[string]*usedKind, promised map[string]bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	used, promised = map[string]*usedKind{}, map[string]bool{}
	for v := range w.failed {
		for _, resource := range v.live.Resources() {
			kind := schema.GroupKind{Group: resource.Group, Kind: resource.Kind}
			if _, group, _ := strings.Cut(resource.Name, "."); kind.Kind == repo.DefinitionKind {
				promised[group] = true
			}
			if !isCustomGroup(kind.Group) {
				continue
			}
			if used[kind.String()] == nil {
				used[kind.String()] = &usedKind{GroupKind: kind}
			}
			use := used[kind.String()]
			if version := resource.Version; version != "" && !slices.Contains(use.versions, version) {
				use.versions = append(use.versions, version)
			}
			use.placed = use.placed || resource.Namespace != ""
		}
	}
	return used, promised
}

func (d *Deployment) define(ctx context.Context, kind *usedKind) error {
	objects := d.Cluster.Kube.Dynamic.Resource(kube.Definitions)
	stub, err := objects.Create(ctx, d.part.stubFor(kind), metav1.CreateOptions{FieldManager: kube.FieldManager})
	if isRefusal(err) {
		return nil
	}
	if err == nil {
		_, err = d.Cluster.Kube.AwaitDefinition(ctx, stub.GetName())
	}
	if err != nil {
		return fmt.Errorf("define %s: %w", kind, err)
	}
	d.locked(func() {
		d.standIn(repo.DefinitionKind, kind.String(), "no app here defines it, so a stub without schema or defaults takes its place")
	})
	return nil
}

// Definition returns a manifest of the CustomResourceDefinition of a resource, or nil if Kubernetes or Argo CD brings the kind.
func (d *Deployment) Definition(ctx context.Context, resource schema.GroupResource) (map[string]any, error) {
	live, err := d.Cluster.Kube.Dynamic.Resource(kube.Definitions).Get(ctx, resource.String(), metav1.GetOptions{})
	if apierrors.IsNotFound(err) || slices.Contains(ownDefinitions, resource.String()) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return PlainDefinition(live.Object), nil
}

// PlainDefinition returns a CustomResourceDefinition with nothing but its name and its spec.
func PlainDefinition(definition map[string]any) map[string]any {
	return newDefinition(kube.Text(definition, "metadata", "name"), kube.Mapping(definition, "spec")).Object
}

func newDefinition(name string, spec map[string]any) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": kube.Definitions.GroupVersion().String(), "kind": repo.DefinitionKind, "spec": spec,
		"metadata": map[string]any{"name": name, "annotations": map[string]any{"api-approved.kubernetes.io": "unapproved, a stand-in"}},
	}}
}

// stubFor takes the name and scope from the real definition, if an app that does not run holds it.
func (x *index) stubFor(kind *usedKind) *unstructured.Unstructured {
	guessed, _ := meta.UnsafeGuessKindToResource(kind.WithVersion(""))
	plural, scope := guessed.Resource, "Namespaced"
	if own := x.definitions[kind.String()]; own != nil {
		plural, scope = kube.Text(own.Object, "spec", "names", "plural"), kube.Text(own.Object, "spec", "scope")
	} else if !kind.placed || repo.LooksClusterScoped(kind.Kind) {
		scope = "Cluster"
	}
	var versions []any
	for i, name := range slices.Sorted(slices.Values(kind.versions)) {
		versions = append(versions, map[string]any{
			"name": name, "served": true, "storage": i == 0,
			"schema": map[string]any{"openAPIV3Schema": map[string]any{"type": "object", "x-kubernetes-preserve-unknown-fields": true}},
		})
	}
	return newDefinition(plural+"."+kind.Group, map[string]any{
		"group": kind.Group, "scope": scope, "names": map[string]any{"kind": kind.Kind, "plural": plural}, "versions": versions,
	})
}
