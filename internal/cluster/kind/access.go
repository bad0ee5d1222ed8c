package kind

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"

	"al.essio.dev/pkg/shellescape"
	"k8s.io/client-go/tools/portforward"
	"k8s.io/client-go/transport/spdy"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
)

func (i *installation) Cache(ctx context.Context) (argocd.Cache, error) {
	cache := argocd.Cache{Password: i.secret}
	err := i.Exclusively(ctx, func(ctx context.Context) (err error) {
		cache.Address, err = i.forward(ctx, redis)
		return err
	})
	return cache, err
}

// Access starts argocd-server on the first call after a start or a Replace.
func (i *installation) Access(ctx context.Context) (lines []string, err error) {
	err = i.Exclusively(ctx, func(ctx context.Context) error {
		ctx, cancel := context.WithTimeout(ctx, launchLimit)
		defer cancel()
		// The server watches ApplicationSets.
		if err := i.cluster.applyCRDs(ctx, i.current.distribution, true); err != nil {
			return err
		}
		if err := i.run(ctx, apiServer); err != nil {
			return err
		}
		address, err := i.forward(ctx, apiServer)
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
	if params, _ := i.current.objects.find("ConfigMap", paramsName).Object["data"].(map[string]any); params["server.insecure"] == "true" {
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
func (i *installation) forward(ctx context.Context, c component) (string, error) {
	g := i.current
	if known, ok := g.forwards[c]; ok {
		select {
		case <-known.ended:
		default:
			return known.address, nil
		}
	}
	pod := g.pods[c]
	ports := pod.Spec.Containers[0].Ports
	if len(ports) == 0 {
		return "", fmt.Errorf("pod %s names no port", pod.Name)
	}
	transport, upgrader, err := spdy.RoundTripperFor(i.cluster.rest)
	if err != nil {
		return "", err
	}
	url := i.cluster.kube.Typed.CoreV1().RESTClient().Post().Namespace(i.namespace).Resource("pods").Name(pod.Name).SubResource("portforward").URL()
	ready, ended := make(chan struct{}), make(chan error, 1)
	forwarder, err := portforward.NewOnAddresses(spdy.NewDialer(upgrader, &http.Client{Transport: transport}, http.MethodPost, url),
		[]string{loopback}, []string{fmt.Sprintf("0:%d", ports[0].ContainerPort)}, g.running.Done(), ready, io.Discard, io.Discard)
	if err != nil {
		return "", err
	}
	go func() { ended <- forwarder.ForwardPorts() }()
	select {
	case <-ready:
	case err := <-ended:
		return "", fmt.Errorf("forward a port to %s: %w", pod.Name, err)
	case <-ctx.Done():
		return "", context.Cause(ctx)
	}
	bound, err := forwarder.GetPorts()
	if err != nil {
		return "", err
	}
	g.forwards[c] = forward{net.JoinHostPort(loopback, strconv.Itoa(int(bound[0].Local))), ended}
	return g.forwards[c].address, nil
}

type forward struct {
	address string
	ended   <-chan error
}
