package run

import (
	"slices"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario/feature"
)

// withCatalogue fills in the built-in inventory and catalogue. A run of cases without features needs neither.
func (o Options) withCatalogue() (Options, error) {
	if o.Inventory != nil || !slices.ContainsFunc(o.Cases, func(c *scenario.Case) bool { return len(c.Features) > 0 }) {
		return o, nil
	}
	var err error
	if o.Inventory, err = feature.BuiltIn(); err == nil {
		o.Catalogue, err = scenario.Catalogue()
	}
	return o, err
}

// features returns what the report keeps of the inventory: all of it if the whole catalogue is played, and otherwise
// the features that were named. Every shard has those of the whole run, so that one whose shard is missing is not forgotten.
func (o Options) features() []report.Feature {
	played := map[string]bool{}
	named := o.Uncovered.Names()
	for _, c := range o.Cases {
		played[c.Name], named = true, append(named, c.Features...)
	}
	// A user's copy of a built-in variant stands in for it.
	unplayed := lists.Where(o.Catalogue, func(c *scenario.Case) bool { return !played[c.Name] })
	shown := o.Inventory
	if len(unplayed) > 0 {
		shown = shown.Named(named...)
	}
	return scenario.Coverage(shown, slices.Concat(o.Cases, unplayed))
}
