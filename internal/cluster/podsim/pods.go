package podsim

import (
	"context"
	"fmt"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/cache"
)

const byClaim = "claim"

func (s *Simulator) advancePod(ctx context.Context, pod *corev1.Pod) error {
	switch {
	case pod.DeletionTimestamp != nil:
		return s.removePod(ctx, pod)
	case hasEnded(pod):
		return nil
	}
	if claim, waiting := s.unboundClaim(pod); waiting {
		if pod.Spec.NodeName != "" {
			return nil
		}
		return s.setStatus(ctx, pod, unschedulable(pod, fmt.Sprintf("persistentvolumeclaim %q is not bound", claim), time.Now()))
	}
	if pod.Spec.NodeName == "" {
		return s.bind(ctx, pod)
	}
	now := time.Now()
	status, changesAt := statusAt(pod, s.sandboxes.of(pod.UID, now), now)
	if !changesAt.IsZero() {
		s.queue.AddAfter(task{s.pods, cache.MetaObjectToName(pod).String()}, changesAt.Sub(now))
	}
	return s.setStatus(ctx, pod, status)
}

func (s *Simulator) bind(ctx context.Context, pod *corev1.Pod) error {
	if len(pod.Spec.SchedulingGates) > 0 {
		return nil
	}
	return s.client.CoreV1().Pods(pod.Namespace).Bind(ctx, &corev1.Binding{
		ObjectMeta: metav1.ObjectMeta{Namespace: pod.Namespace, Name: pod.Name, UID: pod.UID},
		Target:     corev1.ObjectReference{Kind: "Node", Name: nodeName},
	}, metav1.CreateOptions{})
}

// removePod ends a deleted pod at once, whatever its grace period.
func (s *Simulator) removePod(ctx context.Context, pod *corev1.Pod) error {
	// The owner of a finalizer, such as the Job controller, waits to see how the pod ended.
	if len(pod.Finalizers) > 0 && !hasEnded(pod) {
		return s.setStatus(ctx, pod, killed(pod, time.Now()))
	}
	if grace := pod.DeletionGracePeriodSeconds; grace != nil && *grace == 0 {
		return nil
	}
	return s.client.CoreV1().Pods(pod.Namespace).Delete(ctx, pod.Name, metav1.DeleteOptions{
		GracePeriodSeconds: new(int64(0)),
		Preconditions:      metav1.NewUIDPreconditions(string(pod.UID)),
	})
}

func (s *Simulator) setStatus(ctx context.Context, pod *corev1.Pod, status corev1.PodStatus) error {
	if equality.Semantic.DeepEqual(pod.Status, status) {
		return nil
	}
	updated := *pod
	updated.Status = status
	// Without managed fields the request is half the size, and the server keeps those it has.
	updated.ManagedFields = nil
	_, err := s.client.CoreV1().Pods(pod.Namespace).UpdateStatus(ctx, &updated, metav1.UpdateOptions{})
	return err
}

func hasEnded(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed
}

// unboundClaim names a claim that keeps the pod from starting.
func (s *Simulator) unboundClaim(pod *corev1.Pod) (name string, found bool) {
	if pod.Status.Phase == corev1.PodRunning {
		return "", false
	}
	for _, name := range claimNames(pod) {
		claim, err := s.claimList.PersistentVolumeClaims(pod.Namespace).Get(name)
		if err != nil || claim.Status.Phase != corev1.ClaimBound || claim.DeletionTimestamp != nil && pod.Spec.NodeName == "" {
			return name, true
		}
	}
	return "", false
}

func claimNames(pod *corev1.Pod) []string {
	var names []string
	for _, volume := range pod.Spec.Volumes {
		switch {
		case volume.PersistentVolumeClaim != nil:
			names = append(names, volume.PersistentVolumeClaim.ClaimName)
		case volume.Ephemeral != nil:
			names = append(names, pod.Name+"-"+volume.Name)
		}
	}
	return names
}

func claimKeys(object any) ([]string, error) {
	var keys []string
	if pod, ok := object.(*corev1.Pod); ok {
		for _, name := range claimNames(pod) {
			keys = append(keys, cache.NewObjectName(pod.Namespace, name).String())
		}
	}
	return keys, nil
}

func (s *Simulator) wakePodsOf(claimKey string) {
	if keys, err := s.pods.informer.GetIndexer().IndexKeys(byClaim, claimKey); err == nil {
		s.enqueue(s.pods, keys...)
	}
}

// sandbox is what a node remembers of a pod. The pod's status cannot hold it, as its times are whole seconds.
type sandbox struct {
	started time.Time
	ip      string
}

type sandboxes struct {
	mu      sync.Mutex
	byPod   map[types.UID]sandbox
	created uint16
}

func (s *sandboxes) of(pod types.UID, now time.Time) sandbox {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, exists := s.byPod[pod]; !exists {
		if s.byPod == nil {
			s.byPod = map[types.UID]sandbox{}
		}
		s.created++
		// 198.18.0.0/15 is reserved for benchmarks.
		s.byPod[pod] = sandbox{started: now, ip: fmt.Sprintf("198.18.%d.%d", s.created>>8, s.created&0xff)}
	}
	return s.byPod[pod]
}

func (s *sandboxes) remove(pod types.UID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.byPod, pod)
}
