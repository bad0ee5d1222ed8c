package local

import (
	"context"
	"crypto/rand"

	k8sruntime "k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/argocd-conformance/argocd-conformance/internal/kube"
)

// kubeAPI is the address and credentials of one kube-apiserver, and the backend's own client for it.
type kubeAPI struct {
	name      string
	port      port
	identity  identity
	tokenFile string
	config    *rest.Config
	kube      *kube.Client
}

func (c *cluster) newKubeAPI(name string) (_ *kubeAPI, err error) {
	api := &kubeAPI{name: name, tokenFile: c.path("credentials/" + name + ".csv"), kube: &kube.Client{}}
	if err := c.ports.reserve(&api.port); err != nil {
		return nil, err
	}
	if api.identity, err = newIdentity(c.path("credentials"), name); err != nil {
		return nil, err
	}
	api.config = &rest.Config{
		Host:               "https://" + api.port.address(),
		BearerToken:        rand.Text(),
		TLSClientConfig:    rest.TLSClientConfig{CAData: api.identity.certificate},
		QPS:                -1,
		DisableCompression: true,
	}
	if err := writeFiles(map[string]string{api.tokenFile: api.config.BearerToken + ",admin,admin,system:masters\n"}); err != nil {
		return nil, err
	}
	// The field manager of kube.NewClient would make the pod simulator's writes look like a scenario's.
	own := rest.CopyConfig(api.config)
	own.UserAgent = "argocd-conformance-local"
	own.ContentType = k8sruntime.ContentTypeProtobuf
	own.WarningHandler = rest.NoWarnings{}
	if api.kube.Typed, err = kubernetes.NewForConfig(own); err != nil {
		return nil, err
	}
	api.kube.Dynamic, err = dynamic.NewForConfig(own)
	return api, err
}

func (api *kubeAPI) command(plane controlPlane) command {
	serviceRanges := "10.96.0.0/16"
	if plane.dualStack {
		serviceRanges += ",fd00:10:96::/112"
	}
	args := []string{
		"--bind-address=" + loopback, "--secure-port=" + api.port.String(),
		// Otherwise it looks for a default route, and puts that address in an endpoint.
		"--advertise-address=" + loopback, "--endpoint-reconciler-type=none",
		"--tls-cert-file=" + api.identity.certFile, "--tls-private-key-file=" + api.identity.keyFile,
		"--anonymous-auth=false", "--token-auth-file=" + api.tokenFile, "--authorization-mode=RBAC",
		"--etcd-servers=https://" + plane.etcdPort.address(), "--etcd-cafile=" + plane.etcd.certFile,
		"--etcd-certfile=" + plane.etcd.certFile, "--etcd-keyfile=" + plane.etcd.keyFile,
		"--service-account-issuer=https://kubernetes.default.svc.cluster.local",
		"--service-account-key-file=" + plane.serviceAccounts.keyFile,
		"--service-account-signing-key-file=" + plane.serviceAccounts.keyFile,
		"--service-cluster-ip-range=" + serviceRanges, "--allow-privileged",
		"--enable-priority-and-fairness=false", "--max-requests-inflight=0", "--max-mutating-requests-inflight=0",
		// The cases' watches fill the default of 100, and a request that then races for a free stream is refused.
		"--http2-max-streams-per-connection=2000",
		"--etcd-count-metric-poll-period=0", "--etcd-db-metric-poll-interval=0", "--profiling=false",
	}
	if plane.noWebhooks {
		args = append(args, "--disable-admission-plugins=MutatingAdmissionWebhook,ValidatingAdmissionWebhook")
	}
	return command{name: api.name, path: plane.APIServer.Path, args: args, env: []string{goTuning}, ready: api.ready()}
}

func (api *kubeAPI) ready(except ...string) func(context.Context) error {
	return func(ctx context.Context) error {
		request := api.kube.Typed.Discovery().RESTClient().Get().AbsPath("/readyz").MaxRetries(0)
		for _, check := range except {
			request.Param("exclude", check)
		}
		return request.Do(ctx).Error()
	}
}

// warmOpenAPI has the API server build the schema that Argo CD's first comparison waits for.
func (api *kubeAPI) warmOpenAPI(ctx context.Context) {
	const protobuf = "application/com.github.proto-openapi.spec.v2@v1.0+protobuf"
	if body, err := api.kube.Typed.Discovery().RESTClient().Get().AbsPath("/openapi/v2").SetHeader("Accept", protobuf).Stream(ctx); err == nil {
		_ = body.Close()
	}
}
