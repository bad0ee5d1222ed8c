// Package bisect finds where an outcome changes in an ordered list, with a logarithmic number of trials.
package bisect

import "errors"

// ErrEndsAgree means that the first and the last item have the same outcome.
var ErrEndsAgree = errors.New("both ends have the same outcome")

// Search returns the index of an item whose outcome differs from that of the one before it.
// try is given the two ends together, and then one item at a time. There must be two items or more.
func Search[Item any, Outcome comparable](items []Item, try func([]Item) ([]Outcome, error)) (int, error) {
	low, high := 0, len(items)-1
	ends, err := try([]Item{items[low], items[high]})
	if err != nil {
		return 0, err
	}
	if ends[0] == ends[1] {
		return 0, ErrEndsAgree
	}
	for high-low > 1 {
		middle := (low + high) / 2
		outcomes, err := try(items[middle : middle+1])
		if err != nil {
			return 0, err
		}
		if outcomes[0] == ends[0] {
			low = middle
		} else {
			high = middle
		}
	}
	return high, nil
}
