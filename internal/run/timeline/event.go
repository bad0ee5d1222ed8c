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
}

// Event is one version of one object, or one mark. Events are never changed once recorded.
//
// A position in a timeline is a number of events: position n is the state after the first n.
type Event struct {
	// At counts from the start of the recording.
	At time.Duration

	Key Key
	// Version is the resource version, which orders the changes of a whole cluster.
	Version uint64
	// Object is nil once deleted.
	Object scenario.Object
	// App is Object as an Application, if it is one of the case's.
	App *argocd.Application
	// Found is true of an object that was there before the recording began.
	Found bool

	Mark *Mark
}

// MarkKind says what the harness did or learned.
type MarkKind string

// The kinds of mark.
const (
	// Watching: every object of a kind is recorded from here on.
	Watching MarkKind = "watching"
	// Acted: a step's action began.
	Acted MarkKind = "acted"
	// Committed: the repository has a new head.
	Committed MarkKind = "committed"
	// Confirmed: an app has been compared with that head, or has failed to be.
	Confirmed MarkKind = "confirmed"
	// Disturbed: something changed that Argo CD may not have seen yet.
	Disturbed MarkKind = "disturbed"
	// Settled: an app has been compared since a canary proved Argo CD to be up to date.
	Settled MarkKind = "settled"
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
}
