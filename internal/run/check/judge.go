// Package check judges conditions against a timeline. It needs no cluster and reads no clock.
package check

import (
	"maps"
	"slices"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/run/timeline"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// Window says which part of a timeline is judged, and about what. Its moments are IDs of events.
type Window struct {
	// App is the Application's name, and Namespace its destination.
	App, Namespace string
	// ArgoCD is the namespace of Argo CD.
	ArgoCD string
	// Start is the first moment that is judged.
	Start int
	// CountFrom is the moment from which operations and history are new. It is not after Start.
	CountFrom int
	// Steps has the moment at which each earlier step ended.
	Steps map[string]int
}

// Judge walks a timeline, and reads some conditions at each moment of a window.
// A decision is final only once no slower watch can put an event in before it.
type Judge struct {
	conditions scenario.Conditions
	window     Window
	probes     []*probe
	sequence   *sequence
	view       view
	// visited is true once the moment has been read, and opened once Start has been reached.
	visited, opened bool
	// decided is true while the judge stands at the moment that decides.
	decided bool
	// unproved is true while only a status that may be out of date stands in the way of a decision.
	unproved bool
}

// view is what probes read.
type view struct {
	*timeline.State
	app *timeline.App
	// operationsBefore and historyBefore are those of the moment CountFrom.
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
		conditions: conditions, window: window, sequence: newSequence(conditions.Order, window),
		view: view{State: timeline.NewState(), historyBefore: -1, snapshots: map[string]snapshot{}},
	}
	if conditions.App != nil {
		j.probes = appProbes(*conditions.App)
	}
	for _, resource := range conditions.Resources {
		j.probes = append(j.probes, resourceProbe(resource, window))
	}
	if len(conditions.Order) > 0 {
		j.probes = append(j.probes, j.sequence.probe())
	}
	return j
}

// Moment is where the judge stands: after true from Met or Broken, at the event that decided.
func (j *Judge) Moment() int { return j.view.Last.ID }

// Met walks on to the first moment at which all conditions hold, each on a status that has seen enough for it.
func (j *Judge) Met(events []timeline.Event) (bool, error) {
	return j.walk(events, func() (bool, error) {
		holds, err := j.read(j.probes)
		believed := j.believed()
		holds = holds && j.premature() == ""
		j.unproved = holds && !believed && (j.view.Seen(j.view.app) > timeline.SeenNothing || j.view.app.Status.Sync.Status == argocd.Unknown)
		return holds && believed, err
	})
}

// AwaitsProof is true if a decision lacks only the proof that the status has seen the latest change.
func (j *Judge) AwaitsProof() bool { return j.unproved }

func (j *Judge) believed() bool {
	if j.view.app == nil {
		return true
	}
	seen := j.view.Seen(j.view.app)
	// One comparison gives the whole status, so trouble that is asked for vouches for the rest.
	if seen == timeline.SeenByHealth && j.reads(health) {
		return true
	}
	return !slices.ContainsFunc(j.probes, func(p *probe) bool { return seen < p.needs() })
}

// premature says why conditions that hold are only about what is being replaced, if they are.
func (j *Judge) premature() string {
	app := j.view.app
	if app != nil && j.reads(health) && !j.reads(operation) && app.Busy() &&
		app.Status.Sync.Status == argocd.OutOfSync && app.Status.Health.Status == argocd.Healthy {
		return "the app was Healthy only before its sync had ended"
	}
	for _, p := range j.probes {
		if p.resource != nil && p.resource.readsOldStatus(&j.view) {
			return "the status of " + p.resource.Ref.String() + " was about an earlier generation"
		}
	}
	return ""
}

func (j *Judge) reads(part part) bool {
	return slices.ContainsFunc(j.probes, func(p *probe) bool { return p.part == part })
}

// Broken walks on to the first moment at which a condition does not hold. What the app's status said when the
// window opened is not held against it, unless that status has seen what happened before.
func (j *Judge) Broken(events []timeline.Event) (bool, error) {
	return j.walk(events, func() (bool, error) {
		_, err := j.read(j.probes)
		last := j.view.Last.Mark
		proved := last != nil && last.Kind == timeline.Proved && last.App == j.window.App
		j.unproved = false
		for _, p := range j.probes {
			p.answered = p.answered || proved || j.view.app == nil || p.part == counts || len(p.trail) > 1 || j.view.Seen(j.view.app) >= p.needs()
			if !p.holds && !p.answered {
				p.holds, j.unproved = true, true
			}
		}
		return len(j.unmet()) > 0, err
	})
}

func (j *Judge) walk(events []timeline.Event, decides func() (bool, error)) (bool, error) {
	if j.view.Outdated(events) {
		*j = *New(j.conditions, j.window)
	}
	for !j.decided {
		if j.visited && !j.view.Advance(events) {
			return false, nil
		}
		j.visited = true
		if err := j.note(); err != nil {
			return false, err
		}
		if j.opened {
			decided, err := decides()
			if err != nil {
				return false, err
			}
			j.decided = decided
		}
	}
	return true, nil
}

// note keeps what later readings compare with.
func (j *Judge) note() error {
	v, moment := &j.view, j.Moment()
	v.app = v.App(j.window.App)
	j.opened = j.opened || moment == j.window.Start
	if moment == j.window.CountFrom && v.app != nil {
		v.operationsBefore, v.historyBefore = v.app.Operations, v.app.LastHistoryID()
	}
	for step, ended := range j.window.Steps {
		if ended == moment {
			v.snapshots[step] = snapshot{maps.Clone(v.Objects), v.appObject()}
		}
	}
	// An order begins where the last action did, so that it can have that action's own write in it.
	if mark := v.Last.Mark; moment <= j.window.CountFrom && mark != nil && mark.Kind == timeline.Acted {
		j.sequence.turned = nil
	}
	return j.sequence.follow(v)
}

func (v *view) appObject() scenario.Object {
	if v.app == nil {
		return nil
	}
	return v.app.Object
}

func (j *Judge) read(probes []*probe) (bool, error) {
	all := true
	for _, p := range probes {
		if err := p.update(&j.view); err != nil {
			return false, err
		}
		all = all && p.holds
	}
	return all, nil
}
