package player

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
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
	return p.bounded(ctx, p.Deadline, func(ctx context.Context) error {
		for _, target := range targets {
			for _, namespace := range p.namespacesOf(target) {
				if err := p.watchOnce(ctx, scenario.Target{Ref: target.Ref, Namespace: namespace}); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// watchAlsoIn records in a further destination what is recorded in the first, since later checks look back.
func (p *Player) watchAlsoIn(ctx context.Context, namespace string) error {
	for _, target := range slices.Collect(maps.Keys(p.awaited)) {
		if target.Namespace != p.namespace {
			continue
		}
		if err := p.watchOnce(ctx, scenario.Target{Ref: target.Ref, Namespace: namespace}); err != nil {
			return err
		}
	}
	return nil
}

func (p *Player) namespacesOf(target scenario.Target) []string {
	namespaces := []string{cmp.Or(target.Namespace, p.namespace)}
	for _, app := range p.apps {
		if target.Namespace == "" && app.namespace != p.namespace {
			namespaces = append(namespaces, app.namespace)
		}
	}
	return namespaces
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
	if scope.Group = kind.Resource.Group; kind.Namespaced {
		scope.Namespace = target.Namespace
	}
	scope.Objects = p.cluster.Kube.Dynamic.Resource(kind.Resource).Namespace(scope.Namespace)
	return scope, nil
}

// landed returns the position at which the timeline shows a write, which is never before `began`.
func (p *Player) landed(ctx context.Context, began int, key timeline.Key, resourceVersion string) (int, error) {
	version, err := timeline.ParseVersion(resourceVersion)
	if err != nil {
		return 0, err
	}
	position, err := p.recorder.Await(ctx, func(event timeline.Event) bool { return event.Key == key && event.Version >= version })
	return max(position, began), err
}
