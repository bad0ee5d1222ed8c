package local

import (
	"errors"
	"sync"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain"
)

// stock is what a release's manifests give an installation, beside its pods.
type stock struct {
	// standIn is true where the manifests could not be had, and all of this is ours.
	standIn bool
	// objects hold the CRDs.
	objects []*unstructured.Unstructured
	// defaults is the data of argocd-cm.
	defaults map[string]string
	// config and params hold, by component, the variable that a key of argocd-cm or argocd-cmd-params-cm becomes.
	config, params variables
}

// stockOf reads a release's manifests once.
func (c *cluster) stockOf(r release.Release) (*stock, error) {
	read, _ := c.stocks.LoadOrStore(r, sync.OnceValues(func() (*stock, error) {
		objects, err := backend.StockObjects(c.Open(), c.tools, r)
		if errors.Is(err, toolchain.ErrUnavailable) {
			return standInStock(r.Version), nil
		}
		return readStock(objects), err
	}))
	return read.(func() (*stock, error))()
}

func readStock(objects []*unstructured.Unstructured) *stock {
	s := &stock{objects: objects, defaults: backend.ConfigMapData(objects, argocd.ConfigName), config: variables{}, params: variables{}}
	for _, o := range objects {
		if name := o.GetName(); o.GetKind() == "Deployment" || o.GetKind() == "StatefulSet" {
			s.config[name], s.params[name] = keysPassed(o, argocd.ConfigName), keysPassed(o, argocd.ParamsName)
		}
	}
	return s
}

// keysPassed returns the variables that a workload takes from a ConfigMap, by their keys.
func keysPassed(workload *unstructured.Unstructured, configMap string) map[string]string {
	passed := map[string]string{}
	for _, container := range kube.Mappings(workload.Object, "spec", "template", "spec", "containers") {
		for _, variable := range kube.Mappings(container, "env") {
			if from := kube.Mapping(variable, "valueFrom", "configMapKeyRef"); from["name"] == configMap {
				passed[kube.Text(from, "key")] = kube.Text(variable, "name")
			}
		}
	}
	return passed
}
