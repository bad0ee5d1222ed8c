package timeline

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/gitserver"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// Seen says how much an Application's status is known to have seen. Each value includes those before it.
type Seen int

const (
	// SeenNothing is a status from before the latest commit.
	SeenNothing Seen = iota
	// SeenCommit is about the latest commit, but may be from before a step that bypassed Git.
	SeenCommit
	// SeenSteps has answered every step. That is enough to read what it says of its syncs.
	SeenSteps
	// SeenByHealth has reported new trouble with the app's health since the latest write by anyone.
	SeenByHealth
	// SeenBySync has turned OutOfSync or Unknown since that write.
	SeenBySync
	// SeenAll has been proved to rest on every write, Argo CD's own included.
	// Nothing less shows Synced or Healthy, since that is also what a status says that has noticed nothing.
	SeenAll
)

// Seen is the one answer to whether a status may be believed.
func (s *State) Seen(app *App) Seen {
	e, status := app.evidence, app.Status.Sync.Status
	// An app that cannot be rendered names no commit.
	atHead := app.Following(s.head.Repo) == 0 || app.ComparedAt(s.head.Revision) || status == argocd.Unknown && e.confirmed
	switch {
	case app.Skipped() && !e.proved:
		return SeenCommit
	case !app.Skipped() && (status == "" || !atHead):
		return SeenNothing
	case e.proved:
		return SeenAll
	case e.syncTrouble:
		return SeenBySync
	case e.healthTrouble:
		return SeenByHealth
	case e.unseenSteps == 0 || e.operated:
		return SeenSteps
	}
	return SeenCommit
}

// Following counts the app's sources that move with the main branch of a repository.
func (a *App) Following(repo string) int {
	// After a sync that brought its own manifests, Argo CD compares with those and names no commit.
	// The status of a hydrated app names the hydrator's commit.
	if state := a.Status.OperationState; state != nil && len(state.Operation.Sync.Manifests) > 0 || a.Spec.Hydrator != nil {
		return 0
	}
	return len(lists.Where(a.Sources(), func(source argocd.Source) bool {
		return strings.TrimSuffix(source.RepoURL, ".git") == strings.TrimSuffix(repo, ".git") && gitserver.NamesBranch(source.TargetRevision, gitserver.DefaultBranch)
	}))
}

// evidence is what speaks for an app's status having seen the latest changes.
type evidence struct {
	// confirmed is true once the app has been compared since the latest commit.
	confirmed bool
	// unseenSteps counts the steps that bypassed Git and that the status has not answered.
	unseenSteps int
	// operated is true if a sync has begun or moved on since the latest of them.
	operated bool
	// These four end with the next write to one of the app's objects.
	proving, proved            bool
	syncTrouble, healthTrouble bool
}

func (e *evidence) written() {
	e.proving, e.proved, e.syncTrouble, e.healthTrouble = false, false, false, false
}

func (e *evidence) marked(kind MarkKind) {
	switch kind {
	case Committed:
		e.confirmed = false
	case Confirmed:
		e.confirmed = true
	case Changed:
		e.written()
		e.unseenSteps, e.operated = e.unseenSteps+1, false
	case Proving:
		e.proving = true
	case Proved:
		e.proved, e.unseenSteps = e.proving, 0
	}
}

func (e *evidence) observed(before, now *argocd.Application) {
	e.operated = e.operated || before.Phase() != now.Phase()
	// After two steps, new trouble could be the answer to the first alone.
	if e.unseenSteps > 1 {
		return
	}
	if sync := now.Status.Sync; !reflect.DeepEqual(before.Status.Sync, sync) {
		e.syncTrouble = sync.Status != argocd.Synced
	}
	if health := now.Status.Health.Status; health != before.Status.Health.Status {
		e.healthTrouble = health != argocd.Healthy
	}
	if e.syncTrouble {
		e.unseenSteps = 0
	}
}

// sameButForStatus is true if nothing changed that Argo CD compares. Controllers report their progress all the time.
func sameButForStatus(before, after scenario.Object) bool {
	compared := func(object scenario.Object) scenario.Object {
		metadata, _ := object["metadata"].(scenario.Object)
		object, metadata = maps.Clone(object), maps.Clone(metadata)
		if metadata != nil {
			delete(metadata, "resourceVersion")
			delete(metadata, "managedFields")
			if scenario.RefTo(object).IsArgoCDs() {
				annotations := maps.Clone(kube.Mapping(metadata, "annotations"))
				maps.DeleteFunc(annotations, func(name string, _ any) bool { return slices.Contains(argocd.RequestAnnotations, name) })
				metadata["annotations"] = scenario.Merge(nil, annotations)
				delete(metadata, "generation")
				delete(object, "operation")
			}
			object["metadata"] = metadata
		}
		delete(object, "status")
		return object
	}
	return reflect.DeepEqual(compared(before), compared(after))
}
