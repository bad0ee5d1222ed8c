package explore

import (
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/run/player"
	"github.com/argocd-conformance/argocd-conformance/internal/run/timeline"
)

func TestAnObjectThatKeptItsOldFormIsDescribedByItsEdit(t *testing.T) {
	for want, e := range map[string]planned{
		"removed-field-stays":     editOf(object{"a": 1, "b": 2}, object{"a": 1}),
		"order-not-applied":       editOf(object{"a": []any{"x", "y"}}, object{"a": []any{"y", "x"}}),
		"empty-value-not-applied": editOf(object{"a": true}, object{"a": false}),
		"change-not-applied":      editOf(object{"a": 1}, object{"a": 2}),
		"":                        editOf(object{"a": 1}, object{"a": 1}),
	} {
		var p played
		p.Step, p.Failure = deployed, &player.Failure{Objects: map[timeline.Key]object{{Ref: target(e.Before).Ref}: e.Before}}
		NewWithT(t).Expect(p.wrongObject(e).name).To(Equal(want))
	}
}

func TestDifferencesOnADeployedObjectAreToldApart(t *testing.T) {
	for want, field := range map[string]argocd.FieldDiff{
		"never-synced-on-empty-value":     {Desired: "[]"},
		"never-synced-on-dropped-field":   {Desired: `"a"`},
		"never-synced-on-stored-null":     {Live: "null"},
		"never-synced-on-empty-leftover":  {Live: "{}"},
		"never-synced-on-filled-in-value": {Path: ".list", Live: `["IPv4"]`},
		"never-synced-on-added-field":     {Live: `"TCP"`},
		"never-synced-on-rewritten-value": {Live: `"2Gi"`, Desired: `"2048Mi"`},
	} {
		NewWithT(t).Expect(phantom(field, object{"list": []any{}}).name).To(Equal(want))
	}
}

func TestTheGistOfAnErrorNamesNoObject(t *testing.T) {
	for message, want := range map[string]string{
		`failed to calculate diff: Service "a-e01" is invalid: spec.ports[1].name: Duplicate value: "http"`:  "refused",
		`error building typed value: .spec.template.spec.resources: field not declared in schema; and again`: "field-not-declared-in-schema",
		"EOF": "error",
	} {
		NewWithT(t).Expect(gist(message)).To(Equal(want))
	}
}
