package deployment

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/version"

	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
)

// index holds what can be told from the checkout before anything runs.
type index struct {
	// heldBack says why an app must not run.
	heldBack map[*repo.App]string
	// names holds those of all apps and sets, by Kind/name.
	names  map[string]bool
	labels map[*repo.App]string
	// unplaced and unplacedSets are in no part.
	unplaced     []*repo.App
	unplacedSets []*repo.AppSet
	overlays     repo.Overlays
	// provided holds the objects that a stand-in may have to be faithful to, by Kind/name.
	provided map[string]*repo.Object
	// definitions holds CustomResourceDefinitions by the kind, with its group, that they define.
	definitions map[string]*repo.Object
}

func newIndex(repository *repo.Repository) *index {
	x := &index{
		heldBack: map[*repo.App]string{}, names: map[string]bool{}, labels: map[*repo.App]string{}, overlays: repo.OverlaysOf(repository.Apps),
		provided: map[string]*repo.Object{}, definitions: map[string]*repo.Object{},
	}
	for _, app := range repository.Apps {
		x.learn(app.Objects)
		x.names[app.Object.Ref()], x.heldBack[app] = true, cmp.Or(unrenderable(app, repository.Options), harmful(app))
	}
	for _, app := range repository.Apps {
		x.heldBack[app] = cmp.Or(x.heldBack[app], x.unfitForStub(app))
	}
	for _, set := range repository.AppSets {
		x.names[set.Object.Ref()] = true
	}
	return x
}

func (x *index) learn(objects []*repo.Object) {
	for _, object := range objects {
		switch object.GetKind() {
		case repo.DefinitionKind:
			x.definitions[object.Defines()] = object
		case "Namespace", "StorageClass", "PriorityClass", "RuntimeClass":
			x.provided[object.Ref()] = object
		}
	}
}

// unrenderable leaves to Argo CD whatever it might render though the checkout's reader could not.
func unrenderable(app *repo.App, options repo.Options) string {
	if app.Name() == "" {
		return "it has no metadata.name; give it one"
	}
	hasPlugin := false
	for _, source := range app.Spec.AllSources() {
		if err := checkPlugin(source.Plugin, options); err != nil {
			return err.Error()
		}
		hasPlugin = hasPlugin || source.Plugin != nil
	}
	switch failure := app.Failure; {
	case failure == nil:
	case failure.Cause == repo.NeedsChart, failure.Cause == repo.NeedsPlugin && !hasPlugin, failure.Cause == repo.NeedsNetwork && options.Offline:
		return failure.Message
	}
	return ""
}

// unfitForStub finds a name that an aggregated API, such as OpenShift's, may take and a CRD never does.
func (x *index) unfitForStub(app *repo.App) string {
	for _, object := range app.Objects {
		group, name := object.Group(), object.GetName()
		isStub := strings.Contains(group, ".") && !strings.HasSuffix(group, ".k8s.io") && x.definitions[object.GetKind()+"."+group] == nil
		if isStub && name != "" && len(validation.IsDNS1123Subdomain(name)) > 0 {
			return "no app here defines the kind of " + object.Ref() + ", and a stub cannot hold that name; no flag cures that"
		}
	}
	return ""
}

func checkPlugin(plugin *repo.Plugin, options repo.Options) error {
	if plugin == nil || options.Plugins[plugin.Key()] != "" {
		return nil
	}
	return fmt.Errorf("a config management plugin renders it; name its program with --plugin %s=PROGRAM", plugin.Key())
}

// The reasons for holding back an app that defines a kind. The guard gives them too.
const (
	managesArgoCD   = "it manages Argo CD itself, and would overwrite the definitions under test; no flag cures that"
	needsConversion = "it needs a conversion webhook, whose pod would never run; no flag cures that"
)

var ownDefinitions = []string{"applications.argoproj.io", "applicationsets.argoproj.io", "appprojects.argoproj.io"}

func harmful(app *repo.App) string {
	for _, object := range app.Objects {
		switch {
		case object.GetKind() != repo.DefinitionKind:
		case slices.Contains(ownDefinitions, object.GetName()):
			return managesArgoCD
		case convertsToList(object):
			return needsConversion
		}
	}
	return ""
}

// convertsToList is true of a kind whose objects pass through a webhook whenever Argo CD lists them, which it does
// in the highest version that is served. One failed list would make every app Unknown.
func convertsToList(definition *repo.Object) bool {
	var listed, stored string
	for _, one := range kube.Mappings(definition.Object, "spec", "versions") {
		name := kube.Text(one, "name")
		if one["served"] == true && (listed == "" || version.CompareKubeAwareVersionStrings(name, listed) > 0) {
			listed = name
		}
		if one["storage"] == true {
			stored = name
		}
	}
	return kube.Text(definition.Object, "spec", "conversion", "strategy") == "Webhook" && listed != stored
}
