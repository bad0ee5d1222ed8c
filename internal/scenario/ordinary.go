package scenario

import (
	"slices"

	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
)

// ordinary is the namespace of a target that goes to the destination, although its kind is Argo CD's by default.
const ordinary = "the destination"

// isOrdinary is true of an Application without a source, which Argo CD could do nothing with. Scenarios use one as any custom resource.
func isOrdinary(object Object) bool {
	spec := kube.Mapping(object, "spec")
	return RefTo(object).IsArgoCDs() && RefTo(object).Kind == "Application" && spec["source"] == nil && spec["sources"] == nil
}

// followOrdinary makes refs to such Applications look for them where they are. It copies what it changes, since variants share steps.
func (c *Case) followOrdinary() {
	made := lists.Where(c.Targets(), func(target Target) bool { return target.Namespace == ordinary })
	if len(made) == 0 {
		return
	}
	follow := func(ref Ref, namespace *string) {
		if *namespace == "" && ref.Name != "" && slices.ContainsFunc(made, func(target Target) bool { return ref.Selects(target.Ref) }) {
			*namespace = ordinary
		}
	}
	followAll := func(conditions *Conditions) {
		conditions.Resources, conditions.Order = slices.Clone(conditions.Resources), slices.Clone(conditions.Order)
		for _, items := range [][]ResourceCondition{conditions.Resources, conditions.Order} {
			for i := range items {
				follow(items[i].Ref, &items[i].Namespace)
			}
		}
	}
	for i := range c.Steps {
		switch step := &c.Steps[i]; {
		case step.Edit != nil:
			step.Edit = new(*step.Edit)
			follow(step.Edit.Ref, &step.Edit.Namespace)
		case step.Delete != nil:
			step.Delete = new(*step.Delete)
			follow(step.Delete.Ref, &step.Delete.Namespace)
		case step.Eventually != nil:
			step.Eventually = new(*step.Eventually)
			followAll(step.Conditions())
		case step.Consistently != nil:
			step.Consistently = new(*step.Consistently)
			followAll(step.Conditions())
		}
	}
	c.Known = slices.Clone(c.Known)
	for i := range c.Known {
		followAll(&c.Known[i].Matching)
	}
}
