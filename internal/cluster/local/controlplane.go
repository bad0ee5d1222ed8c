package local

import (
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/go-logr/logr"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	k8sruntime "k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/podsim"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain"
)

// etcdRoom is what etcd needs of memory-backed storage. A container's default of 64 MiB does not hold its first log.
const etcdRoom = 512 << 20

// goTuning has Go collect garbage less often, which trades some memory for processor time.
const goTuning = "GOGC=200"

// oneThread keeps a lightly loaded server from spending time on waking idle threads.
const oneThread = "GOMAXPROCS=1"

// controllers leaves out what serves only real nodes, networks, clouds and certificates.
var controllers = []string{
	"clusterrole-aggregation", "cronjob", "daemonset", "deployment", "disruption", "ephemeral-volume",
	"garbagecollector", "horizontalpodautoscaling", "job", "namespace", "persistentvolume-binder", "pv-protection",
	"pvc-protection", "replicaset", "replicationcontroller", "resourcequota", "serviceaccount", "statefulset",
	"ttl-after-finished",
}

// controlPlane holds what the servers' command lines share.
type controlPlane struct {
	toolchain.ControlPlane
	etcdPort, peerPort, apiPort port
	etcd, api, serviceAccounts  identity
	tokenFile                   string
}

func (c *cluster) start(ctx context.Context, options backend.Options) error {
	ctx, cancel := backend.Within(ctx, c.Alive())
	defer cancel()
	programs, err := c.tools.ControlPlane(ctx, options.Kubernetes)
	if err != nil {
		return err
	}
	plane := controlPlane{ControlPlane: programs}
	for _, step := range []func() error{
		func() error { return c.prepare(&plane) },
		func() error { return c.processes.run(ctx, c.etcdCommand(plane)) },
		func() error { return c.processes.run(ctx, c.apiServerCommand(plane, options)) },
		// The CRDs come before the controller manager, whose garbage collector is slow to notice new kinds.
		func() error { return installCRDs(ctx, c.kube) },
	} {
		if err := step(); err != nil {
			return backend.Explained(ctx, err)
		}
	}
	if c.version, err = c.kube.ServerVersion(); err != nil {
		return err
	}
	// Argo CD can start meanwhile. A failure reaches the caller through Alive and StartArgoCD.
	c.background.Go(func() {
		if err := c.runControllers(plane); err != nil && c.Open().Err() == nil {
			c.Fail(err)
		}
	})
	return nil
}

// prepare chooses the ports, writes the credentials and makes the clients.
func (c *cluster) prepare(plane *controlPlane) (err error) {
	if err := c.ports.reserve(&plane.etcdPort, &plane.peerPort, &plane.apiPort); err != nil {
		return err
	}
	if err := os.Mkdir(c.path("scratch"), 0o700); err != nil {
		return err
	}
	for name, id := range map[string]*identity{"etcd": &plane.etcd, "api": &plane.api, "service-accounts": &plane.serviceAccounts} {
		if *id, err = newIdentity(c.path("credentials"), name); err != nil {
			return err
		}
	}
	c.config = &rest.Config{
		Host:               "https://" + plane.apiPort.address(),
		BearerToken:        rand.Text(),
		TLSClientConfig:    rest.TLSClientConfig{CAData: plane.api.certificate},
		QPS:                -1,
		DisableCompression: true,
	}
	plane.tokenFile = c.path("credentials/tokens.csv")
	if err := writeFiles(map[string]string{plane.tokenFile: c.config.BearerToken + ",admin,admin,system:masters\n"}); err != nil {
		return err
	}
	if err := writeKubeconfig(c.path("kubeconfig"), c.config, metav1.NamespaceDefault); err != nil {
		return err
	}
	// The field manager of kube.NewClient would make the pod simulator's writes look like a scenario's.
	own := c.RESTConfig()
	own.UserAgent = "argocd-conformance-local"
	own.ContentType = k8sruntime.ContentTypeProtobuf
	own.WarningHandler = rest.NoWarnings{}
	c.kube = &kube.Client{}
	if c.kube.Typed, err = kubernetes.NewForConfig(own); err != nil {
		return err
	}
	c.kube.Dynamic, err = dynamic.NewForConfig(own)
	return err
}

func (c *cluster) etcdCommand(plane controlPlane) command {
	data := c.path("etcd")
	if hasRoom(c.memoryDir, etcdRoom) {
		data = filepath.Join(c.memoryDir, "etcd")
	}
	clients, peers := "https://"+plane.etcdPort.address(), "https://"+plane.peerPort.address()
	args := []string{
		"--data-dir=" + data,
		"--listen-client-urls=" + clients, "--advertise-client-urls=" + clients,
		"--listen-peer-urls=" + peers, "--initial-advertise-peer-urls=" + peers, "--initial-cluster=default=" + peers,
		"--heartbeat-interval=20", "--election-timeout=100",
		// Raft keeps every entry in memory until the next snapshot.
		"--snapshot-count=5000",
		"--enable-grpc-gateway=false", "--logger=zap", "--log-level=error",
	}
	for _, prefix := range []string{"--", "--peer-"} {
		args = append(args, prefix+"client-cert-auth", prefix+"trusted-ca-file="+plane.etcd.certFile,
			prefix+"cert-file="+plane.etcd.certFile, prefix+"key-file="+plane.etcd.keyFile)
	}
	return command{
		name: "etcd", path: plane.Etcd.Path, args: args,
		// These are variables because etcd only warns of an unknown variable, but refuses an unknown flag.
		env:   []string{"ETCD_UNSAFE_NO_FSYNC=true", "ETCD_UNSUPPORTED_ARCH=" + runtime.GOARCH, goTuning, oneThread},
		ready: plane.etcdPort.accepts,
	}
}

