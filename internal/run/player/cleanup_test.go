package player

import (
	"testing"

	. "github.com/onsi/gomega"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/dynamic/fake"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/argocd-conformance/argocd-conformance/internal/run/timeline"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

func TestAnObjectThatCameBackIsDeletedAgain(t *testing.T) {
	g := NewWithT(t)
	back := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: "aggregated"}}
	roles := fake.NewSimpleDynamicClient(scheme.Scheme, back).Resource(rbacv1.SchemeGroupVersion.WithResource("clusterroles"))

	g.Expect(awaitGone(t.Context(), timeline.Scope{Objects: roles, Key: timeline.Key{Ref: scenario.Ref{Name: back.Name}}})).To(Succeed())

	g.Expect(roles.List(t.Context(), metav1.ListOptions{})).To(HaveField("Items", BeEmpty()))
}
