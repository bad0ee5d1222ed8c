package scenario

import (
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
}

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

func (r ResourceCondition) testsValues() bool {
	return r.Equals != nil || r.Matches != nil || r.AtLeast != nil || r.AtMost != nil || r.SameAs != "" || r.ChangedSince != ""
}
