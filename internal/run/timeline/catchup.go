package timeline

import (
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/kube"
)

// CatchUp returns once every watch has delivered what a consistent read, made now, shows.
// Nothing will then be put in before the events that had arrived, whose number it returns.
func (r *Recorder) CatchUp(ctx context.Context) (int, error) {
	r.mu.Lock()
	arrived, highest, scopes := len(r.events), r.highest(), r.scopes
	r.mu.Unlock()
	group, ctx := errgroup.WithContext(ctx)
	for _, scope := range scopes {
		group.Go(func() error { return r.catchUp(ctx, scope) })
	}
	if err := group.Wait(); err != nil {
		return 0, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.whole = highest
	return arrived, nil
}

// catchUp needs the watch to be open throughout: no list shows an object that came and went while it was down.
func (r *Recorder) catchUp(ctx context.Context, scope Scope) error {
	for tried := 0; ; {
		var before link
		if err := r.until(ctx, func() bool {
			before = r.links[scope.Key]
			return before.request > tried && (before.open || before.refused)
		}); err != nil {
			return err
		}
		list, err := scope.Objects.List(ctx, scope.options(""))
		tried = before.request
		if apierrors.IsNotFound(err) {
			// Either the kind's definition is gone, and its objects with it, or it will be served in another version.
			if len(r.existing(scope)) == 0 {
				return nil
			}
			continue
		}
		if err != nil {
			return fmt.Errorf("list %s: %w", scope.Ref, err)
		}
		if err := r.reach(ctx, scope, list); err != nil || before.open && r.link(scope.Key) == before {
			return err
		}
	}
}

func (r *Recorder) reach(ctx context.Context, scope Scope, list *unstructured.UnstructuredList) error {
	listedAt, err := kube.ParseVersion(list.GetResourceVersion())
	if err != nil {
		return err
	}
	listed := map[Key]uint64{}
	for _, item := range list.Items {
		key := scope.Key
		key.Name = item.GetName()
		if listed[key], err = kube.ParseVersion(item.GetResourceVersion()); err != nil {
			return err
		}
	}
	return r.until(ctx, func() bool { return r.reached(scope, listed, listedAt) })
}

func (r *Recorder) reached(scope Scope, listed map[Key]uint64, listedAt uint64) bool {
	for key, version := range listed {
		if r.latest[key].Version < version {
			return false
		}
	}
	for key, event := range r.latest {
		if _, exists := listed[key]; !exists && scope.holds(key, event.Object) && event.Object != nil && event.Version <= listedAt {
			return false
		}
	}
	return true
}
