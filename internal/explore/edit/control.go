package edit

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/util/retry"

	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/kube/fieldpath"
	"github.com/argocd-conformance/argocd-conformance/internal/kube/jq"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
)

const controlNamespace = "explore-control"

// OtherManager is the field manager that makes an edit's foreign write.
const OtherManager = "other-controller"

// Control asks an API server what edits do without Argo CD. It is safe for concurrent use, but for Subject.
type Control struct {
	cluster   *kube.Client
	serial    atomic.Int64
	documents map[string]components
}

// NewControl makes a namespace for its objects.
func NewControl(ctx context.Context, cluster *kube.Client) (*Control, error) {
	return &Control{cluster: cluster, documents: map[string]components{}}, cluster.EnsureNamespace(ctx, controlNamespace)
}

// Subject reads a start's schema. It fails with a refusal or with kube.ErrUnknownKind if the cluster does not take the object.
func (c *Control) Subject(ctx context.Context, start Start) (_ *Subject, err error) {
	kind := (&unstructured.Unstructured{Object: start.Object}).GroupVersionKind()
	s := &Subject{Start: start}
	if s.Resource, err = c.cluster.Resolve(ctx, kind.GroupKind().String()); err != nil {
		return nil, err
	}
	s.Resource.Resource.Version = kind.Version
	if _, err := c.dryRun(ctx, s, start.Object); err != nil {
		return nil, err
	}
	s.schema, err = schemaOf(ctx, c.cluster, start, c.documents)
	return s, err
}

// Way is how edits reach the cluster.
type Way struct {
	ServerSide, Replace bool
	// NeedsForeign asks for a foreign write, and Written says that it is made between the commits.
	NeedsForeign, Written bool
	// Respected is true if the foreign write's field is applied as it is live. ByOwner is true if all that its manager owns is.
	Respected, ByOwner bool
}

// Expected is what a fresh deployment of an edit's second commit gives.
type Expected struct {
	// View reduces a live object to the fields that are compared, and Fresh is what it should give.
	View  *jq.Expression
	Fresh any
	// WriteOnly is true if the edit is to a field that the server reads but does not store, so that plain apply cannot take it back.
	WriteOnly bool
}

// ErrNotDeployed says that plain apply, too, leaves an object other than a fresh one.
var ErrNotDeployed = errors.New("plain apply does not deploy it either")

// Expect makes an edit by plain apply. It fails with a refusal, or with ErrNotDeployed, where Argo CD could not be blamed.
func (c *Control) Expect(ctx context.Context, e Edit, way Way) (Expected, error) {
	wanted := e.After
	if way.Written {
		wanted = e.Foreign.At.With(e.After, e.Foreign.Value)
	}
	before, varyingBefore, err := c.fresh(ctx, e.Subject, e.Before)
	if err != nil {
		return Expected{}, err
	}
	after, varyingAfter, err := c.fresh(ctx, e.Subject, wanted)
	if err != nil {
		return Expected{}, err
	}
	if e.schema.lacksKey(before) || e.schema.lacksKey(after) {
		return Expected{}, ErrNoEdit
	}
	if way.NeedsForeign {
		if err := c.keptApart(ctx, e, way, before); err != nil {
			return Expected{}, err
		}
	}
	varying, applied := slices.Concat(varyingBefore, varyingAfter), after
	if !e.Replaces() {
		if applied, err = c.applyBoth(ctx, e, way); err != nil {
			return Expected{}, err
		}
	}
	// Kubernetes keeps a default that followed from the old value, such as the pull policy of an image.
	varying = append(varying, lists.Where(fieldpath.Differences(applied, after), func(at fieldpath.Path) bool {
		_, wasText := at.Get(before).(string)
		return wasText && at.Get(after) != nil && at.Get(e.Before) == nil && at.Get(wanted) == nil
	})...)
	expected := Expected{WriteOnly: len(e.At) > 0 && !kube.IsBlank(e.At[:1].Get(e.Before)) && e.At[:1].Get(before) == nil}
	if expected.View, err = view(withOwnMetadata(before, e.Before), withOwnMetadata(after, wanted), varying); err != nil {
		return expected, err
	}
	if expected.Fresh = expected.Of(after); !expected.WriteOnly && !jq.Equal(expected.Of(applied), expected.Fresh) {
		err = ErrNotDeployed
	}
	return expected, err
}

// keptApart fails if an edit reaches the foreign field once it is stored, as stringData reaches data. A rule would rightly hide that.
// Nor may it change the key of an item that somebody else has written to, since that makes it another item.
func (c *Control) keptApart(ctx context.Context, e Edit, way Way, storedBefore object) error {
	storedAfter, err := c.dryRun(ctx, e.Subject, e.After)
	if err == nil && slices.ContainsFunc(fieldpath.Differences(storedBefore, storedAfter), func(at fieldpath.Path) bool {
		return at.Overlaps(e.Foreign.At) || way.Written && e.IsKey(at) && at.Parent().Overlaps(e.Foreign.At)
	}) {
		return ErrNoEdit
	}
	return err
}

// Of returns the view of an object, or nil.
func (x Expected) Of(live object) any {
	viewed, err := x.View.Run(jq.Plain(live))
	if err != nil {
		return nil
	}
	return viewed[0]
}

