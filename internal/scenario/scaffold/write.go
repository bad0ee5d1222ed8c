package scaffold

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

const (
	head = `# yaml-language-server: $schema=scenario.schema.json
apiVersion: argocd-conformance/v1
kind: Scenario
name: %q
summary: The app syncs, and then syncs stop.
# links: [https://github.com/argoproj/argo-cd/issues/NUMBER]
`
	manualSync = `  - name: sync
    sync: {}
`
	checks = `  - name: synced
    eventually:
      app: {sync: Synced, operation: Succeeded}
  - name: quiet
    consistently:
      app: {sync: Synced, newOperations: 0, newHistory: 0}
  # If the fault needs a change, add a commit here, as in
  #   commit: {patch: {ref: Deployment/api, merge: {spec: {replicas: 3}}}}
  # and then a check of what should follow.
`
)

func (d *draft) write(name string, app object) ([]byte, error) {
	parsed, err := argocd.Parse(app)
	if err != nil {
		return nil, fmt.Errorf("the Application cannot be read: %w", err)
	}
	var text bytes.Buffer
	section := func(opening string, indent int, value any) {
		encoded, marshalErr := yaml.Marshal(value)
		err = errors.Join(err, marshalErr)
		text.WriteString(opening)
		for line := range strings.Lines(string(encoded)) {
			text.WriteString(strings.Repeat(" ", indent) + line)
		}
	}
	fmt.Fprintf(&text, head, name)
	section("application:\n", 2, app)
	if len(d.settings) > 0 {
		section("settings:\n", 2, d.settings)
	}
	text.WriteString("steps:\n")
	if namespaces := missingNamespaces(app, parsed.Spec.SyncPolicy, d.manifests); len(namespaces) > 0 {
		section("  - name: namespaces\n    apply:\n      manifests:\n", 8, namespaces)
	}
	if len(d.manifests) > 0 {
		section("  - name: install\n    commit:\n      manifests:\n", 8, d.manifests)
	} else {
		section("  - name: install\n    commit:\n      files:\n", 8, object{"README": "The Application has a source of its own."})
	}
	if enabled, set, _ := unstructured.NestedBool(app, "spec", "syncPolicy", "automated", "enabled"); parsed.Spec.SyncPolicy.Automated == nil || set && !enabled {
		text.WriteString(manualSync)
	}
	text.WriteString(checks)
	return text.Bytes(), err
}

// missingNamespaces returns those that the paste takes for granted.
func missingNamespaces(app object, policy argocd.SyncPolicy, manifests []object) []object {
	destination := scenario.Setup{Application: app}.Destination()
	needed, provided := []string{destination}, []string{"", "default", "kube-system"}
	if slices.Contains(policy.SyncOptions, "CreateNamespace=true") {
		provided = append(provided, destination)
	}
	for _, manifest := range manifests {
		typed := unstructured.Unstructured{Object: manifest}
		if needed = append(needed, typed.GetNamespace()); typed.GetKind() == "Namespace" {
			provided = append(provided, typed.GetName())
		}
	}
	var namespaces []object
	for _, name := range needed {
		if !slices.Contains(provided, name) {
			provided = append(provided, name)
			namespaces = append(namespaces, object{"apiVersion": "v1", "kind": "Namespace", "metadata": object{"name": name}})
		}
	}
	return namespaces
}
