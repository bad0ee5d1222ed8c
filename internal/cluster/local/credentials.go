package local

import (
	"path/filepath"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
)

// identity is a key with a certificate for loopback that is its own authority, for servers and clients alike.
type identity struct {
	certificate       []byte
	certFile, keyFile string
}

func newIdentity(dir, name string) (identity, error) {
	certificate, key, err := backend.SelfSigned(name)
	if err != nil {
		return identity{}, err
	}
	id := identity{certificate, filepath.Join(dir, name+".crt"), filepath.Join(dir, name+".key")}
	return id, writeFiles(map[string]string{id.certFile: string(certificate), id.keyFile: string(key)})
}

func writeKubeconfig(path string, config *rest.Config, namespace string) error {
	const name = "argocd-conformance"
	return clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{name: {Server: config.Host, CertificateAuthorityData: config.CAData, DisableCompression: true}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{name: {Token: config.BearerToken}},
		Contexts:       map[string]*clientcmdapi.Context{name: {Cluster: name, AuthInfo: name, Namespace: namespace}},
		CurrentContext: name,
	}, path)
}
