package deployment

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/gitserver"
	"github.com/argocd-conformance/argocd-conformance/internal/redact"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
)

// App is one of the user's Applications, or an ApplicationSet whose Applications are not known.
type App struct {
	// Name is the copy's too. For what cannot have a copy it also says which of its kind is meant.
	Name string
	// Source is nil for an app that only Argo CD could find.
	Source *repo.App
	// LeftOut says why it does not run. It is empty for an app that does, or that a failed Deploy did not reach.
	LeftOut string
}

// Operation is one sync.
type Operation struct {
	Automated bool `json:"automated"`
	// Resources is what a partial sync was for, as Kind/name. It is empty for a full one.
	Resources []string `json:"resources,omitempty"`
	Hooks     []string `json:"hooks,omitempty"`
	Phase     string   `json:"phase"`
}

// mode says how a copy departs from its declaration for a while.
type mode int

const (
	playing mode = iota
	// paused has no automated sync.
	paused
	// emptied is paused, and has a source without manifests.
	emptied
)

type app struct {
	name     string
	source   *repo.App
	declared *unstructured.Unstructured
	// origin is the live object that the copy follows, as namespace/name, and originVersion its latest version.
	origin        string
	originVersion int64
	// set names the ApplicationSet that generates it.
	set       string
	withdrawn bool
	leftOut   string

	change Change
	copies map[*repo.Checkout]*gitserver.Repo
	mode   mode
	// stale is true if the copy may no longer match the above.
	stale   bool
	written *unstructured.Unstructured
	// disturbances counts what the deployment did to the copy that makes earlier comparisons worthless.
	disturbances int

	live    *argocd.Application
	version int64
	// operations holds every sync seen. Those before reported have been given to a caller.
	operations []Operation
	reported   int
	// changed is when the copy was last seen to have an operation.
	changed time.Time
	// stalled says why the latest operation was broken off, if it was.
	stalled string
	// looped is true if the latest State said so.
	looped bool
}

func (a *app) runs() bool { return a.written != nil && a.leftOut == "" }

// observe takes in the copy's next state.
func (a *app) observe(object *unstructured.Unstructured) error {
	live, err := argocd.Parse(object.Object)
	if err != nil {
		return err
	}
	var before *argocd.OperationState
	if a.live != nil {
		before = a.live.Status.OperationState
	}
	if live.Busy() || a.live != nil && a.live.Busy() {
		a.changed = time.Now()
	}
	a.live, a.version = live, versionOf(object)
	state := live.Status.OperationState
	if state == nil {
		return nil
	}
	// Two operations can start within the one second that startedAt tells.
	if before == nil || before.StartedAt != state.StartedAt || state.Phase == argocd.Running && isOver(before) {
		a.operations, a.changed = append(a.operations, Operation{Automated: state.Operation.InitiatedBy.Automated}), time.Now()
		a.stalled = ""
	}
	latest := &a.operations[len(a.operations)-1]
	latest.Phase, latest.Resources = state.Phase, nil
	for _, resource := range state.Operation.Sync.Resources {
		// A self-heal lists old hooks too, which have no sync status, and then skips them.
		if !slices.ContainsFunc(live.Status.Resources, func(other argocd.Resource) bool {
			return other.Status == "" && other.Kind == resource.Kind && other.Name == resource.Name
		}) {
			latest.Resources = append(latest.Resources, resource.Ref())
		}
	}
	for _, resource := range state.SyncResult.Resources {
		if resource.HookType != "" && !slices.Contains(latest.Hooks, resource.Ref()) {
			latest.Hooks = append(latest.Hooks, resource.Ref())
		}
	}
	return nil
}

func isOver(state *argocd.OperationState) bool {
	return state.Phase != argocd.Running && state.Phase != argocd.Terminating
}

func versionOf(object *unstructured.Unstructured) int64 {
	return parseVersion(object.GetResourceVersion())
}

// parseVersion relies on the API server's versions of one kind rising with every write.
func parseVersion(resourceVersion string) int64 {
	version, _ := strconv.ParseInt(resourceVersion, 10, 64)
	return version
}

// Apps returns all that is known so far, sorted by name.
func (d *Deployment) Apps() []App {
	d.mu.Lock()
	defer d.mu.Unlock()
	var apps []App
	for _, a := range d.apps {
		apps = append(apps, App{a.name, a.source, redact.Message(a.leftOut)})
	}
	for name, source := range d.index.apps {
		if d.apps[name] == nil {
			apps = append(apps, App{name, source, redact.Message(d.index.heldBack[source])})
		}
	}
	for i, source := range d.index.namesakes {
		apps = append(apps, App{
			fmt.Sprintf("%s (namesake %d)", source.Name(), i+1), source,
			fmt.Sprintf("%s declares it differently from %s, and one name fits once on a cluster; give one cluster's Applications with --apps",
				source.Object.Position, d.index.apps[source.Name()].Object.Position),
		})
	}
	for _, source := range d.index.nameless {
		apps = append(apps, App{fmt.Sprintf("no name (%s)", source.Object.Position), source, "it has no metadata.name"})
	}
	hasApps := d.setsWithApps()
	for name, set := range d.sets {
		why := d.missingFrom(set)
		if why == "" && !hasApps[name] && !d.index.exported && set.live != nil && set.generated() {
			why = "it generates no Application here"
		}
		if why != "" {
			apps = append(apps, App{Name: name + " (ApplicationSet)", LeftOut: redact.Message(why)})
		}
	}
	slices.SortFunc(apps, func(a, b App) int { return cmp.Compare(a.Name, b.Name) })
	// A set can generate many without a name from one place.
	return slices.CompactFunc(apps, func(a, b App) bool { return a.Name == b.Name })
}
