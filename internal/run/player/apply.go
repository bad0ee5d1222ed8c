package player

import (
	"cmp"
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/kube"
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
			written, err = kube.ApplyClientSide(ctx, scope.Objects, manifest, cmp.Or(request.Manager, clientSideManager))
		}
		if err != nil {
			return 0, fmt.Errorf("apply %s: %w", ref, err)
		}
		if moment, err = p.landed(ctx, moment, scope.Key, written.GetResourceVersion()); err != nil {
			return 0, err
		}
		if ref.Kind == "CustomResourceDefinition" {
			if err := p.cluster.Kube.AwaitServed(ctx, manifest); err != nil {
				return 0, fmt.Errorf("wait for the cluster to serve %s: %w", ref.Name, err)
			}
		}
	}
	return moment, nil
}
