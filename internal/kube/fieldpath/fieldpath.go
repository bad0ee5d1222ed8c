// Package fieldpath names, reads and changes one place in JSON-like data. No function changes its input.
package fieldpath

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/kube/jq"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
)

// Step is a key of a mapping, or a position in a list.
type Step struct {
	Key    string
	Index  int
	InList bool
}

// Path leads from the top of a value. An empty one is the whole of it.
type Path []Step

// Of returns the path of some keys.
func Of(keys ...string) Path { return lists.Map(keys, func(key string) Step { return Step{Key: key} }) }

// Key returns the path of a field below p.
func (p Path) Key(key string) Path { return append(slices.Clip(p), Step{Key: key}) }

// Item returns the path of an item below p.
func (p Path) Item(index int) Path { return append(slices.Clip(p), Step{Index: index, InList: true}) }

// Parent returns a path that is not empty without its last step.
func (p Path) Parent() Path { return p[:len(p)-1] }

// LastKey passes over positions in lists.
func (p Path) LastKey() string {
	for _, step := range slices.Backward(p) {
		if !step.InList {
			return step.Key
		}
	}
	return ""
}

// Shared returns what two paths begin with.
func (p Path) Shared(other Path) Path {
	n := 0
	for n < min(len(p), len(other)) && p[n] == other[n] {
		n++
	}
	return p[:n]
}

// Overlaps is true if one of two paths lies within the other.
func (p Path) Overlaps(other Path) bool { return len(p.Shared(other)) == min(len(p), len(other)) }

var identifier = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)

// String is in jq's notation.
func (p Path) String() string {
	return p.spell(func(index int) string { return fmt.Sprintf("[%d]", index) })
}

// EveryItem is String for the same field of every item, in lists that may be missing.
func (p Path) EveryItem() string { return p.spell(func(int) string { return "[]?" }) }

func (p Path) spell(item func(int) string) string {
	text := strings.Join(lists.Map(p, func(step Step) string {
		switch {
		case step.InList:
			return item(step.Index)
		case identifier.MatchString(step.Key):
			return "." + step.Key
		}
		return "[" + jq.Format(step.Key) + "]"
	}), "")
	return "." + strings.TrimPrefix(text, ".")
}

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

// Pointer is the path as a JSON pointer.
func (p Path) Pointer() string {
	return strings.Join(lists.Map(p, func(step Step) string {
		if step.InList {
			return "/" + strconv.Itoa(step.Index)
		}
		return "/" + pointerEscapes.Replace(step.Key)
	}), "")
}

// Find tells a value that is null from one that is absent.
func (p Path) Find(in any) (value any, present bool) {
	if len(p) == 0 {
		return in, true
	}
	if list, _ := in.([]any); p[0].InList && p[0].Index < len(list) {
		return p[1:].Find(list[p[0].Index])
	}
	fields, _ := in.(map[string]any)
	if inner, present := fields[p[0].Key]; present && !p[0].InList {
		return p[1:].Find(inner)
	}
	return nil, false
}

// Get returns nil for what is absent.
func (p Path) Get(in any) any {
	value, _ := p.Find(in)
	return value
}

// Set makes the parents that are missing. A position past a list's end adds an item, and a nil value removes what is there.
func (p Path) Set(in, value any) any {
	if len(p) == 0 {
		return value
	}
	inner := p[1:].Set(p[:1].Get(in), value)
	if step := p[0]; step.InList {
		list, _ := in.([]any)
		before, after := list[:min(step.Index, len(list))], list[min(step.Index+1, len(list)):]
		if inner == nil {
			return append(append([]any{}, before...), after...)
		}
		return slices.Concat(before, []any{inner}, after)
	}
	old, _ := in.(map[string]any)
	fields := map[string]any{}
	maps.Copy(fields, old)
	fields[p[0].Key] = inner
	if inner == nil {
		delete(fields, p[0].Key)
	}
	return fields
}

// With is Set for an object.
func (p Path) With(object map[string]any, value any) map[string]any {
	return p.Set(object, value).(map[string]any)
}

// Differences lists the innermost places at which two values differ. Lists are compared item by item.
func Differences(a, b any) []Path { return Path{}.differences(jq.Plain(a), jq.Plain(b)) }

func (p Path) differences(a, b any) (found []Path) {
	var steps Path
	aMap, aIsMap := a.(map[string]any)
	bMap, bIsMap := b.(map[string]any)
	aList, aIsList := a.([]any)
	bList, bIsList := b.([]any)
	switch {
	case aIsMap && bIsMap:
		steps = Of(lists.Keys(aMap, bMap)...)
	case aIsList && bIsList:
		for i := range max(len(aList), len(bList)) {
			steps = steps.Item(i)
		}
	case !jq.Equal(a, b):
		return []Path{p}
	}
	for _, step := range steps {
		here := append(slices.Clip(p), step)
		innerA, inA := Path{step}.Find(a)
		innerB, inB := Path{step}.Find(b)
		if inA != inB {
			found = append(found, here)
		} else {
			found = append(found, here.differences(innerA, innerB)...)
		}
	}
	return found
}

// Changes is Differences as a person would put them: a list is one change if its length differs, or more than one of its items.
func Changes(a, b any) []Path {
	all := Differences(a, b)
	return slices.CompactFunc(lists.Map(all, func(path Path) Path {
		for n, step := range path {
			aList, _ := path[:n].Get(a).([]any)
			bList, _ := path[:n].Get(b).([]any)
			if step.InList && (len(aList) != len(bList) || slices.ContainsFunc(all, func(other Path) bool { return len(other.Shared(path)) == n })) {
				return path[:n]
			}
		}
		return path
	}), slices.Equal)
}

// Script returns a jq expression that turns one value into another, and is empty if they are equal.
func Script(from, to any) string {
	return strings.Join(lists.Map(Changes(from, to), func(path Path) string {
		if value, present := path.Find(to); present {
			return path.String() + " = " + jq.Format(jq.Plain(value))
		}
		return "del(" + path.String() + ")"
	}), " | ")
}
