package timeline

import (
	"context"
	"errors"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/dynamic"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/kube/jq"
	"github.com/argocd-conformance/argocd-conformance/internal/redact"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// Scope is a set of objects to record.
type Scope struct {
	// Key has no name where every object of the kind is meant.
	Key
	Objects dynamic.ResourceInterface
	// Own marks the case's Applications, and Further those of them that are objects too.
	Own, Further bool
	// Case, if set, leaves out the objects that lack it as their CaseLabel.
	Case string
}

func (s Scope) options(version string) metav1.ListOptions {
	options := metav1.ListOptions{ResourceVersion: version}
	if s.Name != "" {
		options.FieldSelector = fields.OneTermEqualSelector("metadata.name", s.Name).String()
	}
	if s.Case != "" {
		options.LabelSelector = scenario.CaseLabel + "=" + s.Case
	}
	return options
}

// holds takes a nil object to have no labels.
func (s Scope) holds(key Key, object scenario.Object) bool {
	return s.Selects(key.Ref) && s.Namespace == key.Namespace && s.Second == key.Second &&
		(s.Case == "" || s.Case == kube.Text(object, "metadata", "labels", scenario.CaseLabel))
}

func (s Scope) event(object *unstructured.Unstructured) (event Event, err error) {
	event.Key, event.Further = s.Key, s.Further
	event.Key.Name = object.GetName()
	event.Object = jq.Plain(object.Object).(scenario.Object)
	redact.Learn(event.Object)
	if event.Version, err = kube.ParseVersion(object.GetResourceVersion()); err == nil && s.Own {
		event.App, err = argocd.Parse(event.Object)
	}
	return event, err
}

// Watch records a scope from now on, unless it is being recorded. A watch that drops resumes at the last
// version seen. Where what it missed cannot be had, the timeline is no longer Intact.
func (r *Recorder) Watch(ctx context.Context, scope Scope) error {
	if slices.ContainsFunc(r.watching(), func(other Scope) bool { return other.Key == scope.Key || !scope.Own && other.holds(scope.Key, nil) }) {
		return nil
	}
	list, err := scope.Objects.List(ctx, scope.options(""))
	if err != nil {
		return fmt.Errorf("list %s: %w", scope.Ref, err)
	}
	for i := range list.Items {
		event, err := scope.event(&list.Items[i])
		if err != nil {
			return err
		}
		event.Found = true
		r.record(scope, event)
	}
	watcher, err := r.open(scope, list.GetResourceVersion())
	if err != nil {
		return err
	}
	r.mu.Lock()
	r.scopes = append(r.scopes, scope)
	r.mu.Unlock()
	r.Mark(Mark{Kind: Watching, Watched: scope.Ref, Namespace: scope.Namespace, Second: scope.Second})
	go func() {
		r.fail(fmt.Errorf("the watch on %s broke and could not resume without a gap: %w", scope.Ref, r.keepFollowing(scope, watcher, list.GetResourceVersion())))
	}()
	return nil
}

// keepFollowing outlasts a server that has forgotten a watch's past, as it does whenever the kind's definition changes.
func (r *Recorder) keepFollowing(scope Scope, watcher watch.Interface, from string) error {
	for {
		broken := r.follow(scope, watcher)
		if !apierrors.IsResourceExpired(broken) && !apierrors.IsGone(broken) {
			return broken
		}
		var err error
		if from, err = r.fillGap(scope, from); err != nil {
			return errors.Join(broken, err)
		}
		if watcher, err = r.open(scope, from); err != nil {
			return err
		}
	}
}

func (r *Recorder) follow(scope Scope, watcher watch.Interface) error {
	defer watcher.Stop()
	for change := range watcher.ResultChan() {
		object, ok := change.Object.(*unstructured.Unstructured)
		if !ok || change.Type == watch.Error {
			return apierrors.FromObject(change.Object)
		}
		event, err := scope.event(object)
		if err != nil {
			return err
		}
		if change.Type == watch.Deleted {
			event.Object, event.App = nil, nil
		}
		r.record(scope, event)
	}
	return errors.New("it ended")
}

func (r *Recorder) watching() []Scope {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clip(r.scopes)
}
