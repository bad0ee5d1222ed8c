package rehearse

import (
	"context"
	"encoding/json"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/deployment"
)

// observation is an app at the end of one phase.
type observation struct {
	deployment.State
	// trouble is what Argo CD holds against the app.
	trouble string
	diff    []argocd.FieldDiff
	objects map[place]object
	// hooksOnly is true for an app without other objects. Its objects are then the hooks that its latest sync ran.
	hooksOnly bool
	// secrets is all that redaction needs of the app's Secrets.
	secrets []argocd.ManagedResource
	// unproved says why the running controller cannot be shown to have compared the app.
	unproved string
}

type place struct{ group, kind, namespace, name string }

func placeOf(resource argocd.Resource) place {
	return place{resource.Group, resource.Kind, resource.Namespace, resource.Name}
}

func (o *observation) ref(at place) string {
	return deployment.RefIn(o.Application, argocd.Resource{Kind: at.kind, Namespace: at.namespace, Name: at.name})
}

// object keeps, as JSON, the little of an object that a later phase is compared with.
type object struct {
	// rendered is empty for an object that is not in Git.
	rendered string
	// uid is empty for one that is not in the cluster.
	uid string
	// pods is the live template of a workload.
	pods string
}

func (o *observation) unknown() bool { return o.Application.Status.Sync.Status == argocd.Unknown }

// deployed is false for an app of which nothing reached the cluster, though something should have.
func (o *observation) deployed() bool {
	for _, object := range o.objects {
		if object.uid != "" {
			return true
		}
	}
	return len(o.Application.Status.History) > 0
}

// observe reads each app's comparison from the cache. A restart empties that, so an entry is the running controller's work.
func observe(ctx context.Context, s *deployment.Deployment, states map[string]deployment.State) (map[string]*observation, error) {
	var mu sync.Mutex
	observations := map[string]*observation{}
	var group errgroup.Group
	group.SetLimit(4)
	for name, state := range states {
		group.Go(func() error {
			o := &observation{State: state, trouble: deployment.Explain(state.Application)}
			resources, err := s.ArgoCD.ManagedResources(ctx, name)
			if err != nil && !o.unknown() {
				o.unproved = err.Error()
			}
			o.take(resources)
			o.diff = deployment.RedactDiff(o.diff, o.secrets)
			mu.Lock()
			defer mu.Unlock()
			observations[name] = o
			return nil
		})
	}
	_ = group.Wait()
	if err := context.Cause(s.ArgoCD.Alive()); err != nil {
		return nil, err
	}
	return observations, ctx.Err()
}

func (o *observation) take(resources []argocd.ManagedResource) {
	o.objects = make(map[place]object, len(resources))
	for _, resource := range resources {
		var kept object
		if resource.Target != "null" {
			kept.rendered = resource.Target
		}
		if !resource.Hook {
			kept.uid, kept.pods = identityOf(resource)
			o.diff = append(o.diff, resource.Diff()...)
		} else if kept.rendered == "" {
			// What an earlier sync's hook left behind.
			continue
		}
		o.objects[place{resource.Group, resource.Kind, resource.Namespace, resource.Name}] = kept
		if resource.Kind == "Secret" && (resource.Modified || resource.Live == "null") {
			o.secrets = append(o.secrets, argocd.ManagedResource{Kind: resource.Kind, Modified: true})
		}
	}
	if hooks := hooksOf(o.State); len(o.objects) == 0 && len(hooks) > 0 {
		o.hooksOnly = true
		for _, hook := range hooks {
			hookKind, name, _ := strings.Cut(hook, "/")
			o.objects[place{kind: hookKind, name: name}] = object{rendered: "{}"}
		}
	}
}

func identityOf(resource argocd.ManagedResource) (uid, pods string) {
	var live struct {
		Metadata struct{ UID string }
		Spec     json.RawMessage
	}
	var spec struct{ Template json.RawMessage }
	var template struct {
		Spec struct{ Containers []json.RawMessage }
	}
	if json.Unmarshal([]byte(resource.Live), &live) != nil {
		return "", ""
	}
	if resource.Kind == "Pod" && live.Metadata.UID != "" {
		return live.Metadata.UID, "{}"
	}
	if json.Unmarshal(live.Spec, &spec) != nil || json.Unmarshal(spec.Template, &template) != nil || len(template.Spec.Containers) == 0 {
		return live.Metadata.UID, ""
	}
	return live.Metadata.UID, string(spec.Template)
}
