package local

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain/workspace"
)

var errStopped = errors.New("this Argo CD installation is stopped")

// installation is one Argo CD. Its namespace, ports and logs outlast a Replace.
type installation struct {
	cluster *cluster
	// name is short and ours, so it is fit for paths.
	name      string
	namespace string
	password  string

	ports                                                                          reservations
	redisPort, repoPort, metricsPort, probePort, httpPort, commitPort, webhookPort port

	*backend.Life
	stop    func() error
	current atomic.Pointer[generation]

	// Changing guards the fields below.
	processes supervisor
	// closers end the servers that run inside the harness.
	closers []func()
}

// generation is what runs from one Replace to the next.
type generation struct {
	backend.Install
	argocd, helm, kustomize toolchain.Program
	stock                   *stock
	// dir is like a pod's own file system: nothing in it passes to the next generation.
	dir string
	// env is what every component gets.
	env []string
	// access is set once argocd-server runs.
	access []string
}

func newInstallation(c *cluster, name, namespace string) *installation {
	i := &installation{Life: c.Child(), cluster: c, name: name, namespace: namespace, password: rand.Text()}
	i.processes = supervisor{dir: c.workspace.Dir, logs: logDir(i.path("logs")), fail: i.Fail}
	i.stop = sync.OnceValue(func() error {
		i.Shut(errStopped)
		i.Changing.Lock()
		defer i.Changing.Unlock()
		err := i.halt()
		i.ports.release()
		c.definitions.Leave(namespace)
		<-c.places
		return err
	})
	return i
}

func (i *installation) path(name string) string {
	return i.cluster.path(filepath.Join(i.name, name))
}

func (i *installation) Info() backend.ArgoCDInfo {
	g := i.current.Load()
	return backend.ArgoCDInfo{
		Namespace: i.namespace, Version: g.argocd.Version, Helm: g.helm.Version, Kustomize: g.kustomize.Version, Method: "processes",
		Build: g.argocd.Source, StandInCRDs: g.stock.standIn,
	}
}

func (i *installation) Cache(context.Context) (argocd.Cache, error) {
	return argocd.Cache{Address: i.redisPort.address(), Password: i.password}, context.Cause(i.Open())
}

func (i *installation) SetWebhook(ctx context.Context) (string, error) {
	return i.webhookPort.address(), poll(ctx, i.webhookPort.accepts)
}

func (i *installation) SaveLogs(_ context.Context, dir string) error {
	return i.processes.logs.copyTo(dir)
}

func (i *installation) Stop(context.Context) error { return i.stop() }

func (i *installation) start(ctx context.Context, install backend.Install) error {
	return i.Exclusively(ctx, func(ctx context.Context) error {
		g, err := i.newGeneration(ctx, install)
		if err != nil {
			return err
		}
		if err := i.ports.reserve(&i.redisPort, &i.repoPort, &i.metricsPort, &i.probePort, &i.httpPort, &i.commitPort, &i.webhookPort); err != nil {
			return err
		}
		config := i.cluster.RESTConfig()
		config.CAData = i.authority()
		if err := writeKubeconfig(i.path("kubeconfig"), config, i.namespace); err != nil {
			return err
		}
		if err := i.createObjects(ctx); err != nil {
			return err
		}
		if err := i.launch(ctx, g); err != nil {
			return err
		}
		select {
		case <-i.cluster.controllersUp:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	})
}

func (i *installation) Replace(ctx context.Context, install backend.Install) error {
	err := i.Exclusively(ctx, func(ctx context.Context) error {
		// Up to here a failure leaves the old release running.
		g, err := i.newGeneration(ctx, install)
		if err != nil {
			return err
		}
		if err = i.halt(); err == nil {
			err = i.launch(ctx, g)
		}
		if err != nil && i.Open().Err() == nil {
			// With no controller running, every Application would look quiet.
			i.Fail(fmt.Errorf("no Argo CD runs after a failed replacement: %w", backend.Explained(ctx, err)))
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("replace Argo CD with %s: %w", install.Release, err)
	}
	return nil
}

func (i *installation) newGeneration(ctx context.Context, install backend.Install) (*generation, error) {
	if err := errors.Join(checkParams(install.Settings.Params), checkControllerEnv(install.Settings.ControllerEnv)); err != nil {
		return nil, err
	}
	g := &generation{Install: install, dir: i.path("run")}
	for program, needed := range map[string]bool{"gpg": g.Signatures, "ssh": g.SSH} {
		if !needed {
			continue
		}
		if _, err := exec.LookPath(program); err != nil {
			return nil, fmt.Errorf("this scenario makes Argo CD run %s; install it: %w", program, err)
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		g.argocd, err = i.cluster.tools.ArgoCD(ctx, install.Release)
		return err
	})
	if install.Renderers {
		group.Go(func() (err error) {
			g.helm, g.kustomize, err = i.cluster.tools.Renderers(ctx, install.Release.Version)
			return err
		})
	}
	group.Go(func() (err error) {
		g.stock, err = i.cluster.stockOf(install.Release)
		return err
	})
	if err := group.Wait(); err != nil {
		return nil, err
	}
	g.Settings = argocd.Settings{Config: g.stock.defaults}.With(g.Settings)
	return g, i.cluster.definitions.Use(i.namespace, install.Release)
}

// launch starts a generation's components and waits until all are ready.
func (i *installation) launch(ctx context.Context, g *generation) error {
	hasApplications := i.current.Swap(g) != nil
	if err := i.cluster.definitions.Apply(ctx, i.cluster.kube, g.stock.objects, g.ApplicationSets); err != nil {
		return err
	}
	go i.cluster.warmOpenAPI(i.cluster.Open())
	if err := i.prepareEnvironment(g); err != nil {
		return err
	}
	if err := i.startRedis(ctx, g); err != nil {
		return err
	}
	if err := i.applySettings(ctx, g); err != nil {
		return err
	}
	controllers := []command{i.controllerCommand(g)}
	if g.ApplicationSets {
		controllers = append(controllers, i.applicationSetCommand(g))
	}
	plugins, err := i.pluginCommands(g)
	if err != nil {
		return err
	}
	renderers := append(plugins, i.repoServerCommand(g))
	if g.Hydrates() {
		commits, err := i.commitServerCommand(ctx, g)
		if err != nil {
			return err
		}
		renderers = append(renderers, commits)
	}
	if !hasApplications {
		return i.runTogether(ctx, append(controllers, renderers...))
	}
	// A controller that finds work before the repo-server listens would back off, or record an error on the Application.
	if err := i.runTogether(ctx, renderers); err != nil {
		return err
	}
	return i.runTogether(ctx, controllers)
}

func (i *installation) runTogether(ctx context.Context, commands []command) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, c := range commands {
		group.Go(func() error { return i.processes.run(ctx, c) })
	}
	return group.Wait()
}

// halt ends the current generation.
func (i *installation) halt() error {
	i.drain()
	i.processes.stop()
	for _, closeServer := range i.closers {
		closeServer()
	}
	i.closers = nil
	return workspace.RemoveTree(i.path("run"))
}
