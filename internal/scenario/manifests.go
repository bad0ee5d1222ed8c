package scenario

import (
	"bytes"
	"errors"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
)

// ObjectsOf returns the Kubernetes objects in a document. A List stands for its items.
func ObjectsOf(file string, document *yaml.Node) (objects []Object, _ error) {
	values := []any{yamlfile.ManifestValue(document)}
	if list, _ := values[0].(Object); strings.HasSuffix(RefTo(list).Kind, "List") && list["items"] != nil {
		values, _ = list["items"].([]any)
	}
	for _, value := range values {
		object, _ := value.(Object)
		if err := validateManifest(object); err != nil {
			return nil, yamlfile.Position{File: file, Line: document.Line}.Errorf("%v", err)
		}
		objects = append(objects, object)
	}
	return objects, nil
}

func validateManifest(object Object) error {
	typed := unstructured.Unstructured{Object: object}
	if typed.GetAPIVersion() == "" || typed.GetKind() == "" || typed.GetName()+typed.GetGenerateName() == "" {
		return errors.New("a manifest needs apiVersion, kind and metadata.name")
	}
	return nil
}

// PlainManifests returns the objects of a file that holds nothing else. A Helm template does not.
func PlainManifests(name string, data []byte) (objects []Object) {
	if !isYAML(name) || strings.Contains("/"+name, "/templates/") && bytes.Contains(data, []byte("{{")) {
		return nil
	}
	documents, err := yamlfile.Parse(name, data)
	if err != nil {
		return nil
	}
	for _, document := range documents {
		more, err := ObjectsOf(name, document)
		if err != nil {
			return nil
		}
		objects = append(objects, more...)
	}
	return objects
}

func targetOf(object Object) Target {
	target := Target{Ref: RefTo(object), Namespace: (&unstructured.Unstructured{Object: object}).GetNamespace()}
	if target.Namespace == "" && isOrdinary(object) {
		target.Namespace = ordinary
	}
	return target
}
