// Package starts turns a user's checkout into the objects from which `explore` makes edits.
package starts

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/explore"
	"github.com/argocd-conformance/argocd-conformance/internal/explore/edit"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/kube/jq"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/redact"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/deployment"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

const globalServerSideDiff = "controller.diff.server.side"

// Of returns each app's objects, without their secrets, and the options that bear on them.
func Of(repository *repo.Repository) *explore.Checkout {
	checkout := &explore.Checkout{Settings: deployment.SyncSettings(repository.Settings)}
	// As an app's own option it has the same effect, and a finding is then known by its usual name.
	serverSideDiff := checkout.Settings.Params[globalServerSideDiff] == "true"
	delete(checkout.Settings.Params, globalServerSideDiff)
	definitions := map[string]scenario.Object{}
	for _, object := range lists.FlatMap(repository.Apps, func(app *repo.App) []*repo.Object { return app.Objects }) {
		if object.GetKind() == repo.DefinitionKind {
			definitions[object.Defines()] = deployment.PlainDefinition(object.Object)
		}
	}
	for _, problem := range repository.Problems {
		checkout.LeftOut = append(checkout.LeftOut, problem.String())
	}
	for _, app := range repository.Apps {
		own := explore.App{Name: app.Name(), SyncOptions: lists.Where(app.Spec.SyncPolicy.SyncOptions, bearsOnEdits), CompareOptions: app.Object.Options(repo.CompareOptions)}
		if serverSideDiff && !slices.Contains(own.CompareOptions, "ServerSideDiff=false") {
			own.CompareOptions = append(own.CompareOptions, "ServerSideDiff=true")
		}
		if slices.ContainsFunc(checkout.Apps, func(other explore.App) bool { return other.Name == own.Name }) {
			own.Name += " (" + app.Root.Position.String() + ")"
		}
		if app.Failure != nil {
			checkout.LeftOut = append(checkout.LeftOut, fmt.Sprintf("%s does not render: %s", own.Name, app.Failure.Message))
		}
		for _, object := range app.Objects {
			if why := whyLeftOut(object); why != "" {
				checkout.LeftOut = append(checkout.LeftOut, fmt.Sprintf("%s of %s: %s", object.Ref(), own.Name, why))
				continue
			}
			own.Starts = append(own.Starts, edit.Start{
				Object: copyOf(object), Definition: definitions[object.GroupVersionKind().GroupKind().String()], App: own.Name,
				Rules: lists.Map(app.Spec.RulesFor(object, app.NamespaceOf(object), nil), func(rule repo.IgnoreRule) scenario.Object {
					return kube.Mapping(kube.Clone(scenario.Object{"rule": rule}), "rule")
				}),
			})
		}
		checkout.Apps = append(checkout.Apps, own)
	}
	return checkout
}

// bearsOnEdits is false of an option that keeps an object on purpose or until others are healthy, which the oracles would take for a fault,
// and of one about the namespace.
func bearsOnEdits(option string) bool {
	name, _, _ := strings.Cut(option, "=")
	return !slices.Contains([]string{"Prune", "PruneLast", "Delete", "CreateNamespace"}, name)
}

func whyLeftOut(object *repo.Object) string {
	kind, builtIn := object.GetKind(), !strings.Contains(object.Group(), ".") || strings.HasSuffix(object.Group(), ".k8s.io")
	switch {
	case object.IsHook() || object.GetName() == "":
		return "a hook is never compared"
	case scenario.RefTo(object.Object).IsArgoCDs():
		return "it belongs to Argo CD itself"
	case builtIn && slices.Contains([]string{"Endpoints", "EndpointSlice", "Lease", "Event"}, kind):
		return "Argo CD 3 excludes its kind"
	case builtIn && (kind == "ResourceQuota" || kind == "LimitRange" || repo.LooksClusterScoped(kind) && !strings.HasPrefix(kind, "ClusterRole") || strings.Contains(kind, "AdmissionPolicy")):
		return "a copy of it would affect the other objects"
	}
	return ""
}

// copyOf returns an object that can be deployed many times, and on its own.
func copyOf(object *repo.Object) scenario.Object {
	copied := &repo.Object{Unstructured: unstructured.Unstructured{Object: kube.Clone(redact.WithStandIns(object.Object))}}
	copied.MakeRepeatable()
	for _, field := range [][]string{{"namespace"}, {"finalizers"}, {"ownerReferences"}, {"annotations", "argocd.argoproj.io/sync-wave"}, {"annotations", repo.SyncOptions}} {
		unstructured.RemoveNestedField(copied.Object, append([]string{"metadata"}, field...)...)
	}
	if options := lists.Where(object.Options(repo.SyncOptions), bearsOnEdits); len(options) > 0 {
		kube.Mapping(copied.Object, "metadata", "annotations")[repo.SyncOptions] = strings.Join(options, ",")
	}
	return jq.Plain(copied.Object).(scenario.Object)
}
