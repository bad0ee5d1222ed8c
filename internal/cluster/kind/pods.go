package kind

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
)

type pods map[types.UID]*corev1.Pod

// podFault is an error that a pod's log may explain.
type podFault struct{ pod, problem string }

func (f podFault) Error() string { return "pod " + f.pod + " " + f.problem }

var errNoAPIServer = errors.New("the API server stopped answering")

func unanswered(ctx context.Context, err error) error {
	return backend.Explained(ctx, fmt.Errorf("%w: %w", errNoAPIServer, err))
}

// watchPods shows judge every state of the selected pods, until it is done or returns an error.
func watchPods(ctx context.Context, client typedcorev1.PodInterface, selector string, judge func(pods) (done bool, err error)) error {
	for {
		list, err := client.List(ctx, metav1.ListOptions{LabelSelector: selector})
		if err != nil {
			return unanswered(ctx, err)
		}
		current := pods{}
		for index := range list.Items {
			current[list.Items[index].UID] = &list.Items[index]
		}
		if done, err := judge(current); done || err != nil {
			return err
		}
		watcher, err := client.Watch(ctx, metav1.ListOptions{LabelSelector: selector, ResourceVersion: list.ResourceVersion})
		if err != nil {
			return unanswered(ctx, err)
		}
		if done, err := follow(watcher, current, judge); done || err != nil {
			return err
		}
	}
}

func follow(watcher watch.Interface, current pods, judge func(pods) (bool, error)) (bool, error) {
	defer watcher.Stop()
	for event := range watcher.ResultChan() {
		pod, ok := event.Object.(*corev1.Pod)
		if !ok {
			break
		}
		current[pod.UID] = pod
		if event.Type == watch.Deleted {
			delete(current, pod.UID)
		}
		if done, err := judge(current); done || err != nil {
			return done, err
		}
	}
	return false, nil
}

// watch adds the end of a faulty pod's log to the error.
func (c *cluster) watch(ctx context.Context, namespace, selector string, judge func(pods) (bool, error)) error {
	err := watchPods(ctx, c.kube.Typed.CoreV1().Pods(namespace), selector, judge)
	if fault, ok := errors.AsType[podFault](err); ok {
		return fmt.Errorf("%w%s", err, c.node.podLogTail(ctx, namespace, fault.pod))
	}
	if errors.Is(err, errNoAPIServer) {
		return fmt.Errorf("%w%s", err, c.node.podLogTail(ctx, systemNamespace, "kube-apiserver-*"))
	}
	return err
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

// guard fails the installation if one of a generation's pods ends or restarts. No verdict rests on argocd-server.
func (i *installation) guard(g *generation) {
	judge := undisturbed(slices.Collect(maps.Values(g.pods))...)
	go func() {
		err := i.cluster.watch(g.running, i.namespace, componentLabel+","+componentLabel+"!="+string(apiServer), judge)
		if g.running.Err() == nil {
			i.Fail(err)
		}
	}()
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
		if waiting := container.State.Waiting; waiting != nil && slices.Contains(permanentWaits, waiting.Reason) {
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

// noneLeft is done when no process of any pod runs. The kubelet says so a while before it removes the pod.
func noneLeft(current pods) (bool, error) {
	for _, pod := range current {
		if pod.DeletionTimestamp == nil || pod.Status.Phase != corev1.PodSucceeded && pod.Status.Phase != corev1.PodFailed {
			return false, nil
		}
	}
	return true, nil
}