// fresh creates an object for real and in a dry run. The fields on which the two differ, such as a Service's address, are the server's to choose.
func (c *Control) fresh(ctx context.Context, s *Subject, manifest object) (_ object, varying []fieldpath.Path, _ error) {
	dry, err := c.dryRun(ctx, s, manifest)
	if err != nil {
		return nil, nil, err
	}
	created, err := c.objects(s).Create(ctx, c.copyOf(manifest), metav1.CreateOptions{})
	if err != nil {
		return nil, nil, err
	}
	return dry, fieldpath.Differences(dry, created.Object), c.delete(ctx, s, created.GetName())
}

// withOwnMetadata leaves out the labels and annotations that the server adds, such as a count of generations.
func withOwnMetadata(stored, manifest object) object {
	return fieldpath.Of("metadata").With(stored, manifest["metadata"])
}

// view keeps the labels, annotations and outer fields that either commit gives an object. A controller may add others.
func view(before, after object, varying []fieldpath.Path) (*jq.Expression, error) {
	compared := []fieldpath.Path{fieldpath.Of("metadata", "deletionTimestamp")}
	outer := lists.Where(lists.Keys(before, after), func(key string) bool {
		return !slices.Contains([]string{"apiVersion", "kind", "metadata", "status"}, key)
	})
	parents := append(lists.Map(outer, fieldpath.Path{}.Key), fieldpath.Of("metadata", "labels"), fieldpath.Of("metadata", "annotations"))
	for _, parent := range parents {
		was, _ := parent.Get(before).(object)
		is, _ := parent.Get(after).(object)
		if was == nil && is == nil && len(parent) == 1 {
			compared = append(compared, parent)
		}
		compared = append(compared, lists.Map(slices.DeleteFunc(lists.Keys(was, is), isArgoCDs), parent.Key)...)
	}
	source := "pick(" + strings.Join(lists.Map(compared, fieldpath.Path.String), ", ") + ")"
	varying = lists.Where(varying, func(path fieldpath.Path) bool { return slices.ContainsFunc(compared, path.Overlaps) })
	if len(varying) > 0 {
		source = "del(" + strings.Join(lists.Sorted(lists.Map(varying, fieldpath.Path.EveryItem)), ", ") + ") | " + source
	}
	expression, err := jq.Compile(source)
	if errors.Is(err, jq.ErrLimit) {
		err = fmt.Errorf("%w: the object has too many keys to compare", ErrNoEdit)
	}
	return expression, err
}

// applyBoth returns the object that the edit's two commits leave.
func (c *Control) applyBoth(ctx context.Context, e Edit, way Way) (_ object, err error) {
	objects, first := c.objects(e.Subject), c.copyOf(e.Before)
	name, second := first.GetName(), namePath.With(e.After, first.GetName())
	if _, err := apply(ctx, objects, first.Object, way.ServerSide); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, c.delete(ctx, e.Subject, name)) }()
	if way.Written {
		_, err := update(ctx, objects, name, OtherManager, func(live object) object { return e.Foreign.At.With(live, e.Foreign.Value) })
		if err != nil {
			return nil, err
		}
		if way.Respected {
			second = e.Foreign.At.With(second, e.Foreign.Value)
		}
	}
	if !way.Replace {
		return apply(ctx, objects, second, way.ServerSide)
	}
	version := fieldpath.Of("metadata", "resourceVersion")
	return update(ctx, objects, name, kube.FieldManager, func(live object) object { return version.With(second, version.Get(live)) })
}

func apply(ctx context.Context, objects dynamic.ResourceInterface, manifest object, serverSide bool) (_ object, err error) {
	written := &unstructured.Unstructured{Object: manifest}
	if serverSide {
		written, err = objects.Apply(ctx, written.GetName(), written, metav1.ApplyOptions{FieldManager: kube.FieldManager, Force: true})
	} else {
		written, err = kube.ApplyClientSide(ctx, objects, manifest, kube.FieldManager)
	}
	if errors.Is(err, kube.ErrNoPatch) {
		return nil, ErrNotDeployed
	} else if err != nil {
		return nil, err
	}
	return written.Object, nil
}

func update(ctx context.Context, objects dynamic.ResourceInterface, name, manager string, change func(live object) object) (written object, _ error) {
	err := retry.RetryOnConflict(retry.DefaultBackoff, func() error {
		live, err := objects.Get(ctx, name, metav1.GetOptions{})
		if err == nil {
			live, err = objects.Update(ctx, &unstructured.Unstructured{Object: change(live.Object)}, metav1.UpdateOptions{FieldManager: manager})
		}
		if err == nil {
			written = live.Object
		}
		return err
	})
	return written, err
}

func (c *Control) dryRun(ctx context.Context, s *Subject, manifest object) (object, error) {
	created, err := c.objects(s).Create(ctx, c.copyOf(manifest), metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}, FieldValidation: metav1.FieldValidationStrict})
	if err != nil {
		return nil, err
	}
	return created.Object, nil
}

// copyOf returns a manifest under a name that nothing has had.
func (c *Control) copyOf(manifest object) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: namePath.With(namespacePath.With(manifest, nil), fmt.Sprint("control-", c.serial.Add(1)))}
}

func (c *Control) objects(s *Subject) dynamic.ResourceInterface {
	return c.cluster.At(s.Resource, controlNamespace)
}

func (c *Control) delete(ctx context.Context, s *Subject, name string) error {
	return kube.ForceDelete(ctx, c.objects(s), name)
}
