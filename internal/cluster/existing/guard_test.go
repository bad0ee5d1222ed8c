package existing

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path"
	"testing"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
)

const ourRun = namePrefix + "aaaaaa"

func TestTheGuardLetsThroughOnlyWritesToTheRunsOwn(t *testing.T) {
	g := NewWithT(t)
	owners := keys{"child": ourRun, "rival": namePrefix + "bbbbbb"}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"apiVersion":"v1","kind":"Any","metadata":{"labels":{%q:%q}}}`, backend.RunLabel, owners[path.Base(r.URL.Path)])
	}))
	defer server.Close()
	// Some clusters are reached through a proxy that has a path of its own.
	config := &rest.Config{Host: server.URL + "/k8s/clusters/one"}
	unguarded, err := kube.NewClient(config)
	g.Expect(err).NotTo(HaveOccurred())
	v := &visit{belongings: belongings{&Connection{Target: Target{Namespace: "argocd"}, Kube: unguarded, config: config}, ourRun}}
	client, err := kube.NewClient(v.RESTConfig())
	g.Expect(err).NotTo(HaveOccurred())

	configMaps, namespaces := schema.GroupVersionResource{Version: "v1", Resource: "configmaps"}, schema.GroupVersionResource{Version: "v1", Resource: "namespaces"}
	remove := func(resource schema.GroupVersionResource, namespace, name string) error {
		return client.Dynamic.Resource(resource).Namespace(namespace).Delete(t.Context(), name, metav1.DeleteOptions{})
	}
	apps := client.Dynamic.Resource(argocd.Applications).Namespace("argocd")
	create := func(labels keys) error {
		app := &unstructured.Unstructured{}
		app.SetLabels(labels)
		_, err := apps.Create(t.Context(), app, metav1.CreateOptions{})
		return err
	}
	g.Expect([]error{
		remove(configMaps, ourRun+"-case-1", "any"), remove(argocd.Applications, "argocd", ourRun+"-case-1"), remove(argocd.Applications, "argocd", "child"),
		create(keys{backend.RunLabel: ourRun}),
	}).To(HaveEach(Succeed()))
	g.Expect([]error{
		remove(configMaps, "argocd", "argocd-cm"), remove(configMaps, "argocd", ourRun), remove(configMaps, "team", "any"), remove(configMaps, ourRun+"a", "any"),
		remove(namespaces, "", "team"), remove(argocd.Applications, "argocd", "resident"), remove(argocd.Applications, "argocd", "rival"),
		remove(argocd.Applications, "team", "child"), remove(argocd.Projects, "argocd", "default"), create(nil),
		apps.DeleteCollection(t.Context(), metav1.DeleteOptions{}, metav1.ListOptions{}),
	}).To(HaveEach(MatchError(errNotOurs)))
}

func TestALineOfTheLogMustNameTheRunAndNoTenant(t *testing.T) {
	v := &visit{
		belongings: belongings{&Connection{Target: Target{Namespace: "argocd"}}, ourRun},
		host:       &Host{Taken: map[string][]string{"Application": {"payments", "argocd"}}},
	}
	for line, own := range map[string]bool{
		"synced argocd/" + ourRun + "-case-1": true, "synced argocd/payments": false, "started": false,
		"shared by argocd/" + ourRun + "-case-1 and payments.": false,
	} {
		NewWithT(t).Expect(v.isOwnLine(line)).To(Equal(own), line)
	}
}
