package repo

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"text/template"

	"github.com/Masterminds/sprig/v3"
	jsonpatch "github.com/evanphx/json-patch/v5"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"
)

// application fills the set's template, with the generator's own on top of it.
func (e *expander) application(set *Object, written map[string]any, params parameters) (*Object, error) {
	merged := e.Template
	for name := range written {
		if own, ok := valueAt(written, []string{name, "template"}).(map[string]any); ok {
			merged = mergeValues(merged, withoutEmpty(own))
		}
	}
	filled, err := e.fill(merged, params)
	if err != nil {
		return nil, err
	}
	text, err := e.fillText(e.TemplatePatch, params)
	if err != nil {
		return nil, err
	}
	patch, failure := parseFile(Position{Path: "templatePatch"}, []byte(text)).mapping()
	if failure != nil {
		return nil, failure
	}
	app := &Object{Position: set.Locate("spec", "template").Position, template: set}
	if app.Object, err = applyTemplatePatch(filled.(map[string]any), patch); err != nil {
		return nil, err
	}
	app.SetAPIVersion(set.GetAPIVersion())
	app.SetKind(KindApplication)
	app.SetNamespace(set.GetNamespace())
	return app, nil
}

// applyTemplatePatch lets a null remove a field, and the patch change anything but the project.
func applyTemplatePatch(app, patch map[string]any) (patched map[string]any, err error) {
	unstructured.RemoveNestedField(patch, "spec", "project")
	data, err := jsonpatch.MergePatch([]byte(asJSON(app)), []byte(asJSON(patch)))
	if err == nil {
		err = json.Unmarshal(data, &patched)
	}
	return patched, err
}

// withoutEmpty drops the blanks that the CRD makes a generator's template spell out.
func withoutEmpty(fields map[string]any) map[string]any {
	kept := map[string]any{}
	for key, value := range fields {
		if inner, ok := value.(map[string]any); ok {
			kept[key] = withoutEmpty(inner)
		} else if value != "" && value != nil {
			kept[key] = value
		}
	}
	return kept
}

// fill returns a copy with every key and string filled in, but for what lies under the keys to leave.
func (e *expander) fill(value any, params parameters, leave ...string) (any, error) {
	var err error
	switch value := value.(type) {
	case string:
		return e.fillText(value, params)
	case []any:
		list := make([]any, len(value))
		for i := range value {
			if list[i], err = e.fill(value[i], params, leave...); err != nil {
				return nil, err
			}
		}
		return list, nil
	case map[string]any:
		fields := make(map[string]any, len(value))
		for key, inner := range value {
			if !slices.Contains(leave, key) {
				if inner, err = e.fill(inner, params, leave...); err != nil {
					return nil, err
				}
			}
			if key, err = e.fillText(key, params); err != nil {
				return nil, err
			}
			fields[key] = inner
		}
		return fields, nil
	}
	return value, nil
}

var placeholder = regexp.MustCompile(`\{\{[^{}]*\}\}`)

func (e *expander) fillText(text string, params parameters) (string, error) {
	if !strings.Contains(text, "{{") {
		return text, nil
	}
	if !e.GoTemplate {
		flat := flatten(params)
		return placeholder.ReplaceAllStringFunc(text, func(written string) string {
			if value, ok := flat[strings.Trim(written, "{} ")]; ok {
				return value
			}
			return written
		}), nil
	}
	parsed := template.New("").Funcs(templateFunctions())
	// Any other option would panic.
	if slices.Contains(e.GoTemplateOptions, "missingkey=error") {
		parsed.Option("missingkey=error")
	}
	if _, err := parsed.Parse(text); err != nil {
		return "", err
	}
	return e.run(func() (string, error) {
		var filled strings.Builder
		err := parsed.Execute(&filled, params)
		return filled.String(), err
	})
}

var templateFunctions = sync.OnceValue(func() template.FuncMap {
	functions := sprig.TxtFuncMap()
	for _, name := range []string{"env", "expandenv", "getHostByName"} {
		delete(functions, name)
	}
	fromYAML := func(text string) (any, error) {
		var value any
		err := decodeText(text, &value)
		return value, err
	}
	functions["normalize"], functions["fromYaml"], functions["fromYamlArray"] = normalizeName, fromYAML, fromYAML
	functions["slugify"] = slugify
	functions["toYaml"] = func(value any) (string, error) {
		data, err := yaml.Marshal(value)
		return strings.TrimSuffix(string(data), "\n"), err
	}
	return functions
})

// slugify takes a name last. Before that may come the greatest length, and then whether to cut only between words.
func slugify(args ...any) string {
	longest, betweenWords := 50, true
	for _, arg := range args[:len(args)-1] {
		switch arg := arg.(type) {
		case int:
			longest = arg
		case bool:
			betweenWords = arg
		}
	}
	slug := strings.Join(strings.FieldsFunc(normalizeName(fmt.Sprint(args[len(args)-1])), func(r rune) bool { return r == '.' || r == '-' }), "-")
	if longest <= 0 || len(slug) <= longest {
		return slug
	}
	if end := strings.LastIndex(slug[:longest+1], "-"); betweenWords && end > 0 {
		return slug[:end]
	}
	return slug[:longest]
}

// flatten joins nested keys with dots.
func flatten(params parameters) map[string]string {
	flat := map[string]string{}
	var add func(key string, value any)
	add = func(key string, value any) {
		switch value := value.(type) {
		case map[string]any:
			for name, inner := range value {
				add(strings.TrimPrefix(key+"."+name, "."), inner)
			}
		case []any:
			for i, inner := range value {
				add(key+"."+strconv.Itoa(i), inner)
			}
		default:
			flat[key] = fmt.Sprint(value)
		}
	}
	add("", params)
	return flat
}
