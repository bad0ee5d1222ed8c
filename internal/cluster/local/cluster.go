package local

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/podsim"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain/workspace"
)

const (
	maxInstallations = 3
	maxCases         = 24
)

var errClosed = errors.New("the cluster is closed")

type cluster struct {
	tools     *toolchain.Toolchain
	workspace *workspace.Workspace
	memoryDir string
	// redis has no path where miniredis stands in.
	redis   toolchain.Program
	version string
	config  *rest.Config
	client  kubernetes.Interface
	dynamic dynamic.Interface

	ports      reservations
	processes  supervisor
	background sync.WaitGroup
	// controllersUp is closed once the controller manager works.
	controllersUp chan struct{}

	// alive ends with a fault, and open with Close.
	alive, open context.Context
	fail, shut  context.CancelCauseFunc
	close       func() error

	places        chan struct{}
	mu            sync.Mutex
	installations []*installation
}

func newCluster(tools *toolchain.Toolchain) (*cluster, error) {
	w, err := workspace.New()
	if err != nil {
		return nil, err
	}
	c := &cluster{tools: tools, workspace: w, controllersUp: make(chan struct{}), places: make(chan struct{}, maxInstallations)}
	if c.memoryDir, err = w.MemoryDir(); err != nil {
		return nil, errors.Join(err, w.Remove())
	}
	c.alive, c.fail = context.WithCancelCause(context.Background())
	c.open, c.shut = context.WithCancelCause(context.Background())
	c.processes = supervisor{dir: w.Dir, logs: logDir(c.path("logs")), fail: c.fail}
	c.close = sync.OnceValue(c.tearDown)
	return c, nil
}

func (c *cluster) path(name string) string { return filepath.Join(c.workspace.Dir, name) }

func (c *cluster) Info() backend.ClusterInfo {
	simulated := podsim.Simulated()
	if c.redis.Path == "" {
		simulated = append(simulated, "Redis (miniredis)")
	}
	return backend.ClusterInfo{
		Kubernetes:       c.version,
		Kubeconfig:       c.path("kubeconfig"),
		ScratchDir:       c.path("scratch"),
		ListenIP:         loopback,
		HarnessHost:      loopback,
		PodsSimulated:    true,
		Simulated:        simulated,
		MaxInstallations: maxInstallations,
		MaxCases:         maxCases,
	}
}

func (c *cluster) RESTConfig() *rest.Config { return rest.CopyConfig(c.config) }

func (c *cluster) Alive() context.Context { return c.alive }

func (c *cluster) SaveLogs(_ context.Context, dir string) error { return c.processes.logs.copyTo(dir) }

// Publish uses an external name, as the API server refuses a loopback address in an endpoint.
func (c *cluster) Publish(ctx context.Context, namespace, name string, port int) error {
	err := c.ensureNamespace(ctx, namespace)
	if err == nil {
		_, err = c.client.CoreV1().Services(namespace).Create(ctx, &corev1.Service{
			ObjectMeta: metav1.ObjectMeta{Name: name},
			Spec: corev1.ServiceSpec{
				Type:         corev1.ServiceTypeExternalName,
				ExternalName: loopback,
				Ports:        []corev1.ServicePort{{Port: int32(port)}},
			},
		}, metav1.CreateOptions{})
	}
	if err != nil {
		return fmt.Errorf("publish %s/%s: %w", namespace, name, err)
	}
	return nil
}

func (c *cluster) ensureNamespace(ctx context.Context, name string) error {
	_, err := c.client.CoreV1().Namespaces().Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}}, metav1.CreateOptions{})
	if apierrors.IsAlreadyExists(err) {
		return nil
	}
	return err
}

// StartArgoCD waits for a free place if need be.
func (c *cluster) StartArgoCD(ctx context.Context, install backend.Install) (backend.ArgoCD, error) {
	ctx, cancel := backend.Within(ctx, c.alive, c.open)
	defer cancel()
	select {
	case c.places <- struct{}{}:
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	i, err := c.addInstallation(install.Namespace)
	if err != nil {
		<-c.places
		return nil, err
	}
	go c.warmOpenAPI(c.open)
	if err := i.start(ctx, install); err != nil {
		return nil, errors.Join(fmt.Errorf("start Argo CD %s: %w", install.Release, backend.Explained(ctx, err)), i.Stop(ctx))
	}
	return i, nil
}

// addInstallation never gives a namespace out twice. The first is "argocd", which users' manifests tend to name.
func (c *cluster) addInstallation(namespace string) (*installation, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.open.Err() != nil {
		return nil, errClosed
	}
	name := "argocd"
	if earlier := len(c.installations); earlier > 0 {
		name = fmt.Sprintf("argocd-%d", earlier+1)
	}
	namespace = cmp.Or(namespace, name)
	if slices.ContainsFunc(c.installations, func(i *installation) bool { return i.namespace == namespace }) {
		return nil, fmt.Errorf("namespace %s has had an Argo CD installation already", namespace)
	}
	i := newInstallation(c, name, namespace)
	c.installations = append(c.installations, i)
	return i, nil
}

func (c *cluster) Close() error { return c.close() }

func (c *cluster) tearDown() error {
	c.mu.Lock()
	c.shut(errClosed)
	c.mu.Unlock()
	var err error
	for _, i := range c.installations {
		err = errors.Join(err, i.stop())
	}
	c.background.Wait()
	c.processes.stop()
	c.ports.release()
	return errors.Join(err, c.workspace.Remove())
}
