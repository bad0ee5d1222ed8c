package existing

import (
	"context"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
	builtin "k8s.io/client-go/kubernetes/scheme"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
)

// remainingResource reads the condition in which a namespace says what holds up its end.
var remainingResource = regexp.MustCompile(`(\S+) has \d+ resource instances`)

// release takes off the finalizers that scenarios and Argo CD put on, and that nobody is left to take off.
// An operator's kinds keep theirs, since it may have something outside the cluster to remove.
func (b belongings) release(ctx context.Context, namespace *corev1.Namespace) error {
	said := map[corev1.NamespaceConditionType]string{}
	for _, condition := range namespace.Status.Conditions {
		if condition.Status == corev1.ConditionTrue {
			said[condition.Type] = condition.Message
		}
	}
	if said[corev1.NamespaceFinalizersRemaining] == "" {
		return nil
	}
	for _, match := range remainingResource.FindAllStringSubmatch(said[corev1.NamespaceContentRemaining], -1) {
		resource := schema.ParseGroupResource(match[1])
		if !builtin.Scheme.IsGroupRegistered(resource.Group) && resource.Group != argocd.Applications.Group {
			continue
		}
		kind, err := b.Kube.Resolve(ctx, resource.String())
		if err == nil {
			err = releaseAll(ctx, b.Kube.At(kind, namespace.Name))
		}
		// What the user may not touch is not of a kind that the run has made, and goes in its own time.
		if err != nil && !apierrors.IsForbidden(err) {
			return err
		}
	}
	return nil
}

func releaseAll(ctx context.Context, objects dynamic.ResourceInterface) error {
	found, err := objects.List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	for _, object := range found.Items {
		kept := lists.Where(object.GetFinalizers(), isKubernetesOwn)
		if slices.Equal(kept, object.GetFinalizers()) {
			continue
		}
		// A list of strings always has a JSON form.
		patch, _ := json.Marshal(map[string]map[string][]string{"metadata": {"finalizers": kept}})
		// It is invalid if Kubernetes has just taken one of its own off. The namespace then says so, and we come again.
		_, err := objects.Patch(ctx, object.GetName(), types.MergePatchType, patch, metav1.PatchOptions{})
		if err != nil && !apierrors.IsNotFound(err) && !apierrors.IsInvalid(err) {
			return err
		}
	}
	return nil
}

func isKubernetesOwn(finalizer string) bool {
	return strings.Contains(finalizer, "kubernetes.io/") || strings.Contains(finalizer, "k8s.io/")
}
