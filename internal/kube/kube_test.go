package kube_test

import (
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/kube/kubetest"
)

func TestResolve(t *testing.T) {
	g := NewWithT(t)
	client, _ := kubetest.Serve(t)
	for _, kind := range []string{"Deployment", "Deployment.apps"} {
		g.Expect(client.Resolve(t.Context(), kind)).To(And(HaveField("Resource.Resource", "deployments"), HaveField("Namespaced", true)))
	}
	g.Expect(client.Resolve(t.Context(), "PersistentVolume")).To(HaveField("Namespaced", false))
	g.Expect(client.Resolve(t.Context(), "Deployment.other.io")).Error().To(MatchError(kube.ErrUnknownKind))
}

func TestAwaitReadsAgainWhenItsWatchDrops(t *testing.T) {
	g := NewWithT(t)
	client, mux := kubetest.Serve(t)
	var lists atomic.Int32
	mux.HandleFunc("/api/v1/namespaces/home/configmaps", func(w http.ResponseWriter, r *http.Request) {
		const object = `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a", "resourceVersion": "%d"}}`
		var answer string
		switch from := r.URL.Query().Get("resourceVersion"); from {
		case "":
			version := lists.Add(1)
			answer = fmt.Sprintf(`{"apiVersion": "v1", "kind": "List", "metadata": {"resourceVersion": "%d"}, "items": [`+object+`]}`, version, version)
		case "2":
			answer = fmt.Sprintf(`{"type": "DELETED", "object": `+object+`}`, 3)
		}
		kubetest.JSON(answer)(w, r)
	})
	objects, err := client.Objects(t.Context(), "ConfigMap", "home")
	g.Expect(err).NotTo(HaveOccurred())
	var seen []string
	g.Expect(kube.Await(t.Context(), objects, "a", func(object *unstructured.Unstructured) bool {
		if object != nil {
			seen = append(seen, object.GetResourceVersion())
		}
		return object == nil
	})).To(BeNil())
	g.Expect(seen).To(Equal([]string{"1", "2"}))
}
