package cluster

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	jsonpatch "github.com/evanphx/json-patch/v5"
	. "github.com/onsi/gomega"
	admissionv1 "k8s.io/api/admission/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/argocd-conformance/argocd-conformance/internal/kube/kubetest"
)

func TestLoadIsSharedAmongRunningPods(t *testing.T) {
	g := NewWithT(t)
	client, mux := kubetest.Serve(t)
	pod := func(phase string) string {
		return fmt.Sprintf(`{"metadata": {"namespace": "home", "labels": {"app": "api"}}, "spec": {"containers": [{}, {}]}, "status": {"phase": %q}}`, phase)
	}
	mux.Handle("/api/v1/namespaces/home/pods", kubetest.JSON(`{"apiVersion": "v1", "kind": "PodList", "items": [`+pod("Running")+","+pod("Pending")+","+pod("Running")+`]}`))
	mux.Handle("/apis/apps/v1/namespaces/{namespace}/deployments/api/scale", kubetest.JSON(`{"apiVersion": "autoscaling/v1", "kind": "Scale", "status": {"selector": "app=api"}}`))
	s := &services{kube: client, loads: map[workload]load{}}
	usage := func() (each []string) {
		request, response := httptest.NewRequest(http.MethodGet, "/", nil), httptest.NewRecorder()
		request.SetPathValue("namespace", "home")
		s.servePodMetrics(response, request)
		var list podMetricsList
		g.Expect(json.Unmarshal(response.Body.Bytes(), &list)).To(Succeed())
		for _, item := range list.Items {
			for _, container := range item.Containers {
				each = append(each, container.Usage.Cpu().String())
			}
		}
		return each
	}
	for _, namespace := range []string{"home", "away"} {
		g.Expect(s.SetLoad(t.Context(), namespace, "Deployment", "api", resource.MustParse("2"))).To(Succeed())
	}
	g.Expect(usage()).To(Equal([]string{"500m", "500m", "500m", "500m"}))
	s.ClearLoad("home")
	g.Expect(usage()).To(Equal([]string{"0", "0", "0", "0"}))
}

func TestAWebhookPatchesAnObjectIntoItsMutationOrRefusesIt(t *testing.T) {
	g := NewWithT(t)
	const object = `{"metadata": {"name": "a"}, "spec": {"replicas": 1}, "data": {}}`
	review := func(mutate Mutation) *admissionv1.AdmissionResponse {
		s := &services{}
		s.webhooks.Store("hook", mutate)
		request := httptest.NewRequest(http.MethodPost, "/", strings.NewReader(`{"request": {"uid": "7", "object": `+object+`}}`))
		request.SetPathValue("name", "hook")
		response := httptest.NewRecorder()
		s.serveAdmission(response, request)
		var answer admissionv1.AdmissionReview
		g.Expect(json.Unmarshal(response.Body.Bytes(), &answer)).To(Succeed())
		g.Expect(answer.Response.UID).To(BeEquivalentTo("7"))
		return answer.Response
	}
	allowed := review(func(before map[string]any) (map[string]any, error) {
		return map[string]any{"metadata": before["metadata"], "spec": map[string]any{"replicas": 3}}, nil
	})
	patch, err := jsonpatch.DecodePatch(allowed.Patch)
	g.Expect(allowed.Allowed, err).To(BeTrue())
	g.Expect(patch.Apply([]byte(object))).To(MatchJSON(`{"metadata": {"name": "a"}, "spec": {"replicas": 3}}`))

	refused := review(func(map[string]any) (map[string]any, error) { return nil, errors.New("the expression failed") })
	g.Expect(refused).To(And(HaveField("Allowed", false), HaveField("Result.Message", "the expression failed")))
}
