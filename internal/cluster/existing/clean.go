package existing

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
)

// Clean removes what runs have left that are no longer going. It tells what it does, from one goroutine at a time.
func (c *Connection) Clean(ctx context.Context, tell func(string)) error {
	if err := c.Require(ctx, c.cleanPermissions()); err != nil {
		return err
	}
	runs, err := c.runs(ctx)
	if err != nil {
		return fmt.Errorf("look for what runs have left: %w", err)
	}
	if len(runs) == 0 {
		tell("no run left anything in the cluster")
		return nil
	}
	tell(fmt.Sprintf("waiting up to %s for a sign of life from %s", silence, strings.Join(runs, ", ")))
	evicted, errs := make([]bool, len(runs)), make([]error, len(runs))
	var observing sync.WaitGroup
	for i, name := range runs {
		observing.Go(func() { evicted[i], errs[i] = belongings{c, name}.evict(ctx) })
	}
	observing.Wait()
	for i, name := range runs {
		said := "left " + name + ", which is still going"
		if evicted[i] {
			said, errs[i] = "removed all that "+name+" made", belongings{c, name}.remove(ctx)
		}
		if errs[i] == nil {
			tell(said)
		}
	}
	return errors.Join(errs...)
}

// runs names those that have anything in the cluster for this installation.
func (c *Connection) runs(ctx context.Context) ([]string, error) {
	namespaces, err := c.Kube.Typed.CoreV1().Namespaces().List(ctx, metav1.ListOptions{LabelSelector: hostLabel + "=" + c.Namespace})
	if err != nil {
		return nil, err
	}
	var names []string
	for _, namespace := range namespaces.Items {
		names = append(names, namespace.Labels[backend.RunLabel])
	}
	for _, resource := range argoResources {
		found, err := c.argoObjects(resource).List(ctx, metav1.ListOptions{LabelSelector: backend.RunLabel})
		if apierrors.IsNotFound(err) {
			continue
		} else if err != nil {
			return nil, err
		}
		for _, object := range found.Items {
			names = append(names, object.GetLabels()[backend.RunLabel])
		}
	}
	return lists.Where(lists.Sorted(names), isRunName), nil
}
