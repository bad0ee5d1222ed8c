package podsim

import (
	"fmt"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

var box = sandbox{started: time.Unix(1000, 5e8), ip: "198.18.0.1"}

func newPod(policy corev1.RestartPolicy, exitCode, runFor string) *corev1.Pod {
	annotations := map[string]string{}
	for name, value := range map[string]string{ExitCodeAnnotation: exitCode, RunForAnnotation: runFor} {
		if value != "" {
			annotations[name] = value
		}
	}
	return &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Annotations: annotations},
		Spec:       corev1.PodSpec{RestartPolicy: policy, Containers: []corev1.Container{{Name: "main", Image: "busybox"}}},
		Status:     corev1.PodStatus{Phase: corev1.PodPending},
	}
}

// summary gives a pod's phase, readiness, and its container's state and restarts.
func summary(status corev1.PodStatus) string {
	var ready corev1.ConditionStatus
	for _, condition := range status.Conditions {
		if condition.Type == corev1.PodReady {
			ready = condition.Status
		}
	}
	container, state := status.ContainerStatuses[0], "running"
	if waiting := container.State.Waiting; waiting != nil {
		state = waiting.Reason
	} else if ended := container.State.Terminated; ended != nil {
		state = fmt.Sprint("exit=", ended.ExitCode)
	}
	return fmt.Sprintf("%s ready=%s %s restarts=%d", status.Phase, ready, state, container.RestartCount)
}

func TestAPodFollowsItsScript(t *testing.T) {
	const always, never, onFailure = corev1.RestartPolicyAlways, corev1.RestartPolicyNever, corev1.RestartPolicyOnFailure
	const s = time.Second
	for name, c := range map[string]struct {
		pod       *corev1.Pod
		age, next time.Duration
		want      string
	}{
		"a server stays ready":          {newPod(always, "", ""), time.Hour, 0, "Running ready=True running restarts=0"},
		"a Job's pod runs briefly":      {newPod(never, "", ""), 0, briefRun, "Running ready=True running restarts=0"},
		"and then succeeds":             {newPod(never, "", ""), briefRun, 0, "Succeeded ready=False exit=0 restarts=0"},
		"success is not restarted":      {newPod(onFailure, "0", ""), s, 0, "Succeeded ready=False exit=0 restarts=0"},
		"run-for delays the end":        {newPod(never, "3", "5s"), 4 * s, 5 * s, "Running ready=True running restarts=0"},
		"exit-code fails it":            {newPod(never, "3", "5s"), 5 * s, 0, "Failed ready=False exit=3 restarts=0"},
		"the first restart is at once":  {newPod(onFailure, "1", "1s"), s, 2 * s, "Running ready=True running restarts=1"},
		"the second waits":              {newPod(onFailure, "1", "1s"), 2 * s, 12 * s, "Running ready=False CrashLoopBackOff restarts=1"},
		"the third waits twice as long": {newPod(always, "1", "1s"), 13 * s, 33 * s, "Running ready=False CrashLoopBackOff restarts=2"},
		"a duration without a unit":     {newPod(never, "", "5"), s, 0, "Pending ready=False CreateContainerConfigError restarts=0"},
		"an exit code out of range":     {newPod(never, "256", ""), s, 0, "Pending ready=False CreateContainerConfigError restarts=0"},
	} {
		t.Run(name, func(t *testing.T) {
			status, changesAt := statusAt(c.pod, box, box.started.Add(c.age))
			var next time.Duration
			if !changesAt.IsZero() {
				next = changesAt.Sub(box.started)
			}
			if got := summary(status); got != c.want || next != c.next {
				t.Errorf("got %q until %s, want %q until %s", got, next, c.want, c.next)
			}
		})
	}
}

func TestABadAnnotationIsNamedInTheStatus(t *testing.T) {
	status, _ := statusAt(newPod(corev1.RestartPolicyNever, "", "-1s"), box, box.started)
	if message := status.ContainerStatuses[0].State.Waiting.Message; !strings.Contains(message, RunForAnnotation+` is "-1s"`) {
		t.Errorf("got %q", message)
	}
}

func TestASettledPodIsNotWrittenAgain(t *testing.T) {
	pod := newPod(corev1.RestartPolicyAlways, "", "")
	pod.Spec.InitContainers = []corev1.Container{{Name: "prepare"}}
	status, _ := statusAt(pod, box, box.started)
	// As the API server would store it.
	stored, err := status.Marshal()
	if err != nil {
		t.Fatal(err)
	}
	if err := pod.Status.Unmarshal(stored); err != nil {
		t.Fatal(err)
	}
	if later, _ := statusAt(pod, box, box.started.Add(time.Hour)); !equality.Semantic.DeepEqual(later, pod.Status) {
		t.Errorf("the status changed from %v to %v", pod.Status, later)
	}
}

func TestASidecarLastsAsLongAsItsPod(t *testing.T) {
	pod := newPod(corev1.RestartPolicyNever, "", "5s")
	pod.Spec.InitContainers = []corev1.Container{{Name: "prepare"}, {Name: "sidecar", RestartPolicy: new(corev1.ContainerRestartPolicyAlways)}}
	for age, want := range map[time.Duration]bool{time.Second: true, time.Minute: false} {
		status, _ := statusAt(pod, box, box.started.Add(age))
		prepare, sidecar := status.InitContainerStatuses[0].State, status.InitContainerStatuses[1].State
		if prepare.Terminated == nil || (sidecar.Running != nil) != want {
			t.Errorf("after %s: %v", age, status.InitContainerStatuses)
		}
	}
}

func TestADeletedPodReportsThatItWasKilled(t *testing.T) {
	pod := newPod(corev1.RestartPolicyNever, "", "1h")
	pod.Status, _ = statusAt(pod, box, box.started)
	if got, want := summary(killed(pod, box.started.Add(time.Second))), "Failed ready=False exit=137 restarts=0"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
