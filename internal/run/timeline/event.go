// Package timeline records what happens to a case's objects, event by event, from watches.
package timeline

import (
	"time"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// Key identifies an object. Namespace is empty for a cluster-scoped one.
type Key struct {
	scenario.Ref
	Namespace string
	// Second is true in the second cluster. It shares its storage with the first, so versions order the events of both.
	Second bool
}

// KeyFor returns the key of a target whose namespace has been filled in.
func KeyFor(target scenario.Target) Key {
	return Key{target.Ref, target.Namespace, target.Cluster != ""}
}

// KeyOf returns the key of an object that an Application names.
func KeyOf(app *argocd.Application, resource argocd.Resource) Key {
	return Key{scenario.Ref{Kind: resource.Kind, Group: resource.Group, Name: resource.Name}, resource.Namespace, app.Remote()}
}

// Names is true if k, which may lack a group or a name, takes in an object. A cluster-scoped one is in every namespace.
func (k Key) Names(object Key) bool {
	return k.Selects(object.Ref) && k.Second == object.Second && (object.Namespace == "" || object.Namespace == k.Namespace)
}

// Event is one version of one object, or one mark. Events are never changed once recorded.
//
// A timeline is in the order in which things happened, so an event from a slow watch is put in before others.
// A moment is therefore named by the ID of the event that it follows, and the start by 0.
type Event struct {
	// ID counts events as they arrive, from 1.
	ID int
	// At counts from the start of the recording.
	At time.Duration

	Key Key
	// Version is the resource version, which orders the changes of a whole cluster.
	Version uint64
	// Object is nil once deleted.
	Object scenario.Object
	// App is Object as an Application, if it is one of the case's.
	App *argocd.Application
	// Further is true of such an Application that is also an object, which checks and other Applications may name.
	Further bool
	// Found is true of an object that was there before the recording began.
	Found bool

	Mark *Mark

	// order is the version, or for a mark or an object that was found the highest version before it.
	order uint64
}

// MarkKind says what the harness did or learned.
type MarkKind string

// The kinds of mark.
const (
	// Watching: every object of a kind is recorded from here on.
	Watching MarkKind = "watching"
	// Acted: a step's action began.
	Acted MarkKind = "acted"
	// Committed: a repository has changed. Repo and Revision are set if the scenario's main branch has a new head.
	Committed MarkKind = "committed"
	// Confirmed: an app has been compared with that head, or has failed to be.
	Confirmed MarkKind = "confirmed"
	// Changed: a step is about to change something that Argo CD does not learn from Git.
	Changed MarkKind = "changed"
	// Proving: the harness began to prove that an app's status has seen everything up to here.
	Proving MarkKind = "proving"
	// Proved: the app has been compared since Argo CD was shown to have seen that.
	Proved MarkKind = "proved"
	// Refreshed: the harness forced a comparison of an app.
	Refreshed MarkKind = "refreshed"
)

// Mark is an entry made by the harness.
type Mark struct {
	Kind     MarkKind     `json:"kind"`
	Step     string       `json:"step,omitempty"`
	Verb     string       `json:"verb,omitempty"`
	App      string       `json:"app,omitempty"`
	Repo     string       `json:"repo,omitempty"`
	Revision string       `json:"revision,omitempty"`
	Watched  scenario.Ref `json:"watched,omitzero"`
	// Namespace is that of Watched, and empty for a cluster-scoped kind.
	Namespace string `json:"namespace,omitempty"`
	Second    bool   `json:"second,omitempty"`
}
