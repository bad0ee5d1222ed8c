package repo

import (
	"cmp"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
)

// App is an Application and what it deploys.
type App struct {
	Object *Object
	Spec   Spec
	Root   *Root
	// Parent is the app that renders this one, or that renders its Set. It is nil for a root.
	Parent *App
	// Set is the ApplicationSet that generates it, if one does.
	Set *AppSet
	// Unrendered is set for an app that was only read from a file, and says why what declares it does not render.
	Unrendered *Failure
	// Exported is true for an app from Options.AppsFile or Options.LiveFile. Those have no Parent and no Set.
	Exported bool
	// Written is, for an exported app, the Application of that name in the checkout, if there is one.
	Written *Object
	Rendering
}

// Root is the folder, or the export, from which an app and its parents were come to.
type Root struct {
	Position Position
	// DefaultValues is true for a chart that no Application points to, and whose real values are so not known.
	DefaultValues bool
}

// Name is the Application's own.
func (a *App) Name() string { return a.Object.GetName() }

// NamespaceOf returns the namespace that one of the app's objects goes to, if its kind has one.
func (a *App) NamespaceOf(object *Object) string {
	return cmp.Or(object.GetNamespace(), a.Spec.Destination.Namespace)
}

// AppSet is an ApplicationSet.
type AppSet struct {
	Object *Object
	Root   *Root
	// Parent is the app that renders it, and nil for a root. Unrendered is as for an app.
	Parent     *App
	Unrendered *Failure
	// Exported is true if an export has the set's apps.
	Exported bool
	// Projects are those that its apps name, whether or not they are among Apps.
	Projects []string
	// Apps are those that its list, git, matrix and merge generators give, and a cluster generator
	// without a selector, for the one cluster "in-cluster".
	Apps []*App
	// Failure says why some or all of its apps are missing.
	Failure *Failure
}

// Template returns the set's template as an app that renders nothing, with its placeholders as they are written.
func (s *AppSet) Template() *App {
	fields, _ := valueAt(s.Object.Object, []string{"spec", "template"}).(map[string]any)
	app := &App{Object: &Object{Position: s.Object.Position, template: s.Object}, Root: s.Root, Set: s}
	app.Object.Object = mergeValues(nil, fields)
	app.Object.Object["metadata"] = map[string]any{"name": s.Object.GetName()}
	// A placeholder may stand where another type belongs; the other fields are read even so.
	_ = convert(fields["spec"], &app.Spec)
	return app
}

// Spec is the part of an Application's spec that is read here.
type Spec struct {
	Project     string   `json:"project"`
	Source      *Source  `json:"source"`
	Sources     []Source `json:"sources"`
	Destination struct {
		Server    string `json:"server"`
		Name      string `json:"name"`
		Namespace string `json:"namespace"`
	} `json:"destination"`
	SourceHydrator *struct {
		DrySource Source `json:"drySource"`
	} `json:"sourceHydrator"`
	SyncPolicy struct {
		Automated *struct {
			Enabled  *bool `json:"enabled"`
			Prune    bool  `json:"prune"`
			SelfHeal bool  `json:"selfHeal"`
		} `json:"automated"`
		SyncOptions []string `json:"syncOptions"`
	} `json:"syncPolicy"`
	IgnoreDifferences []IgnoreRule `json:"ignoreDifferences"`
}

// SpecOf reads an Application's spec.
func SpecOf(application *Object) (spec Spec, err error) {
	err = convert(application.Object["spec"], &spec)
	return spec, err
}

// AllSources returns the sources, whichever way they are written.
func (s Spec) AllSources() []Source {
	switch {
	case len(s.Sources) > 0:
		return s.Sources
	case s.SourceHydrator != nil:
		return []Source{s.SourceHydrator.DrySource}
	case s.Source != nil:
		return []Source{*s.Source}
	}
	return nil
}

const inClusterName = "in-cluster"

// Cluster names the destination's cluster, and is argocd.InCluster for every spelling of that one.
func (s Spec) Cluster() string { return clusterName(cmp.Or(s.Destination.Name, s.Destination.Server)) }

func clusterName(written string) string {
	if written == inClusterName {
		return argocd.InCluster
	}
	return strings.TrimSuffix(written, "/")
}

// AutoSync tells whether Argo CD syncs without being asked.
func (s Spec) AutoSync() bool {
	automated := s.SyncPolicy.Automated
	return automated != nil && (automated.Enabled == nil || *automated.Enabled)
}

// SelfHeal tells whether Argo CD reverts drift.
func (s Spec) SelfHeal() bool { return s.AutoSync() && s.SyncPolicy.Automated.SelfHeal }

// HasSyncOption takes a whole option, such as "ServerSideApply=true".
func (s Spec) HasSyncOption(option string) bool {
	return slices.Contains(s.SyncPolicy.SyncOptions, option)
}

// Source is one source of an Application.
type Source struct {
	RepoURL        string `json:"repoURL"`
	Path           string `json:"path"`
	TargetRevision string `json:"targetRevision"`
	// Chart is set where RepoURL is a chart repository.
	Chart     string            `json:"chart"`
	Ref       string            `json:"ref"`
	Helm      *helmOptions      `json:"helm"`
	Kustomize *kustomizeOptions `json:"kustomize"`
	Directory directoryOptions  `json:"directory"`
	Plugin    *Plugin           `json:"plugin"`
}

// Plugin is the part of a source that chooses a config management plugin.
type Plugin struct {
	Name string `json:"name"`
}

// Key is the name by which --plugin gives the program, also for a plugin that Argo CD would discover.
func (p *Plugin) Key() string { return cmp.Or(p.Name, "default") }
