package scaffold

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
)

// lineWidth is the length up to which a mapping or a list stands on one line.
const lineWidth = 130

// Compact writes a scenario in few lines, as a person would. Each line of comment goes above it.
func Compact(s scenario.Scenario, comment string) ([]byte, error) {
	s.APIVersion, s.Kind = scenario.APIVersion, scenario.Kind
	encoded, err := json.Marshal(s)
	if err != nil {
		return nil, err
	}
	// Unlike a map, a node keeps the order of the fields.
	decoder := json.NewDecoder(bytes.NewReader(encoded))
	decoder.UseNumber()
	root, err := readNode(decoder)
	if err != nil {
		return nil, err
	}
	root.HeadComment = comment
	for i := 0; i < len(root.Content); i += 2 {
		key, value := root.Content[i], root.Content[i+1]
		if key.Value != "steps" {
			layOut(value, len(key.Value))
			continue
		}
		for _, step := range value.Content {
			shortenCheck(step)
			layOut(step, 4)
			step.Style = 0
		}
	}
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	err = encoder.Encode(root)
	return text.Bytes(), err
}

// Load writes a scenario without variants, and reads it as `run` would.
func Load(s scenario.Scenario) (*scenario.Case, error) {
	text, err := Compact(s, "")
	if err != nil {
		return nil, err
	}
	cases, err := scenario.Parse(s.Name+".yaml", text, nil)
	if err != nil {
		return nil, err
	}
	cases[0].Path = s.Name + ".yaml"
	return cases[0], nil
}

func readNode(decoder *json.Decoder) (*yaml.Node, error) {
	token, err := decoder.Token()
	if err != nil {
		return nil, err
	}
	node := &yaml.Node{}
	switch token := token.(type) {
	case json.Number:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: token.String()}, nil
	case json.Delim:
		node.Kind = map[json.Delim]yaml.Kind{'{': yaml.MappingNode, '[': yaml.SequenceNode}[token]
	default:
		return node, node.Encode(token)
	}
	for decoder.More() {
		inner, err := readNode(decoder)
		if err != nil {
			return nil, err
		}
		node.Content = append(node.Content, inner)
	}
	_, err = decoder.Token()
	return node, err
}

// leadingKeys come first in a mapping, in this order.
var leadingKeys = []string{"apiVersion", "kind", "name", "metadata", "ref", "path"}

// layOut puts a node on one line if it fits after so many characters, and returns the length of that line.
func layOut(node *yaml.Node, margin int) (length int) {
	if node.Kind == yaml.ScalarNode {
		return len(node.Value) + lineWidth*strings.Count(node.Value, "\n")
	}
	if node.Kind == yaml.MappingNode {
		entries := slices.Collect(slices.Chunk(node.Content, 2))
		rank := func(entry []*yaml.Node) uint { return uint(slices.Index(leadingKeys, entry[0].Value)) }
		slices.SortStableFunc(entries, func(a, b []*yaml.Node) int { return cmp.Compare(rank(a), rank(b)) })
		node.Content = slices.Concat(entries...)
	}
	for _, inner := range node.Content {
		length += layOut(inner, margin+2) + 2
	}
	if margin+length <= lineWidth {
		node.Style = yaml.FlowStyle
	}
	return length
}

// shortenCheck writes a list of one status as that status, and a count that allows one number as that number.
func shortenCheck(step *yaml.Node) {
	for _, verb := range []string{"eventually", "consistently"} {
		_, check := yamlfile.Child(step, verb)
		if check == nil {
			continue
		}
		if _, app := yamlfile.Child(check, "app"); app != nil {
			for _, entry := range yamlfile.Entries(app) {
				switch parts := entry.Value.Content; {
				case entry.Value.Kind == yaml.SequenceNode && len(parts) == 1:
					*entry.Value = *parts[0]
				case entry.Value.Kind == yaml.MappingNode && len(parts) == 4 && parts[1].Value == parts[3].Value:
					*entry.Value = *parts[1]
				}
			}
		}
	}
}
