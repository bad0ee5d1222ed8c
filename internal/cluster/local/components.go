package local

import (
	"slices"
	"strconv"
)

// The components, by the names that select them in the argocd binary.
const (
	applicationController    = "argocd-application-controller"
	applicationSetController = "argocd-applicationset-controller"
	repoServer               = "argocd-repo-server"
	apiServer                = "argocd-server"
	commitServer             = "argocd-commit-server"
)

// clientRate lifts a limit that spares a shared API server. The user's settings may put it back.
const clientRate = "ARGOCD_K8S_CLIENT_QPS=1000"

// component puts addresses in flags and our own variables last, so that no setting can override either.
func (g *generation) component(name string, ready port, args ...string) command {
	return command{
		name:  name,
		path:  g.argocd.Path,
		args:  args,
		env:   slices.Concat([]string{clientRate}, g.stock.env(name, g.Settings), g.env, g.scratchEnv(name), []string{"ARGOCD_BINARY_NAME=" + name}),
		ready: ready.accepts,
	}
}

// The controller opens its metrics port, on every address, once its caches are filled.
func (i *installation) controllerCommand(g *generation) command {
	controller := g.component(applicationController, i.metricsPort,
		"--metrics-port="+i.metricsPort.String(), "--redis="+i.redisPort.address(),
		"--repo-server="+i.repoPort.address())
	// Older releases lack the flag.
	controller.env = append(controller.env, "ARGOCD_APPLICATION_CONTROLLER_COMMIT_SERVER="+i.commitPort.address())
	controller.whenReady = confineToLoopback
	return controller
}

// TLS stays on: 3.5 turns it off only together with a flag that older releases refuse.
func (i *installation) repoServerCommand(g *generation) command {
	server := g.component(repoServer, i.repoPort,
		"--address="+loopback, "--port="+i.repoPort.String(), "--metrics-address="+loopback, "--metrics-port=0",
		"--redis="+i.redisPort.address())
	// This spares other installations the need for gpg, and the key that it makes at each start.
	server.env = append(server.env, "ARGOCD_GPG_ENABLED="+strconv.FormatBool(g.Signatures))
	return server
}

func (i *installation) applicationSetCommand(g *generation) command {
	controller := g.component(applicationSetController, i.probePort,
		"--probe-addr="+i.probePort.address(), "--metrics-addr=0", "--webhook-addr="+i.webhookPort.address(),
		"--argocd-repo-server="+i.repoPort.address())
	for variable, value := range g.SetEnv {
		controller.env = append(controller.env, variable+"="+value)
	}
	return controller
}

func (i *installation) apiServerCommand(g *generation) command {
	return g.component(apiServer, i.httpPort,
		"--address="+loopback, "--port="+i.httpPort.String(), "--metrics-address="+loopback, "--metrics-port=0", "--insecure",
		"--redis="+i.redisPort.address(), "--repo-server="+i.repoPort.address())
}
