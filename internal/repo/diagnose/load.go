package diagnose

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"sync"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/kube"
)

// surge is how many pods the load adds. The HPA controller allows that in one move from any count.
const surge = 2

// replicaLog holds every replica count that a watch on the copy saw, up to the first fall.
type replicaLog struct {
	// floor is the count before any load.
	floor int64
	// moved is closed once the count has reached its peak or has fallen.
	moved chan struct{}

	mu     sync.Mutex
	counts []int64
	fell   bool
	err    error
}

func (t *trial) watchReplicas(ctx context.Context) error {
	if t.subject.suspicion != autoscaled {
		return nil
	}
	live, err := t.objects.Get(ctx, t.object.GetName(), metav1.GetOptions{})
	if err != nil {
		return err
	}
	log := &replicaLog{floor: replicasOf(live), moved: make(chan struct{}), counts: []int64{replicasOf(live)}}
	t.replicas = log
	moved := sync.OnceFunc(func() { close(log.moved) })
	go func() {
		defer moved()
		_, err := kube.Await(ctx, t.objects, live.GetName(), func(object *unstructured.Unstructured) bool {
			count := replicasOf(object)
			fell := log.add(count)
			if count == log.floor+surge {
				moved()
			}
			return fell
		})
		log.mu.Lock()
		defer log.mu.Unlock()
		log.err = err
	}()
	return nil
}

func replicasOf(object *unstructured.Unstructured) int64 {
	if object == nil {
		return 0
	}
	count, _, _ := unstructured.NestedInt64(object.Object, "spec", "replicas")
	return count
}

func (l *replicaLog) add(count int64) (fell bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if last := l.counts[len(l.counts)-1]; count != last {
		l.counts, l.fell = append(l.counts, count), count < last
	}
	return l.fell
}

// fall returns nil unless the count has gone down. A trial without load has no log.
func (l *replicaLog) fall() *disproof {
	if l == nil {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.fell {
		return nil
	}
	counts := make([]string, len(l.counts))
	for i, count := range l.counts {
		counts[i] = strconv.FormatInt(count, 10)
	}
	return &disproof{proofHold, "replicas went " + strings.Join(counts, ", ")}
}

// watchHeld fails if the watch ended early, since a fall could then have gone unseen.
func (t *trial) watchHeld(context.Context) error {
	if t.replicas == nil {
		return nil
	}
	t.replicas.mu.Lock()
	defer t.replicas.mu.Unlock()
	if t.replicas.err != nil {
		return fmt.Errorf("watch the replica count: %w", t.replicas.err)
	}
	return nil
}

// load has the real HPA controller scale the copy up. Its autoscaler reads CPU, whatever the user's reads.
func (t *trial) load(ctx context.Context) error {
	if t.replicas == nil {
		return nil
	}
	if t.fix == nil {
		return t.loadForDiff(ctx)
	}
	return t.scaleUp(ctx)
}

// loadForDiff holds self-heal back until the controller's diff is read, as the fight would wipe that out.
func (t *trial) loadForDiff(ctx context.Context) error {
	manual := map[string]any{"spec": map[string]any{"syncPolicy": map[string]any{"automated": nil}}}
	if _, err := t.argo.Apps.Patch(ctx, t.name, manual); err != nil {
		return err
	}
	if err := t.scaleUp(ctx); err != nil {
		return err
	}
	if err := t.argo.Prove(ctx); err != nil {
		return err
	}
	if _, err := t.compare(ctx); err != nil {
		return err
	}
	if err := t.keepDiff(ctx); err != nil {
		return err
	}
	if _, err := t.argo.Apps.Patch(ctx, t.name, t.applicationFields()); err != nil {
		return err
	}
	_, err := t.catchUp(ctx)
	return err
}

func (t *trial) scaleUp(ctx context.Context) error {
	l, floor := t.argo.Cluster, int32(t.replicas.floor)
	if err := l.SetLoad(ctx, t.name, kindOf(t.object), t.object.GetName(), resource.MustParse("1000")); err != nil {
		return err
	}
	_, err := l.Kube.Typed.AutoscalingV2().HorizontalPodAutoscalers(t.name).Create(ctx, &autoscalingv2.HorizontalPodAutoscaler{
		ObjectMeta: metav1.ObjectMeta{Name: t.name},
		Spec: autoscalingv2.HorizontalPodAutoscalerSpec{
			ScaleTargetRef: autoscalingv2.CrossVersionObjectReference{APIVersion: t.object.GetAPIVersion(), Kind: t.object.GetKind(), Name: t.object.GetName()},
			MinReplicas:    &floor, MaxReplicas: floor + surge,
			Metrics: []autoscalingv2.MetricSpec{{Type: autoscalingv2.ResourceMetricSourceType, Resource: &autoscalingv2.ResourceMetricSource{
				Name:   corev1.ResourceCPU,
				Target: autoscalingv2.MetricTarget{Type: autoscalingv2.AverageValueMetricType, AverageValue: new(resource.MustParse("100m"))},
			}}},
		},
	}, metav1.CreateOptions{})
	if err != nil {
		return err
	}
	<-t.replicas.moved
	return t.watchHeld(ctx)
}
