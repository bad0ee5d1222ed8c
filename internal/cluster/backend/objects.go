package backend

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
)

// Publish creates a Service that leads to a port on host. It uses an external name, which needs no kube-proxy and
// allows the loopback and link-local addresses that the API server refuses in an endpoint.
// It also works before Kubernetes 1.34, whose aggregator does not read EndpointSlices.
func Publish(ctx context.Context, client *kube.Client, namespace, name, host string, port int) error {
	if err := client.EnsureNamespace(ctx, namespace); err != nil {
		return err
	}
	service := &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Name: name},
		Spec:       corev1.ServiceSpec{Type: corev1.ServiceTypeExternalName, ExternalName: host, Ports: []corev1.ServicePort{{Port: int32(port)}}},
	}
	if _, err := client.Typed.CoreV1().Services(namespace).Create(ctx, service, metav1.CreateOptions{}); err != nil {
		return fmt.Errorf("publish %s/%s: %w", namespace, name, err)
	}
	return nil
}

// CreateOpenProject creates a project that allows everything, unless one of that name exists.
func CreateOpenProject(ctx context.Context, client *kube.Client, namespace, name string) error {
	_, err := client.Dynamic.Resource(argocd.Projects).Namespace(namespace).Create(ctx, argocd.OpenProject(name), metav1.CreateOptions{})
	if err != nil && !apierrors.IsAlreadyExists(err) {
		return fmt.Errorf("create the project %s: %w", name, err)
	}
	return nil
}
