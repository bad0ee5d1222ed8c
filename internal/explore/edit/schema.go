package edit

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/kube/fieldpath"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
)

// schema is the part of OpenAPI's that edits need.
type schema struct {
	Ref        string             `json:"$ref"`
	AllOf      []*schema          `json:"allOf"`
	Type       string             `json:"type"`
	Format     string             `json:"format"`
	Enum       []any              `json:"enum"`
	Properties map[string]*schema `json:"properties"`
	Required   []string           `json:"required"`
	Items      *schema            `json:"items"`
	// Values is the schema of each entry of a mapping whose keys are free.
	Values *schema `json:"additionalProperties"`

	Kinds       []struct{ Group, Version, Kind string } `json:"x-kubernetes-group-version-kind"`
	IntOrString bool                                    `json:"x-kubernetes-int-or-string"`
	KeepsAll    bool                                    `json:"x-kubernetes-preserve-unknown-fields"`
	ListType    string                                  `json:"x-kubernetes-list-type"`
	MapType     string                                  `json:"x-kubernetes-map-type"`
	MapKeys     []string                                `json:"x-kubernetes-list-map-keys"`
	MergeKey    string                                  `json:"x-kubernetes-patch-merge-key"`

	// size counts the fields at and below this one.
	size int
}

// The formats that stand for a choice of types.
const (
	intOrString = "int-or-string"
	quantity    = "quantity"
)

// UnmarshalJSON reads `true`, which allows anything, as text.
func (s *schema) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return nil
	}
	type plain schema
	return json.Unmarshal(data, (*plain)(s))
}

// schemaOf returns the schema of a start's kind, without the fields that Git does not set.
func schemaOf(ctx context.Context, cluster *kube.Client, start Start, documents map[string]components) (*schema, error) {
	kind := (&unstructured.Unstructured{Object: start.Object}).GroupVersionKind()
	for _, version := range kube.Mappings(start.Definition, "spec", "versions") {
		if version["name"] == kind.Version {
			var custom schema
			encoded, _ := json.Marshal(kube.Mapping(version, "schema", "openAPIV3Schema"))
			err := json.Unmarshal(encoded, &custom)
			return components{}.top(&custom), err
		}
	}
	address := path.Join("/openapi/v3/apis", kind.Group, kind.Version)
	if kind.Group == "" {
		address = path.Join("/openapi/v3/api", kind.Version)
	}
	if documents[address] == nil {
		var document struct{ Components struct{ Schemas components } }
		text, err := cluster.Typed.Discovery().RESTClient().Get().AbsPath(address).SetHeader("Accept", "application/json").DoRaw(ctx)
		if err = cmp.Or(err, json.Unmarshal(text, &document)); err != nil {
			return nil, fmt.Errorf("read %s, which Kubernetes serves from 1.24 on: %w", address, err)
		}
		documents[address] = document.Components.Schemas
	}
	for _, candidate := range documents[address] {
		if len(candidate.Kinds) == 1 && candidate.Kinds[0].Kind == kind.Kind {
			return documents[address].top(candidate), nil
		}
	}
	return nil, fmt.Errorf("%s has no schema of %s", address, kind.Kind)
}

// components are the named schemas of one document.
type components map[string]*schema

// metadata has the fields of an object's metadata that are plain data. The others name it, or decide when it is deleted.
func metadata() *schema {
	return &schema{Type: "object", Properties: map[string]*schema{
		"labels": {Type: "object", Values: &schema{}}, "annotations": {Type: "object", Values: &schema{}},
	}}
}

func (c components) top(whole *schema) *schema {
	top := *whole
	top.Properties = map[string]*schema{"metadata": metadata()}
	for name, field := range whole.Properties {
		if !slices.Contains([]string{"apiVersion", "kind", "metadata"}, name) {
			top.Properties[name] = field
		}
	}
	return c.resolved(&top, nil)
}

