package edit

import (
	"encoding/base64"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/kube/fieldpath"
	"github.com/argocd-conformance/argocd-conformance/internal/kube/jq"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
)

var (
	words = []string{"alpha", "beta", "gamma", "delta", "kappa", "sigma", "omega", "theta"}
	// shapedTexts are tried where the server refuses a word, since few schemas say what form a text must have.
	shapedTexts = []any{"/data", "/etc/web", "example.com/alpha", "alpha.example.com", "192.0.2.1", "192.0.2.0/24", "metadata.name", "limits.cpu", "cpu", "storage", "UTC"}
	// Values that mean "nothing", and those that the server spells in its own way, are among the samples on purpose.
	// Numbers are small, since one may count pods.
	samples = map[string][]any{
		"boolean":   {true, false},
		"integer":   {0, 1, 2, 3, 4},
		"number":    {0, 1, 0.5},
		"date-time": {"2030-01-01T00:00:00Z", "2031-01-01T00:00:00Z"},
		intOrString: {0, 1, 2, 8080, "25%", "http"},
		quantity:    {1, "2", "500m", "0.5", "1Gi", "2048Mi"},
	}
)

// chooser makes every random choice about one subject.
type chooser struct {
	*rand.Rand
	*Subject
	// used counts the words so far, so that neighbours differ.
	used int
}

func pick[T any](random *rand.Rand, items []T) T { return items[random.IntN(len(items))] }

func (c *chooser) chance(probability float64) bool { return c.Float64() < probability }

func (c *chooser) word() string {
	c.used++
	return words[c.used%len(words)]
}

// value returns a small value that fits a schema. The server may still refuse it.
func (c *chooser) value(s *schema) any {
	switch {
	case len(s.Enum) > 0:
		return jq.Plain(pick(c.Rand, s.Enum))
	case samples[s.Format] != nil:
		return pick(c.Rand, samples[s.Format])
	case samples[s.Type] != nil:
		return pick(c.Rand, samples[s.Type])
	case s.Items != nil:
		return []any{c.value(s.Items), c.value(s.Items)}[:1+c.IntN(2)]
	case s.Values != nil:
		return object{c.word(): c.value(s.Values)}
	case s.Type == "object":
		return c.mapping(s)
	}
	text := c.word()
	// A Secret's values are hidden wherever they appear, so nothing else may have them.
	if c.Kind() == "Secret" {
		text = fmt.Sprint("made-up-", c.used)
	}
	if s.Format == "byte" {
		return base64.StdEncoding.EncodeToString([]byte(text))
	}
	return text
}

// mapping has the required fields, and about one more.
func (c *chooser) mapping(s *schema) object {
	fields := object{}
	for _, name := range lists.Keys(s.Properties) {
		if slices.Contains(s.Required, name) || c.chance(1/float64(len(s.Properties)+1)) {
			fields[name] = c.value(s.Properties[name])
		}
	}
	return fields
}

// blank returns the value of a schema's type that says nothing.
func blank(s *schema) any {
	switch {
	case s.Items != nil:
		return []any{}
	case !s.isScalar():
		return object{}
	case s.Type == "boolean":
		return false
	case s.Type == "integer" || s.Type == "number":
		return 0
	}
	return ""
}

// put sets a value, and gives each parent that was missing a value of its own first.
func (c *chooser) put(in object, at fieldpath.Path, value any) object {
	for n := 1; n < len(at); n++ {
		if parent := c.schema.at(at[:n]); at[:n].Get(in) == nil && parent != nil {
			in = at[:n].With(in, c.value(parent))
		}
	}
	return at.With(in, value)
}

// site walks down the schema from a path. It prefers what the object has, and the parts that have more fields.
func (c *chooser) site(in object, at fieldpath.Path) fieldpath.Path {
	presentWeight := 3.0
	if c.App != "" {
		presentWeight = 20
	}
	for {
		s, children := c.schema.at(at), c.children(in, at)
		stop := 0.08
		if s.Items != nil {
			stop = 0.3
		}
		if len(children) == 0 || len(at) > 0 && at.String() != ".metadata" && c.chance(stop) {
			return at
		}
		weights, total := make([]float64, len(children)), 0.0
		for i, child := range children {
			weights[i] = math.Sqrt(float64(c.schema.at(child).size))
			if child.Get(in) != nil {
				weights[i] *= presentWeight
			}
			// Every object has metadata, which would otherwise get most of the edits of a small kind.
			if len(at) == 0 && child.LastKey() == "metadata" {
				weights[i] = 1
			}
			total += weights[i]
		}
		left := c.Float64() * total
		at = children[max(0, slices.IndexFunc(weights, func(weight float64) bool {
			left -= weight
			return left < 0
		}))]
	}
}

// children are the places below a path: those that the object has, and those that it could have.
func (c *chooser) children(in object, at fieldpath.Path) (children []fieldpath.Path) {
	s := c.schema.at(at)
	switch list, _ := at.Get(in).([]any); {
	case s.Items != nil:
		for i := range max(len(list), 1) {
			children = append(children, at.Item(i))
		}
		return children
	case s.Values != nil:
		fields, _ := at.Get(in).(object)
		return lists.Map(lists.Sorted(slices.DeleteFunc(lists.Keys(fields), isArgoCDs), lists.Keys(s.Properties), []string{c.word()}), at.Key)
	}
	return lists.Map(lists.Keys(s.Properties), at.Key)
}

// isArgoCDs is true of a label or an annotation that Argo CD writes or obeys.
func isArgoCDs(key string) bool {
	return key == "app.kubernetes.io/instance" || strings.Contains(key, "argoproj.io/") || strings.HasPrefix(key, "helm.sh/hook")
}
