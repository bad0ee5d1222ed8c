package local

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os/exec"
	"path/filepath"
	"slices"

	"al.essio.dev/pkg/shellescape"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Access starts argocd-server on the first call after a start or a Replace.
func (i *installation) Access(ctx context.Context) (lines []string, err error) {
	err = i.Exclusively(ctx, func(ctx context.Context) error {
		g := i.current.Load()
		if g.access == nil {
			g.access, err = i.startAPIServer(ctx, g)
		}
		lines = slices.Clone(g.access)
		return err
	})
	return lines, err
}

func (i *installation) startAPIServer(ctx context.Context, g *generation) ([]string, error) {
	// No verdict rests on this server, so its end is not the installation's.
	processes := &supervisor{dir: i.processes.dir, logs: i.processes.logs, fail: func(error) {}}
	server := i.apiServerCommand(g)
	tokenFile := filepath.Join(g.dir, "token")
	server.ready = func(ctx context.Context) error {
		token, err := i.logIn(ctx)
		if err != nil {
			return err
		}
		return writeFiles(map[string]string{tokenFile: token})
	}
	if err := processes.run(ctx, server); err != nil {
		processes.stop()
		return nil, err
	}
	i.closers = append(i.closers, processes.stop)
	quote := shellescape.Quote
	return slices.Concat(i.cluster.kubectlFunction(ctx), []string{
		"export KUBECONFIG=" + quote(i.path("kubeconfig")),
		fmt.Sprintf(`export ARGOCD_SERVER=%s ARGOCD_AUTH_TOKEN="$(cat %s)"`, i.httpPort.address(), quote(tokenFile)),
		fmt.Sprintf(`argocd() { ARGOCD_BINARY_NAME=argocd %s --plaintext --config %s "$@"; }`, quote(g.argocd.Path), quote(filepath.Join(g.dir, "cli.yaml"))),
		"kubectl get applications",
		"argocd app list",
	}), nil
}

// kubectlFunction gives a kubectl to a user who has none, if one can be had.
func (c *cluster) kubectlFunction(ctx context.Context) []string {
	if _, err := exec.LookPath("kubectl"); err == nil {
		return nil
	}
	kubectl, err := c.tools.Kubectl(ctx, c.version)
	if err != nil {
		return nil
	}
	return []string{fmt.Sprintf(`kubectl() { %s "$@"; }`, shellescape.Quote(kubectl.Path))}
}

// logIn returns a session token for the administrator, whose password the server generates at its first start.
func (i *installation) logIn(ctx context.Context) (string, error) {
	if err := i.httpPort.accepts(ctx); err != nil {
		return "", err
	}
	secret, err := i.cluster.kube.Typed.CoreV1().Secrets(i.namespace).Get(ctx, "argocd-initial-admin-secret", metav1.GetOptions{})
	if err != nil {
		return "", err
	}
	body, err := json.Marshal(map[string]string{"username": "admin", "password": string(secret.Data["password"])})
	if err != nil {
		return "", err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://"+i.httpPort.address()+"/api/v1/session", bytes.NewReader(body))
	if err != nil {
		return "", err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer func() { _ = response.Body.Close() }()
	var session struct{ Token, Message string }
	if err := json.NewDecoder(response.Body).Decode(&session); err != nil || session.Token == "" {
		return "", fmt.Errorf("log in as admin: %s %s", response.Status, session.Message)
	}
	return session.Token, nil
}
