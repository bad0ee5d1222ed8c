// Package scaffold writes new scenario files.
package scaffold

import (
	"bytes"
	_ "embed"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

var (
	//go:embed starter.yaml
	starter []byte
	//go:embed pasted.yaml.tmpl
	pastedTemplate string
)

// Starter returns a commented scenario that passes.
func Starter(name string) []byte {
	return bytes.Replace(starter, []byte("name: NAME"), []byte("name: "+strconv.Quote(name)), 1)
}

func (d *draft) write(name string, app object) ([]byte, error) {
	parsed, err := argocd.Parse(app)
	if err != nil {
		return nil, fmt.Errorf("the Application cannot be read: %w", err)
	}
	enabled, set, _ := unstructured.NestedBool(app, "spec", "syncPolicy", "automated", "enabled")
	var text bytes.Buffer
	err = template.Must(template.New(name).Funcs(template.FuncMap{"indented": indented}).Parse(pastedTemplate)).Execute(&text, object{
		"Name": name, "Application": app, "Settings": d.settings, "Manifests": d.manifests,
		"Namespaces": missingNamespaces(app, parsed.Spec.SyncPolicy, d.manifests),
		"Manual":     parsed.Spec.SyncPolicy.Automated == nil || set && !enabled,
	})
	return text.Bytes(), err
}

// indented returns a value as YAML that begins on a new line.
func indented(spaces int, value any) (string, error) {
	encoded, err := yaml.Marshal(value)
	return strings.ReplaceAll("\n"+strings.TrimSuffix(string(encoded), "\n"), "\n", "\n"+strings.Repeat(" ", spaces)), err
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
		needed = append(needed, typed.GetNamespace())
		if typed.GetKind() == "Namespace" {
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
