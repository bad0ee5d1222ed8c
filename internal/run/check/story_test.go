package check

import (
	"fmt"
	"time"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/run/timeline"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
)

const (
	appName   = "app"
	namespace = "home"
	repoURL   = "http://git.invalid/repo.git"

	synced    = "status: {sync: {status: Synced}, health: {status: Healthy}, operationState: {phase: Succeeded}}"
	outOfSync = "status: {sync: {status: OutOfSync}}"
	syncing   = "{operation: {sync: {}}, status: {operationState: {phase: Running}}}"
	healing   = "{operation: {initiatedBy: {automated: true}, sync: {resources: [{name: api}]}}, status: {operationState: {phase: Running}}}"
	succeeded = "{operation: null, status: {operationState: {phase: Succeeded}}}"
	gaveUp    = "{operation: null, status: {operationState: {phase: Failed}}}"
	compared  = "status: {sync: {revision: %s}}"
)

// story builds a timeline, one event a second.
type story struct {
	events  []timeline.Event
	version uint64
	app     scenario.Object
	window  Window
}

// begin returns a story in which the app is Synced at the first commit, and Deployments and Pods are watched.
func begin() *story {
	s := &story{window: Window{App: appName, Namespace: namespace, Steps: map[string]int{}}}
	s.watch("Deployment", namespace).watch("Pod", namespace).commit("first")
	return s.status("spec: {source: {repoURL: '"+repoURL+"'}}").sees("first", synced).
		status("status: {resources: [{kind: Deployment, namespace: home, name: api, status: Synced}]}").prove()
}

func read[T any](text string) (value T) {
	documents, err := yamlfile.Parse("test", []byte(text))
	if err == nil {
		err = yamlfile.Decode("test", documents[0], &value)
	}
	return must(value, err)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (s *story) add(event timeline.Event) *story {
	event.ID, event.At = len(s.events)+1, time.Duration(len(s.events))*time.Second
	if event.Mark == nil {
		s.version++
		event.Version = s.version
	}
	s.events = append(s.events, event)
	return s
}

func (s *story) mark(kind timeline.MarkKind) *story {
	return s.add(timeline.Event{Mark: &timeline.Mark{Kind: kind, App: appName}})
}

func (s *story) prove() *story { return s.mark(timeline.Proving).mark(timeline.Proved) }

func (s *story) watch(ref, namespace string) *story {
	return s.add(timeline.Event{Mark: &timeline.Mark{Kind: timeline.Watching, Watched: read[scenario.Ref](ref), Namespace: namespace}})
}

func (s *story) commit(revision string) *story {
	return s.add(timeline.Event{Mark: &timeline.Mark{Kind: timeline.Committed, Repo: repoURL, Revision: revision}})
}

// status merges patches into the app, as one event.
func (s *story) status(patches ...string) *story {
	for _, patch := range patches {
		s.app = scenario.Merge(s.app, read[scenario.Object](patch))
	}
	return s.add(timeline.Event{Key: appKey, Object: s.app, App: must(argocd.Parse(s.app))})
}

var appKey = timeline.Key{Ref: scenario.Ref{Kind: "Application", Group: "argoproj.io", Name: appName}, Namespace: "argocd"}

func (s *story) sees(revision, patch string) *story {
	return s.status(fmt.Sprintf(compared, revision), patch)
}

func (s *story) deleteApp() *story { return s.add(timeline.Event{Key: appKey}) }

func (s *story) putIn(namespace, ref, object string) *story {
	return s.add(timeline.Event{Key: timeline.Key{Ref: read[scenario.Ref](ref), Namespace: namespace}, Object: read[scenario.Object](object)})
}

func (s *story) put(ref, object string) *story { return s.putIn(namespace, ref, object) }

func (s *story) remove(ref string) *story {
	return s.add(timeline.Event{Key: timeline.Key{Ref: read[scenario.Ref](ref), Namespace: namespace}})
}

func (s *story) replicas(counts ...int) *story {
	for _, count := range counts {
		s.put("Deployment/api", fmt.Sprintf("spec: {replicas: %d}", count))
	}
	return s
}

// open starts the window here.
func (s *story) open() *story {
	s.window.Start, s.window.CountFrom = len(s.events), len(s.events)
	return s
}

// step takes the snapshot that sameAs and changedSince compare with.
func (s *story) step(name string) *story {
	s.window.Steps[name] = len(s.events)
	return s
}

func (s *story) judge(conditions string) *Judge {
	return New(read[scenario.Conditions](conditions), s.window)
}

func (s *story) meets(conditions string) bool  { return must(s.judge(conditions).Met(s.events)) }
func (s *story) breaks(conditions string) bool { return must(s.judge(conditions).Broken(s.events)) }
