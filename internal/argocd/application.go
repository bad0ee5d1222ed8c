package argocd

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
)

// Applications and Projects are where Argo CD's objects are served.
var (
	Applications = schema.GroupVersionResource{Group: "argoproj.io", Version: "v1alpha1", Resource: "applications"}
	Projects     = schema.GroupVersionResource{Group: "argoproj.io", Version: "v1alpha1", Resource: "appprojects"}
)

// The server and the name of the cluster that Argo CD runs in, as a destination.
const (
	InCluster     = "https://kubernetes.default.svc"
	InClusterName = "in-cluster"
)

// DefaultProject is the one that every installation has.
const DefaultProject = "default"

// RefreshAnnotation asks for a comparison. The controller removes it when it saves the result.
const RefreshAnnotation = "argocd.argoproj.io/refresh"

// HydrateAnnotation asks for a hydration. The controller removes it when it next saves a status, whether or not it has begun one.
const HydrateAnnotation = "argocd.argoproj.io/hydrate"

// Sync statuses.
const (
	Synced    = "Synced"
	OutOfSync = "OutOfSync"
	Unknown   = "Unknown"
)

// The health statuses that the judge tells apart.
const (
	Healthy     = "Healthy"
	Progressing = "Progressing"
)

// Operation phases. NoOperation and Pending are ours: no sync was ever asked for, or one was and has not begun.
const (
	NoOperation = "None"
	Pending     = "Pending"
	Running     = "Running"
	Terminating = "Terminating"
	Succeeded   = "Succeeded"
	Failed      = "Failed"
	Errored     = "Error"
)

// Application is the part of an Application that the suite reads.
type Application struct {
	Metadata struct {
		Name            string            `json:"name"`
		ResourceVersion string            `json:"resourceVersion"`
		Annotations     map[string]string `json:"annotations"`
		DeletedAt       string            `json:"deletionTimestamp"`
	} `json:"metadata"`
	Spec struct {
		Destination struct {
			Name   string `json:"name"`
			Server string `json:"server"`
		} `json:"destination"`
		Source     Source     `json:"source"`
		Sources    []Source   `json:"sources"`
		SyncPolicy SyncPolicy `json:"syncPolicy"`
		Hydrator   *struct {
			DrySource Source `json:"drySource"`
		} `json:"sourceHydrator"`
	} `json:"spec"`
	// Operation is set from the moment a sync is asked for until its last retry has ended.
	Operation *Operation `json:"operation"`
	Status    Status     `json:"status"`
}

// Source says where an Application's manifests come from.
type Source struct {
	RepoURL        string `json:"repoURL"`
	TargetRevision string `json:"targetRevision"`
	Chart          string `json:"chart"`
	Path           string `json:"path"`
}

// SyncPolicy says when and how an Application syncs.
type SyncPolicy struct {
	Automated *struct {
		Enabled  *bool `json:"enabled"`
		SelfHeal bool  `json:"selfHeal"`
		Prune    bool  `json:"prune"`
	} `json:"automated"`
	SyncOptions []string `json:"syncOptions"`
}

// Status is the controller's view of an Application.
type Status struct {
	Sync struct {
		Status    string   `json:"status"`
		Revision  string   `json:"revision"`
		Revisions []string `json:"revisions"`
	} `json:"sync"`
	Health         Health          `json:"health"`
	ReconciledAt   string          `json:"reconciledAt"`
	OperationState *OperationState `json:"operationState"`
	Conditions     []Condition     `json:"conditions"`
	Resources      []Resource      `json:"resources"`
	History        []HistoryEntry  `json:"history"`
	Hydrator       struct {
		Operation struct {
			Phase string `json:"phase"`
		} `json:"currentOperation"`
	} `json:"sourceHydrator"`
}

// HistoryEntry is one full sync, with all that a rollback to it needs.
type HistoryEntry struct {
	ID        int             `json:"id"`
	Revision  string          `json:"revision"`
	Revisions []string        `json:"revisions"`
	Source    json.RawMessage `json:"source"`
	Sources   json.RawMessage `json:"sources"`
}

// Health is that of an Application, or of one of its objects.
type Health struct {
	Status string `json:"status"`
}

// Operation is a sync that was asked for.
type Operation struct {
	InitiatedBy struct {
		Automated bool `json:"automated"`
	} `json:"initiatedBy"`
	Sync struct {
		// Resources is set for a partial sync.
		Resources        []Resource `json:"resources"`
		SelfHealAttempts int        `json:"autoHealAttemptsCount"`
		// Manifests are deployed in place of the sources' own.
		Manifests []string `json:"manifests"`
	} `json:"sync"`
	Retry struct {
		Backoff struct {
			Duration    string `json:"duration"`
			Factor      int    `json:"factor"`
			MaxDuration string `json:"maxDuration"`
		} `json:"backoff"`
	} `json:"retry"`
}

// OperationState tells how the latest sync went.
type OperationState struct {
	Operation  Operation `json:"operation"`
	Phase      string    `json:"phase"`
	Message    string    `json:"message"`
	StartedAt  string    `json:"startedAt"`
	RetryCount int       `json:"retryCount"`
	SyncResult struct {
		Resources []Resource `json:"resources"`
	} `json:"syncResult"`
}

// Condition is an error or a warning on an Application.
type Condition struct {
	Type    string `json:"type"`
	Message string `json:"message"`
}