// resolved returns a copy without references. One that leads back to where it came from is text.
func (c components) resolved(s *schema, within []string) *schema {
	if s == nil {
		return nil
	}
	if len(s.AllOf) == 1 && s.AllOf[0].Ref != "" {
		s = s.AllOf[0]
	}
	switch name := path.Base(s.Ref); {
	case strings.HasSuffix(name, ".Quantity"):
		return &schema{Format: quantity, size: 1}
	case strings.HasSuffix(name, ".ObjectMeta"):
		inner := metadata()
		inner.Properties["name"] = &schema{}
		return c.resolved(inner, within)
	case slices.Contains(within, name):
		return &schema{size: 1}
	case s.Ref != "":
		return c.resolved(c[name], append(slices.Clip(within), name))
	}
	copied := *s
	copied.Properties, copied.size = map[string]*schema{}, 1
	if s.IntOrString {
		copied.Format = intOrString
	} else if s.KeepsAll && len(s.Properties) == 0 && s.Values == nil {
		// Anything may stand here, so it gets texts and a mapping.
		copied.Values = &schema{}
		copied.Properties["nested"] = c.resolved(&schema{Type: "object", Values: &schema{}}, within)
	}
	copied.Items, copied.Values = c.resolved(copied.Items, within), c.resolved(copied.Values, within)
	if keys := s.keys(); len(keys) > 0 && copied.Items != nil {
		copied.Items.Required = append(slices.Clip(copied.Items.Required), keys[0])
	}
	if inner := cmp.Or(copied.Items, copied.Values); inner != nil {
		copied.size += inner.size
	}
	for name, field := range s.Properties {
		if name != "status" || slices.Contains(s.Required, name) {
			copied.Properties[name] = c.resolved(field, within)
			copied.size += copied.Properties[name].size
		}
	}
	return &copied
}

// at returns nil for a path that the schema does not have.
func (s *schema) at(path fieldpath.Path) *schema {
	switch {
	case s == nil || len(path) == 0:
		return s
	case path[0].InList:
		return s.Items.at(path[1:])
	}
	return cmp.Or(s.Properties[path[0].Key], s.Values).at(path[1:])
}

func (s *schema) isScalar() bool { return s.size == 1 && s.Type != "object" }

// keys are the fields by which a list's items are merged.
func (s *schema) keys() []string {
	if len(s.MapKeys) == 0 && s.MergeKey != "" {
		return []string{s.MergeKey}
	}
	return s.MapKeys
}

// lacksKey is true if a value has an item without its list's key. The server stores some such, but no apply can work with them.
func (s *schema) lacksKey(value any) bool {
	if s == nil {
		return false
	}
	fields, _ := value.(object)
	items, _ := value.([]any)
	return slices.ContainsFunc(lists.Keys(fields), func(name string) bool { return s.Properties[name].lacksKey(fields[name]) }) ||
		slices.ContainsFunc(items, func(item any) bool {
			return len(s.keys()) > 0 && kube.IsBlank(fieldpath.Of(s.keys()[0]).Get(item)) || s.Items.lacksKey(item)
		})
}

// hasOneOwner is true of a value that a field manager can own only as a whole.
func (s *schema) hasOneOwner() bool {
	return s.MapType == "atomic" || s.Items != nil && s.ListType != "set" && len(s.keys()) == 0
}

// Field spells a path as its place in the schema: without positions in lists, and without keys that are free.
func (s *Subject) Field(path fieldpath.Path) string {
	general := slices.Clone(path)
	for n, step := range path {
		if parent := s.schema.at(path[:n]); parent != nil && parent.Values != nil && parent.Properties[step.Key] == nil {
			general[n] = fieldpath.Step{InList: true}
		}
	}
	return strings.ReplaceAll(general.EveryItem(), "[]?", "[]")
}

// IsKey is true of a field by which the items of its list are merged.
func (s *Subject) IsKey(path fieldpath.Path) bool {
	if len(path) < 2 {
		return false
	}
	list := s.schema.at(path[:len(path)-2])
	return list != nil && slices.Contains(list.keys(), path.LastKey())
}
