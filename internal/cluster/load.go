package cluster

import (
	"context"
	"encoding/base64"
	"fmt"
	"net/http"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/argocd-conformance/argocd-conformance/internal/kube"
)

// simulatedLoad says, for reports, what the metrics API makes up.
const simulatedLoad = "CPU load (the harness serves the metrics API to the real HPA controller)"

const (
	metricsGroup   = "metrics.k8s.io"
	metricsVersion = "v1beta1"
	metricsPath    = "/apis/" + metricsGroup + "/" + metricsVersion
	// registrationLimit is far beyond the second that a reachable harness needs.
	registrationLimit = 2 * time.Minute
)

type workload struct{ namespace, kind, name string }

type load struct {
	pods     labels.Selector
	milliCPU int64
}

type podMetricsList struct {
	metav1.TypeMeta `json:",inline"`
	Items           []podMetrics `json:"items"`
}

type podMetrics struct {
	Metadata   metav1.ObjectMeta  `json:"metadata"`
	Timestamp  metav1.Time        `json:"timestamp"`
	Window     metav1.Duration    `json:"window"`
	Containers []containerMetrics `json:"containers"`
}

type containerMetrics struct {
	Name  string              `json:"name"`
	Usage corev1.ResourceList `json:"usage"`
}

// SetLoad makes the pods of a scalable workload share the given CPU. Pods without load use none.
func (s *services) SetLoad(ctx context.Context, namespace, kind, name string, cpu resource.Quantity) error {
	objects, err := s.kube.Objects(ctx, kind, namespace)
	if err != nil {
		return err
	}
	scale, err := objects.Get(ctx, name, metav1.GetOptions{}, "scale")
	if err != nil {
		return fmt.Errorf("read the scale of %s/%s: %w", kind, name, err)
	}
	text, _, _ := unstructured.NestedString(scale.Object, "status", "selector")
	selector, err := labels.Parse(text)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.loads[workload{namespace, kind, name}] = load{selector, cpu.MilliValue()}
	return nil
}

// ClearLoad takes all load off a namespace.
func (s *services) ClearLoad(namespace string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for target := range s.loads {
		if target.namespace == namespace {
			delete(s.loads, target)
		}
	}
}

func (s *services) loadOn(pod corev1.Pod) (milliCPU int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for target, load := range s.loads {
		if target.namespace == pod.Namespace && load.pods.Matches(labels.Set(pod.Labels)) {
			milliCPU += load.milliCPU
		}
	}
	return milliCPU
}

func (s *services) serveDiscovery(w http.ResponseWriter, _ *http.Request) {
	writeJSON(w, metav1.APIResourceList{
		TypeMeta:     metav1.TypeMeta{APIVersion: "v1", Kind: "APIResourceList"},
		GroupVersion: metricsGroup + "/" + metricsVersion,
		APIResources: []metav1.APIResource{{Name: "pods", Kind: "PodMetrics", Namespaced: true, Verbs: []string{"list"}}},
	})
}

func (s *services) servePodMetrics(w http.ResponseWriter, r *http.Request) {
	list, err := s.kube.Typed.CoreV1().Pods(r.PathValue("namespace")).List(r.Context(),
		metav1.ListOptions{LabelSelector: r.URL.Query().Get("labelSelector"), ResourceVersion: "0"})
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
		return
	}
	running := slices.DeleteFunc(list.Items, func(pod corev1.Pod) bool {
		return pod.Status.Phase != corev1.PodRunning || pod.DeletionTimestamp != nil
	})
	answer := podMetricsList{TypeMeta: metav1.TypeMeta{APIVersion: metricsGroup + "/" + metricsVersion, Kind: "PodMetricsList"}}
	for _, pod := range running {
		item := podMetrics{Metadata: metav1.ObjectMeta{Name: pod.Name, Namespace: pod.Namespace, Labels: pod.Labels}, Timestamp: metav1.Now()}
		share := s.loadOn(pod) / int64(len(running)*len(pod.Spec.Containers))
		for _, container := range pod.Spec.Containers {
			item.Containers = append(item.Containers, containerMetrics{container.Name, corev1.ResourceList{
				corev1.ResourceCPU:    *resource.NewMilliQuantity(share, resource.DecimalSI),
				corev1.ResourceMemory: resource.Quantity{},
			}})
		}
		answer.Items = append(answer.Items, item)
	}
	writeJSON(w, answer)
}

func (s *services) registerMetrics(ctx context.Context) error {
	const name = metricsVersion + "." + metricsGroup
	services := s.kube.Dynamic.Resource(schema.GroupVersionResource{Group: "apiregistration.k8s.io", Version: "v1", Resource: "apiservices"})
	_, err := services.Create(ctx, &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": "apiregistration.k8s.io/v1", "kind": "APIService",
		"metadata": map[string]any{"name": name},
		"spec": map[string]any{
			"group": metricsGroup, "version": metricsVersion, "groupPriorityMinimum": 100, "versionPriority": 100,
			"caBundle": base64.StdEncoding.EncodeToString(s.caBundle),
			"service":  map[string]any{"namespace": Namespace, "name": serviceName, "port": s.port},
		},
	}}, metav1.CreateOptions{})
	if err != nil {
		return fmt.Errorf("register the metrics API: %w", err)
	}
	ctx, cancel := context.WithTimeout(ctx, registrationLimit)
	defer cancel()
	var status, message string
	_, err = kube.Await(ctx, services, name, func(service *unstructured.Unstructured) bool {
		status, message = kube.Condition(service, "Available")
		return status == string(metav1.ConditionTrue)
	})
	if err != nil {
		return fmt.Errorf("the API server does not reach the harness (%s); check the firewall or --harness-address: %w", message, err)
	}
	return nil
}
