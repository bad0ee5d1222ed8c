package kind

import (
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
)

var restartable = map[backend.Component]component{backend.Controller: controller, backend.RepoServer: repoServer}

func (i *installation) Restart(ctx context.Context, wanted backend.Component) error {
	err := i.Exclusively(ctx, func(ctx context.Context) error {
		c, ok := restartable[wanted]
		if !ok {
			return backend.ErrNoSuchComponent
		}
		ctx, cancel := context.WithTimeoutCause(ctx, launchLimit, fmt.Errorf("it was not back in %s", launchLimit))
		defer cancel()
		err := backend.Explained(ctx, i.replacePod(ctx, c))
		if err != nil && i.Open().Err() == nil {
			// Without the component, every Application would look quiet.
			i.Fail(fmt.Errorf("no %s runs after a failed restart: %w", wanted, err))
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("restart %s: %w", wanted, err)
	}
	return nil
}

// replacePod kills a component's pod, and waits for the one that its workload makes next.
func (i *installation) replacePod(ctx context.Context, c component) error {
	if err := i.killPod(ctx, c); err != nil {
		return err
	}
	if err := i.run(ctx, c); err != nil {
		return err
	}
	i.guard(c)
	if c == repoServer {
		return i.awaitServices(ctx)
	}
	return nil
}

// killPod freezes the pod first. Deleted at once, it would be asked to stop, and killed at once, it would be restarted with its old files.
func (i *installation) killPod(ctx context.Context, c component) error {
	g, node := i.current, i.cluster.node
	old := g.pods[c]
	g.unguard[c]()
	if err := node.signal(ctx, old, "SIGSTOP"); err != nil {
		return err
	}
	// A log that cannot be read is no reason to leave the pod frozen.
	log, _ := node.logOf(ctx, old)
	i.earlierLogs[c] += log + "\n"
	delete(g.pods, c)
	if err := i.cluster.kube.Typed.CoreV1().Pods(i.namespace).Delete(ctx, old.Name, metav1.DeleteOptions{}); err != nil {
		return err
	}
	// This only spares the grace period, at whose end the kubelet does the same.
	_ = node.signal(ctx, old, "SIGKILL")
	return i.cluster.watch(ctx, i.namespace, c.selector(), func(current kube.Pods) (bool, error) {
		return current[old.UID] == nil || hasEnded(current[old.UID]), nil
	})
}
