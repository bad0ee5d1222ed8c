package player

import (
	"cmp"
	"context"
	"errors"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/run/timeline"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// Watch records the given objects, and others of their kinds in their namespaces, from now on.
// A kind that the cluster does not serve yet is recorded as soon as it does.
func (p *Player) Watch(ctx context.Context, targets []scenario.Target) error {
	p.targets = append(p.targets, targets...)
	return p.bounded(ctx, p.Deadline, func(ctx context.Context) error {
		for _, target := range p.targets {
			for _, destination := range p.destinations {
				if err := p.watchOnce(ctx, scenario.Target{Ref: target.Ref, Namespace: cmp.Or(target.Namespace, destination)}); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

func (p *Player) watchOnce(ctx context.Context, target scenario.Target) error {
	if p.awaited[target] {
		return nil
	}
	p.awaited[target] = true
	if watching, err := p.watch(ctx, target); watching || err != nil {
		return err
	}
	// Nothing announces that a kind has reached discovery. Until it has, no condition on it holds.
	pauses := wait.Backoff{Duration: 200 * time.Millisecond, Factor: 1.2, Cap: time.Second, Steps: 100}
	go func() {
		_ = pauses.DelayFunc().Until(p.recorder.Intact(), false, true, func(ctx context.Context) (bool, error) {
			watching, _ := p.watch(ctx, target)
			return watching, nil
		})
	}()
	return nil
}

func (p *Player) watch(ctx context.Context, target scenario.Target) (bool, error) {
	scope, err := p.scope(ctx, target)
	if err == nil {
		if scope.Namespace != "" {
			scope.Name = ""
		}
		err = p.recorder.Watch(ctx, scope)
	}
	if errors.Is(err, kube.ErrUnknownKind) || apierrors.IsNotFound(err) {
		return false, nil
	}
	return err == nil, err
}

// scope finds a target, whose namespace has been filled in, in the cluster.
func (p *Player) scope(ctx context.Context, target scenario.Target) (timeline.Scope, error) {
	kind, err := p.cluster.Kube.Resolve(ctx, target.Ref.GroupKind())
	if err != nil {
		return timeline.Scope{}, err
	}
	scope := timeline.Scope{Key: timeline.Key{Ref: target.Ref}}
	scope.Group = kind.Resource.Group
	if kind.Namespaced {
		scope.Namespace = target.Namespace
	}
	scope.Objects, err = p.cluster.Kube.Objects(ctx, scope.GroupKind(), scope.Namespace)
	return scope, err
}

// landed returns the moment at which the timeline shows a write, which is never before `began`.
func (p *Player) landed(ctx context.Context, began int, key timeline.Key, resourceVersion string) (int, error) {
	version, err := kube.ParseVersion(resourceVersion)
	if err != nil {
		return 0, err
	}
	moment, err := p.recorder.Await(ctx, func(event timeline.Event) bool { return event.Key == key && event.Version >= version })
	return max(moment, began), err
}
