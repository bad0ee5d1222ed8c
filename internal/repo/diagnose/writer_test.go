package diagnose

import (
	"testing"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
)

func TestTheOtherWritersOfALiveObjectAreNamed(t *testing.T) {
	live := func(namespace string, writers ...metav1.ManagedFieldsEntry) *repo.Object {
		object := &repo.Object{}
		object.SetKind("Deployment")
		object.SetName("api")
		object.SetNamespace(namespace)
		object.SetManagedFields(writers)
		return object
	}
	type writer = metav1.ManagedFieldsEntry
	objects := []*repo.Object{
		live("shop", writer{Manager: argoCDManager}, writer{Manager: "kube-controller-manager", Subresource: "status"}, writer{Manager: "reloader"}),
		live("other", writer{Manager: "kubectl-edit"}),
	}
	NewWithT(t).Expect(liveManagers(objects, argocd.Resource{Group: "apps", Kind: "Deployment", Namespace: "shop", Name: "api"})).To(ConsistOf("reloader"))
}
