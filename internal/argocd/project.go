package argocd

import "k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

// OpenProject returns a project that allows everything, like the "default" that argocd-server creates at its first start.
func OpenProject(name string) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": Projects.GroupVersion().String(),
		"kind":       "AppProject",
		"metadata":   map[string]any{"name": name},
		"spec": map[string]any{
			"sourceRepos":              []any{"*"},
			"destinations":             []any{map[string]any{"server": "*", "namespace": "*"}},
			"clusterResourceWhitelist": []any{map[string]any{"group": "*", "kind": "*"}},
		},
	}}
}
