package argoenv_test

import (
	"context"
	"errors"
	"flag"
	"os"
	"testing"

	"sigs.k8s.io/e2e-framework/pkg/env"
	"sigs.k8s.io/e2e-framework/pkg/envconf"
	"sigs.k8s.io/e2e-framework/pkg/features"

	"github.com/argocd-conformance/argocd-conformance/harness"
	"github.com/argocd-conformance/argocd-conformance/harness/argoenv"
)

var environment = env.New()

func TestMain(m *testing.M) {
	flag.Parse()
	if testing.Short() {
		return // Every test here needs a real cluster.
	}
	os.Exit(environment.Setup(
		argoenv.Start(harness.Options{ArgoCD: "3.4.3"}),
		argoenv.Deploy("shop", "spec: {syncPolicy: {automated: {selfHeal: true}}}", os.DirFS("../testdata/chart")),
	).Finish(argoenv.Stop()).Run(m))
}

func TestChart(t *testing.T) {
	environment.Test(t, features.New("shop").Assess("settles", func(ctx context.Context, t *testing.T, _ *envconf.Config) context.Context {
		app := argoenv.App(ctx, "shop")
		if err := errors.Join(app.Synced(ctx), app.StaysQuiet(ctx), app.HoldsReplicas(ctx, "Deployment/shop", 1)); err != nil {
			t.Fatal(err)
		}
		return ctx
	}).Feature())
}
