package yamlfile

import (
	"encoding"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/argocd-conformance/argocd-conformance/internal/redact"
)

// Decode strictly reads a node from Parse into target, by its json tags, and reports every fault with its line.
// A struct's field of type Position is set to where the struct stands, and one value may stand for a list of one.
func Decode(file string, node *yaml.Node, target any) error {
	// A fault may quote a value.
	redact.Learn(Value(node))
	d := decoder{file: file}
	d.decode(node, reflect.ValueOf(target).Elem(), "the file")
	return errors.Join(d.faults...)
}

const (
	maxFaults   = 20
	emptyAdvice = "%s is empty; give it a value or remove it"
)

type decoder struct {
	file   string
	faults []error
}

func (d *decoder) fault(node *yaml.Node, format string, args ...any) {
	if len(d.faults) < maxFaults {
		d.faults = append(d.faults, Position{d.file, node.Line}.Errorf(format, args...))
	}
}

func (d *decoder) decode(node *yaml.Node, out reflect.Value, name string) {
	node = resolve(node)
	if out.Kind() == reflect.Pointer {
		out.Set(reflect.New(out.Type().Elem()))
		out = out.Elem()
	}
	if d.decodeCustom(node, out, name) {
		return
	}
	switch out.Kind() {
	case reflect.Interface:
		d.refuseBadKeys(node)
		if value := Value(node); value != nil {
			out.Set(reflect.ValueOf(value))
		}
	case reflect.Struct:
		d.decodeStruct(node, out, name)
	case reflect.Map:
		out.Set(reflect.MakeMap(out.Type()))
		for _, entry := range d.entries(node, name) {
			item := reflect.New(out.Type().Elem()).Elem()
			d.decode(entry.Value, item, entry.Key.Value)
			out.SetMapIndex(reflect.ValueOf(entry.Key.Value), item)
		}
	case reflect.Slice:
		items := node.Content
		if node.Kind != yaml.SequenceNode && !isNull(node) {
			items = []*yaml.Node{node}
		}
		out.Set(reflect.MakeSlice(out.Type(), len(items), len(items)))
		for i, item := range items {
			d.decode(item, out.Index(i), "an item of "+name)
		}
	default:
		d.decodeScalar(node, out, name)
	}
}

func (d *decoder) decodeCustom(node *yaml.Node, out reflect.Value, name string) bool {
	var err error
	switch custom := out.Addr().Interface().(type) {
	case yaml.Unmarshaler:
		err = custom.UnmarshalYAML(node)
	case encoding.TextUnmarshaler:
		if node.Kind != yaml.ScalarNode || isNull(node) {
			d.fault(node, "%s takes one value; put it in quotes", name)
			return true
		}
		err = custom.UnmarshalText([]byte(node.Value))
	default:
		return false
	}
	if err != nil {
		d.fault(node, "%s: %v", name, err)
	}
	return true
}

func (d *decoder) decodeScalar(node *yaml.Node, out reflect.Value, name string) {
	if out.Kind() == reflect.String {
		if isNull(node) {
			d.fault(node, emptyAdvice, name)
		} else if node.Kind != yaml.ScalarNode {
			d.fault(node, "%s takes text; put it in quotes", name)
		}
		out.SetString(node.Value)
		return
	}
	value := Value(node)
	if whole, ok := value.(int); ok && out.Kind() == reflect.Float64 {
		value = float64(whole)
	}
	if value == nil || reflect.TypeOf(value).Kind() != out.Kind() {
		wanted := map[reflect.Kind]string{reflect.Bool: "true or false", reflect.Int: "a whole number", reflect.Float64: "a number"}
		d.fault(node, "%s takes %s, without quotes", name, wanted[out.Kind()])
		return
	}
	out.Set(reflect.ValueOf(value).Convert(out.Type()))
}

func (d *decoder) decodeStruct(node *yaml.Node, out reflect.Value, name string) {
	fields := map[string]reflect.Value{}
	for _, field := range reflect.VisibleFields(out.Type()) {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if field.Type == reflect.TypeFor[Position]() {
			out.FieldByIndex(field.Index).Set(reflect.ValueOf(Position{d.file, node.Line}))
		} else if key != "" && key != "-" {
			fields[key] = out.FieldByIndex(field.Index)
		}
	}
	for _, entry := range d.entries(node, name) {
		if field, ok := fields[entry.Key.Value]; ok {
			d.decode(entry.Value, field, entry.Key.Value)
			// Such a field would count as not given.
			if field.Kind() == reflect.String && entry.Value.ShortTag() == "!!str" && entry.Value.Value == "" {
				d.fault(entry.Key, emptyAdvice, entry.Key.Value)
			}
			continue
		}
		d.fault(entry.Key, "unknown field %q in %s; %s", entry.Key.Value, name,
			Suggest(entry.Key.Value, slices.Sorted(maps.Keys(fields))))
	}
}

func (d *decoder) entries(node *yaml.Node, name string) []Entry {
	if node.Kind != yaml.MappingNode && !isNull(node) {
		d.fault(node, "%s takes fields, as in {key: value}", name)
	}
	d.refuseBadMerges(node)
	entries := Entries(node)
	seen := map[string]bool{}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Key.Value, "\u00a0") {
			d.fault(entry.Key, noBreakAdvice)
		} else if seen[entry.Key.Value] {
			d.fault(entry.Key, "%q is given twice; keep one, or put --- between two objects", entry.Key.Value)
		}
		seen[entry.Key.Value] = true
	}
	return entries
}

// refuseBadMerges catches a forgotten *, which would silently merge nothing.
func (d *decoder) refuseBadMerges(node *yaml.Node) {
	for i := 0; node.Kind == yaml.MappingNode && i+1 < len(node.Content); i += 2 {
		if resolve(node.Content[i]).Tag != "!!merge" {
			continue
		}
		sources := []*yaml.Node{resolve(node.Content[i+1])}
		if sources[0].Kind == yaml.SequenceNode {
			sources = sources[0].Content
		}
		if slices.ContainsFunc(sources, func(source *yaml.Node) bool { return resolve(source).Kind != yaml.MappingNode }) {
			d.fault(node.Content[i], "<< takes an alias of a mapping; write <<: *name")
		}
	}
}

func (d *decoder) refuseBadKeys(node *yaml.Node) {
	if node.Kind == yaml.MappingNode {
		d.entries(node, "")
	}
	for _, child := range node.Content {
		d.refuseBadKeys(child)
	}
}
