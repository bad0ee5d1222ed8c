package scenario

import (
	"errors"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
)

// ParseObjects reads a file of Kubernetes objects. A List stands for its items.
func ParseObjects(file string, data []byte) ([]Object, error) {
	documents, err := yamlfile.Parse(file, data)
	if err != nil {
		return nil, err
	}
	var objects []Object
	for _, document := range documents {
		more, err := ObjectsOf(file, document)
		if err != nil {
			return nil, err
		}
		objects = append(objects, more...)
	}
	return objects, nil
}

// ObjectsOf is ParseObjects for one document.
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
