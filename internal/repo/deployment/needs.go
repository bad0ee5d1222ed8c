package deployment

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/kube"
)

// need is an object that something waits for and that is made outside the repository, or later.
type need struct{ kind, namespace, name string }

const serviceRange = "ServiceCIDR"

// neededKinds holds, by kind, how Kubernetes says that one is missing, and the least that makes one.
var neededKinds = map[string]struct {
	missing    *regexp.Regexp
	apiVersion string
	fields     map[string]any
}{
	"Namespace":      {regexp.MustCompile(`namespaces "()([a-z0-9-]+)" not found`), "v1", nil},
	"ServiceAccount": {regexp.MustCompile(`error looking up service account ([a-z0-9-]+)/([a-z0-9.-]+):`), "v1", nil},
	"StorageClass": {
		regexp.MustCompile(`storageclass.storage.k8s.io "()([a-z0-9.-]+)" not found`), "storage.k8s.io/v1",
		map[string]any{"provisioner": "simulated.argocd-conformance"},
	},
	// A Service with a fixed address needs its range, which is named for the first three numbers.
	serviceRange:    {regexp.MustCompile(`failed to allocate IP ()(\d+\.\d+\.\d+)\.\d+: the provided network`), "networking.k8s.io/v1", nil},
	"PriorityClass": {regexp.MustCompile(`no PriorityClass with name ()([a-z0-9.-]+) was found`), "scheduling.k8s.io/v1", map[string]any{"value": int64(0)}},
	"RuntimeClass":  {regexp.MustCompile(`RuntimeClass "()([a-z0-9.-]+)" not found`), "node.k8s.io/v1", map[string]any{"handler": "simulated"}},
}

// wantNamedIn reads an event or the error of a sync.
func (d *Deployment) wantNamedIn(message string) {
	for kind, how := range neededKinds {
		for _, match := range how.missing.FindAllStringSubmatch(message, -1) {
			// A new namespace gets its default account a moment later.
			if kind != "ServiceAccount" || match[2] != "default" {
				d.want(need{kind, match[1], match[2]})
			}
		}
	}
}

func (d *Deployment) want(wanted need) {
	if _, known := d.needs[wanted]; !known {
		d.needs[wanted] = false
	}
}

func (d *Deployment) provisions() (actions []action) {
	for wanted, met := range d.needs {
		if !met {
			d.needs[wanted] = true
			actions = append(actions, func(ctx context.Context) error { return d.provide(ctx, wanted) })
		}
	}
	return actions
}

// provide creates the repository's own version where there is one, since much of a class cannot be changed later.
func (d *Deployment) provide(ctx context.Context, wanted need) error {
	how := neededKinds[wanted.kind]
	object := &unstructured.Unstructured{Object: map[string]any{"apiVersion": how.apiVersion, "kind": wanted.kind}}
	maps.Copy(object.Object, how.fields)
	if own := d.part.provided[wanted.kind+"/"+wanted.name]; own != nil {
		object.Object = kube.Clone(own.Object)
	}
	if wanted.kind == serviceRange {
		object.Object["spec"] = map[string]any{"cidrs": []any{wanted.name + ".0/24"}}
	}
	object.Object["metadata"] = map[string]any{"name": wanted.name}
	objects, err := d.Cluster.Kube.Objects(ctx, wanted.kind, wanted.namespace)
	if err == nil {
		_, err = objects.Create(ctx, object, metav1.CreateOptions{FieldManager: kube.FieldManager})
	}
	switch {
	case isRefusal(err), errors.Is(err, kube.ErrUnknownKind):
		// It has come meanwhile, or what needs it will say what is wrong.
	case err != nil:
		return fmt.Errorf("create the %s %s: %w", wanted.kind, wanted.name, err)
	case wanted.namespace != "":
		d.locked(func() { d.standIn(wanted.kind, wanted.namespace+"/"+wanted.name, neededEarly) })
	default:
		d.locked(func() { d.standIn(wanted.kind, wanted.name, neededEarly) })
	}
	return nil
}

const neededEarly = "created, since nothing had made it when it was needed"
