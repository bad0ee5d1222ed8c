package backendtest

import (
	"context"
	"testing"

	"github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
)

// ApplicationSet has a set generate an Application from a folder in Git, and waits until that has synced.
func ApplicationSet(ctx context.Context, t *testing.T, argo *cluster.Installation) {
	g, client := gomega.NewWithT(t), argo.Cluster.Kube
	name, repoURL := newSource(ctx, t, argo)
	sets, err := client.Objects(ctx, "ApplicationSet", argo.Info().Namespace)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(sets.Create(ctx, &unstructured.Unstructured{Object: object{
		"apiVersion": "argoproj.io/v1alpha1", "kind": "ApplicationSet", "metadata": object{"name": name},
		"spec": object{
			"generators": []any{object{"git": object{"repoURL": repoURL, "revision": "HEAD", "directories": []any{object{"path": "*"}}}}},
			"template":   object{"metadata": object{"name": name}, "spec": appSpec(repoURL, "{{path}}", argocd.InCluster, name)},
		},
	}}, metav1.CreateOptions{})).NotTo(gomega.BeNil())
	configMaps, err := client.Objects(ctx, "ConfigMap", name)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(kube.Await(ctx, configMaps, synced, func(live *unstructured.Unstructured) bool { return live != nil })).NotTo(gomega.BeNil())
}
