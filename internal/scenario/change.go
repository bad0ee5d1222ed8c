package scenario

import (
	"errors"
	"fmt"
	"maps"

	"github.com/argocd-conformance/argocd-conformance/internal/kube/jq"
)

// Change turns one object into another.
type Change struct {
	// Merge is a JSON merge patch: null removes a field, and a list replaces the whole list.
	Merge Object `json:"merge,omitempty"`
	// JQ is an expression that gives the changed object, such as .spec.replicas = 3. It comes after merge.
	JQ *jq.Expression `json:"jq,omitempty"`
}

// Apply returns a changed copy.
func (c Change) Apply(object Object) (Object, error) {
	changed := jq.Plain(Merge(object, c.Merge)).(Object)
	if c.JQ == nil {
		return changed, nil
	}
	results, err := c.JQ.Run(changed)
	if err != nil {
		return nil, err
	}
	if len(results) == 1 {
		if changed, ok := results[0].(Object); ok {
			return changed, nil
		}
	}
	return nil, fmt.Errorf("%s must give the whole changed object, once; write an assignment such as .spec.replicas = 3", c.JQ)
}

func (c Change) validate() error {
	if len(c.Merge) == 0 && c.JQ == nil {
		return errors.New("it changes nothing; give merge or jq")
	}
	return nil
}

// Merge applies a JSON merge patch. The result shares what is unchanged with its inputs.
func Merge(base, patch Object) Object {
	merged := make(Object, len(base)+len(patch))
	maps.Copy(merged, base)
	for key, value := range patch {
		switch value := value.(type) {
		case nil:
			delete(merged, key)
		case Object:
			inner, _ := merged[key].(Object)
			merged[key] = Merge(inner, value)
		default:
			merged[key] = value
		}
	}
	return merged
}

// alters is false if all that a merge patch sets is so already, and all that it removes is missing.
// Merge would still add the empty parents of what is removed.
func alters(patch, base Object) bool {
	for key, value := range patch {
		old, present := base[key]
		inner, _ := value.(Object)
		oldInner, _ := old.(Object)
		if len(inner) > 0 && alters(inner, oldInner) || len(inner) == 0 && (!jq.Equal(value, old) || value == nil && present) {
			return true
		}
	}
	return false
}
