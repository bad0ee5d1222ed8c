package timeline

import (
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/gitserver"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// State is what a timeline's events add up to.
type State struct {
	// Objects holds those that exist, without the case's Applications.
	Objects map[Key]scenario.Object
	// Activity rises with every change to one of Objects, every operation and every action.
	Activity int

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
	// FutileHeals counts the self-heals in a row that changed nothing and left the app OutOfSync.
	FutileHeals int
	// Disturbed is true until Argo CD is proved to have seen the latest change that bypassed Git.
	Disturbed bool

	confirmed bool
}

// NewState returns the state at position 0.
func NewState() *State {
	return &State{Objects: map[Key]scenario.Object{}, apps: map[string]*App{}}
}

// App returns nil for an Application that does not exist.
func (s *State) App(name string) *App { return s.apps[name] }

// Watches is true if all objects that key names are being recorded. A cluster-scoped kind ignores its namespace.
func (s *State) Watches(key Key) bool {
	return slices.ContainsFunc(s.watched, func(watched Key) bool {
		return watched.Kind == key.Kind && (key.Group == "" || key.Group == watched.Group) &&
			(watched.Name == "" || watched.Name == key.Name) && (watched.Namespace == "" || watched.Namespace == key.Namespace)
	})
}

// Current is true if an app's status is about the latest commit.
func (s *State) Current(app *App) bool {
	status := app.Status.Sync.Status
	// An app that cannot be rendered names no commit.
	return status != "" && (!s.Follows(app) || app.ComparedAt(s.head.Revision) || status == argocd.Unknown && app.confirmed)
}

// Follows is true if one of an app's sources is the head of the case's repository.
func (s *State) Follows(app *App) bool {
	return slices.ContainsFunc(Sources(app.Object), func(source scenario.Object) bool {
		revision, _ := source["targetRevision"].(string)
		return source["repoURL"] == s.head.Repo && slices.Contains([]string{"", "HEAD", gitserver.DefaultBranch}, revision)
	})
}

// Sources returns the sources of an Application, not copies of them.
func Sources(app scenario.Object) []scenario.Object {
	spec, _ := app["spec"].(scenario.Object)
	list, _ := spec["sources"].([]any)
	if len(list) == 0 {
		list = []any{spec["source"]}
	}
	var sources []scenario.Object
	for _, item := range list {
		if source, ok := item.(scenario.Object); ok {
			sources = append(sources, source)
		}
	}
	return sources
}

// Apply takes in the next event.
func (s *State) Apply(event Event) {
	switch {
	case event.Mark != nil:
		s.applyMark(*event.Mark)
	case event.App != nil:
		s.applyApp(event)
	case event.Object == nil && event.Key.Kind == "Application" && s.apps[event.Key.Name] != nil:
		delete(s.apps, event.Key.Name)
	default:
		s.applyObject(event)
	}
}

func (s *State) applyMark(mark Mark) {
	switch mark.Kind {
	case Watching:
		s.watched = append(s.watched, Key{mark.Watched, mark.Namespace})
	case Committed:
		s.head = mark
	case Acted:
		s.Activity++
	}
	for name, app := range s.apps {
		switch {
		case mark.Kind == Acted:
			app.FutileHeals = 0
		case mark.Kind == Committed:
			app.confirmed = false
		case mark.Kind == Disturbed:
			app.Disturbed = true
		case mark.Kind == Confirmed && name == mark.App:
			app.confirmed = true
		case mark.Kind == Settled && name == mark.App:
			app.Disturbed = false
		}
	}
}

func (s *State) applyApp(event Event) {
	app := s.apps[event.Key.Name]
	if app == nil {
		app = &App{Application: &argocd.Application{}}
		s.apps[event.Key.Name] = app
	}
	before := app.Application
	app.Application, app.Object = event.App, event.Object
	switch {
	case before.Operation == nil && app.Operation != nil:
		app.Operations++
		s.Activity++
	case before.Operation != nil && app.Operation == nil:
		app.Ended++
		if before.Operation.IsSelfHeal() {
			app.FutileHeals++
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
	before, after := unstructured.Unstructured{Object: s.Objects[event.Key]}, unstructured.Unstructured{Object: event.Object}
	s.Activity++
	if event.Object == nil {
		delete(s.Objects, event.Key)
	} else {
		s.Objects[event.Key] = event.Object
	}
	statusOnly := after.GetGeneration() != 0 && after.GetGeneration() == before.GetGeneration()
	if statusOnly || len(before.GetOwnerReferences())+len(after.GetOwnerReferences()) > 0 {
		return
	}
	for _, app := range s.apps {
		app.FutileHeals = 0
	}
}
