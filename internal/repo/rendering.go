package repo

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
)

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
	// Remote holds the remote bases and files that a kustomization names.
	Remote []string
	// OtherVersion is true if a chart was not to be had in the version that is asked for.
	OtherVersion bool

	// read holds the files, and the folders of the charts, that were used.
	read []Position
	// The rest matter only after a Failure. They hold what can be told from the files even so:
	// Argo CD's ConfigMaps, objects of its own kinds, and whether there seem to be Applications.
	settings, written []*Object
	declaresApps      bool
}

func (r *Rendering) add(other Rendering) {
	r.Objects, r.read, r.Remote = append(r.Objects, other.Objects...), append(r.read, other.read...), append(r.Remote, other.Remote...)
	r.OtherVersion = r.OtherVersion || other.OtherVersion
	if other.Failure != nil {
		r.settings, r.written = append(r.settings, other.settings...), append(r.written, other.written...)
		r.declaresApps = r.declaresApps || other.declaresApps
	}
	r.fail(other.Failure)
}

// fail keeps the first failure.
func (r *Rendering) fail(failure *Failure) { r.Failure = cmp.Or(r.Failure, failure) }

// allSettings returns Argo CD's ConfigMaps, rendered or not.
func (r *Rendering) allSettings() []*Object {
	if r.Failure == nil {
		return lists.Where(r.Objects, isSettings)
	}
	return slices.Concat(lists.Where(r.Objects, isSettings), r.settings)
}

// Cause is the sort of a Failure.
type Cause string

// The causes.
const (
	// Broken input would fail in Argo CD too.
	Broken Cause = "broken"
	// Doubtful input fails here, where something had to be guessed or replaced.
	Doubtful Cause = "doubtful"
	// NeedsChart is a chart that could not be had.
	NeedsChart Cause = "chart"
	// NeedsNetwork is anything else remote. Only Argo CD itself fetches that.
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
	const longest = 600
	return &Failure{cause, page.Clip(fmt.Sprintf(format, args...), longest)}
}

// doubtful adds why broken input may not be broken for the user. It leaves any other failure, or nil, as it is.
func (f *Failure) doubtful(format string, args ...any) *Failure {
	if f == nil || f.Cause != Broken {
		return f
	}
	return &Failure{Doubtful, f.Message + "; but " + fmt.Sprintf(format, args...)}
}
