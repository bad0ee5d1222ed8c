package kube

import (
	"maps"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/json"
)

// Text returns the string at a path, or nothing.
func Text(object map[string]any, path ...string) string {
	value, _, _ := unstructured.NestedString(object, path...)
	return value
}

// Mapping returns the mapping at a path, itself and not a copy, or nil.
func Mapping(object map[string]any, path ...string) map[string]any {
	value, _, _ := unstructured.NestedFieldNoCopy(object, path...)
	mapping, _ := value.(map[string]any)
	return mapping
}

// Mappings returns the mappings in the list at a path.
func Mappings(object map[string]any, path ...string) []map[string]any {
	value, _, _ := unstructured.NestedFieldNoCopy(object, path...)
	items, _ := value.([]any)
	var mappings []map[string]any
	for _, item := range items {
		if mapping, ok := item.(map[string]any); ok {
			mappings = append(mappings, mapping)
		}
	}
	return mappings
}

// Clone returns a deep copy of an object, with the number types of one from the API server. It is never nil.
func Clone(object map[string]any) map[string]any {
	copied := map[string]any{}
	if encoded, err := json.Marshal(object); err == nil && object != nil {
		_ = json.Unmarshal(encoded, &copied)
	}
	return copied
}

// IsBlank is true for a value that means the same as its absence.
func IsBlank(value any) bool {
	switch value := value.(type) {
	case map[string]any:
		return !slices.ContainsFunc(slices.Collect(maps.Values(value)), func(inner any) bool { return !IsBlank(inner) })
	case []any:
		return len(value) == 0
	}
	return value == nil || reflect.ValueOf(value).IsZero()
}
