// Package argoenv joins the harness to e2e-framework: its clusters as a provider, its apps as env.Funcs, and scenarios as features.
package argoenv

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"sigs.k8s.io/e2e-framework/klient"
	"sigs.k8s.io/e2e-framework/pkg/env"
	"sigs.k8s.io/e2e-framework/pkg/envconf"

	"github.com/argocd-conformance/argocd-conformance/harness"
)

type (
	clusterKey struct{}
	appKey     string
)

// Start starts a cluster with Argo CD, and points the environment's client and kubeconfig at it.
func Start(options harness.Options) env.Func {
	return func(ctx context.Context, config *envconf.Config) (context.Context, error) {
		if Cluster(ctx) != nil {
			return ctx, errors.New("a cluster runs already; put argoenv.Stop before another argoenv.Start")
		}
		cluster, err := harness.Start(ctx, options)
		if err != nil {
			return ctx, err
		}
		client, err := klient.New(cluster.RESTConfig())
		if err != nil {
			return ctx, errors.Join(err, cluster.Close())
		}
		config.WithKubeconfigFile(cluster.Kubeconfig()).WithClient(client)
		return context.WithValue(ctx, clusterKey{}, cluster), nil
	}
}

// Deploy makes an app as [harness.Cluster.NewApp] does, and commits the files.
func Deploy(name, application string, layers ...fs.FS) env.Func {
	return func(ctx context.Context, config *envconf.Config) (context.Context, error) {
		cluster, err := clusterOf(ctx, config)
		if err != nil {
			return ctx, fmt.Errorf("deploy %s: %w", name, err)
		}
		app, err := cluster.NewApp(ctx, name, application)
		if err != nil {
			return ctx, err
		}
		return context.WithValue(ctx, appKey(name), app), app.Commit(ctx, layers...)
	}
}

// Stop closes the cluster, if Start made one.
func Stop() env.Func {
	return func(ctx context.Context, _ *envconf.Config) (context.Context, error) {
		cluster := Cluster(ctx)
		if cluster == nil {
			return ctx, nil
		}
		return context.WithValue(ctx, clusterKey{}, nil), cluster.Close()
	}
}

// Cluster returns what Start made, or nil.
func Cluster(ctx context.Context) *harness.Cluster {
	cluster, _ := ctx.Value(clusterKey{}).(*harness.Cluster)
	return cluster
}

// App returns what Deploy made under a name, or nil.
func App(ctx context.Context, name string) *harness.App {
	app, _ := ctx.Value(appKey(name)).(*harness.App)
	return app
}
