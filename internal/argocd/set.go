package argocd

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"

	"github.com/argocd-conformance/argocd-conformance/internal/kube"
)

// Sets is where ApplicationSets are served.
var Sets = Applications.GroupVersion().WithResource("applicationsets")

const (
	setRefreshAnnotation = "argocd.argoproj.io/application-set-refresh"
	askedAnnotation      = "argocd-conformance/asked"
)

// RequestAnnotations are those by which the harness asks for a comparison or a regeneration.
var RequestAnnotations = []string{RefreshAnnotation, refreshStampAnnotation, HydrateAnnotation, reminderAnnotation, setRefreshAnnotation, askedAnnotation}

// RequestRegeneration asks the controller to generate a set's Applications again, past its cache of Git.
// A set that fails keeps the request, and the controller heeds only a change, so each request needs a new token.
func RequestRegeneration(ctx context.Context, sets dynamic.ResourceInterface, name, token string) (*unstructured.Unstructured, error) {
	patch := fmt.Appendf(nil, `{"metadata":{"annotations":{%q:"true",%q:%q}}}`, setRefreshAnnotation, askedAnnotation, token)
	return sets.Patch(ctx, name, types.MergePatchType, patch, metav1.PatchOptions{})
}

// Regenerated is true once the controller has answered a request, or reports an error after which it will not.
func Regenerated(set *unstructured.Unstructured) bool {
	// After these two errors the controller carries on.
	reason, _ := SetFailure(set)
	return set.GetAnnotations()[setRefreshAnnotation] == "" ||
		!slices.Contains([]string{"", "ApplicationValidationError", "RefreshApplicationError"}, reason)
}

// SetFailure returns the error that a set reports, if any. A write that lost a race is none, since the controller tries it again.
func SetFailure(set *unstructured.Unstructured) (reason, message string) {
	for _, condition := range kube.Mappings(set.Object, "status", "conditions") {
		message := kube.Text(condition, "message")
		if condition["type"] == "ErrorOccurred" && condition["status"] == "True" && !strings.Contains(message, "the object has been modified") {
			return kube.Text(condition, "reason"), message
		}
	}
	return "", ""
}

// RetireSet begins to delete a set, and gives the controller time to notice. It is for a set that will be deleted by force next.
// A pass that is still under way would bring an Application back for the garbage collector to delete at once.
// The controller may then keep that in its cache until it restarts, and never create one of that name again.
func RetireSet(ctx context.Context, sets dynamic.ResourceInterface, name string) {
	const patience = 10 * time.Second
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	// The controller takes this finalizer off, at once if it has no order of deletion to keep. A set that is going already refuses it.
	noticed := []byte(`{"metadata":{"finalizers":["resources-finalizer.argocd.argoproj.io"]},"spec":{"strategy":null}}`)
	if _, err := sets.Patch(ctx, name, types.MergePatchType, noticed, metav1.PatchOptions{}); err == nil && sets.Delete(ctx, name, metav1.DeleteOptions{}) == nil {
		_, _ = kube.Await(ctx, sets, name, func(set *unstructured.Unstructured) bool { return set == nil })
	}
}
