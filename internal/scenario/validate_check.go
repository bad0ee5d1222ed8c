package scenario

import (
	"reflect"
	"slices"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
)

func (c *Case) validateCheck(step Step, earlier []string, found *faults) {
	if step.Conditions() == nil {
		return
	}
	verb, _ := step.Verb()
	step.Conditions().validate(step.At, verb, earlier, found)
	hold := step.Consistently
	if hold == nil {
		return
	}
	found.earlierStep(step.At, "since", hold.Since, earlier)
	if hold.Comparisons != nil && *hold.Comparisons < 1 {
		found.at(step.At, "comparisons must be at least 1, or nothing would be observed")
	}
	if hold.App == nil {
		return
	}
	for _, count := range []*Count{hold.App.NewOperations, hold.App.NewHistory} {
		if count != nil && !count.Allows(0) {
			found.at(step.At, "a count starts at 0, so %q cannot hold throughout; use {atMost: N}, or `eventually`", count)
		}
	}
}

func (f *faults) earlierStep(at yamlfile.Position, field, name string, earlier []string) {
	if name != "" && !slices.Contains(earlier, name) {
		f.at(at, "%s names no earlier step: %q; %s", field, name, yamlfile.Suggest(name, earlier))
	}
}

func (c Conditions) validate(at yamlfile.Position, field string, earlier []string, found *faults) {
	if c.App == nil && len(c.Resources) == 0 {
		found.at(at, "%s has no condition; give app or resources", field)
	}
	if c.App != nil {
		c.App.validate(at, found)
	}
	for _, resource := range c.Resources {
		resource.validate(earlier, found)
	}
}

func (a AppCondition) validate(at yamlfile.Position, found *faults) {
	if reflect.DeepEqual(a, AppCondition{}) {
		found.at(at, "app has no condition; give one such as {sync: Synced}")
	}
	for _, values := range [][]string{a.Sync, a.Health, a.Operation} {
		if values != nil && len(values) == 0 {
			found.at(at, "sync, health and operation each take a value; give one or remove the field")
		}
	}
	found.oneOf(at, "sync", a.Sync, argocd.Synced, argocd.OutOfSync, argocd.Unknown)
	found.oneOf(at, "health", a.Health, "Healthy", "Progressing", "Degraded", "Suspended", "Missing", argocd.Unknown)
	found.oneOf(at, "operation", a.Operation,
		argocd.Succeeded, argocd.Failed, argocd.Errored, argocd.Running, argocd.Terminating, argocd.Pending, argocd.NoOperation)
}

func (r ResourceCondition) validate(earlier []string, found *faults) {
	Target{r.Ref, r.Namespace}.validate(r.At, found)
	found.earlierStep(r.At, "sameAs", r.SameAs, earlier)
	found.earlierStep(r.At, "changedSince", r.ChangedSince, earlier)
	switch {
	case r.Ref.Kind == "":
		found.at(r.At, "the condition has no ref; add one such as Deployment/api")
	case r.Ref.IsApplication() && (r.Selector != nil || r.Namespace != ""):
		found.at(r.At, "a bare Application is the step's own Application; remove the selector and the namespace")
	case r.Selector != nil && r.Ref.Name != "":
		found.at(r.At, "a selector goes with a bare kind; write ref: %s", r.Ref.GroupKind())
	case r.Absent && (r.testsValues() || r.Count != nil && r.Path == nil):
		found.at(r.At, "what is absent has no value or count to test; keep one or the other")
	case r.Path == nil && r.testsValues():
		found.at(r.At, "there is no value to test; add a path such as .spec.replicas")
	case r.Path != nil && !r.Absent && !r.testsValues():
		found.at(r.At, "the path is not tested; add equals, matches, atLeast, atMost, sameAs, changedSince or absent")
	case r.Equals != nil && *r.Equals == nil:
		found.at(r.At, "equals has no value; for a missing field write absent: true")
	case r.AtLeast != nil && r.AtMost != nil && *r.AtLeast > *r.AtMost:
		found.at(r.At, "atLeast is above atMost, so nothing can pass; swap them")
	}
}
