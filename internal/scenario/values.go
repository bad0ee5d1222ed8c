package scenario

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"time"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
)

// Duration is a length of time with a unit, such as 90s.
type Duration time.Duration

// UnmarshalText refuses a bare number.
func (d *Duration) UnmarshalText(text []byte) error {
	parsed, err := time.ParseDuration(string(text))
	if err != nil || parsed <= 0 {
		return fmt.Errorf("%q is not a length of time; write a positive number with a unit, such as 30s or 2m", text)
	}
	*d = Duration(parsed)
	return nil
}

// MarshalText is the reverse of UnmarshalText.
func (d Duration) MarshalText() ([]byte, error) { return []byte(time.Duration(d).String()), nil }

const stock = "stock"

// Timer is whole seconds with a unit, such as 5s, or "stock" for the release's own value.
type Timer struct{ value *time.Duration }

// UnmarshalText refuses what Argo CD would round.
func (t *Timer) UnmarshalText(text []byte) error {
	if string(text) == stock {
		return nil
	}
	parsed, err := time.ParseDuration(string(text))
	if err != nil || parsed < 0 || parsed%time.Second != 0 || string(text) == "0" {
		return fmt.Errorf("%q is not a timer; write whole seconds with a unit, such as 5s, or %s", text, stock)
	}
	t.value = &parsed
	return nil
}

// MarshalText is the reverse of UnmarshalText.
func (t Timer) MarshalText() ([]byte, error) {
	if t.value == nil {
		return []byte(stock), nil
	}
	return []byte(t.value.String()), nil
}

func (t *Timer) or(unpinned *time.Duration) *time.Duration {
	if t == nil {
		return unpinned
	}
	return t.value
}

// Quantity is an amount of CPU, such as 2 or 500m.
type Quantity struct{ resource.Quantity }

// quantityPattern leaves out exponents, on which Kubernetes' parser can spend minutes.
var quantityPattern = regexp.MustCompile(`^\d{1,9}(\.\d{1,3})?m?$`)

// UnmarshalText reads Kubernetes' notation.
func (q *Quantity) UnmarshalText(text []byte) (err error) {
	if !quantityPattern.Match(text) {
		return fmt.Errorf("%q is not an amount of CPU; write one such as 2 or 500m", text)
	}
	q.Quantity, err = resource.ParseQuantity(string(text))
	return err
}

// Pattern is a regular expression in Go's syntax. It may match anywhere in the text.
type Pattern struct{ regexp.Regexp }

// UnmarshalText compiles text.
func (p *Pattern) UnmarshalText(text []byte) error {
	if err := p.Regexp.UnmarshalText(text); err != nil {
		return fmt.Errorf("%w; write a regular expression, with \\ before a mark that stands for itself", err)
	}
	return nil
}

// Selector is a label selector, such as app=api,tier!=cache.
type Selector struct{ labels.Selector }

// UnmarshalText reads kubectl's notation.
func (s *Selector) UnmarshalText(text []byte) (err error) {
	s.Selector, err = labels.Parse(string(text))
	if err != nil {
		return fmt.Errorf("%w; write a selector such as app=api", err)
	}
	return nil
}

// MarshalText is the reverse of UnmarshalText.
func (s Selector) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// Count is a number, or bounds such as {atLeast: 2}.
type Count struct {
	AtLeast *int `json:"atLeast,omitempty"`
	AtMost  *int `json:"atMost,omitempty"`
}

// Exactly returns the count that only n meets.
func Exactly(n int) *Count { return &Count{AtLeast: &n, AtMost: &n} }

// UnmarshalYAML reads either form.
func (c *Count) UnmarshalYAML(node *yaml.Node) error {
	malformed := errors.New("write a whole number, or bounds such as {atLeast: 1, atMost: 3}")
	if n, exact := yamlfile.Value(node).(int); exact && n >= 0 {
		*c = *Exactly(n)
		return nil
	}
	type bounds Count
	if yamlfile.Decode("", node, (*bounds)(c)) != nil || *c == (Count{}) {
		return malformed
	}
	if c.AtLeast != nil && *c.AtLeast < 0 || c.AtMost != nil && (*c.AtMost < 0 || !c.Allows(*c.AtMost)) {
		return malformed
	}
	if c.AtMost == nil && *c.AtLeast == 0 {
		return errors.New("every number is at least 0, so nothing would be checked; raise it, or give atMost")
	}
	return nil
}

// Allows is true if n is within the bounds.
func (c Count) Allows(n int) bool {
	return (c.AtLeast == nil || n >= *c.AtLeast) && (c.AtMost == nil || n <= *c.AtMost)
}

func (c Count) String() string {
	switch {
	case c.AtMost == nil:
		return fmt.Sprintf("at least %d", *c.AtLeast)
	case c.AtLeast == nil:
		return fmt.Sprintf("at most %d", *c.AtMost)
	case *c.AtLeast == *c.AtMost:
		return strconv.Itoa(*c.AtMost)
	}
	return fmt.Sprintf("%d to %d", *c.AtLeast, *c.AtMost)
}
