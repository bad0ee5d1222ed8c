package kind

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
)

// watch shows judge every state of the selected pods, until it is done or finds a fault. An error ends with the log that may explain it.
func (c *cluster) watch(ctx context.Context, namespace, selector string, judge func(kube.Pods) (done bool, err error)) error {
	var found error
	err := kube.AwaitAll(ctx, c.kube.Typed.CoreV1().Pods(namespace), metav1.ListOptions{LabelSelector: selector}, func(current kube.Pods) (done bool) {
		done, found = judge(current)
		return done || found != nil
	})
	if fault, ok := errors.AsType[kube.PodFault](found); ok {
		return fmt.Errorf("%w%s", fault, c.node.podLogTail(ctx, namespace, fault.Pod))
	}
	if err != nil && ctx.Err() == nil {
		return fmt.Errorf("the API server stopped answering: %w%s", err, c.node.podLogTail(ctx, systemNamespace, "kube-apiserver-*"))
	}
	return backend.Explained(ctx, err)
}

// guardControlPlane begins once DNS is up. On a slow machine the controllers restart before that, waiting for the API server.
func (c *cluster) guardControlPlane() {
	err := c.watch(c.Open(), systemNamespace, "k8s-app=kube-dns", func(current kube.Pods) (bool, error) {
		return slices.ContainsFunc(slices.Collect(maps.Values(current)), kube.PodReady), nil
	})
	if err == nil {
		err = c.watch(c.Open(), systemNamespace, "tier=control-plane", kube.Undisturbed())
	}
	if c.Open().Err() == nil {
		c.Fail(err)
	}
}

// guard calls fail if the pod of a component ends or restarts before ctx does.
func (c *cluster) guard(ctx context.Context, pod *corev1.Pod, fail func(error)) {
	err := c.watch(ctx, pod.Namespace, component(pod.Labels[componentLabel]).selector(), kube.Undisturbed(pod))
	if ctx.Err() == nil {
		fail(err)
	}
}

// guard watches each component alone, so that the others stay guarded while one is restarted.
func (i *installation) guard(c component) {
	g := i.current
	var ctx context.Context
	ctx, g.unguard[c] = context.WithCancel(g.running)
	go i.cluster.guard(ctx, g.pods[c], i.Fail)
}

// allReady is done when each wanted component has a ready pod, and notes those pods in found.
func allReady(wanted []component, found map[component]*corev1.Pod) func(kube.Pods) (bool, error) {
	return func(current kube.Pods) (bool, error) {
		for _, pod := range current {
			c := component(pod.Labels[componentLabel])
			if !slices.Contains(wanted, c) || pod.DeletionTimestamp != nil {
				continue
			}
			if problem := kube.PodProblem(pod, 0); problem != "" {
				return false, kube.PodFault{Pod: pod.Name, Problem: problem}
			}
			if kube.PodReady(pod) {
				found[c] = pod
			}
		}
		return !slices.ContainsFunc(wanted, func(c component) bool { return found[c] == nil }), nil
	}
}

// hasEnded is true once no process of a deleted pod runs. The kubelet says so a while before it removes the pod.
func hasEnded(pod *corev1.Pod) bool {
	return pod.DeletionTimestamp != nil && (pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed)
}

// noneLeft is done when every pod has ended.
func noneLeft(current kube.Pods) (bool, error) {
	for _, pod := range current {
		if !hasEnded(pod) {
			return false, nil
		}
	}
	return true, nil
}
