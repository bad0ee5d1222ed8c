package fieldpath_test

import (
	"encoding/json"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/kube/fieldpath"
	"github.com/argocd-conformance/argocd-conformance/internal/kube/jq"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
)

func parse(g *WithT, text string) (value any) {
	g.Expect(json.Unmarshal([]byte(text), &value)).To(Succeed())
	return value
}

func TestAPathIsSpeltForJqAndAsAPointer(t *testing.T) {
	g := NewWithT(t)
	path := fieldpath.Of("spec", "ports").Item(1).Key(`a.b/c~"`)
	g.Expect(path.String()).To(Equal(`.spec.ports[1]["a.b/c~\""]`))
	g.Expect(path.EveryItem()).To(Equal(`.spec.ports[]?["a.b/c~\""]`))
	g.Expect(path.Pointer()).To(Equal(`/spec/ports/1/a.b~1c~0"`))
	g.Expect(fieldpath.Of("a-b").String()).To(Equal(`.["a-b"]`))
}

func TestSetLeavesItsInputAlone(t *testing.T) {
	g := NewWithT(t)
	const text = `{"list":[{"a":1},{"a":2}]}`
	in, list := parse(g, text), fieldpath.Of("list")
	g.Expect(jq.Format(list.Item(0).Key("a").Set(in, 3))).To(Equal(`{"list":[{"a":3},{"a":2}]}`))
	g.Expect(jq.Format(list.Item(0).Set(in, nil))).To(Equal(`{"list":[{"a":2}]}`))
	g.Expect(jq.Format(list.Item(5).Set(in, "x"))).To(Equal(`{"list":[{"a":1},{"a":2},"x"]}`))
	g.Expect(jq.Format(fieldpath.Of("new", "inner").Set(in, true))).To(HaveSuffix(`"new":{"inner":true}}`))
	g.Expect(jq.Format(in)).To(Equal(text))
}

func TestAScriptTurnsOneValueIntoTheOther(t *testing.T) {
	for _, c := range []struct{ from, to, changes string }{
		{`{"a":1,"b":2}`, `{"a":1}`, `[".b"]`},
		{`{"a":1}`, `{"a":1,"b":null}`, `[".b"]`},
		{`{"a":{"b":1}}`, `{"a":{}}`, `[".a.b"]`},
		{`{"a":[{"b":1},{"b":2}]}`, `{"a":[{"b":1},{"b":"\\(2)"}]}`, `[".a[1].b"]`},
		{`{"a":[1,2]}`, `{"a":[2,1]}`, `[".a"]`},
		{`{"a":[1,2,3]}`, `{"a":[1]}`, `[".a"]`},
	} {
		g := NewWithT(t)
		from, to := parse(g, c.from), parse(g, c.to)
		g.Expect(json.Marshal(lists.Map(fieldpath.Changes(from, to), fieldpath.Path.String))).To(MatchJSON(c.changes))
		script, err := jq.Compile(fieldpath.Script(from, to))
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(script.Run(from)).To(ConsistOf(WithTransform(jq.Format, MatchJSON(c.to))))
	}
}
