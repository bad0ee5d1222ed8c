package kind

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"maps"
	"net"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
)

const (
	secretName      = "argocd-secret"
	redisSecretName = "argocd-redis"
	firstNamespace  = "argocd"
)

// namespaced lists the kinds that are installed. The rest serve production, not syncing: ingress, monitoring,
// autoscalers, and the Applications that a user's values may bootstrap.
var namespaced = map[string]bool{
	"ClusterRole": false, "ClusterRoleBinding": false,
	"Role": true, "RoleBinding": true, "ServiceAccount": true, "ConfigMap": true, "Secret": true,
	"Service": true, "PersistentVolumeClaim": true, "Deployment": true, "StatefulSet": true,
}

// plan says how published objects become one installation on a single node.
type plan struct {
	backend.Install
	namespace string
	// started are the components that get a replica at once. The others are installed with none.
	started []component
	// secret is both Redis's password and the server's key.
	secret string
	// upgrade is true if the namespace holds an earlier installation.
	upgrade bool
}

// adapt returns changed copies of the objects to install.
func (p plan) adapt(published objects) (objects, error) {
	var adapted objects
	for _, o := range published {
		inNamespace, wanted := namespaced[o.GetKind()]
		if !wanted || isCredential(o) || isWorkload(o) && componentOf(o) == "" {
			continue
		}
		o = o.DeepCopy()
		if inNamespace {
			o.SetNamespace(p.namespace)
		} else {
			o.SetName(p.ownName(o.GetName()))
		}
		var err error
		switch {
		case isWorkload(o):
			err = p.adaptWorkload(o)
		case strings.HasSuffix(o.GetKind(), "RoleBinding"):
			p.moveBinding(o, published)
		}
		if err != nil {
			return nil, fmt.Errorf("%s/%s: %w", o.GetKind(), o.GetName(), err)
		}
		adapted = append(adapted, o)
		if applicationSets.is(o) {
			adapted = append(adapted, p.decisionRights(o)...)
		}
	}
	// Redis's init container and argocd-server would write these secrets, while the controller backed off.
	secret := base64.StdEncoding.EncodeToString([]byte(p.secret))
	adapted = p.withData(adapted, "Secret", redisSecretName, map[string]string{"auth": secret})
	adapted = p.withData(adapted, "Secret", secretName, map[string]string{"server.secretkey": secret})
	adapted = p.withData(adapted, "ConfigMap", backend.CertificatesName, p.Certificates)
	adapted = p.withData(adapted, "ConfigMap", backend.KeyringName, p.Keyring)
	knownHosts := p.KnownHosts + backend.ConfigMapData(adapted, backend.KnownHostsName)[backend.KnownHostsKey]
	adapted = p.withData(adapted, "ConfigMap", backend.KnownHostsName, map[string]string{backend.KnownHostsKey: knownHosts})
	adapted = p.withSidecarObjects(adapted)
	adapted = p.withData(adapted, "ConfigMap", argocd.ConfigName, p.Settings.Config)
	return p.withData(adapted, "ConfigMap", argocd.ParamsName, p.Settings.Params), nil
}

// isCredential is true of the credentials for other clusters and repositories.
func isCredential(o *object) bool {
	return o.GetKind() == "Secret" && o.GetLabels()["argocd.argoproj.io/secret-type"] != ""
}

// ownName gives a cluster role or binding a name that no other installation in the cluster uses.
func (p plan) ownName(published string) string {
	return published + strings.TrimPrefix(p.namespace, firstNamespace)
}

func (p plan) moveBinding(binding *object, published objects) {
	role, _ := binding.Object["roleRef"].(map[string]any)
	if name, _ := role["name"].(string); role["kind"] == "ClusterRole" && published.find("ClusterRole", name) != nil {
		role["name"] = p.ownName(name)
	}
	for _, subject := range kube.Mappings(binding.Object, "subjects") {
		if subject["kind"] == "ServiceAccount" {
			subject["namespace"] = p.namespace
		}
	}
}

// withData sets keys of a ConfigMap or Secret, and adds the object if it is missing.
func (p plan) withData(all objects, kind, name string, data map[string]string) objects {
	o := all.find(kind, name)
	if o == nil {
		o = &object{Object: map[string]any{"apiVersion": "v1", "kind": kind}}
		o.SetName(name)
		o.SetNamespace(p.namespace)
		o.SetLabels(map[string]string{"app.kubernetes.io/name": name, "app.kubernetes.io/part-of": "argocd"})
		all = append(all, o)
	}
	merged := map[string]any{}
	maps.Copy(merged, kube.Mapping(o.Object, "data"))
	for key, value := range data {
		merged[key] = value
	}
	o.Object["data"] = merged
	return all
}

// endpoint is a port of a Service.
type endpoint struct{ service, port string }

// dependencies returns where the controller will look for the repo-server and Redis.
func dependencies(adapted objects) ([]endpoint, error) {
	params := adapted.find("ConfigMap", argocd.ParamsName)
	var endpoints []endpoint
	for key, standard := range map[string]string{"repo.server": "argocd-repo-server:8081", "redis.server": "argocd-redis:6379"} {
		address := cmp.Or(kube.Text(params.Object, "data", key), standard)
		service, port, err := net.SplitHostPort(address)
		if err != nil || adapted.find("Service", service) == nil {
			return nil, fmt.Errorf("%s is %q, which is no Service of the installation", key, address)
		}
		endpoints = append(endpoints, endpoint{service, port})
	}
	return endpoints, nil
}

// checkComplete makes sure that published objects hold an Argo CD that can sync.
func checkComplete(published []*object) error {
	if err := backend.CheckDefinitions(published); err != nil {
		return err
	}
	adapted, err := plan{namespace: firstNamespace}.adapt(published)
	if err != nil {
		return err
	}
	for _, c := range essential {
		if !slices.ContainsFunc(adapted, c.is) {
			return fmt.Errorf("nothing runs the component %s", c)
		}
	}
	_, err = dependencies(adapted)
	return err
}
