package deployment

import (
	"context"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/client-go/dynamic"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
)

func keyOf(object *unstructured.Unstructured) string {
	return object.GetNamespace() + "/" + object.GetName()
}

func (s *Deployment) addApp(name string) *app {
	a := &app{name: name, source: s.index.apps[name], stale: true}
	a.leftOut = s.index.heldBack[a.source]
	s.apps[name] = a
	return a
}

// declare takes an app from the checkout.
func (s *Deployment) declare(source *repo.App) *app {
	a := s.addApp(source.Name())
	a.declared = &source.Object.Unstructured
	return a
}

// follow takes in an Application that a parent or a set has created, changed or deleted.
func (s *Deployment) follow(object *unstructured.Unstructured, deleted bool) {
	name, setName := object.GetName(), ""
	if owner := metav1.GetControllerOf(object); owner != nil && owner.Kind == repo.KindApplicationSet {
		name, setName = strings.TrimPrefix(name, generatedPrefix), owner.Name
	} else if object.GetNamespace() == s.namespace {
		return
	}
	a := s.apps[name]
	switch {
	case s.index.exported, deleted && (a == nil || a.declared == nil):
		return
	// Another release may create an app that the first did not.
	case a == nil, a.declared == nil:
		a = s.addApp(name)
	case a.origin != "" && a.origin != keyOf(object), versionOf(object) <= a.originVersion:
		return
	}
	a.origin, a.originVersion, a.set = keyOf(object), versionOf(object), setName
	a.declared, a.stale, a.withdrawn = object, true, deleted || object.GetDeletionTimestamp() != nil
}

// writes returns, in two batches, what brings every copy up to date: first what they depend on, then the copies.
func (s *Deployment) writes() (first, then []action) {
	for _, known := range s.sets {
		if known.stale {
			then = appendAction(then, s.writeSet(known))
		}
	}
	for _, a := range s.apps {
		if a.stale {
			then = appendAction(then, s.writeApp(a))
		}
	}
	for name, created := range s.projects {
		if !created {
			s.projects[name] = true
			first = appendAction(first, s.writeProject(name))
		}
	}
	return append(first, s.provisions()...), then
}

func appendAction(actions []action, next action) []action {
	if next == nil {
		return actions
	}
	return append(actions, next)
}

func (s *Deployment) writeApp(a *app) action {
	a.stale = false
	if declared := a.declared; a.withdrawn && declared.GetDeletionTimestamp() != nil {
		// Nothing else would remove its finalizers, and its parent waits.
		return func(ctx context.Context) error {
			return kube.ForceDelete(ctx, s.Cluster.Kube.Dynamic.Resource(argocd.Applications).Namespace(declared.GetNamespace()), declared.GetName())
		}
	}
	if a.leftOut != "" {
		return nil
	}
	copied, err := s.copyOfApp(a)
	if err != nil {
		a.leftOut = err.Error()
		return nil
	}
	before := a.written
	if reflect.DeepEqual(before, copied) {
		return nil
	}
	a.written = copied
	s.wantProject(kube.Text(copied.Object, "spec", "project"))
	s.wantDestination(copied)
	return func(ctx context.Context) error {
		err := put(ctx, s.ArgoCD.Apps.Objects, copied, before != nil)
		s.mu.Lock()
		defer s.mu.Unlock()
		if before != nil {
			a.disturbances++
		}
		if isRefusal(err) {
			a.leftOut, err = "the cluster refuses it: "+err.Error(), nil
		}
		return err
	}
}

// wantDestination asks for a namespace that nothing in the checkout makes.
func (s *Deployment) wantDestination(copied *unstructured.Unstructured) {
	namespace := kube.Text(copied.Object, "spec", "destination", "namespace")
	options, _, _ := unstructured.NestedStringSlice(copied.Object, "spec", "syncPolicy", "syncOptions")
	if namespace != "" && !slices.Contains(options, "CreateNamespace=true") && s.index.provided["Namespace/"+namespace] == nil {
		s.want(need{kind: "Namespace", name: namespace})
	}
}

func (s *Deployment) wantProject(name string) {
	if _, known := s.projects[name]; !known && len(validation.IsDNS1123Subdomain(name)) == 0 {
		s.projects[name] = false
	}
}

func (s *Deployment) writeProject(name string) action {
	copied := argocd.OpenProject(name)
	if i := slices.IndexFunc(s.repository.Projects, func(project *repo.Object) bool { return project.GetName() == name }); i >= 0 {
		if rewritten, err := s.copyOfProject(s.repository.Projects[i]); err == nil {
			copied = rewritten
		} else {
			s.warn("%s: spec.%v", s.repository.Projects[i].Position, err)
			s.standIn(repo.KindAppProject, name, "it cannot be read, so one that allows everything takes its place")
		}
	} else if name != "default" {
		s.standIn(repo.KindAppProject, name, "it is not in the checkout, so one that allows everything takes its place")
	}
	return func(ctx context.Context) error {
		return put(ctx, s.Cluster.Kube.Dynamic.Resource(argocd.Projects).Namespace(s.namespace), copied, name == "default")
	}
}

// put creates a copy, or replaces its spec and annotations and leaves its status and operation alone.
func put(ctx context.Context, objects dynamic.ResourceInterface, copied *unstructured.Unstructured, exists bool) error {
	if !exists {
		_, err := objects.Create(ctx, copied, metav1.CreateOptions{FieldManager: kube.FieldManager})
		return err
	}
	patch, err := json.Marshal([]map[string]any{
		{"op": "add", "path": "/spec", "value": copied.Object["spec"]},
		{"op": "add", "path": "/metadata/annotations", "value": copied.GetAnnotations()},
	})
	if err == nil {
		_, err = objects.Patch(ctx, copied.GetName(), types.JSONPatchType, patch, metav1.PatchOptions{FieldManager: kube.FieldManager})
	}
	return err
}

// isRefusal tells a fault of the object from one of the cluster.
func isRefusal(err error) bool {
	return apierrors.IsInvalid(err) || apierrors.IsBadRequest(err) || apierrors.IsAlreadyExists(err) || apierrors.IsRequestEntityTooLargeError(err)
}
