package deployment

import (
	"slices"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/gitserver"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
)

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
	// skipsHooks is true once a hook has been seen to never end here.
	skipsHooks bool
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
		latest.Resources = append(latest.Resources, refsOf(live, resource)...)
	}
	for _, resource := range state.SyncResult.Resources {
		if resource.HookType != "" && !slices.Contains(latest.Hooks, resource.Ref()) {
			latest.Hooks = append(latest.Hooks, resource.Ref())
		}
	}
	return nil
}

// refsOf returns what an entry of a partial sync stands for. Some releases leave its namespace out.
func refsOf(live *argocd.Application, entry argocd.Resource) []string {
	meant := lists.Where(live.Status.Resources, func(other argocd.Resource) bool {
		return other.Ref() == entry.Ref() && slices.Contains([]string{"", other.Namespace}, entry.Namespace)
	})
	if len(meant) == 0 {
		return []string{entry.Ref()}
	}
	// A self-heal lists old hooks too, which have no sync status, and then skips them.
	meant = lists.Where(meant, func(resource argocd.Resource) bool { return resource.Status != "" })
	return lists.Map(meant, func(resource argocd.Resource) string { return RefIn(live, resource) })
}

// RefIn is Kind/name, or Kind/namespace/name where the app has such an object in another namespace too.
func RefIn(live *argocd.Application, resource argocd.Resource) string {
	hasNamesake := resource.Namespace != "" && slices.ContainsFunc(live.Status.Resources, func(other argocd.Resource) bool {
		return other.Name == resource.Name && other.Kind == resource.Kind && other.Namespace != resource.Namespace
	})
	if hasNamesake {
		return resource.Kind + "/" + resource.Namespace + "/" + resource.Name
	}
	return resource.Ref()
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
