package kind

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
)

const (
	loopback = "127.0.0.1"
	// gateway stands for the node's default route, which is this machine where the engine runs on its own kernel.
	gateway = "gateway"
)

// usualHosts end with the names by which desktop and rootless engines lead to this machine.
var usualHosts = []string{gateway, "host.docker.internal", "host.containers.internal", "host.lima.internal"}

// nodeShell runs a bash script on a node.
type nodeShell func(ctx context.Context, script string, args ...string) (string, error)

// route is a way from the cluster to the harness.
type route struct{ listenIP, nodeSideIP string }

// findRoute returns the first of hosts by which the node really reaches this process. Own are this machine's outer addresses.
func findRoute(ctx context.Context, shell nodeShell, hosts, own []string) (route, error) {
	var errs []error
	for _, host := range hosts {
		ip, err := resolveOnNode(ctx, shell, host)
		if err == nil {
			var found route
			if found, err = probe(ctx, shell, ip, own); err == nil {
				return found, nil
			}
		}
		errs = append(errs, fmt.Errorf("  %s: %w", host, err))
	}
	return route{}, backend.Explained(ctx, fmt.Errorf("the node cannot reach this machine, which serves it Git and metrics: "+
		"let the firewall admit the kind network, or give the right --harness-address. Tried\n%w", errors.Join(errs...)))
}

func resolveOnNode(ctx context.Context, shell nodeShell, host string) (string, error) {
	if _, err := netip.ParseAddr(host); err == nil {
		return host, nil
	}
	script := `getent ahostsv4 "$1"`
	if host == gateway {
		script = `ip -4 route show default`
	}
	answer, _ := shell(ctx, script, host)
	for word := range strings.FieldsSeq(answer) {
		if _, err := netip.ParseAddr(word); err == nil {
			return word, nil
		}
	}
	return "", errors.New("the node knows no address for it")
}

// probe finds the address of this machine to which ip leads from the node. Unless the machine has ip itself, an engine
// translates it: a desktop one to loopback, and rootless Podman to an outer address.
func probe(ctx context.Context, shell nodeShell, ip string, own []string) (route, error) {
	candidates := append([]string{loopback}, own...)
	if slices.Contains(own, ip) {
		candidates = []string{ip}
	}
	for _, listenIP := range candidates {
		if found := (route{listenIP: listenIP, nodeSideIP: ip}); found.works(ctx, shell) {
			return found, nil
		}
	}
	return route{}, fmt.Errorf("%s does not lead to a port on %s", ip, strings.Join(candidates, " or "))
}

// works has the node fetch a token over the route.
func (r route) works(ctx context.Context, shell nodeShell) bool {
	listener, err := net.Listen("tcp", net.JoinHostPort(r.listenIP, "0"))
	if err != nil {
		return false
	}
	defer func() { _ = listener.Close() }()
	token := rand.Text()
	go func() {
		for {
			connection, err := listener.Accept()
			if err != nil {
				return
			}
			_, _ = io.WriteString(connection, token)
			_ = connection.Close()
		}
	}()
	port := strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	answer, _ := shell(ctx, `timeout 5 bash -c 'cat <"/dev/tcp/$0"' "$1"`, r.nodeSideIP+"/"+port)
	return answer == token
}
