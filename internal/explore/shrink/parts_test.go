package shrink

import (
	"context"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/kube/jq"
)

func minimised(ctx context.Context, whole any, fails func(json string) bool) string {
	return Minimise(ctx, jq.Format(whole), PartsOf("", whole), func(cuts Cuts) Attempt[string] {
		small := jq.Format(cuts.From("", whole))
		return func() (string, bool) { return small, fails(small) }
	})
}

var haystack = object{
	"a": object{"hay": 1, "list": []any{"hay", object{"name": "x", "first": true, "hay": 2}, "straw"}},
	"b": object{"second": true, "hay": object{"deep": 3}}, "c": "hay",
}

func TestOnlyWhatTheFailureNeedsIsKept(t *testing.T) {
	both := func(json string) bool { return strings.Contains(json, "first") && strings.Contains(json, "second") }
	NewWithT(t).Expect(minimised(t.Context(), haystack, both)).To(Equal(`{"a":{"list":[{"first":true}]},"b":{"second":true}}`))
}

func TestOfTwoPartsThatEachSufficeOneIsKept(t *testing.T) {
	either := func(json string) bool { return strings.Contains(json, "first") || strings.Contains(json, "second") }
	NewWithT(t).Expect(minimised(t.Context(), haystack, either)).To(BeElementOf(`{"a":{"list":[{"first":true}]}}`, `{"b":{"second":true}}`))
}

func TestNothingIsCutOnceTheContextHasEnded(t *testing.T) {
	ended, end := context.WithCancel(t.Context())
	end()
	NewWithT(t).Expect(minimised(ended, haystack, func(string) bool { return true })).To(Equal(jq.Format(haystack)))
}

func TestTextIsCutByIndentedBlocks(t *testing.T) {
	g := NewWithT(t)
	lines := []string{"top:\n", "  needle: 1\n", "  list:\n", "  - one\n", "\n", "other:\n", "  hay: 2\n"}
	file := blocksOf(lines)
	g.Expect(linesOf(file)).To(Equal(lines))
	g.Expect(Minimise(t.Context(), "", PartsOf("", file), func(cuts Cuts) Attempt[string] {
		text := strings.Join(linesOf(cuts.From("", file)), "")
		return func() (string, bool) { return text, strings.Contains(text, "needle") }
	})).To(Equal("top:\n  needle: 1\n"))
}
