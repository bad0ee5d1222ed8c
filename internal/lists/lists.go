// Package lists has what the standard slices package lacks. Each function leaves its input alone, and keeps the order unless it sorts.
package lists

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// Where returns the items that keep accepts.
func Where[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

// Map converts each item.
func Map[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// Distinct keeps the first of each value.
func Distinct[T comparable](items []T) []T {
	seen := map[T]bool{}
	return Where(items, func(item T) bool {
		first := !seen[item]
		seen[item] = true
		return first
	})
}

// GroupBy gathers the items that have the same key. No group is empty.
func GroupBy[T any, K comparable](items []T, key func(T) K) [][]T {
	positions := map[K]int{}
	var groups [][]T
	for _, item := range items {
		k := key(item)
		if _, seen := positions[k]; !seen {
			positions[k] = len(groups)
			groups = append(groups, nil)
		}
		groups[positions[k]] = append(groups[positions[k]], item)
	}
	return groups
}

// FlatMap joins what expand gives for each item.
func FlatMap[T, U any](items []T, expand func(T) []U) []U {
	return slices.Concat(Map(items, expand)...)
}

// Sorted returns each value once, in ascending order.
func Sorted[T cmp.Ordered](items ...[]T) []T {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(items...))))
}

// Keys returns the keys of all the maps, each once, in ascending order.
func Keys[V any](all ...map[string]V) []string {
	return Sorted(FlatMap(all, func(one map[string]V) []string { return slices.Collect(maps.Keys(one)) }))
}

// CommaSeparated returns the items of a text such as "a, b", without empty ones.
func CommaSeparated(text string) []string {
	return Where(Map(strings.Split(text, ","), strings.TrimSpace), func(item string) bool { return item != "" })
}
