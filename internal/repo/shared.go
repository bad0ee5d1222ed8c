package repo

import (
	"slices"
	"strings"
)

// Place is where an object lies on a cluster.
type Place struct{ group, namespace, ref string }

// PlaceOf returns the place of one of the app's objects.
func (a *App) PlaceOf(object *Object) Place {
	if LooksClusterScoped(object.GetKind()) {
		return Place{object.Group(), "", object.Ref()}
	}
	return Place{object.Group(), a.NamespaceOf(object), object.Ref()}
}

// LooksClusterScoped judges by the name alone, for when there is no cluster or no definition to ask.
func LooksClusterScoped(kind string) bool {
	return strings.HasPrefix(kind, "Cluster") && kind != "Cluster" || strings.HasSuffix(kind, "Class") || strings.HasSuffix(kind, "WebhookConfiguration") ||
		slices.Contains([]string{"Namespace", DefinitionKind, "APIService", "PersistentVolume", "CSIDriver"}, kind)
}

// Overlays knows which roots declare an app of one name in different ways, and so are not meant for one Argo CD.
type Overlays map[[2]Position]bool

// OverlaysOf compares the roots of the apps.
func OverlaysOf(apps []*App) Overlays {
	overlays, roots := Overlays{}, map[string][]Position{}
	for _, app := range apps {
		own := app.Root.Position
		for _, other := range roots[app.Name()] {
			overlays[[2]Position{own, other}], overlays[[2]Position{other, own}] = own != other, own != other
		}
		if !slices.Contains(roots[app.Name()], own) {
			roots[app.Name()] = append(roots[app.Name()], own)
		}
	}
	return overlays
}

// Together tells whether two apps deploy to one cluster, as far as the checkout shows.
func (o Overlays) Together(a, b *App) bool {
	return a.Spec.Cluster() == b.Spec.Cluster() && a.Name() != b.Name() && !o[[2]Position{a.Root.Position, b.Root.Position}]
}

// Shared is an object that the Second app deploys, and the First too.
type Shared struct {
	First, Second *App
	Object        *Object
}

// SharedObjects finds the objects, other than hooks, that several apps deploy to one cluster.
func SharedObjects(apps []*App) (shared []Shared) {
	type onCluster struct {
		Place
		cluster string
	}
	overlays, owners := OverlaysOf(apps), map[onCluster]*App{}
	for _, app := range apps {
		for _, object := range app.Objects {
			switch at := (onCluster{app.PlaceOf(object), app.Spec.Cluster()}); {
			case object.IsHook() || object.GetName() == "":
			case owners[at] != nil && overlays.Together(owners[at], app):
				shared = append(shared, Shared{owners[at], app, object})
			default:
				owners[at] = app
			}
		}
	}
	return shared
}
