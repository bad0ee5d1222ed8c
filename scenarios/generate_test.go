package scenarios_test

import (
	"encoding/json"
	"flag"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/invopop/jsonschema"
	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/kube/jq"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
	"github.com/argocd-conformance/argocd-conformance/scenarios"
)

var update = flag.Bool("update", false, "write "+scenarios.SchemaFile+" anew")

type schema = jsonschema.Schema

func TestSchemaIsThatOfTheGoTypes(t *testing.T) {
	g := NewWithT(t)
	generated, err := json.MarshalIndent(generate(t), "", "  ")
	g.Expect(err).NotTo(HaveOccurred())
	generated = append(generated, '\n')
	if *update {
		g.Expect(os.WriteFile(scenarios.SchemaFile, generated, 0o666)).To(Succeed())
	} else if string(generated) != string(scenarios.Schema) {
		t.Errorf("%s is out of date; run: go test ./scenarios -run %s -update", scenarios.SchemaFile, t.Name())
	}
}

func generate(t *testing.T) *schema {
	// Without an $id the schema claims no address.
	reflector := &jsonschema.Reflector{Anonymous: true, ExpandedStruct: true, RequiredFromJSONSchemaTags: true, Mapper: writtenForm}
	const module = "github.com/argocd-conformance/argocd-conformance"
	NewWithT(t).Expect(reflector.AddGoComments(module+"/scenarios", "../internal/scenario", jsonschema.WithFullComment())).To(Succeed())
	root := reflector.Reflect(scenario.Scenario{})
	root.Title = "argocd-conformance scenario"

	step := root.Definitions["Step"]
	for verb := range reflect.TypeFor[scenario.Verbs]().Fields() {
		name, _, _ := strings.Cut(verb.Tag.Get("json"), ",")
		step.OneOf = append(step.OneOf, &schema{Required: []string{name}})
	}
	// A verb that needs no arguments may stand bare, as in `sync:`.
	for _, verb := range []string{"sync", "refresh", "terminate", "createApp", "deleteApp", "upgrade"} {
		orElse(step.Properties.Value(verb), &schema{Type: "null"})
	}
	for _, named := range []*schema{root, step, root.Definitions["Variant"]} {
		named.Properties.Value("name").Pattern = `^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$`
	}
	allowListsOfOne(root)
	for _, definition := range root.Definitions {
		allowListsOfOne(definition)
	}
	return root
}

// writtenForm describes the types that are not written as they are held.
func writtenForm(t reflect.Type) *schema {
	text := func(pattern string, examples ...any) *schema {
		return &schema{Type: "string", Pattern: pattern, Examples: examples}
	}
	natural := &schema{Type: "integer", Minimum: "0"}
	switch t {
	case reflect.TypeFor[scenario.Duration]():
		return text(`^([0-9]*\.?[0-9]+(ns|us|ms|s|m|h))+$`, "30s", "2m")
	case reflect.TypeFor[scenario.Timer]():
		return text(`^(stock|([0-9]*\.?[0-9]+(ms|s|m|h))+)$`, "5s", "stock")
	case reflect.TypeFor[scenario.Ref]():
		return text(`^[A-Z][A-Za-z0-9]*(\.[a-z0-9.-]+)?(/[^/\s%,=]+)?$`, "Deployment/api")
	case reflect.TypeFor[scenario.Selector]():
		return text("", "app=api")
	case reflect.TypeFor[jq.Expression]():
		return text("")
	case reflect.TypeFor[scenario.Range]():
		return orElse(text(`[0-9*xX]`, ">=3.1.0 <3.3.2"), &schema{Type: "number"})
	case reflect.TypeFor[scenario.Pattern]():
		return orElse(text(""), &schema{Type: "number"})
	case reflect.TypeFor[scenario.Quantity]():
		return orElse(text(`^[0-9]{1,9}(\.[0-9]{1,3})?m?$`, "500m"), &schema{Type: "number", Minimum: "0"})
	case reflect.TypeFor[scenario.Count]():
		bounds := &schema{Type: "object", Properties: jsonschema.NewProperties(), MinProperties: new(uint64(1)), AdditionalProperties: jsonschema.FalseSchema}
		bounds.Properties.Set("atLeast", natural)
		bounds.Properties.Set("atMost", natural)
		return &schema{AnyOf: []*schema{natural, bounds}}
	case reflect.TypeFor[map[string]string]():
		// The loader takes a number or a truth value as the text that was written.
		return &schema{Type: "object", AdditionalProperties: orElse(text(""), &schema{Type: "number"}, &schema{Type: "boolean"})}
	}
	return nil
}

// allowListsOfOne lets an item stand for each list among an object's fields.
func allowListsOfOne(object *schema) {
	for field := range object.Properties.ValuesFromOldest() {
		if field.AdditionalProperties != nil {
			field = field.AdditionalProperties
		}
		if field.Type == "array" {
			orElse(field, field.Items)
		}
	}
}

// orElse widens a schema in place.
func orElse(s *schema, others ...*schema) *schema {
	first := *s
	first.Description = ""
	*s = schema{Description: s.Description, AnyOf: append([]*schema{&first}, others...)}
	return s
}