// Resource is an object of an Application, in its status or in the result of a sync.
type Resource struct {
	Group     string `json:"group"`
	Version   string `json:"version"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	Status    string `json:"status"`
	Message   string `json:"message"`
	HookType  string `json:"hookType"`
	// HookPhase is Running for any object that a sync waits for, hook or not.
	HookPhase       string `json:"hookPhase"`
	RequiresPruning bool   `json:"requiresPruning"`
	Health          Health `json:"health"`
}

// GroupKind is the kind with its group, as in Deployment.apps.
func (r Resource) GroupKind() string { return schema.GroupKind{Group: r.Group, Kind: r.Kind}.String() }

// Ref is Kind/name.
func (r Resource) Ref() string { return r.Kind + "/" + r.Name }

// Parse reads an Application.
func Parse(object map[string]any) (*Application, error) {
	encoded, err := json.Marshal(object)
	if err != nil {
		return nil, err
	}
	app := &Application{}
	return app, json.Unmarshal(encoded, app)
}

// IsSelfHeal tells a self-heal, which is automated and partial, from other syncs.
func (o *Operation) IsSelfHeal() bool { return o.InitiatedBy.Automated && len(o.Sync.Resources) > 0 }

// Phase is the latest operation's, and never that of an earlier one while another is pending.
func (a *Application) Phase() string {
	state := a.Status.OperationState
	switch {
	case state != nil && (state.Phase == Running || state.Phase == Terminating):
		return state.Phase
	case a.Operation != nil:
		return Pending
	case state == nil:
		return NoOperation
	default:
		return state.Phase
	}
}

// Busy is true while an operation is pending or running.
func (a *Application) Busy() bool {
	return slices.Contains([]string{Pending, Running, Terminating}, a.Phase())
}

// GaveUp is true if the latest operation failed and has no retry left.
func (a *Application) GaveUp() bool { return a.Phase() == Failed || a.Phase() == Errored }

// ReportsError is true if the app cannot be compared, has a condition, or its latest sync gave up.
func (a *Application) ReportsError() bool {
	return a.Status.Sync.Status == Unknown || len(a.Status.Conditions) > 0 || a.GaveUp()
}

// Deleting is true while the app waits for its finalizers.
func (a *Application) Deleting() bool { return a.Metadata.DeletedAt != "" }

// Skipped is true if the controller has been told to leave the app alone.
func (a *Application) Skipped() bool {
	skipped, _ := strconv.ParseBool(a.Metadata.Annotations["argocd.argoproj.io/skip-reconcile"])
	return skipped
}

// AutoSyncs is true if automated sync is on.
func (a *Application) AutoSyncs() bool {
	automated := a.Spec.SyncPolicy.Automated
	return automated != nil && (automated.Enabled == nil || *automated.Enabled)
}

// Remote is true if the destination is not the cluster that Argo CD runs in.
func (a *Application) Remote() bool {
	return !slices.Contains([]string{"", InCluster, InClusterName}, cmp.Or(a.Spec.Destination.Name, a.Spec.Destination.Server))
}

// Hydrating is true while the hydrator renders the dry source and pushes the result.
func (a *Application) Hydrating() bool { return a.Status.Hydrator.Operation.Phase == "Hydrating" }

// Sources returns the app's one source, its several, or the hydrator's dry source.
func (a *Application) Sources() []Source {
	if a.Spec.Hydrator != nil {
		return []Source{a.Spec.Hydrator.DrySource}
	}
	if len(a.Spec.Sources) > 0 {
		return a.Spec.Sources
	}
	return []Source{a.Spec.Source}
}

// Resources lists the objects that the app's status or its latest sync names.
func (a *Application) Resources() []Resource {
	if a.Status.OperationState == nil {
		return a.Status.Resources
	}
	return slices.Concat(a.Status.Resources, a.Status.OperationState.SyncResult.Resources)
}

// OutOfSync lists the objects that differ from Git.
func (a *Application) OutOfSync() []Resource {
	return lists.Where(a.Status.Resources, func(resource Resource) bool { return resource.Status == OutOfSync })
}

// Refreshing is true while a forced comparison is outstanding.
func (a *Application) Refreshing() bool { return a.Metadata.Annotations[RefreshAnnotation] != "" }

// ComparedAt is true if the sync status is about the given commit.
func (a *Application) ComparedAt(revision string) bool {
	return a.Status.Sync.Revision == revision || slices.Contains(a.Status.Sync.Revisions, revision)
}

// LastHistoryID is -1 before the first full sync. Ids go on rising when old entries are dropped.
func (a *Application) LastHistoryID() int {
	last := -1
	for _, entry := range a.Status.History {
		last = max(last, entry.ID)
	}
	return last
}

// Messages joins what the controller says in the conditions and of the latest operation.
func (a *Application) Messages() string {
	var messages []string
	for _, condition := range a.Status.Conditions {
		messages = append(messages, condition.Type+": "+condition.Message)
	}
	if state := a.Status.OperationState; state != nil {
		messages = append(messages, state.Message)
		for _, result := range state.SyncResult.Resources {
			if result.Status == "SyncFailed" && !strings.Contains(state.Message, result.Message) {
				messages = append(messages, result.Message)
			}
		}
	}
	return strings.Join(messages, "; ")
}
