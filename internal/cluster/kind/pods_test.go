package kind

import (
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/kubernetes/fake"
	k8stesting "k8s.io/client-go/testing"

	"github.com/argocd-conformance/argocd-conformance/internal/kube"
)

func readyPod(changes ...func(*corev1.Pod)) *corev1.Pod {
	pod := &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Name: "redis-0", UID: "first", Labels: map[string]string{componentLabel: string(redis)}},
		Status: corev1.PodStatus{
			Phase:             corev1.PodRunning,
			Conditions:        []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}},
			ContainerStatuses: make([]corev1.ContainerStatus, 1),
		},
	}
	for _, change := range changes {
		change(pod)
	}
	return pod
}

func restarted(pod *corev1.Pod) { pod.Status.ContainerStatuses[0].RestartCount++ }

func deleting(pod *corev1.Pod) { pod.DeletionTimestamp = new(metav1.Now()) }

func killed(pod *corev1.Pod) {
	pod.Status.ContainerStatuses[0].State.Terminated = &corev1.ContainerStateTerminated{ExitCode: 137}
}

func TestAnyEndOrRestartIsAFault(t *testing.T) {
	g := NewWithT(t)
	for want, now := range map[string]kube.Pods{
		"restarted":                {"first": readyPod(restarted)},
		"ended with exit code 137": {"first": readyPod(killed)},
		"was deleted":              {"second": readyPod()},
	} {
		_, err := kube.Undisturbed(readyPod())(now)
		g.Expect(err).To(MatchError("pod redis-0 " + want))
	}

	judge := kube.Undisturbed()
	g.Expect(judge(kube.Pods{"first": readyPod(restarted)})).To(BeFalse(), "a restart before the watch began")
	_, err := judge(kube.Pods{"first": readyPod(restarted, restarted)})
	g.Expect(err).To(MatchError("pod redis-0 restarted"))
}

func TestStartWaitsForEveryComponentAndGivesUpOnAHopelessOne(t *testing.T) {
	g := NewWithT(t)
	judge := func(pod *corev1.Pod, wanted ...component) (bool, error) {
		return allReady(wanted, map[component]*corev1.Pod{})(kube.Pods{pod.UID: pod})
	}
	g.Expect(judge(readyPod(), redis)).To(BeTrue())
	g.Expect(judge(readyPod(), redis, repoServer)).To(BeFalse())
	g.Expect(judge(readyPod(deleting, killed), redis)).To(BeFalse(), "a pod of the generation before")
	_, err := judge(readyPod(func(pod *corev1.Pod) {
		pod.Status.ContainerStatuses[0].State.Waiting = &corev1.ContainerStateWaiting{Reason: "ErrImagePull", Message: "not found"}
	}), redis)
	g.Expect(err).To(MatchError("pod redis-0 cannot start: ErrImagePull: not found"))
	g.Expect(judge(readyPod(func(pod *corev1.Pod) {
		pod.Status.Conditions = nil
		pod.Status.ContainerStatuses[0].State.Waiting = &corev1.ContainerStateWaiting{Reason: "CreateContainerConfigError", Message: "failed to sync secret cache"}
	}), redis)).To(BeFalse())
}

func TestStopWaitsUntilNoProcessIsLeft(t *testing.T) {
	g := NewWithT(t)
	g.Expect(noneLeft(kube.Pods{"first": readyPod(deleting)})).To(BeFalse())
	g.Expect(noneLeft(kube.Pods{"first": readyPod(deleting, func(pod *corev1.Pod) { pod.Status.Phase = corev1.PodFailed })})).To(BeTrue())
}

func TestAWatchShowsDeletions(t *testing.T) {
	client, watcher := fake.NewClientset(readyPod()), watch.NewRaceFreeFake()
	watcher.Delete(readyPod())
	client.PrependWatchReactor("pods", k8stesting.DefaultWatchReactor(watcher, nil))
	c := &cluster{kube: &kube.Client{Typed: client}, node: node{engine: "true"}}
	NewWithT(t).Expect(c.watch(t.Context(), "", componentLabel, kube.Undisturbed())).To(MatchError(kube.PodFault{Pod: "redis-0", Problem: "was deleted"}))
}
