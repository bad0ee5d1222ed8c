package repo

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
)

// App is an Application and what it deploys.
type App struct {
	Object *Object
	Spec   Spec
	// Parent is the app that renders this one, or that renders its Set. It is nil for a root.
	Parent *App
	// Set is the ApplicationSet that generates it, if one does.
	Set *AppSet
	// Exported is true for an app from Options.AppsFile. Those have no Parent, and their
	// children are not followed, as the export holds them too.
	Exported bool
	// Written is, for an exported app, the Application of that name in the checkout, if there is one.
	Written *Object
	Rendering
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
	// Parent is the app that renders it, and nil for a root.
	Parent *App
	// Apps are those that its list, git, matrix and merge generators give, and a cluster generator
	// without a selector, for the one cluster "in-cluster".
	Apps []*App
	// Failure says why some or all of its apps are missing.
	Failure *Failure
}

// Template returns the set's template as an app that renders nothing, with its placeholders as they are written.
func (s *AppSet) Template() *App {
	fields, _ := valueAt(s.Object.Object, []string{"spec", "template"}).(map[string]any)
	app := &App{Object: &Object{Position: s.Object.Position, template: s.Object}, Set: s}
	app.Object.Object = mergeValues(nil, fields)
	app.Object.Object["metadata"] = map[string]any{"name": s.Object.GetName()}
	// A placeholder may stand where another type belongs; the other fields are read even so.
	_ = convert(fields["spec"], &app.Spec)
	return app
}

// Bundle is a chart, a kustomization or the manifests of one folder, rendered without an Application.
type Bundle struct {
	Position Position
	Rendering
}

// Rendering is the outcome of rendering.
type Rendering struct {
	// Objects holds what could be rendered, hooks included. With a Failure, some or all are missing.
	Objects []*Object
	Failure *Failure

	// read holds the files, and the folders of the charts, that were used.
	read []Position
}

func (r *Rendering) add(other Rendering) {
	r.Objects = append(r.Objects, other.Objects...)
	r.read = append(r.read, other.read...)
	r.fail(other.Failure)
}

// fail keeps the first failure.
func (r *Rendering) fail(failure *Failure) { r.Failure = cmp.Or(r.Failure, failure) }

// Cause is the sort of a Failure.
type Cause string

// The causes.
const (
	// Broken input would fail in Argo CD too.
	Broken Cause = "broken"
	// NeedsNetwork is something remote that was not, or could not be, fetched.
	NeedsNetwork Cause = "network"
	// NeedsPlugin is a config management plugin.
	NeedsPlugin Cause = "plugin"
	// Unsupported is what Argo CD can do and this package cannot, such as Jsonnet.
	Unsupported Cause = "unsupported"
)

// Failure says why something was not rendered. Its message holds no Secret's value.
type Failure struct {
	Cause   Cause
	Message string
}

func (f *Failure) Error() string { return f.Message }

func failf(cause Cause, format string, args ...any) *Failure {
	const longest = 400
	return &Failure{cause, page.Clip(fmt.Sprintf(format, args...), longest)}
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

// Cluster names the destination's cluster, and is argocd.InCluster for every spelling of that one.
func (s Spec) Cluster() string {
	name := strings.TrimSuffix(cmp.Or(s.Destination.Name, s.Destination.Server), "/")
	if name == "in-cluster" {
		return argocd.InCluster
	}
	return name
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
	Plugin    *json.RawMessage  `json:"plugin"`
}
