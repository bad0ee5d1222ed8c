// Package check judges conditions against a timeline. It needs no cluster and reads no clock.
package check

import (
	"maps"
	"slices"

	"github.com/argocd-conformance/argocd-conformance/internal/run/timeline"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// Window says which part of a timeline is judged, and about what.
type Window struct {
	// App is the Application's name, and Namespace its destination.
	App, Namespace string
	// Start is the first position that is judged.
	Start int
	// CountFrom is the position from which operations and history are new. It is not after Start.
	CountFrom int
	// Steps has the position of each earlier step that a condition compares with.
	Steps map[string]int
}

// Judge walks a timeline, and reads some conditions at each position of a window.
type Judge struct {
	conditions scenario.Conditions
	window     Window
	probes     []*probe

	view     view
	position int
	// visited is true once the position has been read.
	visited bool
	// early holds the indexes of events that were applied before their turn.
	early map[int]bool
	// reacted is true once the app's status has been other than wanted, so that it is no leftover.
	reacted bool
	// unproved is true while all holds but may be a leftover.
	unproved bool
}

// view is what probes read.
type view struct {
	*timeline.State
	app *timeline.App
	// operationsBefore and historyBefore are those of the position CountFrom.
	operationsBefore, historyBefore int
	snapshots                       map[string]snapshot
}

type snapshot struct {
	objects map[timeline.Key]scenario.Object
	app     scenario.Object
}

// New returns a judge at the start of a timeline. Use only one of Met and Broken on it.
func New(conditions scenario.Conditions, window Window) *Judge {
	j := &Judge{
		conditions: conditions, window: window, early: map[int]bool{},
		view: view{State: timeline.NewState(), historyBefore: -1, snapshots: map[string]snapshot{}},
	}
	if conditions.App != nil {
		j.probes = appProbes(*conditions.App)
	}
	for _, resource := range conditions.Resources {
		j.probes = append(j.probes, resourceProbe(resource, window))
	}
	return j
}

// Position is where the judge stands: after true from Met or Broken, at the event that decided.
func (j *Judge) Position() int { return j.position }

// Met walks on to the first position at which all conditions hold. Those on the app count only if its
// status is about the latest commit, and cannot be left over from before a change that bypassed Git.
func (j *Judge) Met(events []timeline.Event) (bool, error) { return j.walk(events, j.met) }

// AwaitsProof is true if Met lacks only the proof that Argo CD has seen the latest change.
func (j *Judge) AwaitsProof() bool { return j.unproved }

// Broken walks on to the first position at which a condition does not hold.
// On the first call the timeline must have caught up with the window's start.
func (j *Judge) Broken(events []timeline.Event) (bool, error) {
	return j.walk(events, func() (bool, error) {
		if j.position == j.window.Start {
			j.applyStragglers(events)
		}
		holds, err := j.read()
		return !holds, err
	})
}

// applyStragglers applies the changes that came before the window's start, but on a slower watch.
func (j *Judge) applyStragglers(events []timeline.Event) {
	var startVersion uint64
	for _, event := range slices.Backward(events[:j.position]) {
		if startVersion = event.Version; event.Mark == nil {
			break
		}
	}
	for i := j.position; i < len(events); i++ {
		if events[i].Mark == nil && events[i].Version <= startVersion {
			j.view.Apply(events[i])
			j.early[i] = true
		}
	}
	j.note()
}

func (j *Judge) met() (bool, error) {
	holds, err := j.read()
	j.unproved = false
	holds = holds && !j.stale()
	if j.conditions.App == nil || j.view.app == nil {
		return holds, err
	}
	j.reacted = j.reacted || slices.ContainsFunc(j.probes, func(p *probe) bool { return p.onStatus && !p.holds })
	j.unproved = holds && j.view.app.Disturbed && !j.reacted
	return holds && !j.unproved, err
}

// stale is true if a condition reads the Application, and its status is not about the latest commit.
func (j *Judge) stale() bool {
	readsApp := j.conditions.App != nil || slices.ContainsFunc(j.conditions.Resources, func(r scenario.ResourceCondition) bool { return r.Ref.IsApplication() })
	return readsApp && j.view.app != nil && !j.view.Current(j.view.app)
}

func (j *Judge) walk(events []timeline.Event, decides func() (bool, error)) (bool, error) {
	for {
		if !j.visited {
			j.visited = true
			j.note()
			if j.position >= j.window.Start {
				if decided, err := decides(); decided || err != nil {
					return err == nil, err
				}
			}
		}
		if j.position >= len(events) {
			return false, nil
		}
		if !j.early[j.position] {
			j.view.Apply(events[j.position])
		}
		j.position, j.visited = j.position+1, false
	}
}

// note keeps what later readings compare with.
func (j *Judge) note() {
	v := &j.view
	v.app = v.App(j.window.App)
	if j.position == j.window.CountFrom && v.app != nil {
		v.operationsBefore, v.historyBefore = v.app.Operations, v.app.LastHistoryID()
	}
	for step, position := range j.window.Steps {
		if position == j.position {
			v.snapshots[step] = snapshot{maps.Clone(v.Objects), v.appObject()}
		}
	}
}

func (v *view) appObject() scenario.Object {
	if v.app == nil {
		return nil
	}
	return v.app.Object
}

func (j *Judge) read() (bool, error) {
	all := true
	for _, p := range j.probes {
		if err := p.update(&j.view); err != nil {
			return false, err
		}
		all = all && p.holds
	}
	return all, nil
}
