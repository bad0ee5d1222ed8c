package kube

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
)

// Pods is one state of some pods.
type Pods = map[types.UID]*corev1.Pod

// PodFault is an error that a pod's log may explain.
type PodFault struct{ Pod, Problem string }

func (f PodFault) Error() string { return "pod " + f.Pod + " " + f.Problem }

// Undisturbed is never done. It fails once a pod is not running as it was when first seen.
func Undisturbed(known ...*corev1.Pod) func(Pods) (bool, error) {
	first := Pods{}
	for _, pod := range known {
		first[pod.UID] = pod
	}
	return func(current Pods) (bool, error) {
		for uid, pod := range current {
			if first[uid] == nil && pod.Status.Phase == corev1.PodRunning && PodProblem(pod, restarts(pod)) == "" {
				first[uid] = pod
			}
		}
		for uid, before := range first {
			pod := current[uid]
			if pod == nil || pod.DeletionTimestamp != nil {
				return false, PodFault{before.Name, "was deleted"}
			}
			if problem := PodProblem(pod, restarts(before)); problem != "" {
				return false, PodFault{pod.Name, problem}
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

// PodProblem is empty for a pod that runs, or may yet.
func PodProblem(pod *corev1.Pod, allowedRestarts int32) string {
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

// PodReady is false of a pod that is being deleted.
func PodReady(pod *corev1.Pod) bool {
	return pod.DeletionTimestamp == nil && slices.ContainsFunc(pod.Status.Conditions, func(condition corev1.PodCondition) bool {
		return condition.Type == corev1.PodReady && condition.Status == corev1.ConditionTrue
	})
}
