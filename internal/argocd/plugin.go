package argocd

import "encoding/json"

// PluginFile returns the plugin.yaml of a config management plugin.
func PluginFile(name string, spec map[string]any) string {
	// JSON can hold all that YAML decodes to.
	file, _ := json.Marshal(map[string]any{
		"apiVersion": Applications.GroupVersion().String(), "kind": "ConfigManagementPlugin", "metadata": map[string]any{"name": name}, "spec": spec,
	})
	return string(file)
}
