package explore

import (
	"maps"
	"slices"

	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/kube/fieldpath"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// withDefinitions makes a scenario define its custom kinds, as it must on a cluster of its own.
func withDefinitions(s scenario.Scenario, definitions ...object) scenario.Scenario {
	definitions = lists.Where(definitions, func(definition object) bool { return definition != nil })
	if len(definitions) > 0 {
		distinct := lists.Map(lists.GroupBy(definitions, scenario.RefTo), func(same []object) object { return same[0] })
		s.Steps = slices.Insert(s.Steps, 0, scenario.Step{Name: "define-kind", Verbs: verbs{Apply: &scenario.Apply{Manifests: distinct}}})
	}
	return s
}

// smallDefinition returns the definition of an edit's kind with only the fields that it uses or that have defaults, or nil.
func (e planned) smallDefinition() object {
	uses := []any{e.Before, e.After}
	if e.Foreign != nil {
		uses = append(uses, e.Foreign.At.With(e.After, e.Foreign.Value))
	}
	for _, version := range kube.Mappings(e.Definition, "spec", "versions") {
		if version["name"] == e.Resource.Resource.Version {
			schema := object{"openAPIV3Schema": usedPart(kube.Mapping(version, "schema", "openAPIV3Schema"), uses)}
			small := object{"name": version["name"], "served": true, "storage": true, "schema": schema}
			return fieldpath.Of("spec", "versions").With(e.Definition, []any{scenario.Merge(small, object{"subresources": version["subresources"]})})
		}
	}
	return nil
}

func usedPart(schema object, values []any) object {
	small := maps.Clone(schema)
	// These explain or restrict, and may name a field that is left out.
	for _, key := range []string{"description", "x-kubernetes-validations", "oneOf", "allOf", "not", "properties"} {
		delete(small, key)
	}
	if items := kube.Mapping(schema, "items"); items != nil {
		small["items"] = usedPart(items, lists.FlatMap(values, func(value any) []any {
			list, _ := value.([]any)
			return list
		}))
	}
	required, _ := schema["required"].([]any)
	for name := range kube.Mapping(schema, "properties") {
		field := kube.Mapping(schema, "properties", name)
		used := lists.Where(append(lists.Map(values, fieldpath.Of(name).Get), field["default"]), func(value any) bool { return value != nil })
		if len(used) > 0 || slices.Contains(required, any(name)) {
			small = fieldpath.Of("properties", name).With(small, usedPart(field, used))
		}
	}
	return small
}
