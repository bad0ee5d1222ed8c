package deployment

import (
	"cmp"
	"context"
	"reflect"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
)

// set is an ApplicationSet. Its fields mean what an app's do.
type set struct {
	name          string
	declared      *unstructured.Unstructured
	origin        string
	originVersion int64
	leftOut       string
	stale         bool
	written       *unstructured.Unstructured

	live *unstructured.Unstructured
	// asked is the version at which the controller was last asked to generate.
	asked int64
}

func (d *Deployment) setCopies() dynamic.ResourceInterface {
	return d.Cluster.Kube.Dynamic.Resource(argocd.Sets).Namespace(d.namespace)
}

// declareSet takes a set from the checkout, or from the cluster if it has a version.
func (d *Deployment) declareSet(object *unstructured.Unstructured, version int64) {
	known := d.sets[object.GetName()]
	if known == nil {
		known = &set{name: object.GetName()}
		d.sets[known.name] = known
	} else if version <= known.originVersion || known.origin != "" && known.origin != keyOf(object) {
		return
	}
	if version > 0 {
		known.origin, known.originVersion = keyOf(object), version
	}
	known.declared, known.stale = object, true
}

// writeSet returns what brings a set's copy up to date, or nil.
func (d *Deployment) writeSet(known *set) action {
	known.stale = false
	copied, err := d.copyOfSet(known.declared)
	if err != nil {
		known.leftOut = err.Error()
		return nil
	}
	before := known.written
	if reflect.DeepEqual(before, copied) {
		return nil
	}
	known.written = copied
	d.wantProject(kube.Text(copied.Object, "spec", "template", "spec", "project"))
	return func(ctx context.Context) error {
		if err := put(ctx, d.setCopies(), copied, before != nil); isRefusal(err) {
			d.locked(func() { known.written, known.leftOut = before, "the cluster refuses it: "+err.Error() })
			return nil
		} else if err != nil {
			return err
		}
		return d.regenerate(known)(ctx)
	}
}

// regenerate clears the set's conditions, so that whichever it has next are the running controller's.
func (d *Deployment) regenerate(known *set) action {
	return func(ctx context.Context) error {
		cleared, err := d.setCopies().Patch(ctx, known.name, types.MergePatchType, []byte(`{"status":{"conditions":null}}`), metav1.PatchOptions{}, "status")
		if err != nil {
			return err
		}
		asked, err := argocd.RequestRegeneration(ctx, d.setCopies(), known.name, cleared.GetResourceVersion())
		if err == nil {
			d.locked(func() { known.asked = versionOf(asked) })
		}
		return err
	}
}

// generated is true once the controller has done all that it will for the latest request.
func (known *set) generated() bool {
	if known.written == nil || known.leftOut != "" {
		return true
	}
	if known.live == nil || versionOf(known.live) < known.asked || len(kube.Mappings(known.live.Object, "status", "conditions")) == 0 {
		return false
	}
	return argocd.Regenerated(known.live)
}

func (known *set) failure() (reason, message string) {
	if known == nil || known.live == nil {
		return "", ""
	}
	return argocd.SetFailure(known.live)
}

// missingFrom says why a set may have Applications that the deployment does not know of, or nothing.
func (d *Deployment) missingFrom(known *set) string {
	_, failure := known.failure()
	why := cmp.Or(known.leftOut, failure)
	switch read := d.part.sets[known.name]; {
	case read == nil:
	case read.Failure == nil && len(read.Apps) > 0:
		// Each of them says so itself.
		return ""
	case read.Failure != nil && read.Failure.Cause == repo.Unsupported:
		return cmp.Or(why, read.Failure.Message)
	}
	return why
}

// setsWithApps holds the names of the sets from which some app is known to come.
func (d *Deployment) setsWithApps() map[string]bool {
	names := map[string]bool{}
	for _, a := range d.apps {
		names[a.set] = true
	}
	for _, source := range d.repository.Apps {
		if source.Set != nil {
			names[source.Set.Object.GetName()] = true
		}
	}
	return names
}
