// Package shrink makes a failing scenario small, and keeps its failure.
package shrink

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/argocd-conformance/argocd-conformance/internal/kube/jq"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
)

// Part is something that can be cut out, whole or in its own parts.
type Part struct {
	Name  string
	Parts []Part
}

// Cuts holds the names of the parts that are left out.
type Cuts map[string]bool

// PartsOf returns the fields and items of JSON-like data, at every depth. What several versions of it have in common is one part.
func PartsOf(name string, versions ...any) []Part {
	var names []string
	inner := map[string][]any{}
	for _, version := range versions {
		for _, child := range childrenOf(name, version) {
			names, inner[child.name] = append(names, child.name), append(inner[child.name], child.value)
		}
	}
	return lists.Map(lists.Distinct(names), func(name string) Part { return Part{name, PartsOf(name, inner[name]...)} })
}

// From returns data without the parts that are cut. The name is the one that PartsOf was given.
func (c Cuts) From(name string, data any) any {
	kept := lists.Where(childrenOf(name, data), func(child child) bool { return !c[child.name] })
	switch data := data.(type) {
	case block:
		return block{data.line, c.From(name, data.below).([]any)}
	case []any:
		return lists.Map(kept, func(child child) any { return c.From(child.name, child.value) })
	case map[string]any:
		fields := map[string]any{}
		for _, child := range kept {
			fields[child.key] = c.From(child.name, child.value)
		}
		return fields
	}
	return data
}

type child struct {
	name, key string
	value     any
}

// childrenOf knows an item by its name or its value where it can, since its position may differ from version to version.
func childrenOf(parent string, data any) []child {
	if fields, isMapping := data.(map[string]any); isMapping {
		return lists.Map(lists.Keys(fields), func(key string) child { return child{fmt.Sprintf("%s/%q", parent, key), key, fields[key]} })
	}
	items, _ := data.([]any)
	if text, isBlock := data.(block); isBlock {
		items = text.below
	}
	seen := map[string]int{}
	return lists.Map(items, func(item any) child {
		label := item
		switch item := item.(type) {
		case map[string]any:
			label = item["name"]
		case block:
			label = item.line
		}
		seen[jq.Format(label)]++
		return child{name: fmt.Sprintf("%s/%s#%d", parent, jq.Format(label), seen[jq.Format(label)]), value: item}
	})
}

func (c Cuts) with(parts ...Part) Cuts {
	more := maps.Clone(c)
	for _, part := range parts {
		more[part.Name] = true
	}
	return more
}

// Attempt plays what some cuts leave, and says whether that still fails in the same way.
type Attempt[T any] func() (smaller T, fails bool)

const (
	// attemptsAtOnce fills the time that each spends waiting.
	attemptsAtOnce = 12
	splitInto      = 4
)

// Minimise cuts parts out for as long as the failure stays, many at first and then fewer and smaller ones.
// prepare returns nil for cuts that leave nothing fit to play. If ctx ends, the result is the smallest so far.
func Minimise[T any](ctx context.Context, whole T, parts []Part, prepare func(Cuts) Attempt[T]) T {
	m := minimiser[T]{best: whole, cuts: Cuts{}, prepare: prepare}
	// One part may be needed only by another, which is cut later.
	for before := -1; before < len(m.cuts) && ctx.Err() == nil; {
		before, m.pending = len(m.cuts), nil
		m.queue(parts)
		for len(m.pending) > 0 && ctx.Err() == nil {
			m.accept(m.tryNext())
		}
	}
	return m.best
}

type minimiser[T any] struct {
	best    T
	cuts    Cuts
	prepare func(Cuts) Attempt[T]
	// pending holds the groups of parts that are yet to be tried.
	pending [][]Part
}

type success[T any] struct {
	group   []Part
	smaller T
}

func (m *minimiser[T]) queue(group []Part) {
	if group = lists.Where(group, func(part Part) bool { return !m.cuts[part.Name] }); len(group) > 0 {
		m.pending = append(m.pending, group)
	}
}

func (m *minimiser[T]) split(group []Part) {
	if len(group) == 1 {
		m.queue(group[0].Parts)
		return
	}
	for chunk := range slices.Chunk(group, (len(group)+splitInto-1)/splitInto) {
		m.queue(chunk)
	}
}

// tryNext cuts each of some groups on its own.
func (m *minimiser[T]) tryNext() []success[T] {
	var tried []*success[T]
	var trying sync.WaitGroup
	fails := make([]bool, attemptsAtOnce)
	for len(m.pending) > 0 && len(tried) < attemptsAtOnce {
		i, next := len(tried), &success[T]{group: m.pending[0]}
		m.pending = m.pending[1:]
		if attempt := m.prepare(m.cuts.with(next.group...)); attempt == nil {
			m.split(next.group)
		} else {
			tried = append(tried, next)
			trying.Go(func() { next.smaller, fails[i] = attempt() })
		}
	}
	trying.Wait()
	var successes []success[T]
	for i, each := range tried {
		if fails[i] {
			successes = append(successes, *each)
		} else {
			m.split(each.group)
		}
	}
	return successes
}

// accept makes all the cuts that worked alone if they also work together. Otherwise it makes the first, and the rest are tried again.
func (m *minimiser[T]) accept(successes []success[T]) {
	if len(successes) == 0 {
		return
	}
	if all := m.cuts.with(lists.FlatMap(successes, func(s success[T]) []Part { return s.group })...); len(successes) > 1 {
		if attempt := m.prepare(all); attempt != nil {
			if smaller, fails := attempt(); fails {
				m.best, m.cuts = smaller, all
				return
			}
		}
	}
	m.best, m.cuts = successes[0].smaller, m.cuts.with(successes[0].group...)
	for _, other := range successes[1:] {
		m.queue(other.group)
	}
}
