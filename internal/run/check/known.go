package check

import (
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/run/timeline"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// Belongs is true if a known symptom is about a condition that does not hold where the judge stands.
// Any other symptom could show beside a failure that has nothing to do with it, such as a misspelt name.
func (j *Judge) Belongs(symptom scenario.Conditions) bool {
	signs := New(symptom, j.window).probes
	failed := j.unmet()
	// All held, but the app never came to rest or was never believed.
	if len(failed) == 0 {
		return slices.ContainsFunc(signs, func(sign *probe) bool { return sign.trouble })
	}
	return slices.ContainsFunc(failed, func(condition *probe) bool {
		return slices.ContainsFunc(signs, func(sign *probe) bool { return j.explains(sign, condition) })
	})
}

func (j *Judge) explains(sign, failed *probe) bool {
	switch {
	case sign.resource != nil && failed.resource != nil && sign.resource.overlaps(*failed.resource):
		return true
	case sign.part != objects && failed.part != objects:
		return sign.trouble || sign.subject == failed.subject
	case failed.part == objects:
		// Trouble with the app explains an object that it has yet to sync, or the pods that it was to bring.
		listed, isListed := j.lists(failed.resource)
		return sign.trouble && (failed.resource.Ref.Name == "" || isListed && listed.Status != argocd.Synced ||
			!isListed && len(failed.resource.selection(snapshot{objects: j.view.Objects})) > 0)
	}
	// The state of an object explains the app's, unless the app holds that field to be in order.
	listed, _ := j.lists(sign.resource)
	return sign.resource.saysMoreThanPresent() && (listed.Status != argocd.Synced || failed.part != syncStatus && sign.resource.readsStatus())
}

func (j *Judge) lists(c *resourceCheck) (argocd.Resource, bool) {
	if j.view.app == nil {
		return argocd.Resource{}, false
	}
	return j.view.app.Lists(timeline.KeyFor(c.Target()))
}

// overlaps is true if c speaks of the field, or the existence, that another condition asks for.
func (c resourceCheck) overlaps(other resourceCheck) bool {
	sameObject := c.Ref.Kind == other.Ref.Kind && c.Namespace == other.Namespace && c.Cluster == other.Cluster &&
		(c.Ref.Name == other.Ref.Name || c.Ref.Name == "" || other.Ref.Name == "")
	if c.Path == nil || other.Path == nil {
		return sameObject && (other.Path == nil || c.saysMoreThanPresent())
	}
	own, theirs := leadingPath(c.Path.String()), leadingPath(other.Path.String())
	return sameObject && (strings.HasPrefix(own, theirs) || strings.HasPrefix(theirs, own))
}

// leadingPath is the field that an expression begins with, ending in a dot.
func leadingPath(expression string) string {
	field, _, _ := strings.Cut(strings.ReplaceAll(expression, "|", " "), " ")
	return strings.TrimRight(strings.NewReplacer("[]", "", "?", "", "[", ".", "]", "", `"`, "").Replace(field), ".") + "."
}

func (c resourceCheck) saysMoreThanPresent() bool { return c.Path != nil || c.Absent || c.Count != nil }
