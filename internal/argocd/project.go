package argocd

import "k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

// DefaultProject returns the project that allows all, which argocd-server would create at its first start.
func DefaultProject() *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": Projects.GroupVersion().String(),
		"kind":       "AppProject",
		"metadata":   map[string]any{"name": "default"},
		"spec": map[string]any{
			"sourceRepos":              []any{"*"},
			"destinations":             []any{map[string]any{"server": "*", "namespace": "*"}},
			"clusterResourceWhitelist": []any{map[string]any{"group": "*", "kind": "*"}},
		},
	}}
}
