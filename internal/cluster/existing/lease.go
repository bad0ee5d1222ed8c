package existing

import (
	"context"
	"errors"
	"fmt"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/argocd-conformance/argocd-conformance/internal/kube"
)

// A run renews a lease in its first namespace. Others watch for that, and never compare its time with their own clock.
const (
	leaseName = "run"
	renewal   = 3 * time.Second
	// silence is how long a lease must stay as it is before its run counts as gone.
	silence = 30 * time.Second
)

func (v *visit) holdLease(ctx context.Context) error {
	leases := v.Kube.Typed.CoordinationV1().Leases(v.name)
	if _, err := leases.Create(ctx, &coordinationv1.Lease{ObjectMeta: v.meta(leaseName)}, metav1.CreateOptions{}); err != nil {
		return fmt.Errorf("create the run's lease: %w", err)
	}
	renewed := time.Now()
	go wait.UntilWithContext(v.Open(), func(ctx context.Context) {
		ctx, cancel := context.WithTimeout(ctx, silence/3)
		defer cancel()
		patch := fmt.Appendf(nil, `{"spec":{"renewTime":%q}}`, time.Now().UTC().Format(metav1.RFC3339Micro))
		switch _, err := leases.Patch(ctx, leaseName, types.MergePatchType, patch, metav1.PatchOptions{}); {
		case err == nil:
			renewed = time.Now()
		case apierrors.IsNotFound(err):
			v.Fail(errors.New("the run's lease was removed, as `clean` does with a run that has been out of touch"))
		case time.Since(renewed) > silence:
			v.Fail(fmt.Errorf("the connection to the cluster was lost: %w", err))
		}
	}, renewal)
	return nil
}

// observe waits for a sign of life from a run. Without one, it returns the version at which the lease stood still, if there is a lease.
func (b belongings) observe(ctx context.Context) (alive bool, version string, err error) {
	watching, stop := context.WithCancel(ctx)
	defer stop()
	var quiet *time.Timer
	err = kube.AwaitAll(watching, b.Kube.Typed.CoordinationV1().Leases(b.name), metav1.ListOptions{FieldSelector: "metadata.name=" + leaseName},
		func(current map[types.UID]*coordinationv1.Lease) bool {
			now := ""
			for _, lease := range current {
				now = lease.ResourceVersion
			}
			if quiet == nil {
				version, quiet = now, time.AfterFunc(silence, stop)
			}
			return now != version
		})
	if watching.Err() != nil && ctx.Err() == nil {
		return false, version, nil
	}
	return err == nil, "", err
}

// evict takes the lease from a run that is gone. One that comes back after all then stops.
func (b belongings) evict(ctx context.Context) (evicted bool, err error) {
	alive, version, err := b.observe(ctx)
	if alive || err != nil || version == "" {
		return !alive && err == nil, err
	}
	err = b.Kube.Typed.CoordinationV1().Leases(b.name).Delete(ctx, leaseName, metav1.DeleteOptions{Preconditions: &metav1.Preconditions{ResourceVersion: &version}})
	if apierrors.IsConflict(err) || apierrors.IsNotFound(err) {
		return false, nil
	}
	return err == nil, err
}
