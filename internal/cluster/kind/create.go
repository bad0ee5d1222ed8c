package kind

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/kind/pkg/apis/config/v1alpha4"
	kindcluster "sigs.k8s.io/kind/pkg/cluster"
	kindexec "sigs.k8s.io/kind/pkg/exec"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain"
)

// The patches name no apiVersion, so kind fits them to the kubeadm of any node image.
const (
	// Without leader election, a busy machine does not make the controllers exit.
	controlPlanePatch = `kind: ClusterConfiguration
apiServer:
  extraArgs:
    enable-priority-and-fairness: "false"
    max-requests-inflight: "0"
    max-mutating-requests-inflight: "0"
    http2-max-streams-per-connection: "2000"
controllerManager:
  extraArgs:
    horizontal-pod-autoscaler-sync-period: 1s
    horizontal-pod-autoscaler-cpu-initialization-period: 0s
    horizontal-pod-autoscaler-initial-readiness-delay: 0s
    pvclaimbinder-sync-period: 2s
    node-monitor-period: 1s
    node-monitor-grace-period: 1h
    leader-elect: "false"
    kube-api-qps: "1000"
    kube-api-burst: "2000"
scheduler:
  extraArgs:
    leader-elect: "false"
etcd:
  local:
    extraArgs:
      unsafe-no-fsync: "true"
`
	noWebhooksPatch = `kind: ClusterConfiguration
apiServer:
  extraArgs:
    disable-admission-plugins: MutatingAdmissionWebhook,ValidatingAdmissionWebhook
`
	// The node has 253 addresses for pods.
	kubeletPatch = `kind: KubeletConfiguration
maxPods: 250
kubeAPIQPS: 500
kubeAPIBurst: 1000
containerLogMaxSize: 1Gi
`
	// One replica is enough, and the stock probe would hold it back for ten seconds.
	corednsPatch = `{"spec": {"replicas": 1, "template": {"spec": {"containers": [
		{"name": "coredns", "livenessProbe": null, "readinessProbe": {"periodSeconds": 1, "timeoutSeconds": 30, "failureThreshold": 60}}
	]}}}}`
)

func clusterConfig(image string, options backend.Options) *v1alpha4.Cluster {
	config := &v1alpha4.Cluster{
		Nodes:                []v1alpha4.Node{{Role: v1alpha4.ControlPlaneRole, Image: image}},
		KubeadmConfigPatches: []string{controlPlanePatch, kubeletPatch},
	}
	if options.NoWebhooks {
		config.KubeadmConfigPatches = append(config.KubeadmConfigPatches, noWebhooksPatch)
	}
	return config
}

func (c *cluster) start(ctx context.Context, options backend.Options) error {
	image := c.config.NodeImageFor(options.Kubernetes)
	if err := c.getNodeImage(ctx, image); err != nil {
		return err
	}
	c.progress("creating a kind cluster from " + image)
	c.background.Go(func() { c.prefetch(options.Releases) })
	if err := c.create(ctx, clusterConfig(image, options)); err != nil {
		return err
	}
	if err := c.connect(ctx); err != nil {
		return err
	}
	c.background.Go(c.guardControlPlane)
	hosts := usualHosts
	if c.config.HarnessAddress != "" {
		hosts = []string{c.config.HarnessAddress}
	}
	found, err := findRoute(ctx, c.node.shell, hosts, backend.OuterAddresses())
	c.info.ListenIP, c.info.HarnessHost = found.listenIP, found.nodeSideIP
	return err
}

// create runs kind, which takes no context but gives up once its node is gone.
func (c *cluster) create(ctx context.Context, config *v1alpha4.Cluster) error {
	engine, name := c.node.engine, clusterName(c.workspace)
	if err := os.WriteFile(c.path(engineFile), []byte(engine), 0o600); err != nil {
		return err
	}
	done := make(chan error, 1)
	go func() {
		done <- engine.provider().Create(name, kindcluster.CreateWithV1Alpha4Config(config),
			kindcluster.CreateWithKubeconfigPath(c.info.Kubeconfig), kindcluster.CreateWithRetain(true))
	}()
	select {
	case err := <-done:
		return c.explainCreation(ctx, err)
	case <-ctx.Done():
	}
	// This stops the loading of images first. It would otherwise fail when the node goes, and fall back to pulling them.
	c.Shut(errClosed)
	for {
		if _, err := engine.deleteCluster(context.WithoutCancel(ctx), name); err != nil {
			return context.Cause(ctx)
		}
		select {
		case <-done:
			return context.Cause(ctx)
		case <-time.After(time.Second): // The node may not have existed yet.
		}
	}
}

func (c *cluster) explainCreation(ctx context.Context, err error) error {
	if err == nil || ctx.Err() != nil {
		return backend.Explained(ctx, err)
	}
	if failed := kindexec.RunErrorForError(err); failed != nil {
		err = fmt.Errorf("%w%s", err, toolchain.Tail(string(failed.Output)))
	}
	if log, _ := c.node.serviceLog(ctx, "kubelet"); log != "" {
		return fmt.Errorf("%w\n  the kubelet's log ends:%s", err, toolchain.Tail(log))
	}
	if log, _ := c.node.engine.output(ctx, "logs", c.node.name); log != "" {
		return fmt.Errorf("%w\n  the node's log ends:%s", err, toolchain.Tail(log))
	}
	return err
}

func (c *cluster) connect(ctx context.Context) error {
	kubeconfig, err := os.ReadFile(c.info.Kubeconfig)
	if err != nil {
		return err
	}
	if c.rest, err = clientcmd.RESTConfigFromKubeConfig(kubeconfig); err != nil {
		return err
	}
	c.rest.QPS, c.rest.DisableCompression = -1, true
	if c.kube, err = kube.NewClient(c.rest); err != nil {
		return err
	}
	if c.info.Kubernetes, err = c.kube.ServerVersion(); err != nil {
		return err
	}
	_, err = c.kube.Typed.AppsV1().Deployments(systemNamespace).Patch(ctx, "coredns", types.StrategicMergePatchType, []byte(corednsPatch), metav1.PatchOptions{})
	return errors.Join(err, os.Mkdir(c.info.ScratchDir, 0o700))
}
