package deployment

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
)

const definitionKind = "CustomResourceDefinition"

// index holds what can be told from the checkout before anything runs.
type index struct {
	// apps holds the first app of each name, and namesakes the later ones.
	apps      map[string]*repo.App
	namesakes []*repo.App
	nameless  []*repo.App
	// heldBack says why an app must not run.
	heldBack map[*repo.App]string
	// exported is true where the apps come from an export, which holds the children too.
	exported bool
	// provided holds the objects that a stand-in may have to be faithful to, by Kind/name.
	provided map[string]*repo.Object
	// definitions holds CustomResourceDefinitions by the kind, with its group, that they define.
	definitions map[string]*repo.Object
}

func newIndex(repository *repo.Repository) index {
	x := index{
		apps: map[string]*repo.App{}, heldBack: map[*repo.App]string{},
		provided: map[string]*repo.Object{}, definitions: map[string]*repo.Object{},
	}
	owners := map[string]*repo.App{}
	for _, app := range repository.Apps {
		x.exported = x.exported || app.Exported
		x.learn(app.Objects)
		if app.Name() == "" {
			x.nameless = append(x.nameless, app)
			continue
		}
		if x.apps[app.Name()] != nil {
			x.namesakes = append(x.namesakes, app)
			continue
		}
		x.apps[app.Name()] = app
		x.heldBack[app] = cmp.Or(unrenderable(app, repository.Options.Offline), harmful(app), clash(app, owners))
		if x.heldBack[app] == "" {
			for _, object := range app.Objects {
				owners[placeOf(object, app)] = app
			}
		}
	}
	return x
}

func (x index) learn(objects []*repo.Object) {
	for _, object := range objects {
		switch object.GetKind() {
		case definitionKind:
			x.definitions[kube.Text(object.Object, "spec", "names", "kind")+"."+kube.Text(object.Object, "spec", "group")] = object
		case "Namespace", "StorageClass", "PriorityClass", "RuntimeClass":
			x.provided[object.Ref()] = object
		}
	}
}

// unrenderable leaves to Argo CD whatever it might render though the checkout's reader could not.
func unrenderable(app *repo.App, offline bool) string {
	switch failure := app.Failure; {
	case failure == nil:
	case failure.Cause == repo.NeedsPlugin:
		return failure.Message
	case failure.Cause == repo.NeedsNetwork && offline:
		return "it needs the network: " + failure.Message
	}
	return ""
}

// The reasons for holding back an app that defines a kind. The guard gives them too.
const (
	managesArgoCD   = "it manages Argo CD itself, and would overwrite the definitions under test"
	needsConversion = "it defines a kind with a conversion webhook, whose pod would never run"
)

var ownDefinitions = []string{"applications.argoproj.io", "applicationsets.argoproj.io", "appprojects.argoproj.io"}

func harmful(app *repo.App) string {
	for _, object := range app.Objects {
		switch {
		case object.GetKind() != definitionKind:
		case slices.Contains(ownDefinitions, object.GetName()):
			return managesArgoCD
		case kube.Text(object.Object, "spec", "conversion", "strategy") == "Webhook":
			return needsConversion
		}
	}
	return ""
}

// clash finds an object over which two apps would fight only because they share the one cluster here.
func clash(app *repo.App, owners map[string]*repo.App) string {
	for _, object := range app.Objects {
		other := owners[placeOf(object, app)]
		if other == nil || object.GetName() == "" {
			continue
		}
		if other.Spec.Cluster() != app.Spec.Cluster() || object.IsArgo(repo.KindApplication) || object.IsArgo(repo.KindApplicationSet) {
			return fmt.Sprintf("it shares %s with %s, and both would be on one cluster here; give one cluster's Applications with --apps", object.Ref(), other.Name())
		}
	}
	return ""
}

func placeOf(object *repo.Object, app *repo.App) string {
	namespace := app.NamespaceOf(object)
	if looksClusterScoped(object.GetKind()) {
		namespace = ""
	}
	return object.Group() + "/" + namespace + "/" + object.Ref()
}

// looksClusterScoped judges by the name alone, for when there is no cluster or no definition to ask.
func looksClusterScoped(kind string) bool {
	return strings.HasPrefix(kind, "Cluster") && kind != "Cluster" || strings.HasSuffix(kind, "Class") || strings.HasSuffix(kind, "WebhookConfiguration") ||
		slices.Contains([]string{"Namespace", definitionKind, "APIService", "PersistentVolume", "CSIDriver"}, kind)
}
