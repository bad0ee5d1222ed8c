package kind

import (
	"context"
	"fmt"

	"al.essio.dev/pkg/shellescape"
	corev1 "k8s.io/api/core/v1"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
)

func (i *installation) Cache(ctx context.Context) (argocd.Cache, error) {
	cache := argocd.Cache{Password: i.secret}
	err := i.Exclusively(ctx, func(context.Context) (err error) {
		cache.Address, err = i.forward(redis)
		return err
	})
	return cache, err
}

func (i *installation) SetWebhook(ctx context.Context) (address string, err error) {
	err = i.Exclusively(ctx, func(context.Context) (err error) {
		address, err = i.forward(applicationSets)
		return err
	})
	return address, err
}

// Access starts argocd-server on the first call after a start or a Replace.
func (i *installation) Access(ctx context.Context) (lines []string, err error) {
	err = i.Exclusively(ctx, func(ctx context.Context) error {
		ctx, cancel := context.WithTimeout(ctx, launchLimit)
		defer cancel()
		// The server watches ApplicationSets.
		if err := i.cluster.definitions.Apply(ctx, i.cluster.kube, i.current.distribution.objects, true); err != nil {
			return err
		}
		if err := i.run(ctx, apiServer); err != nil {
			return err
		}
		address, err := i.forward(apiServer)
		lines = i.accessLines(address)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("start argocd-server: %w", err)
	}
	return lines, nil
}

// accessLines keep the login out of the user's own Argo CD settings.
func (i *installation) accessLines(address string) []string {
	transport := "--insecure"
	if params, _ := i.current.objects.find("ConfigMap", argocd.ParamsName).Object["data"].(map[string]any); params["server.insecure"] == "true" {
		transport = "--plaintext"
	}
	password := fmt.Sprintf("kubectl -n %s get secret argocd-initial-admin-secret -o go-template='{{.data.password | base64decode}}'", i.namespace)
	return []string{
		"export KUBECONFIG=" + shellescape.Quote(i.cluster.info.Kubeconfig),
		fmt.Sprintf(`argocd() { command argocd --config %s "$@"; }`, shellescape.Quote(i.cluster.path("argocd.yaml"))),
		fmt.Sprintf(`argocd login %s %s --skip-test-tls --username admin --password "$(%s)"`, address, transport, password),
		fmt.Sprintf("kubectl -n %s get applications", i.namespace),
		"argocd app list",
	}
}

// forward returns a loopback address that leads to a component's first port.
func (i *installation) forward(c component) (_ string, err error) {
	g := i.current
	if g.forwards[c] == "" {
		if g.forwards[c], err = i.cluster.forward(g.running, g.pods[c]); err != nil {
			return "", err
		}
	}
	return g.forwards[c], nil
}

func (c *cluster) forward(life context.Context, pod *corev1.Pod) (string, error) {
	ports := pod.Spec.Containers[0].Ports
	if len(ports) == 0 {
		return "", fmt.Errorf("pod %s names no port", pod.Name)
	}
	return c.kube.Forward(life, pod, ports[0].ContainerPort)
}
