package diagnose

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/kube/fieldpath"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
)

// The kinds of finding.
const (
	Phantom         = "phantom-diff"
	DroppedField    = "dropped-field"
	Drift           = "drift"
	AutoscalerFight = "autoscaler-fight"
	ImmutableJob    = "immutable-job"
	UnstableRender  = "unstable-render"
	SyncFails       = "sync-fails"
	Unsettled       = "unsettled"
	SharedObject    = "shared-object"
)

// suspicion is why an object is put on trial.
type suspicion int

const (
	differs suspicion = iota
	autoscaled
	resynced
)

// subject is one object of an app, and one way in which it may keep that app from staying Synced.
type subject struct {
	suspicion suspicion
	// desired is the object as the release under test renders it.
	desired *repo.Object
	// autoscaler is the Kind/name of what scales it, if anything does.
	autoscaler string
	// count is the field that the autoscaler writes.
	count  []string
	fields []field
	probes probes
	// masked is true while another fault of the object hides whether it has this one.
	masked bool
}

// field is one entry of the controller's diff, and what was learnt of it.
type field struct {
	argocd.FieldDiff
	path []string
	// live is nil where the cluster has no such field.
	live any
	// phantom is true if a sync would leave the field as it is.
	phantom bool
	// dropped is true if Git gives it a value that the API server does not keep.
	dropped bool
	// manager is the field manager that owns it, unless that is Argo CD.
	manager string
	// extent is the path, or the start of it where the manager writes a whole list or mapping.
	extent []string
}

func (s *subject) isPhantom() bool {
	return len(s.fields) > 0 && !slices.ContainsFunc(s.fields, func(f field) bool { return !f.phantom })
}

func (s *subject) kind() string {
	switch {
	case s.suspicion == autoscaled:
		return AutoscalerFight
	case s.suspicion == resynced:
		return ImmutableJob
	case slices.ContainsFunc(s.fields, func(f field) bool { return f.dropped }):
		return DroppedField
	case s.isPhantom():
		return Phantom
	}
	return Drift
}

// decode returns nil for a state that the controller gives as absent.
func decode(state string) *repo.Object {
	object := &repo.Object{}
	if object.UnmarshalJSON([]byte(state)) != nil {
		return nil
	}
	return object
}

func kindOf(object *repo.Object) string { return object.GroupVersionKind().GroupKind().String() }

func isResource(object *repo.Object, resource argocd.Resource) bool {
	return resource.GroupKind() == kindOf(object) && resource.Name == object.GetName() &&
		(resource.Namespace == "" || resource.Namespace == object.GetNamespace())
}

var pathStep = regexp.MustCompile(`\["(?:[^"\\]|\\.)*"\]|\w+`)

// splitPath turns the jq path of a diff into keys and indexes.
func splitPath(path string) []string {
	steps := pathStep.FindAllString(path, -1)
	for i, step := range steps {
		if key, err := strconv.Unquote(strings.Trim(step, "[]")); err == nil {
			steps[i] = key
		}
	}
	return steps
}

func pointerTo(path []string) string { return fieldpath.Of(path...).Pointer() }

// enclosingKey leads from an item to its list, since items come and go by position.
func enclosingKey(path []string) []string {
	for len(path) > 0 {
		if _, err := strconv.Atoi(path[len(path)-1]); err != nil {
			break
		}
		path = path[:len(path)-1]
	}
	return path
}
