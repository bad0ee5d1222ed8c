package notes

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
)

// variable finds a variable that is given a value in a rendered workload. The message takes its name.
func variable(name string, inUse func(string) bool, message string) finder {
	return func(r *repo.Repository) (hits []Hit) {
		for _, object := range lists.FlatMap(r.Apps, func(app *repo.App) []*repo.Object { return app.Objects }) {
			for c, container := range kube.Mappings(object.Object, "spec", "template", "spec", "containers") {
				for v, entry := range kube.Mappings(container, "env") {
					if entry["name"] == name && inUse(kube.Text(entry, "value")) {
						at := object.Locate("spec", "template", "spec", "containers", strconv.Itoa(c), "env", strconv.Itoa(v), "name")
						hits = append(hits, Hit{Position: at.Position, Message: fmt.Sprintf(message, name)})
					}
				}
			}
		}
		return hits
	}
}

func hydrationToRoot(r *repo.Repository) (hits []Hit) {
	field := []string{"spec", "sourceHydrator", "syncSource", "path"}
	for _, app := range r.Apps {
		if app.Spec.SourceHydrator != nil && path.Clean("/"+kube.Text(app.Object.Object, field...)) == "/" {
			hits = append(hits, Hit{Position: app.Object.Locate(field...).Position, Message: "Argo CD 3.2 and later refuse to hydrate " + app.Name() + " to the top of a repository"})
		}
	}
	return hits
}

const (
	setDefinition   = "applicationsets.argoproj.io"
	serverSideApply = "ServerSideApply=true"
)

// withDefinitions matches the addresses of Argo CD's manifests that hold its CRDs.
var withDefinitions = regexp.MustCompile(`argo-cd/.*(/install[a-z-]*\.yaml|core-install|cluster-install|/crds)`)

// selfManaged finds an app that applies Argo CD's own CRDs client-side. That is certain for a CRD that stands in the
// checkout. A remote base may be patched in ways that were not rendered, and the chart sets the option itself.
func selfManaged(certain bool) finder {
	return func(r *repo.Repository) (hits []Hit) {
		for _, app := range r.Apps {
			applies := slices.ContainsFunc(app.Remote, withDefinitions.MatchString)
			if certain {
				applies = slices.ContainsFunc(app.Objects, func(object *repo.Object) bool {
					options := object.Options(repo.SyncOptions)
					return object.GetName() == setDefinition && object.IsWritten() && !slices.Contains(options, serverSideApply) && !slices.Contains(options, "Replace=true")
				})
			}
			if applies && !app.Spec.HasSyncOption(serverSideApply) && !app.Spec.HasSyncOption("Replace=true") {
				hits = append(hits, Hit{
					Position: app.Object.Locate("spec", "syncPolicy").Position,
					Message:  app.Name() + " applies Argo CD's CRDs client-side, and from 3.3 that of ApplicationSets is too large for that",
				})
			}
		}
		return hits
	}
}

const versionLabel = "argocd.argoproj.io/kubernetes-version"

var shortVersion = regexp.MustCompile(`^\d+\.\d+\+?$`)

func shortVersionSelectors(r *repo.Repository) (hits []Hit) {
	for _, set := range r.AppSets {
		if selectsShortVersion(kube.Mappings(set.Object.Object, "spec", "generators")) {
			hits = append(hits, Hit{
				Position: set.Object.Locate("spec", "generators").Position,
				Message:  set.Object.Ref() + " selects clusters by MAJOR.MINOR in " + versionLabel + ", a form that Argo CD 3.3.3 and later do not write",
			})
		}
	}
	return hits
}

func selectsShortVersion(generators []map[string]any) bool {
	return slices.ContainsFunc(generators, func(generator map[string]any) bool {
		selector := kube.Mapping(generator, "clusters", "selector")
		values := []any{kube.Mapping(selector, "matchLabels")[versionLabel]}
		for _, expression := range kube.Mappings(selector, "matchExpressions") {
			if listed, ok := expression["values"].([]any); ok && expression["key"] == versionLabel {
				values = append(values, listed...)
			}
		}
		// One that has both forms is ready for the change.
		texts := lists.Map(values, func(value any) string { return fmt.Sprint(value) })
		return slices.ContainsFunc(texts, shortVersion.MatchString) && !slices.ContainsFunc(texts, func(text string) bool { return strings.HasPrefix(text, "v") }) ||
			selectsShortVersion(kube.Mappings(generator, "matrix", "generators")) || selectsShortVersion(kube.Mappings(generator, "merge", "generators"))
	})
}

func signatureKeys(r *repo.Repository) (hits []Hit) {
	for _, project := range r.Projects {
		if len(kube.Mappings(project.Object, "spec", "signatureKeys")) > 0 {
			hits = append(hits, Hit{Position: project.Locate("spec", "signatureKeys").Position, Message: "Argo CD 3.5 deprecates the signatureKeys of " + project.Ref()})
		}
	}
	return hits
}
