package argocd

import (
	"io"
	"net/http"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/kube/kubetest"
)

func TestADiffTellsNullFromAbsent(t *testing.T) {
	resource := ManagedResource{
		Live: "{}", Target: "{}", Modified: true,
		NormalizedLive: `{"metadata": {"a.b/c": "x"}, "spec": {"list": [{"same": 1}, 2], "replicas": 7}}`,
		PredictedLive:  `{"metadata": {}, "spec": {"list": [{"same": 1, "made": null}], "replicas": 2}}`,
	}
	resource.Kind, resource.Name = "Deployment", "api"
	NewWithT(t).Expect(resource.Diff()).To(Equal([]FieldDiff{
		{Resource: "Deployment/api", Path: `.metadata["a.b/c"]`, Live: `"x"`},
		{Resource: "Deployment/api", Path: ".spec.list[0].made", Desired: "null"},
		{Resource: "Deployment/api", Path: ".spec.list[1]", Live: "2"},
		{Resource: "Deployment/api", Path: ".spec.replicas", Live: "7", Desired: "2"},
	}))
}

func TestStockTimersSetNothing(t *testing.T) {
	NewWithT(t).Expect(StockTimers().Settings()).To(Equal(Settings{}.With(Settings{})))
}

func TestASyncNamesTheComparedCommitAndOutlivesAConflict(t *testing.T) {
	g := NewWithT(t)
	cluster, mux := kubetest.Serve(t)
	const path = "/apis/argoproj.io/v1alpha1/namespaces/argocd/applications"
	const app = `{"apiVersion": "argoproj.io/v1alpha1", "kind": "Application", "metadata": {"name": "a", "resourceVersion": "5"},
		"spec": {"syncPolicy": {"syncOptions": ["Own=true"]}}, "status": {"sync": {"revision": "abc"}, "operationState": {"phase": "Failed"}}}`
	mux.Handle("GET "+path, kubetest.JSON(`{"apiVersion": "v1", "kind": "List", "items": [`+app+`]}`))
	patches := make(chan []byte, 2)
	mux.HandleFunc("PATCH "+path+"/a", func(w http.ResponseWriter, r *http.Request) {
		patch, _ := io.ReadAll(r.Body)
		if patches <- patch; len(patches) == 1 {
			w.WriteHeader(http.StatusConflict)
			return
		}
		kubetest.JSON(app)(w, r)
	})
	g.Expect(NewClient(cluster.Dynamic, "argocd").Sync(t.Context(), "a", SyncRequest{Force: true, Options: []string{"Added=true"}})).NotTo(BeNil())
	g.Expect(patches).To(HaveLen(2))
	g.Expect(<-patches).To(MatchJSON(`{"metadata": {"resourceVersion": "5"}, "status": {"operationState": null}, "operation": {
		"initiatedBy": {"username": "argocd-conformance"},
		"sync": {"revision": "abc", "prune": false, "dryRun": false, "syncOptions": ["Own=true", "Added=true"], "syncStrategy": {"hook": {"force": true}}}}}`))
}

func TestTheReconcileTimerIsWrittenAsEveryReleaseReadsIt(t *testing.T) {
	NewWithT(t).Expect(FastTimers().Settings().Config).To(HaveKeyWithValue("timeout.reconciliation", "60s"))
}
