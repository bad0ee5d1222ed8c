// Package lists has what the standard slices package lacks. Each function keeps the order, and leaves its input alone.
package lists

import "slices"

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
