package argoenv

import (
	"context"
	"errors"
	"sync"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/e2e-framework/klient"
	"sigs.k8s.io/e2e-framework/pkg/envconf"
	"sigs.k8s.io/e2e-framework/support"

	"github.com/argocd-conformance/argocd-conformance/harness"
)

// provided holds the providers' clusters by kubeconfig, which is all that the framework hands on to a feature.
var provided sync.Map

var errNotCreated = errors.New("there is no cluster; put argoenv.Start first, or envfuncs.CreateCluster with argoenv.NewProvider")

func clusterOf(ctx context.Context, config *envconf.Config) (*harness.Cluster, error) {
	if cluster, found := provided.Load(config.KubeconfigFile()); found {
		return cluster.(*harness.Cluster), nil
	}
	if cluster := Cluster(ctx); cluster != nil {
		return cluster, nil
	}
	return nil, errNotCreated
}

type provider struct {
	options harness.Options
	cluster *harness.Cluster
}

// NewProvider gives envfuncs.CreateCluster a cluster that has Argo CD.
// WithVersion names the version of Kubernetes, and WithPath a binary of Argo CD.
func NewProvider(options harness.Options) support.E2EClusterProvider {
	return &provider{options: options}
}

// WithName has nothing to do: the name is the framework's own key for the cluster.
func (p *provider) WithName(string) support.E2EClusterProvider { return p }

func (p *provider) SetDefaults() support.E2EClusterProvider { return p }

func (p *provider) WithVersion(kubernetes string) support.E2EClusterProvider {
	p.options.Kubernetes = kubernetes
	return p
}

func (p *provider) WithPath(argocd string) support.E2EClusterProvider {
	p.options.ArgoCD = argocd
	return p
}

func (p *provider) WithOpts(opts ...support.ClusterOpts) support.E2EClusterProvider {
	for _, apply := range opts {
		apply(p)
	}
	return p
}

func (p *provider) Create(ctx context.Context, args ...string) (_ string, err error) {
	switch {
	case len(args) > 0:
		return "", errors.New("this provider takes no arguments and no configuration file; give NewProvider harness.Options")
	case p.cluster != nil:
		return "", errors.New("this provider's cluster runs already; call NewProvider once for each cluster")
	}
	if p.cluster, err = harness.Start(ctx, p.options); err != nil {
		return "", err
	}
	provided.Store(p.cluster.Kubeconfig(), p.cluster)
	return p.cluster.Kubeconfig(), nil
}

func (p *provider) CreateWithConfig(ctx context.Context, file string) (string, error) {
	if file == "" {
		return p.Create(ctx)
	}
	return p.Create(ctx, file)
}

// WaitForControlPlane does not wait, since Create has.
func (p *provider) WaitForControlPlane(context.Context, klient.Client) error {
	_, err := p.GenerateKubeconfig()
	return err
}

func (p *provider) GenerateKubeconfig(...string) (string, error) {
	if p.cluster == nil {
		return "", errNotCreated
	}
	return p.cluster.Kubeconfig(), nil
}

func (p *provider) GetKubeconfig() string {
	path, _ := p.GenerateKubeconfig()
	return path
}

func (p *provider) GetKubectlContext() string {
	file, err := clientcmd.LoadFromFile(p.GetKubeconfig())
	if err != nil {
		return ""
	}
	return file.CurrentContext
}

func (p *provider) KubernetesRestConfig() *rest.Config {
	if p.cluster == nil {
		return nil
	}
	return p.cluster.RESTConfig()
}

func (p *provider) ExportLogs(ctx context.Context, dir string) error {
	if p.cluster == nil {
		return errNotCreated
	}
	return p.cluster.SaveLogs(ctx, dir)
}

func (p *provider) Destroy(context.Context) error {
	cluster := p.cluster
	if cluster == nil {
		return nil
	}
	p.cluster = nil
	provided.Delete(cluster.Kubeconfig())
	return cluster.Close()
}
