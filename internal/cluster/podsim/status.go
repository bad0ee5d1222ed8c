package podsim

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const killedExitCode = 137

// statusAt returns what a kubelet would report of a bound pod, and when that will change (zero for never).
func statusAt(pod *corev1.Pod, box sandbox, now time.Time) (corev1.PodStatus, time.Time) {
	status := *pod.Status.DeepCopy()
	status.StartTime = new(stamp(box.started))
	status.HostIP, status.HostIPs = nodeIP, []corev1.HostIP{{IP: nodeIP}}
	ip := box.ip
	if pod.Spec.HostNetwork {
		ip = nodeIP
	}
	status.PodIP, status.PodIPs = ip, []corev1.PodIP{{IP: ip}}
	setCondition(&status, corev1.PodCondition{Type: corev1.PodScheduled, Status: corev1.ConditionTrue}, now)
	setCondition(&status, corev1.PodCondition{Type: corev1.PodInitialized, Status: corev1.ConditionTrue}, now)
	for _, gate := range pod.Spec.ReadinessGates {
		setCondition(&status, corev1.PodCondition{Type: gate.ConditionType, Status: corev1.ConditionTrue}, now)
	}

	script, err := scriptOf(pod)
	if err != nil {
		status.ContainerStatuses = containerStatuses(pod.Spec.Containers, waiting("CreateContainerConfigError", err.Error()))
		setReady(&status, "ContainersNotReady", now)
		return status, time.Time{}
	}
	moment := script.at(box.started, now)
	lastRun := terminated(script.exitCode, moment.runStarted, moment.runStarted.Add(script.runFor))
	var container corev1.ContainerStatus
	var notReady string
	status.Phase = corev1.PodRunning
	switch moment.stage {
	case running:
		container = runningSince(moment.runStarted)
	case backingOff:
		container, notReady = waiting("CrashLoopBackOff", "back-off restarting failed container"), "ContainersNotReady"
		container.LastTerminationState = lastRun.State
	case exited:
		container, status.Phase, notReady = lastRun, corev1.PodSucceeded, "PodCompleted"
		if script.exitCode != 0 {
			status.Phase, notReady = corev1.PodFailed, "PodFailed"
		}
	}
	container.RestartCount = moment.restarts
	status.ContainerStatuses = containerStatuses(pod.Spec.Containers, container)
	status.InitContainerStatuses = initStatuses(pod, box, moment.stage == exited)
	setReady(&status, notReady, now)
	return status, moment.until
}

// initStatuses has init containers finish at once, but for sidecars, which last as long as the pod.
func initStatuses(pod *corev1.Pod, box sandbox, podEnded bool) []corev1.ContainerStatus {
	var statuses []corev1.ContainerStatus
	for _, container := range pod.Spec.InitContainers {
		state := terminated(0, box.started, box.started)
		state.Ready = true
		if policy := container.RestartPolicy; policy != nil && *policy == corev1.ContainerRestartPolicyAlways && !podEnded {
			state = runningSince(box.started)
		}
		statuses = append(statuses, containerStatuses([]corev1.Container{container}, state)...)
	}
	return statuses
}

func unschedulable(pod *corev1.Pod, why string, now time.Time) corev1.PodStatus {
	status := *pod.Status.DeepCopy()
	setCondition(&status, corev1.PodCondition{
		Type: corev1.PodScheduled, Status: corev1.ConditionFalse, Reason: corev1.PodReasonUnschedulable, Message: why,
	}, now)
	return status
}

func killed(pod *corev1.Pod, now time.Time) corev1.PodStatus {
	status := *pod.Status.DeepCopy()
	status.Phase = corev1.PodFailed
	for _, containers := range [][]corev1.ContainerStatus{status.InitContainerStatuses, status.ContainerStatuses} {
		for i := range containers {
			if container := &containers[i]; container.State.Running != nil {
				container.State = terminated(killedExitCode, container.State.Running.StartedAt.Time, now).State
				container.Ready, container.Started = false, new(false)
			}
		}
	}
	setReady(&status, "PodFailed", now)
	return status
}

func runningSince(started time.Time) corev1.ContainerStatus {
	return corev1.ContainerStatus{State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: stamp(started)}}, Ready: true}
}

func waiting(reason, message string) corev1.ContainerStatus {
	return corev1.ContainerStatus{State: corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: reason, Message: message}}}
}

func terminated(exitCode int32, started, finished time.Time) corev1.ContainerStatus {
	reason := "Completed"
	if exitCode != 0 {
		reason = "Error"
	}
	return corev1.ContainerStatus{State: corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{
		ExitCode: exitCode, Reason: reason, StartedAt: stamp(started), FinishedAt: stamp(finished),
	}}}
}

func containerStatuses(containers []corev1.Container, shared corev1.ContainerStatus) []corev1.ContainerStatus {
	statuses := make([]corev1.ContainerStatus, len(containers))
	for i, container := range containers {
		statuses[i] = shared
		statuses[i].Name, statuses[i].Image = container.Name, container.Image
		statuses[i].Started = new(shared.State.Running != nil)
	}
	return statuses
}

// setReady makes the pod ready unless given a reason.
func setReady(status *corev1.PodStatus, notReadyReason string, now time.Time) {
	ready := corev1.ConditionTrue
	if notReadyReason != "" {
		ready = corev1.ConditionFalse
	}
	for _, conditionType := range []corev1.PodConditionType{corev1.ContainersReady, corev1.PodReady} {
		setCondition(status, corev1.PodCondition{Type: conditionType, Status: ready, Reason: notReadyReason}, now)
	}
}

func setCondition(status *corev1.PodStatus, condition corev1.PodCondition, now time.Time) {
	condition.LastTransitionTime = stamp(now)
	i := slices.IndexFunc(status.Conditions, func(c corev1.PodCondition) bool { return c.Type == condition.Type })
	if i < 0 {
		status.Conditions = append(status.Conditions, condition)
		return
	}
	if status.Conditions[i].Status == condition.Status {
		condition.LastTransitionTime = status.Conditions[i].LastTransitionTime
	}
	status.Conditions[i] = condition
}

// stamp rounds as the API server does, so that an unchanged status compares equal and is not written again.
func stamp(t time.Time) metav1.Time { return metav1.NewTime(t.Truncate(time.Second)) }
