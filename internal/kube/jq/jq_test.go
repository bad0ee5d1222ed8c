package jq_test

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/kube/jq"
)

func run(source string, input any) ([]any, error) {
	expression, err := jq.Compile(source)
	if err != nil {
		return nil, err
	}
	return expression.Fields(jq.Plain(input))
}

func TestFields(t *testing.T) {
	pod := map[string]any{"replicas": int64(7), "containers": []any{
		map[string]any{"name": "one"}, map[string]any{"name": "two", "env": []any{"a", "b"}},
	}}
	for source, want := range map[string][]any{
		".replicas + 1":           {8},
		".containers[].name":      {"one", "two"},
		".missing.deeper":         {nil},
		".missing[]":              {nil},
		"empty":                   {nil},
		".containers[].env[]":     {"a", "b", nil},
		"[.containers[].env[]][]": {"a", "b", nil},
	} {
		NewWithT(t).Expect(run(source, pod)).To(Equal(want), source)
	}
}

func TestAnExpressionSeesNoFilesAndNoEnvironment(t *testing.T) {
	g := NewWithT(t)
	t.Setenv("TOKEN", "hunter2")
	g.Expect(run("env.TOKEN, $ENV.TOKEN", nil)).To(Equal([]any{nil, nil}))
	for _, source := range []string{`import "x" as $x; $x`, `include "x"; .`, "input", "spec.replicas", ".a["} {
		g.Expect(jq.Compile(source)).Error().To(MatchError(ContainSubstring("is not a jq expression")), source)
	}
}

// The limits on time and memory are shown in a process of their own, by the tests of package scenario.
func TestLimitsOnSize(t *testing.T) {
	const shared = "reduce range(60) as $i (0; [., .])"
	for source, cause := range map[string]string{
		strings.Repeat("(", jq.MaxSourceBytes+1): "longer than 16 KiB",
		"range(10001)":                           "more than 10000 results",
		`"x" * 40000000`:                         "32 MiB of text",
		"reduce range(300) as $i (0; [.])":       "200 levels",
		shared:                                   "1000000 values",
		shared + " | error":                      "1000000 values",
	} {
		NewWithT(t).Expect(run(source, nil)).Error().To(And(MatchError(jq.ErrLimit), MatchError(ContainSubstring(cause))))
	}
}
