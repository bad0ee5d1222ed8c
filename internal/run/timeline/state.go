package timeline

import (
	"reflect"
	"slices"
	"time"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// State is what a timeline's events add up to, as far as it has been read.
type State struct {
	// Last is the event read last.
	Last Event
	// Objects holds those that exist, without the Applications that the harness created.
	Objects map[Key]scenario.Object
	// Activity rises with every change to one of Objects, every operation and every action.
	Activity int

	read    int
	apps    map[string]*App
	head    Mark
	watched []Key
}

// App is one of the case's Applications, with what has been counted of it.
type App struct {
	*argocd.Application
	Object scenario.Object
	// Operations counts the syncs that were asked for, and Ended those that are over.
	Operations, Ended int
	// Reconciles counts full comparisons, at most one a second.
	Reconciles int
	// Heals counts the self-heals since the latest action, and FutileHeals those in a row that changed nothing and left the app OutOfSync.
	Heals, FutileHeals int

	key      Key
	evidence evidence
}

// NewState returns the state at the start of a timeline.
func NewState() *State {
	return &State{Objects: map[Key]scenario.Object{}, apps: map[string]*App{}}
}

// App returns nil for an Application that does not exist.
func (s *State) App(name string) *App { return s.apps[name] }

// Apps returns those that exist, by name.
func (s *State) Apps() []*App { return lists.Map(lists.Keys(s.apps), s.App) }

// Watches is true if all objects that key names are being recorded. A cluster-scoped kind ignores its namespace.
func (s *State) Watches(key Key) bool {
	return slices.ContainsFunc(s.watched, func(watched Key) bool {
		return watched.Kind == key.Kind && watched.Second == key.Second && (key.Group == "" || key.Group == watched.Group) &&
			(watched.Name == "" || watched.Name == key.Name) && (watched.Namespace == "" || watched.Namespace == key.Namespace)
	})
}

// Outdated is true if an event has been put in before those read. The timeline must then be read from its start.
func (s *State) Outdated(events []Event) bool { return s.read > 0 && events[s.read-1].ID != s.Last.ID }

// Advance reads the next event, and returns false if there is none.
func (s *State) Advance(events []Event) bool {
	if s.read == len(events) {
		return false
	}
	event := events[s.read]
	s.read, s.Last = s.read+1, event
	switch {
	case event.Mark != nil:
		s.applyMark(*event.Mark)
	case event.App != nil:
		s.applyApp(event)
	case event.Object == nil && s.apps[event.Key.Name] != nil && s.apps[event.Key.Name].key == event.Key:
		delete(s.apps, event.Key.Name)
	case !event.Further:
		s.applyObject(event)
	}
	if event.Further {
		s.applyObject(event)
	}
	return true
}

func (s *State) applyMark(mark Mark) {
	switch mark.Kind {
	case Watching:
		s.watched = append(s.watched, Key{mark.Watched, mark.Namespace, mark.Second})
	case Committed:
		if mark.Repo != "" {
			s.head = mark
		}
	case Acted:
		s.Activity++
	}
	for name, app := range s.apps {
		if mark.Kind == Acted {
			app.Heals, app.FutileHeals = 0, 0
		}
		if mark.App == "" || mark.App == name {
			app.evidence.marked(mark.Kind)
		}
	}
}

func (s *State) applyApp(event Event) {
	app := s.apps[event.Key.Name]
	if app == nil {
		app = &App{Application: &argocd.Application{}, key: event.Key}
		s.apps[event.Key.Name] = app
	}
	// A parent or a set may change the spec at any time.
	if !reflect.DeepEqual(app.Object["spec"], event.Object["spec"]) {
		app.evidence.written()
	}
	before := app.Application
	app.Application, app.Object = event.App, event.Object
	app.evidence.observed(before, app.Application)
	switch {
	case before.Operation == nil && app.Operation != nil:
		app.Operations++
		s.Activity++
	case before.Operation != nil && app.Operation == nil:
		app.Ended++
		if before.Operation.IsSelfHeal() {
			app.Heals++
			app.FutileHeals++
		}
		// A sync may have written objects that are not watched. Self-heals in a row mostly write nothing.
		if !before.Operation.IsSelfHeal() || app.FutileHeals == 1 {
			app.evidence.written()
		}
	}
	if app.Status.Sync.Status != argocd.OutOfSync {
		app.FutileHeals = 0
	}
	if app.Status.ReconciledAt != before.Status.ReconciledAt {
		app.Reconciles++
	}
}

func (s *State) applyObject(event Event) {
	before := s.Objects[event.Key]
	same := sameButForStatus(before, event.Object)
	// The harness's own requests keep changing the annotations and the status of Argo CD's kinds.
	if !same || !event.Key.IsArgoCDs() {
		s.Activity++
	}
	if event.Object == nil {
		delete(s.Objects, event.Key)
	} else {
		s.Objects[event.Key] = event.Object
	}
	for _, app := range s.apps {
		if _, listed := app.Lists(event.Key); listed && !same {
			app.FutileHeals = 0
			app.evidence.written()
		}
	}
}

// KeyOf returns the key of an object that the app names.
func (a *App) KeyOf(resource argocd.Resource) Key { return KeyOf(a.Application, resource) }

// Lists returns what the app's status says of an object, which may be named without its group.
func (a *App) Lists(key Key) (argocd.Resource, bool) {
	for _, resource := range a.Status.Resources {
		if key.Names(a.KeyOf(resource)) {
			return resource, true
		}
	}
	return argocd.Resource{}, false
}

// QuietTime is that of the timers, for an app that may be nil.
func (a *App) QuietTime(timers argocd.Timers) time.Duration {
	if a == nil {
		return timers.QuietTime(nil)
	}
	return timers.QuietTime(a.Application)
}
