package scenario

import (
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario/feature"
)

func (c *Case) validateFeatures(found *faults) {
	if len(c.Features) == 0 {
		if c.Control {
			found.at(c.At, "%s is a control of no feature; name its `features`, or remove `control`", c.Name)
		}
		return
	}
	inventory, err := feature.BuiltIn()
	if err != nil {
		found.add(err)
		return
	}
	for _, name := range c.Features {
		if err := inventory.Check(name); err != nil {
			found.at(c.At, "features: %v", err)
		}
	}
	if len(lists.Distinct(c.Features)) < len(c.Features) {
		found.at(c.At, "features: a name is given twice; keep one")
	}
}
