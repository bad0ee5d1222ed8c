package repo

import (
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
)

// Field is where one of an object's fields is written.
type Field struct {
	// Position is the field's own line if Found, and else the nearest that is known.
	Position Position
	Found    bool
	// Commented is true if a comment stands on the field, within it or just above it.
	Commented bool
}

// Locate finds a field, named by keys and list indexes, in the user's files. For a rendered object it
// looks in the template, and then in the values and patches that shaped it.
func (o *Object) Locate(path ...string) Field {
	if o.template != nil {
		return o.template.Locate(append([]string{"spec", "template"}, path...)...)
	}
	// A field is known again in another file by its rendered value.
	value := o.Value(path...)
	nearest := Field{Position: o.Position}
	if o.IsWritten() {
		field, node := o.follow(path)
		if field.Found && sameValue(node, value) {
			return field
		}
		nearest.Position = field.Position
	}
	if value != nil {
		for _, input := range slices.Backward(o.inputs) {
			if field := input.findValue(path, value); field.Found {
				return field
			}
		}
	}
	if o.node == nil && !o.borrowed {
		return o.searchTemplate(path)
	}
	return nearest
}

func (o *Object) follow(path []string) (Field, *yaml.Node) {
	source := o.source()
	field, node := Field{Position: o.Position}, o.node
	for i, step := range path {
		label, value := yamlfile.Child(node, step)
		if value == nil {
			return Field{Position: field.Position}, nil
		}
		// A comment on a list speaks for its first item, or for all.
		inherited := isIndex(step) && i > 0 && source.commented(field.Position.Line, field.Position.Line)
		field.Position.Line, node = label.Line, value
		field.Commented = inherited || source.commented(label.Line, lastLine(value)) ||
			value.Kind == yaml.AliasNode && source.commented(value.Alias.Line, lastLine(value.Alias))
	}
	field.Found = true
	return field, node
}

func (o *Object) source() *file {
	if o.Position.Checkout == nil {
		return parseFile(o.Position, nil)
	}
	return o.Position.Checkout.parsed(o.Position.Path)
}

// findValue looks for the path's last key holding the value or, for an index, a list with such an item.
func (f *file) findValue(path []string, value any) Field {
	inList := len(path) > 1 && isIndex(path[len(path)-1])
	key := path[len(path)-1]
	if inList {
		key = path[len(path)-2]
	}
	var search func(node *yaml.Node) Field
	search = func(node *yaml.Node) Field {
		if label, held := yamlfile.Child(node, key); held != nil && node.Kind == yaml.MappingNode {
			if !inList && sameValue(held, value) {
				return Field{f.at.atLine(label.Line), true, f.commented(label.Line, lastLine(held))}
			}
			for _, item := range held.Content {
				if inList && sameValue(item, value) {
					return Field{f.at.atLine(item.Line), true, f.commented(label.Line, label.Line) || f.commented(item.Line, lastLine(item))}
				}
			}
		}
		for _, inner := range node.Content {
			if field := search(inner); field.Found {
				return field
			}
		}
		return Field{}
	}
	return search(&yaml.Node{Content: f.documents})
}

// searchTemplate follows the keys through the text of a Helm template, which is not YAML.
func (o *Object) searchTemplate(path []string) Field {
	source := o.source()
	lines := source.lines()
	at, indent := max(o.Position.Line-1, 0), -1
	for _, step := range path {
		next := nextEntry(lines, at, indent, step)
		if next < 0 {
			return Field{Position: o.Position.atLine(at + 1)}
		}
		at, indent = next, indentOf(lines[next])
	}
	end := at
	for end+1 < len(lines) && indentOf(lines[end+1]) > indent {
		end++
	}
	commented := source.commented(at+1, end+1)
	if len(path) > 1 && isIndex(path[len(path)-1]) {
		list := o.searchTemplate(path[:len(path)-1]).Position.Line
		commented = commented || source.commented(list, list)
	}
	return Field{o.Position.atLine(at + 1), true, commented}
}

// nextEntry returns the line of a key or list item directly under the entry at a line, or -1.
func nextEntry(lines []string, at, indent int, step string) int {
	wanted, err := strconv.Atoi(step)
	isItem := err == nil
	level := -1
	for i := at + min(indent+1, 1); i < len(lines); i++ {
		text := strings.TrimSpace(lines[i])
		if text == "" || strings.HasPrefix(text, "#") || strings.HasPrefix(text, "{{") {
			continue
		}
		own, dash := indentOf(lines[i]), strings.HasPrefix(text, "- ")
		if text == "---" || own < indent || own == indent && (!isItem || !dash) {
			break
		}
		if level < 0 {
			level = own
		}
		name, _, _ := strings.Cut(text, ":")
		switch {
		case own != level:
		case isItem && dash:
			if wanted--; wanted < 0 {
				return i
			}
		case strings.Trim(name, `"'`) == step:
			return i
		}
	}
	return -1
}

var comment = regexp.MustCompile(`(?:^|\s)#+\s*[^\s#]|\{\{-? */\*`)

// commented tells whether the lines, or the one above them, hold a comment.
func (f *file) commented(first, last int) bool {
	above := strings.TrimSpace(f.line(first - 1))
	found := strings.HasPrefix(above, "#") || strings.Contains(above, "*/")
	for number := first; number <= last && !found; number++ {
		found = comment.MatchString(f.line(number))
	}
	return found
}

// line counts from 1, and is empty outside the file.
func (f *file) line(number int) string {
	if number < 1 || number > len(f.lines()) {
		return ""
	}
	return f.lines()[number-1]
}

func lastLine(node *yaml.Node) int {
	if len(node.Content) == 0 {
		return node.Line
	}
	return lastLine(node.Content[len(node.Content)-1])
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

func isIndex(step string) bool {
	_, err := strconv.Atoi(step)
	return err == nil
}

func sameValue(node *yaml.Node, value any) bool {
	return reflect.DeepEqual(yamlfile.Unstructured(node), value)
}

func valueAt(value any, path []string) any {
	for _, step := range path {
		switch outer := value.(type) {
		case map[string]any:
			value = outer[step]
		case []any:
			i, err := strconv.Atoi(step)
			if err != nil || i < 0 || i >= len(outer) {
				return nil
			}
			value = outer[i]
		default:
			return nil
		}
	}
	return value
}
