package repo

import (
	"cmp"
	"slices"
)

// Autoscalers finds what scales a workload, in the workload's own app or in another on the same cluster.
type Autoscalers map[scaled]*Object

type scaled struct {
	// within is the autoscaler's own app, or nil in the entry by which the other apps of its cluster find it.
	within                  *App
	cluster, namespace, ref string
}

// AutoscalersOf indexes the autoscalers that the apps render.
func AutoscalersOf(apps []*App) Autoscalers {
	index := Autoscalers{}
	for _, app := range apps {
		for _, object := range app.Objects {
			if ref := object.ScaleTarget(); ref != "" {
				index[scaled{app, "", app.NamespaceOf(object), ref}] = object
				// An autoscaler whose own app has a workload of that name does not scale another app's.
				if !app.renders(app.NamespaceOf(object), ref) {
					index[scaled{nil, app.Spec.Cluster(), app.NamespaceOf(object), ref}] = object
				}
			}
		}
	}
	return index
}

// For returns the autoscaler of one of an app's objects, or nil.
func (a Autoscalers) For(app *App, workload *Object) *Object {
	namespace := app.NamespaceOf(workload)
	return cmp.Or(a[scaled{app, "", namespace, workload.Ref()}], a[scaled{nil, app.Spec.Cluster(), namespace, workload.Ref()}])
}

func (a *App) renders(namespace, ref string) bool {
	return slices.ContainsFunc(a.Objects, func(object *Object) bool {
		return object.Ref() == ref && a.NamespaceOf(object) == namespace
	})
}
