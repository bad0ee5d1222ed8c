package kind

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
)

type pods = map[types.UID]*corev1.Pod

// podFault is an error that a pod's log may explain.
type podFault struct{ pod, problem string }

func (f podFault) Error() string { return "pod " + f.pod + " " + f.problem }

// watch shows judge every state of the selected pods, until it is done or finds a fault. An error ends with the log that may explain it.
func (c *cluster) watch(ctx context.Context, namespace, selector string, judge func(pods) (done bool, err error)) error {
	var found error
	err := kube.AwaitAll(ctx, c.kube.Typed.CoreV1().Pods(namespace), metav1.ListOptions{LabelSelector: selector}, func(current pods) (done bool) {
		done, found = judge(current)
		return done || found != nil
	})
	if fault, ok := errors.AsType[podFault](found); ok {
		return fmt.Errorf("%w%s", fault, c.node.podLogTail(ctx, namespace, fault.pod))
	}
	if err != nil && ctx.Err() == nil {
		return fmt.Errorf("the API server stopped answering: %w%s", err, c.node.podLogTail(ctx, systemNamespace, "kube-apiserver-*"))
	}
	return backend.Explained(ctx, err)
}

// guardControlPlane begins once DNS is up. On a slow machine the controllers restart before that, waiting for the API server.
func (c *cluster) guardControlPlane() {
	err := c.watch(c.Open(), systemNamespace, "k8s-app=kube-dns", func(current pods) (bool, error) {
		return slices.ContainsFunc(slices.Collect(maps.Values(current)), isReady), nil
	})
	if err == nil {
		err = c.watch(c.Open(), systemNamespace, "tier=control-plane", undisturbed())
	}
	if c.Open().Err() == nil {
		c.Fail(err)
	}
}

// guard calls fail if the pod of a component ends or restarts before ctx does.
func (c *cluster) guard(ctx context.Context, pod *corev1.Pod, fail func(error)) {
	err := c.watch(ctx, pod.Namespace, component(pod.Labels[componentLabel]).selector(), undisturbed(pod))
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

// undisturbed is never done. It fails once a pod is not running as it was when first seen.
func undisturbed(known ...*corev1.Pod) func(pods) (bool, error) {
	first := pods{}
	for _, pod := range known {
		first[pod.UID] = pod
	}
	return func(current pods) (bool, error) {
		for uid, pod := range current {
			if first[uid] == nil && pod.Status.Phase == corev1.PodRunning && problemOf(pod, restarts(pod)) == "" {
				first[uid] = pod
			}
		}
		for uid, before := range first {
			pod := current[uid]
			if pod == nil || pod.DeletionTimestamp != nil {
				return false, podFault{before.Name, "was deleted"}
			}
			if problem := problemOf(pod, restarts(before)); problem != "" {
				return false, podFault{pod.Name, problem}
			}
		}
		return false, nil
	}
}

func restarts(pod *corev1.Pod) (count int32) {
	for _, container := range pod.Status.ContainerStatuses {
		count += container.RestartCount
	}
	return count
}

// permanentWaits are the reasons for a container's wait that more time will not cure.
var permanentWaits = []string{"ErrImagePull", "ImagePullBackOff", "InvalidImageName", "CreateContainerConfigError", "CrashLoopBackOff"}

// problemOf is empty for a pod that runs, or may yet.
func problemOf(pod *corev1.Pod, allowedRestarts int32) string {
	if pod.Status.Phase == corev1.PodFailed {
		return "failed: " + pod.Status.Message
	}
	for _, container := range pod.Status.ContainerStatuses {
		if ended := container.State.Terminated; ended != nil {
			return fmt.Sprintf("ended with exit code %d", ended.ExitCode)
		}
	}
	if restarts(pod) > allowedRestarts {
		return "restarted"
	}
	for _, container := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		// A kubelet whose cache of a Secret or a ConfigMap is slow to fill tries again.
		if waiting := container.State.Waiting; waiting != nil && slices.Contains(permanentWaits, waiting.Reason) && !strings.HasPrefix(waiting.Message, "failed to sync") {
			return fmt.Sprintf("cannot start: %s: %s", waiting.Reason, waiting.Message)
		}
	}
	return ""
}

func isReady(pod *corev1.Pod) bool {
	return pod.DeletionTimestamp == nil && slices.ContainsFunc(pod.Status.Conditions, func(condition corev1.PodCondition) bool {
		return condition.Type == corev1.PodReady && condition.Status == corev1.ConditionTrue
	})
}

// allReady is done when each wanted component has a ready pod, and notes those pods in found.
func allReady(wanted []component, found map[component]*corev1.Pod) func(pods) (bool, error) {
	return func(current pods) (bool, error) {
		for _, pod := range current {
			c := component(pod.Labels[componentLabel])
			if !slices.Contains(wanted, c) || pod.DeletionTimestamp != nil {
				continue
			}
			if problem := problemOf(pod, 0); problem != "" {
				return false, podFault{pod.Name, problem}
			}
			if isReady(pod) {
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
func noneLeft(current pods) (bool, error) {
	for _, pod := range current {
		if !hasEnded(pod) {
			return false, nil
		}
	}
	return true, nil
}
