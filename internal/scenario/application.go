package scenario

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
)

// applicationFields lists, by parent, the fields of an Application on which a slip would go unnoticed:
// Argo CD drops what it does not know. Deeper ones are left to the release, since new ones keep coming.
var applicationFields = map[string][]string{
	"":                          {"apiVersion", "kind", "metadata", "spec"},
	"metadata":                  {"annotations", "finalizers", "labels", "name", "namespace"},
	"spec":                      {"destination", "ignoreDifferences", "info", "project", "revisionHistoryLimit", "source", "sourceHydrator", "sources", "syncPolicy"},
	"spec.destination":          {"name", "namespace", "server"},
	"spec.source":               {"chart", "directory", "helm", "kustomize", "name", "path", "plugin", "ref", "repoURL", "tagPrefix", "targetRevision"},
	"spec.syncPolicy":           {"automated", "managedNamespaceMetadata", "retry", "syncOptions"},
	"spec.syncPolicy.automated": {"allowEmpty", "enabled", "prune", "selfHeal"},
	"spec.ignoreDifferences":    {"group", "jqPathExpressions", "jsonPointers", "kind", "managedFieldsManagers", "name", "namespace"},
}

func validateApplication(at yamlfile.Position, app Object, found *faults) {
	validateFields(at, "", app, found)
	if _, err := argocd.Parse(app); err != nil {
		found.at(at, "application: %v; write the field as in an ordinary Application", err)
	}
	if project, _, _ := unstructured.NestedString(app, "spec", "project"); project != "" && project != "default" {
		found.at(at, "application: the test cluster has only the project \"default\"; remove spec.project")
	}
}

func validateFields(at yamlfile.Position, path string, value any, found *faults) {
	allowed, listed := applicationFields[path]
	if !listed {
		return
	}
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			validateFields(at, path, item, found)
		}
	case Object:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			inner := key
			if path != "" {
				inner = path + "." + key
			}
			if !slices.Contains(allowed, key) {
				found.at(at, "unknown field %q in the application; %s", inner, yamlfile.Suggest(key, allowed))
			}
			validateFields(at, inner, value[key], found)
		}
	}
}

// Destination returns the namespace that the Application names itself, if it does.
func (s Setup) Destination() string { return destinationOf(s.Application) }

func destinationOf(app Object) string {
	namespace, _, _ := unstructured.NestedString(app, "spec", "destination", "namespace")
	return namespace
}

// ParseApplication reads and checks part of an Application that stands alone. Empty text is an empty part.
func ParseApplication(file string, data []byte) (Object, error) {
	documents, err := yamlfile.Parse(file, data)
	if err != nil || len(documents) == 0 {
		return nil, err
	}
	at := yamlfile.Position{File: file, Line: documents[0].Line}
	app, isObject := yamlfile.Value(documents[0]).(Object)
	if !isObject || len(documents) > 1 {
		return nil, at.Errorf("write one YAML mapping, such as spec: {syncPolicy: {automated: {}}}")
	}
	var found faults
	validateApplication(at, app, &found)
	return app, found.err()
}
