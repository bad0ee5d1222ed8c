// Package kubetest stands in for an API server in unit tests.
package kubetest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"k8s.io/client-go/rest"

	"github.com/argocd-conformance/argocd-conformance/internal/kube"
)

// Serve returns a client of a loopback server that knows a few kinds. The test adds the rest to the mux.
func Serve(t *testing.T) (*kube.Client, *http.ServeMux) {
	mux := http.NewServeMux()
	mux.Handle("/api", JSON(`{"versions": ["v1"]}`))
	mux.Handle("/api/v1", JSON(`{"groupVersion": "v1", "resources": [
		{"name": "configmaps", "kind": "ConfigMap", "namespaced": true}, {"name": "persistentvolumes", "kind": "PersistentVolume"}]}`))
	mux.Handle("/apis", JSON(`{"groups": [{"name": "apps", "versions": [{"groupVersion": "apps/v1", "version": "v1"}]}]}`))
	mux.Handle("/apis/apps/v1", JSON(`{"groupVersion": "apps/v1", "resources": [{"name": "deployments", "kind": "Deployment", "namespaced": true}]}`))
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	client, err := kube.NewClient(&rest.Config{Host: server.URL})
	if err != nil {
		t.Fatal(err)
	}
	return client, mux
}

// JSON answers every request with a text.
func JSON(text string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, text)
	}
}
