package scenario

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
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
	if _, err := argocd.Parse(app); err != nil {
		found.at(at, "application: %v; write the field as in an ordinary Application", err)
	}
	if project, _, _ := unstructured.NestedString(app, "spec", "project"); project != "" && project != "default" {
		found.at(at, "application: the test cluster has only the project \"default\"; remove spec.project")
	}
}

// validateApplicationFields reads the file's own nodes, so that a slip is told once and at its line.
func validateApplicationFields(file string, node *yaml.Node, found *faults) {
	for _, entry := range yamlfile.ListedEntries(node) {
		switch entry.Key.Value {
		case "application", "createApp":
			validateFields(file, "", entry.Value, found)
		case "variants", "steps":
			validateApplicationFields(file, entry.Value, found)
		case "insert":
			for _, after := range yamlfile.Entries(entry.Value) {
				validateApplicationFields(file, after.Value, found)
			}
		}
	}
}

func validateFields(file, path string, node *yaml.Node, found *faults) {
	allowed, listed := applicationFields[path]
	if !listed {
		return
	}
	for _, entry := range yamlfile.ListedEntries(node) {
		key := entry.Key.Value
		inner := strings.TrimPrefix(path+"."+key, ".")
		if !slices.Contains(allowed, key) {
			found.at(yamlfile.Position{File: file, Line: entry.Key.Line}, "unknown field %q in the application; %s", inner, yamlfile.Suggest(key, allowed))
		}
		validateFields(file, inner, entry.Value, found)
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
	validateFields(file, "", documents[0], &found)
	validateApplication(at, app, &found)
	return app, found.err()
}
