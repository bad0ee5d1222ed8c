package yamlfile

import (
	"math"
	"strconv"

	"go.yaml.in/yaml/v3"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
)

// Entry is one key of a mapping with its value.
type Entry struct {
	Key   *yaml.Node
	Value *yaml.Node
}

// Entries returns a mapping's entries, with aliases and merge keys resolved. A key that is written twice comes twice.
func Entries(node *yaml.Node) []Entry {
	node = resolve(node)
	if node.Kind != yaml.MappingNode {
		return nil
	}
	var own, inherited []Entry
	for i := 0; i+1 < len(node.Content); i += 2 {
		key, value := resolve(node.Content[i]), resolve(node.Content[i+1])
		if key.Tag == "!!merge" {
			inherited = append(inherited, ListedEntries(value)...)
		} else {
			own = append(own, Entry{key, value})
		}
	}
	if inherited == nil {
		return own
	}
	present := map[string]bool{}
	for _, entry := range own {
		present[entry.Key.Value] = true
	}
	for _, entry := range inherited {
		if !present[entry.Key.Value] {
			own = append(own, entry)
			present[entry.Key.Value] = true
		}
	}
	return own
}

// ListedEntries returns the entries of a mapping, or of each mapping in a list.
func ListedEntries(node *yaml.Node) []Entry {
	if list := resolve(node); list.Kind == yaml.SequenceNode {
		return lists.FlatMap(list.Content, Entries)
	}
	return Entries(node)
}

// Value returns a node from Parse as JSON-like data: map[string]any, []any, string, int, float64, bool or nil.
// Of a key that is written twice the last wins, as it does for kubectl.
func Value(node *yaml.Node) any { return value(node, scalar) }

// ManifestValue is Value for a file that Kubernetes' own parser reads, to which a bare yes or off is no text.
func ManifestValue(node *yaml.Node) any { return value(node, manifestScalar) }

// Unstructured is ManifestValue with int64 for whole numbers, which Kubernetes' libraries require.
func Unstructured(node *yaml.Node) any {
	return value(node, func(node *yaml.Node) any {
		value := manifestScalar(node)
		if whole, ok := value.(int); ok {
			return int64(whole)
		}
		return value
	})
}

func manifestScalar(node *yaml.Node) any {
	var truth bool
	if node.Style == 0 && len(node.Value) <= len("yes") && node.ShortTag() == "!!str" && node.Decode(&truth) == nil {
		return truth
	}
	return scalar(node)
}

// Child finds a mapping's key or a list's index, or gives nil. The label is the node that starts the entry.
func Child(node *yaml.Node, step string) (label, value *yaml.Node) {
	node = resolve(node)
	if i, err := strconv.Atoi(step); err == nil && node.Kind == yaml.SequenceNode && i >= 0 && i < len(node.Content) {
		return node.Content[i], node.Content[i]
	}
	// An alias is returned as it is written, so that the caller can tell it from its anchor.
	for i := len(node.Content) - 2; node.Kind == yaml.MappingNode && i >= 0; i -= 2 {
		if node.Content[i].Value == step {
			return node.Content[i], node.Content[i+1]
		}
	}
	for _, entry := range Entries(node) {
		if entry.Key.Value == step {
			return entry.Key, entry.Value
		}
	}
	return nil, nil
}

func value(node *yaml.Node, scalar func(*yaml.Node) any) any {
	node = resolve(node)
	switch node.Kind {
	case yaml.MappingNode:
		object := map[string]any{}
		for _, entry := range Entries(node) {
			object[entry.Key.Value] = value(entry.Value, scalar)
		}
		return object
	case yaml.SequenceNode:
		return lists.Map(node.Content, func(item *yaml.Node) any { return value(item, scalar) })
	default:
		return scalar(node)
	}
}

func scalar(node *yaml.Node) any {
	if node.ShortTag() == "!!str" {
		return node.Value
	}
	var value any
	if node.Decode(&value) != nil {
		return node.Value
	}
	switch value := value.(type) {
	case nil, bool, int:
		return value
	case float64:
		if !math.IsInf(value, 0) && !math.IsNaN(value) {
			return value
		}
	}
	// Dates and the like stay as they were written.
	return node.Value
}

func resolve(node *yaml.Node) *yaml.Node {
	for node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	return node
}

func isNull(node *yaml.Node) bool {
	return node.Kind == yaml.ScalarNode && node.ShortTag() == "!!null"
}
