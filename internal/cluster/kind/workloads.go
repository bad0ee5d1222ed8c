package kind

import (
	"errors"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
)

// component is a part of Argo CD, by its label in the manifests and in the chart.
type component string

const (
	controller      component = "application-controller"
	repoServer      component = "repo-server"
	redis           component = "redis"
	applicationSets component = "applicationset-controller"
	apiServer       component = "server"
)

// componentLabel marks pods, which the manifests do not label by component.
const componentLabel = "argocd-conformance/component"

// essential are the components that a sync needs.
var essential = []component{controller, repoServer, redis}

func isWorkload(o *object) bool { return o.GetKind() == "Deployment" || o.GetKind() == "StatefulSet" }

// componentOf is empty for all that never runs here, such as Dex and notifications.
func componentOf(o *object) component {
	c := component(o.GetLabels()["app.kubernetes.io/component"])
	if isWorkload(o) && (slices.Contains(essential, c) || c == applicationSets || c == apiServer) {
		return c
	}
	return ""
}

func (c component) is(o *object) bool { return componentOf(o) == c }

func (c component) selector() string { return componentLabel + "=" + string(c) }

func podTemplate(workload *object) (template corev1.PodTemplateSpec, err error) {
	fields, _, err := unstructured.NestedMap(workload.Object, "spec", "template")
	if err == nil {
		err = runtime.DefaultUnstructuredConverter.FromUnstructured(fields, &template)
	}
	if err == nil && len(template.Spec.Containers) == 0 {
		err = errors.New("it has no container")
	}
	return template, err
}

func (p plan) adaptWorkload(workload *object) error {
	template, err := podTemplate(workload)
	if err != nil {
		return err
	}
	c := componentOf(workload)
	if template.Labels == nil {
		template.Labels = map[string]string{}
	}
	template.Labels[componentLabel] = string(c)
	fitToNode(&template.Spec, c)
	shortenWaits(&template.Spec)
	if c == controller {
		setEnv(&template.Spec.Containers[0], p.Settings.ControllerEnv)
	}
	if c == repoServer {
		p.addSidecars(&template.Spec)
	}
	if c == applicationSets {
		probeApplicationSets(&template.Spec.Containers[0])
		setEnv(&template.Spec.Containers[0], p.SetEnv)
	}
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(&template)
	if err != nil {
		return err
	}
	var replicas int64
	if slices.Contains(p.started, c) {
		replicas = 1
	}
	return errors.Join(
		unstructured.SetNestedMap(workload.Object, fields, "spec", "template"),
		unstructured.SetNestedField(workload.Object, replicas, "spec", "replicas"),
	)
}

// The requests for CPU. With these, three installations, a second cluster and argocd-server fit on two CPUs.
const fullShare, halfShare = "100m", "50m"

// fitToNode removes what asks for a production cluster's nodes.
func fitToNode(pod *corev1.PodSpec, c component) {
	pod.NodeSelector, pod.Affinity, pod.TopologySpreadConstraints = nil, nil, nil
	pod.PriorityClassName, pod.RuntimeClassName = "", nil
	for _, container := range containersOf(pod) {
		container.Resources = corev1.ResourceRequirements{}
		container.ImagePullPolicy = corev1.PullIfNotPresent
	}
	// Without a request, a busy node gives Argo CD only the time that the control plane and every fixture leave over.
	share := halfShare
	if c == controller || c == repoServer {
		share = fullShare
	}
	pod.Containers[0].Resources.Requests = corev1.ResourceList{corev1.ResourceCPU: resource.MustParse(share)}
}

// fewerCollections has Go collect garbage less often, which trades some memory for processor time.
var fewerCollections = corev1.EnvVar{Name: "GOGC", Value: "200"}

// shortenWaits removes the waits from a pod's start and end.
func shortenWaits(pod *corev1.PodSpec) {
	// Without a grace period, the pod would leave the API while its processes still ran.
	pod.TerminationGracePeriodSeconds = new(int64(1))
	pod.InitContainers = slices.DeleteFunc(pod.InitContainers, func(init corev1.Container) bool {
		// The plan writes Redis's secret, and only plugin sidecars use the copy of argocd.
		return init.Name == "secret-init" || init.Name == "copyutil" && len(pod.Containers) == 1
	})
	for _, container := range containersOf(pod) {
		if !slices.ContainsFunc(container.Env, func(variable corev1.EnvVar) bool { return variable.Name == fewerCollections.Name }) {
			container.Env = append(container.Env, fewerCollections)
		}
		// On a busy machine these would kill a component that is only slow.
		container.LivenessProbe, container.StartupProbe = nil, nil
		if probe := container.ReadinessProbe; probe != nil {
			container.ReadinessProbe = eagerProbe(probe.ProbeHandler)
		}
	}
}

// eagerProbe sees a start at once, and bears with a slow answer.
func eagerProbe(handler corev1.ProbeHandler) *corev1.Probe {
	return &corev1.Probe{ProbeHandler: handler, PeriodSeconds: 1, SuccessThreshold: 1, TimeoutSeconds: 30, FailureThreshold: 60}
}

func containersOf(pod *corev1.PodSpec) []*corev1.Container {
	var all []*corev1.Container
	for _, list := range [][]corev1.Container{pod.InitContainers, pod.Containers} {
		for index := range list {
			all = append(all, &list[index])
		}
	}
	return all
}

func setEnv(container *corev1.Container, env map[string]string) {
	for _, name := range slices.Sorted(maps.Keys(env)) {
		container.Env = slices.DeleteFunc(container.Env, func(variable corev1.EnvVar) bool { return variable.Name == name })
		container.Env = append(container.Env, corev1.EnvVar{Name: name, Value: env[name]})
	}
}

// images returns what the essential components of a distribution run.
func (d *distribution) images() []string {
	var images []string
	for _, o := range d.objects {
		if template, err := podTemplate(o); err == nil && slices.Contains(essential, componentOf(o)) {
			for _, container := range containersOf(&template.Spec) {
				images = append(images, container.Image)
			}
		}
	}
	return lists.Sorted(images)
}
