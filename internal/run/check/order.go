package check

import (
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// sequence follows the items of an `order` from the last action on.
type sequence struct {
	items []*probe
	// turned lists, for each event at which some did, the items that first turned from false to true there.
	turned [][]*probe
}

func newSequence(order []scenario.ResourceCondition, window Window) *sequence {
	return &sequence{items: lists.Map(order, func(item scenario.ResourceCondition) *probe { return resourceProbe(item, window) })}
}

func (s *sequence) follow(v *view) error {
	var now []*probe
	for _, item := range s.items {
		// A watch that begins shows an absence, but nothing was deleted.
		wasFalse := len(item.trail) > 0 && !item.holds && v.Last.Mark == nil && !v.Last.Found
		if err := item.update(v); err != nil {
			return err
		}
		if wasFalse && item.holds && !slices.Contains(slices.Concat(s.turned...), item) {
			now = append(now, item)
		}
	}
	if now != nil {
		s.turned = append(s.turned, now)
	}
	return nil
}

func (s *sequence) probe() *probe {
	describe := func(items []*probe, separator string) string {
		return strings.Join(lists.Map(items, func(item *probe) string { return item.subject + " " + item.wanted }), separator)
	}
	return &probe{subject: "order", wanted: describe(s.items, ", then "), part: order, read: func(*view) (string, bool, error) {
		events := lists.Map(s.turned, func(together []*probe) string { return describe(together, " at once with ") })
		return "[" + strings.Join(events, ", then ") + "]", len(s.turned) == len(s.items) && slices.Equal(slices.Concat(s.turned...), s.items), nil
	}}
}
