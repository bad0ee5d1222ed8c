package cluster

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
)

// AwaitSeen returns once Argo CD has seen every write to an app's objects from before the call, whoever made it.
// The app's next comparison then gives a status that has seen them too. compare must wait for one more comparison.
//
// The proof is the controller's own record of the versions that it last compared. It keeps none of an app that
// it cannot compare, and there a canary's sync stands in, which shows only that it has seen a later ConfigMap.
func (i *Installation) AwaitSeen(ctx context.Context, name string, compare func(context.Context) error) error {
	wanted := map[string]uint64{}
	for attempt := 0; ; attempt++ {
		unseen, err := i.unseen(ctx, name, wanted)
		unrecorded := errors.Is(err, argocd.ErrNoComparison)
		if !unrecorded && (unseen == "" || err != nil) {
			return err
		}
		if attempt > 0 {
			app, err := i.Apps.Get(ctx, name)
			switch {
			case apierrors.IsNotFound(err):
				return nil
			case err != nil:
				return err
			case unrecorded || app.ReportsError():
				return i.Prove(ctx)
			}
		}
		if err := compare(ctx); err != nil {
			return fmt.Errorf("wait for Argo CD to see the latest version of %s: %w", cmp.Or(unseen, "the app's objects"), err)
		}
	}
}

// unseen names an object of which the controller's record is behind, if there is one.
// It fills wanted with the first version that it finds of each object, so that one which keeps changing is caught up with.
func (i *Installation) unseen(ctx context.Context, app string, wanted map[string]uint64) (ref string, err error) {
	resources, err := i.ManagedResources(ctx, app)
	if err != nil {
		return "", err
	}
	destination, err := i.destinationOf(ctx, app)
	if apierrors.IsNotFound(err) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	for _, resource := range resources {
		var compared metav1.PartialObjectMetadata
		// An object that is absent from either side is "null".
		_ = json.Unmarshal([]byte(resource.Target), &compared.TypeMeta)
		_ = json.Unmarshal([]byte(resource.Live), &compared)
		live, err := liveVersion(ctx, destination, resource, compared.GroupVersionKind().Version)
		if err != nil {
			return "", err
		}
		key := resource.Group + "/" + resource.Kind + "/" + resource.Namespace + "/" + resource.Name
		if wanted[key] == 0 {
			wanted[key] = live
		}
		version, _ := kube.ParseVersion(compared.ResourceVersion)
		if version != live && (wanted[key] == 0 || version < wanted[key]) {
			ref = resource.Kind + "/" + resource.Name
		}
	}
	return ref, nil
}

// liveVersion is 0 for an object that does not exist.
func liveVersion(ctx context.Context, cluster *kube.Client, resource argocd.ManagedResource, apiVersion string) (uint64, error) {
	kind, err := cluster.Resolve(ctx, schema.GroupKind{Group: resource.Group, Kind: resource.Kind}.String())
	if errors.Is(err, kube.ErrUnknownKind) || resource.Name == "" {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	if apiVersion != "" {
		kind.Resource.Version = apiVersion
	}
	object, err := cluster.At(kind, resource.Namespace).Get(ctx, resource.Name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	return kube.ParseVersion(object.GetResourceVersion())
}
