package existing

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
)

// removalLimit is far beyond the time that pods get to end.
const removalLimit = 5 * time.Minute

// argoResources stand in the order in which they are removed: what makes apps first, and what they need last.
var argoResources = []string{argocd.Sets.Resource, argocd.Applications.Resource, argocd.Projects.Resource}

func (c *Connection) argoObjects(resource string) dynamic.ResourceInterface {
	return c.Kube.Dynamic.Resource(argocd.Applications.GroupVersion().WithResource(resource)).Namespace(c.Namespace)
}

// belongings are what one run has made.
type belongings struct {
	*Connection
	name string
}

func (b belongings) selector() string { return backend.RunLabel + "=" + b.name }

// names is true of a name that only this run can have given.
func (b belongings) names(name string) bool {
	return name == b.name || strings.HasPrefix(name, b.name+"-")
}

func (b belongings) Clear(ctx context.Context, selector, namespace string) error {
	if err := b.removeArgoObjects(ctx, b.selector()+","+selector, argoResources); err != nil {
		return err
	}
	return b.deleteNamespace(ctx, namespace)
}

func (b belongings) AwaitRemoval(ctx context.Context, namespace string) error {
	return b.removeNamespaces(ctx, b.selector()+","+corev1.LabelMetadataName+"="+namespace)
}

// remove returns once all is gone.
func (b belongings) remove(ctx context.Context) error {
	ctx, cancel := context.WithTimeoutCause(ctx, removalLimit, fmt.Errorf("%s passed", removalLimit))
	defer cancel()
	if err := b.removeArgoObjects(ctx, b.selector(), argoResources[:2]); err != nil {
		return err
	}
	stuck := b.removeNamespaces(ctx, b.selector()+","+corev1.LabelMetadataName+"!="+b.name)
	// A sync that was under way may have made further apps meanwhile.
	if err := errors.Join(stuck, b.removeArgoObjects(ctx, b.selector(), argoResources)); err != nil {
		return err
	}
	return errors.Join(b.removeNamespaces(ctx, b.selector()), b.awaitVolumes(ctx))
}

func (b belongings) removeArgoObjects(ctx context.Context, selector string, resources []string) error {
	for _, resource := range resources {
		objects := b.argoObjects(resource)
		// A parent that goes late may bring a child back, so only an empty list ends this.
		for left := true; left; {
			found, err := objects.List(ctx, metav1.ListOptions{LabelSelector: selector})
			if apierrors.IsNotFound(err) {
				break
			} else if err != nil {
				return fmt.Errorf("list the run's %s: %w", resource, err)
			}
			left = len(found.Items) > 0
			for _, object := range found.Items {
				if resource == argocd.Sets.Resource {
					argocd.RetireSet(ctx, objects, object.GetName())
				}
				if err := kube.ForceDelete(ctx, objects, object.GetName()); err != nil {
					return fmt.Errorf("remove the run's %s: %w", resource, err)
				}
			}
		}
	}
	return nil
}

func (b belongings) deleteNamespace(ctx context.Context, name string) error {
	if !b.names(name) {
		return fmt.Errorf("the namespace %s has the run's label but not its name, so it was left; take the label %s off it", name, backend.RunLabel)
	}
	if err := b.Kube.Typed.CoreV1().Namespaces().Delete(ctx, name, metav1.DeleteOptions{}); !apierrors.IsNotFound(err) {
		return err
	}
	return nil
}

func (b belongings) removeNamespaces(ctx context.Context, selector string) error {
	var failure error
	var left []string
	handled := map[string]bool{}
	err := kube.AwaitAll(ctx, b.Kube.Typed.CoreV1().Namespaces(), metav1.ListOptions{LabelSelector: selector}, func(current map[types.UID]*corev1.Namespace) bool {
		left = nil
		for _, namespace := range current {
			left = append(left, namespace.Name)
			switch version := namespace.Name + "/" + namespace.ResourceVersion; {
			case handled[version]:
			case namespace.DeletionTimestamp == nil:
				handled[version], failure = true, errors.Join(failure, b.deleteNamespace(ctx, namespace.Name))
			case b.names(namespace.Name):
				handled[version], failure = true, errors.Join(failure, b.release(ctx, namespace))
			}
		}
		return len(current) == 0 || failure != nil
	})
	if err = errors.Join(failure, err); err != nil {
		return fmt.Errorf("remove the namespaces %s: %w", strings.Join(left, ", "), err)
	}
	return nil
}

// awaitVolumes waits for the provisioner, whose volumes a guest does not delete itself.
func (b belongings) awaitVolumes(ctx context.Context) error {
	var kept []string
	err := kube.AwaitAll(ctx, b.Kube.Typed.CoreV1().PersistentVolumes(), metav1.ListOptions{}, func(current map[types.UID]*corev1.PersistentVolume) bool {
		kept = nil
		for _, volume := range current {
			if claim := volume.Spec.ClaimRef; claim == nil || !b.names(claim.Namespace) {
				continue
			}
			if volume.Spec.PersistentVolumeReclaimPolicy != corev1.PersistentVolumeReclaimRetain {
				return false
			}
			kept = append(kept, volume.Name)
		}
		return true
	})
	switch {
	case err != nil:
		return fmt.Errorf("wait for the run's volumes to go: %w", err)
	case len(kept) > 0:
		return fmt.Errorf("the cluster retains the volumes of the run's claims, so delete these yourself: %s", strings.Join(slices.Sorted(slices.Values(kept)), ", "))
	}
	return nil
}
