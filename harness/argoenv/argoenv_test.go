package argoenv_test

import (
	"context"
	"testing"

	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/e2e-framework/pkg/envconf"
	"sigs.k8s.io/e2e-framework/pkg/features"

	"github.com/argocd-conformance/argocd-conformance/harness"
	"github.com/argocd-conformance/argocd-conformance/harness/argoenv"
)

func TestTheFrameworksClientReachesTheCluster(t *testing.T) {
	environment.Test(t, features.New("client").Assess("finds what was deployed", func(ctx context.Context, t *testing.T, config *envconf.Config) context.Context {
		g, app := NewWithT(t), argoenv.App(ctx, "shop")
		g.Expect(app.Synced(ctx)).To(Succeed())
		var shop appsv1.Deployment
		g.Expect(config.Client().Resources().Get(ctx, "shop", app.Namespace(), &shop)).To(Succeed())
		g.Expect(shop.Labels).To(HaveKeyWithValue("release", "one"))
		g.Expect(config.KubeconfigFile()).To(And(BeARegularFile(), Equal(argoenv.Cluster(ctx).Kubeconfig())))
		_, err := argoenv.Start(harness.Options{})(ctx, config)
		g.Expect(err).To(MatchError(ContainSubstring("runs already")))
		return ctx
	}).Feature())
}

func TestAFailedStartLeavesNothingToDeployOnOrStop(t *testing.T) {
	g, config := NewWithT(t), envconf.New()
	ctx, err := argoenv.Start(harness.Options{Backend: "minikube"})(t.Context(), config)
	g.Expect(err).To(MatchError(ContainSubstring("give local or kind")))
	ctx, err = argoenv.Deploy("shop", "")(ctx, config)
	g.Expect(err).To(MatchError(ContainSubstring("put argoenv.Start first")))
	g.Expect(argoenv.App(ctx, "shop")).To(BeNil())
	g.Expect(argoenv.Stop()(ctx, config)).To(BeIdenticalTo(ctx))
}