func (c *cluster) apiServerCommand(plane controlPlane, options backend.Options) command {
	args := []string{
		"--bind-address=" + loopback, "--secure-port=" + plane.apiPort.String(),
		// Otherwise it looks for a default route, and puts that address in an endpoint.
		"--advertise-address=" + loopback, "--endpoint-reconciler-type=none",
		"--tls-cert-file=" + plane.api.certFile, "--tls-private-key-file=" + plane.api.keyFile,
		"--anonymous-auth=false", "--token-auth-file=" + plane.tokenFile, "--authorization-mode=RBAC",
		"--etcd-servers=https://" + plane.etcdPort.address(), "--etcd-cafile=" + plane.etcd.certFile,
		"--etcd-certfile=" + plane.etcd.certFile, "--etcd-keyfile=" + plane.etcd.keyFile,
		"--service-account-issuer=https://kubernetes.default.svc.cluster.local",
		"--service-account-key-file=" + plane.serviceAccounts.keyFile,
		"--service-account-signing-key-file=" + plane.serviceAccounts.keyFile,
		"--service-cluster-ip-range=10.96.0.0/16", "--allow-privileged",
		"--enable-priority-and-fairness=false", "--max-requests-inflight=0", "--max-mutating-requests-inflight=0",
		"--etcd-count-metric-poll-period=0", "--etcd-db-metric-poll-interval=0", "--profiling=false",
	}
	if options.NoWebhooks {
		args = append(args, "--disable-admission-plugins=MutatingAdmissionWebhook,ValidatingAdmissionWebhook")
	}
	return command{
		name: "kube-apiserver", path: plane.APIServer.Path, args: args, env: []string{goTuning},
		// These hooks idle for a second before they begin. Only workloads need them, so runControllers does the waiting.
		ready: c.apiServerReady("poststarthook/rbac/bootstrap-roles", "poststarthook/scheduling/bootstrap-system-priority-classes"),
	}
}

func (c *cluster) apiServerReady(except ...string) func(context.Context) error {
	return func(ctx context.Context) error {
		request := c.kube.Typed.Discovery().RESTClient().Get().AbsPath("/readyz").MaxRetries(0)
		for _, check := range except {
			request.Param("exclude", check)
		}
		return request.Do(ctx).Error()
	}
}

// warmOpenAPI has the API server build the schema that Argo CD's first comparison waits for.
func (c *cluster) warmOpenAPI(ctx context.Context) {
	const protobuf = "application/com.github.proto-openapi.spec.v2@v1.0+protobuf"
	if body, err := c.kube.Typed.Discovery().RESTClient().Get().AbsPath("/openapi/v2").SetHeader("Accept", protobuf).Stream(ctx); err == nil {
		_ = body.Close()
	}
}

// runControllers runs the controller manager and the pod simulator until the cluster closes.
func (c *cluster) runControllers(plane controlPlane) error {
	log, err := c.processes.logs.open("podsim")
	if err != nil {
		return err
	}
	defer func() { _ = log.Close() }()
	logger := slog.New(slog.NewTextHandler(log, nil))
	ctx, cancel := backend.Within(logr.NewContextWithSlogLogger(c.Open(), logger), c.Alive())
	defer cancel()

	// The controller manager would wait for this too, but it looks only once a second.
	if err := poll(ctx, c.apiServerReady()); err != nil {
		return fmt.Errorf("kube-apiserver: %w\n%s", err, c.processes.logs.tail("kube-apiserver"))
	}
	simulator, err := podsim.Start(ctx, c.kube.Typed, logger)
	if err != nil {
		return err
	}
	err = c.processes.run(ctx, c.controllerManagerCommand(plane))
	if err == nil {
		close(c.controllersUp)
	} else {
		cancel()
	}
	simulator.Wait()
	return err
}

func (c *cluster) controllerManagerCommand(plane controlPlane) command {
	return command{
		name: "kube-controller-manager", path: plane.ControllerManager.Path, env: []string{goTuning, oneThread},
		args: []string{
			"--kubeconfig=" + c.path("kubeconfig"), "--controllers=" + strings.Join(controllers, ","),
			"--secure-port=0", "--leader-elect=false", "--kube-api-qps=1000", "--kube-api-burst=2000",
			"--horizontal-pod-autoscaler-sync-period=1s",
			"--horizontal-pod-autoscaler-cpu-initialization-period=0s",
			"--horizontal-pod-autoscaler-initial-readiness-delay=0s",
			// A claim that loses a race with its volume waits for this.
			"--pvclaimbinder-sync-period=2s",
		},
		ready: func(ctx context.Context) error {
			_, err := c.kube.Typed.CoreV1().ServiceAccounts(metav1.NamespaceDefault).Get(ctx, "default", metav1.GetOptions{})
			return err
		},
	}
}
