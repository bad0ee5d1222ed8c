package repo

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

const (
	maxDepth = 200
	// maxAliasedValues bounds what a document's aliases may expand to.
	maxAliasedValues = 200_000
)

// decodeNode gives the value that Kubernetes' tools read: YAML 1.1's booleans, dates as strings, and
// of two equal keys the last. Its errors quote nothing of the document.
func decodeNode(node *yaml.Node) (any, error) {
	return (&nodeDecoder{}).value(node, 0, false)
}

type nodeDecoder struct{ aliased int }

func (d *nodeDecoder) value(node *yaml.Node, depth int, inAlias bool) (any, error) {
	if depth > maxDepth {
		return nil, fmt.Errorf("nested deeper than the limit of %d levels", maxDepth)
	}
	if inAlias {
		if d.aliased++; d.aliased > maxAliasedValues {
			return nil, fmt.Errorf("aliases expand to more than the limit of %d values", maxAliasedValues)
		}
	}
	switch node.Kind {
	case yaml.AliasNode:
		return d.value(node.Alias, depth+1, true)
	case yaml.MappingNode:
		return d.mapping(node, depth, inAlias)
	case yaml.SequenceNode:
		list := make([]any, len(node.Content))
		for i, item := range node.Content {
			var err error
			if list[i], err = d.value(item, depth+1, inAlias); err != nil {
				return nil, err
			}
		}
		return list, nil
	default:
		return scalar(node), nil
	}
}

func (d *nodeDecoder) mapping(node *yaml.Node, depth int, inAlias bool) (map[string]any, error) {
	fields := make(map[string]any, len(node.Content)/2)
	for i := 0; i+1 < len(node.Content); i += 2 {
		key := resolveAlias(node.Content[i])
		if key.Kind != yaml.ScalarNode {
			return nil, errors.New("not valid YAML: a key is a mapping or a list; put a value that starts with {{ in quotes")
		}
		value, err := d.value(node.Content[i+1], depth+1, inAlias)
		if err != nil {
			return nil, err
		}
		if key.Tag == "!!merge" {
			mergeInto(fields, value)
		} else {
			fields[key.Value] = value
		}
	}
	return fields, nil
}

func mergeInto(fields map[string]any, merged any) {
	switch merged := merged.(type) {
	case []any:
		for _, item := range merged {
			mergeInto(fields, item)
		}
	case map[string]any:
		for key, value := range merged {
			if _, set := fields[key]; !set {
				fields[key] = value
			}
		}
	}
}

func scalar(node *yaml.Node) any {
	switch node.ShortTag() {
	case "!!null":
		return nil
	case "!!bool":
		return strings.EqualFold(node.Value, "true")
	case "!!int":
		if number := int64(0); node.Decode(&number) == nil {
			return number
		}
	case "!!float":
		if number := 0.0; node.Decode(&number) == nil && !math.IsInf(number, 0) && !math.IsNaN(number) {
			return number
		}
	case "!!str":
		if node.Style == 0 {
			switch node.Value {
			case "y", "Y", "yes", "Yes", "YES", "on", "On", "ON":
				return true
			case "n", "N", "no", "No", "NO", "off", "Off", "OFF":
				return false
			}
		}
	}
	return node.Value
}

func resolveAlias(node *yaml.Node) *yaml.Node {
	if node != nil && node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

// child finds a mapping's key or a list's index. The label is the node that starts the entry.
func child(node *yaml.Node, step string) (label, value *yaml.Node) {
	node = resolveAlias(node)
	if node == nil {
		return nil, nil
	}
	if node.Kind == yaml.SequenceNode {
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(node.Content) {
			return node.Content[i], node.Content[i]
		}
		return nil, nil
	}
	for i := len(node.Content) - 2; i >= 0; i -= 2 {
		if node.Content[i].Value == step {
			return node.Content[i], node.Content[i+1]
		}
	}
	for i := 0; i+1 < len(node.Content); i += 2 {
		if node.Content[i].Tag == "!!merge" && resolveAlias(node.Content[i+1]).Kind == yaml.MappingNode {
			return child(node.Content[i+1], step)
		}
	}
	return nil, nil
}

// splitJSONStream parts JSON values that follow one another, and spells them so that a YAML parser
// takes them with their lines unchanged. Other text is returned whole.
func splitJSONStream(text string) []string {
	if trimmed := strings.TrimSpace(text); trimmed == "" || trimmed[0] != '{' && trimmed[0] != '[' {
		return []string{text}
	}
	var parts []string
	decoder := json.NewDecoder(strings.NewReader(text))
	for start := 0; decoder.More(); start = int(decoder.InputOffset()) {
		if decoder.Decode(&json.RawMessage{}) != nil {
			return []string{text}
		}
		parts = append(parts, jsonAsYAML(text[start:decoder.InputOffset()]))
	}
	return parts
}

var jsonEscape = regexp.MustCompile(`(?i)\\ud[89ab]..\\ud[c-f]..|\\.`)

// jsonAsYAML replaces what JSON allows and the YAML parser does not: tabs, "\/" and surrogate pairs.
func jsonAsYAML(text string) string {
	return jsonEscape.ReplaceAllStringFunc(strings.ReplaceAll(text, "\t", " "), func(escape string) string {
		if len(escape) > 2 || escape == `\/` {
			_ = json.Unmarshal([]byte(`"`+escape+`"`), &escape)
		}
		return escape
	})
}

// convert fills a typed value from decoded YAML.
func convert(from, into any) error {
	data, err := json.Marshal(from)
	if err == nil {
		err = json.Unmarshal(data, into)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		found, _, _ := strings.Cut(mismatch.Value, " ")
		return fmt.Errorf("%s has the wrong type (%s); see Argo CD's reference for that field", mismatch.Field, found)
	}
	return err
}
