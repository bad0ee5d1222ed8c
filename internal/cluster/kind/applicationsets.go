package kind

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/argocd-conformance/argocd-conformance/internal/kube"
)

const decisionsRole = "argocd-conformance-cluster-decisions"

// probeApplicationSets gives the controller the probe that it lacks. Its pod would be ready even if it refused its settings.
func probeApplicationSets(container *corev1.Container) {
	port := intstr.FromInt32(8081)
	if slices.ContainsFunc(container.Ports, func(p corev1.ContainerPort) bool { return p.Name == "probe" }) {
		port = intstr.FromString("probe")
	}
	container.ReadinessProbe = eagerProbe(corev1.ProbeHandler{TCPSocket: &corev1.TCPSocketAction{Port: port}})
}

// decisionRights let the controller list any kind in its own namespace, as the cluster decision resource generator does.
// Upstream leaves that role to the user, who knows the kind.
func (p plan) decisionRights(workload *object) objects {
	account := cmp.Or(kube.Text(workload.Object, "spec", "template", "spec", "serviceAccountName"), "default")
	rbac := func(kind string, fields map[string]any) *object {
		o := &object{Object: fields}
		o.SetGroupVersionKind(rbacv1.SchemeGroupVersion.WithKind(kind))
		o.SetNamespace(p.namespace)
		o.SetName(decisionsRole)
		return o
	}
	return objects{
		rbac("Role", map[string]any{"rules": []any{map[string]any{"apiGroups": []any{"*"}, "resources": []any{"*"}, "verbs": []any{"list"}}}}),
		rbac("RoleBinding", map[string]any{
			"roleRef":  map[string]any{"apiGroup": rbacv1.GroupName, "kind": "Role", "name": decisionsRole},
			"subjects": []any{map[string]any{"kind": rbacv1.ServiceAccountKind, "name": account, "namespace": p.namespace}},
		}),
	}
}
