package player

import (
	"context"
	"errors"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/run/timeline"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// Watch records the given objects from now on, and others of their kinds in any namespace but Argo CD's.
// A kind that the cluster does not serve yet is recorded as soon as it does.
func (p *Player) Watch(ctx context.Context, targets []scenario.Target) error {
	p.targets = append(p.targets, targets...)
	return p.bounded(ctx, p.Deadline, func(ctx context.Context) error {
		for _, target := range p.targets {
			for _, destination := range p.destinations {
				if err := p.watchOnce(ctx, p.keyFor(target, destination)); err != nil {
					return err
				}
			}
			// Nothing names the Applications that a set generates.
			if target.InArgoCD() && strings.HasPrefix(target.Ref.Kind, "Application") {
				if err := p.watchOnce(ctx, p.appScope("").Key); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

func (p *Player) keyFor(target scenario.Target, destination string) timeline.Key {
	return timeline.KeyFor(target.In(destination, p.site.ArgoCD))
}

func (p *Player) watchOnce(ctx context.Context, target timeline.Key) error {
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

func (p *Player) watch(ctx context.Context, target timeline.Key) (bool, error) {
	scope, err := p.scope(ctx, target)
	if err == nil {
		switch shared := scope.Namespace == p.site.ArgoCD; {
		case shared && scope.IsArgoCDs():
			scope.Own, scope.Further = scope.Kind == "Application", scope.Kind == "Application"
			if scope.Name == "" {
				scope.Case = p.site.Case
			}
		case !shared && scope.Namespace != "":
			scope.Name = ""
		}
		err = p.recorder.Watch(ctx, scope)
	}
	if errors.Is(err, kube.ErrUnknownKind) || apierrors.IsNotFound(err) {
		return false, nil
	}
	return err == nil, err
}

// scope finds objects in their cluster.
func (p *Player) scope(ctx context.Context, key timeline.Key) (timeline.Scope, error) {
	client := p.argo.Kube(key.Second)
	kind, err := client.Resolve(ctx, key.GroupKind())
	if err != nil {
		return timeline.Scope{}, err
	}
	scope := timeline.Scope{Key: key}
	scope.Group = kind.Resource.Group
	if !kind.Namespaced {
		scope.Namespace = ""
	}
	scope.Objects, err = client.Objects(ctx, scope.GroupKind(), scope.Namespace)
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
