package repo

import (
	"cmp"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
)

// DefinitionKind is the kind of what defines other kinds.
const DefinitionKind = "CustomResourceDefinition"

// Autoscalers finds what scales a workload, in the workload's own app or in another on the same cluster.
type Autoscalers struct {
	byTarget map[scaled]*Object
	// definitions is keyed by the kind, with its group.
	definitions map[string]*Object
}

type scaled struct {
	// within is the autoscaler's own app, or nil in the entry by which the other apps of its cluster find it.
	within                  *App
	cluster, namespace, ref string
}

// AutoscalersOf indexes the autoscalers that the apps render, and those among the live objects of Argo CD's own cluster.
func AutoscalersOf(apps []*App, live ...*Object) Autoscalers {
	index := Autoscalers{map[scaled]*Object{}, map[string]*Object{}}
	for _, object := range live {
		if ref := object.ScaleTarget(); ref != "" {
			index.byTarget[scaled{nil, argocd.InCluster, object.GetNamespace(), ref}] = object
		}
	}
	for _, app := range apps {
		own := map[[2]string]bool{}
		for _, object := range app.Objects {
			own[[2]string{app.NamespaceOf(object), object.Ref()}] = true
		}
		for _, object := range app.Objects {
			if object.GetKind() == DefinitionKind {
				index.definitions[object.Defines()] = object
			}
			if ref, namespace := object.ScaleTarget(), app.NamespaceOf(object); ref != "" {
				index.byTarget[scaled{app, "", namespace, ref}] = object
				// An autoscaler whose own app has a workload of that name does not scale another app's.
				if !own[[2]string{namespace, ref}] {
					index.byTarget[scaled{nil, app.Spec.Cluster(), namespace, ref}] = object
				}
			}
		}
	}
	return index
}

// For returns the autoscaler of one of an app's objects, or nil.
func (a Autoscalers) For(app *App, workload *Object) *Object {
	namespace := app.NamespaceOf(workload)
	return cmp.Or(a.byTarget[scaled{app, "", namespace, workload.Ref()}], a.byTarget[scaled{nil, app.Spec.Cluster(), namespace, workload.Ref()}])
}

// CountField returns the field that a workload's scale subresource writes. It is nil where neither the kind's
// definition nor the workload itself tells.
func (a Autoscalers) CountField(workload *Object) []string {
	kind := workload.GroupVersionKind()
	if definition := a.definitions[kind.GroupKind().String()]; definition != nil {
		for _, version := range kube.Mappings(definition.Object, "spec", "versions") {
			if field := kube.Text(version, "subresources", "scale", "specReplicasPath"); field != "" && version["name"] == kind.Version {
				return strings.Split(strings.TrimPrefix(field, "."), ".")
			}
		}
	}
	if kind.Group == "apps" || kind.Group == "" || workload.IsArgo("Rollout") || workload.Value("spec", "replicas") != nil {
		return []string{"spec", "replicas"}
	}
	return nil
}
