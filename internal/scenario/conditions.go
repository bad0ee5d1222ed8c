package scenario

import (
	"reflect"
	"slices"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/kube/jq"
	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
)

// Eventually is met at the first event since the last action at which all of its conditions hold.
type Eventually struct {
	Conditions
	// Within replaces the run's deadline for this step.
	Within Duration `json:"within,omitzero"`
}

// Consistently holds if no event breaks a condition.
type Consistently struct {
	Conditions
	// Since starts the window at an earlier step, and not at the one before.
	Since string `json:"since,omitempty"`
	// Comparisons is how many more times Argo CD must compare the app, by default 3.
	Comparisons *int `json:"comparisons,omitempty" jsonschema:"minimum=1"`
}

// Conditions must all hold.
type Conditions struct {
	App *AppCondition `json:"app,omitempty"`
	// Resources are conditions on live objects.
	Resources []ResourceCondition `json:"resources,omitempty"`
	// Order holds once each of these has turned from false to true since the last action, one after the other.
	Order []ResourceCondition `json:"order,omitempty"`
}

// OnObjects returns the items of Resources and of Order.
func (c Conditions) OnObjects() []ResourceCondition { return slices.Concat(c.Resources, c.Order) }

// AppCondition is about the Application at the latest commit. A list allows any of its values.
type AppCondition struct {
	// Sync is the sync status.
	Sync []string `json:"sync,omitempty" jsonschema:"enum=Synced,enum=OutOfSync,enum=Unknown"`
	// Health is the health status.
	Health []string `json:"health,omitempty" jsonschema:"enum=Healthy,enum=Progressing,enum=Degraded,enum=Suspended,enum=Missing,enum=Unknown"`
	// Operation is the phase of the latest sync: Pending until it begins, and None if there never was one.
	Operation []string `json:"operation,omitempty" jsonschema:"enum=Succeeded,enum=Failed,enum=Error,enum=Running,enum=Terminating,enum=Pending,enum=None"`
	// Condition is the type of one of the Application's conditions, such as ComparisonError.
	Condition string `json:"condition,omitempty"`
	// Message must match what the conditions or the latest operation say.
	Message *Pattern `json:"message,omitempty"`
	// NewOperations counts the syncs that began in the window, self-heals included.
	NewOperations *Count `json:"newOperations,omitempty"`
	// NewHistory counts the history ids added in the window. Only full syncs get one.
	NewHistory *Count `json:"newHistory,omitempty"`
}

// ResourceCondition is about live objects. With nothing but a ref it asks that they exist.
type ResourceCondition struct {
	At yamlfile.Position `json:"-"`
	// Ref is Kind/name, a Kind for every such object, or Application for the step's own.
	Ref Ref `json:"ref" jsonschema:"required"`
	// Selector narrows a Kind by labels.
	Selector *Selector `json:"selector,omitempty"`
	// Namespace is by default the Application's destination.
	Namespace string `json:"namespace,omitempty"`
	// Cluster is second for objects in the second cluster.
	Cluster string `json:"cluster,omitempty" jsonschema:"enum=second"`
	// Count is how many objects must be selected.
	Count *Count `json:"count,omitempty"`
	// Absent asks that no object is selected or, with a path, that the field is missing.
	Absent bool `json:"absent,omitempty"`
	// Path is a jq expression. Every value that it gives, of every selected object, must pass the tests below.
	Path *jq.Expression `json:"path,omitempty"`
	// Equals is the value wanted. Text never equals a number.
	Equals *any `json:"equals,omitempty"`
	// Matches is a regular expression, which may match anywhere in the value.
	Matches *Pattern `json:"matches,omitempty"`
	// AtLeast is the lowest number allowed.
	AtLeast *float64 `json:"atLeast,omitempty"`
	// AtMost is the highest number allowed.
	AtMost *float64 `json:"atMost,omitempty"`
	// SameAs names an earlier step at which the same objects had the same values.
	SameAs string `json:"sameAs,omitempty"`
	// ChangedSince names an earlier step at which each object had another value, or did not exist.
	ChangedSince string `json:"changedSince,omitempty"`
}

// Target is what the condition is about.
func (r ResourceCondition) Target() Target { return Target{r.Ref, r.Namespace, r.Cluster} }

func (r ResourceCondition) testsValues() bool {
	return r.Equals != nil || r.Matches != nil || r.AtLeast != nil || r.AtMost != nil || r.SameAs != "" || r.ChangedSince != ""
}

func (c Consistently) validate(at yamlfile.Position, earlier []string, found *faults) {
	c.Conditions.validate(at, "consistently", earlier, found)
	found.earlierStep(at, "since", c.Since, earlier)
	if c.Comparisons != nil && *c.Comparisons < 1 {
		found.at(at, "comparisons must be at least 1, or nothing would be observed")
	}
	if c.Order != nil {
		found.at(at, "an order holds only once all of it has happened; put it in an `eventually`")
	}
	if c.App == nil {
		return
	}
	for _, count := range []*Count{c.App.NewOperations, c.App.NewHistory} {
		if count != nil && !count.Allows(0) {
			found.at(at, "a count starts at 0, so %q cannot hold throughout; use {atMost: N}, or `eventually`", count)
		}
	}
}

func (c Conditions) validate(at yamlfile.Position, field string, earlier []string, found *faults) {
	if c.App == nil && len(c.OnObjects()) == 0 {
		found.at(at, "%s has no condition; give app or resources", field)
	}
	if c.Order != nil && len(c.Order) < 2 {
		found.at(at, "an order needs two items at least; add one, or use resources")
	}
	if c.App != nil {
		c.App.validate(at, found)
	}
	for _, resource := range c.OnObjects() {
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
	r.Target().validate(r.At, found)
	found.earlierStep(r.At, "sameAs", r.SameAs, earlier)
	found.earlierStep(r.At, "changedSince", r.ChangedSince, earlier)
	switch {
	case r.Ref.Kind == "":
		found.at(r.At, "the condition has no ref; add one such as Deployment/api")
	case r.Ref.IsApplication() && (r.Selector != nil || r.Namespace+r.Cluster != ""):
		found.at(r.At, "a bare Application is the step's own Application; remove the selector and the namespace, or write Application.argoproj.io for the further ones")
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
