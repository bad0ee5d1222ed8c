package matchers_test

import (
	"os"
	"testing"
	"testing/fstest"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/harness"
	"github.com/argocd-conformance/argocd-conformance/harness/matchers"
)

func TestChartLeavesReplicasToTheAutoscaler(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a real cluster")
	}
	g, ctx, chart := NewWithT(t), t.Context(), os.DirFS("../testdata/chart")
	cluster, err := harness.Start(ctx, harness.Options{ArgoCD: "3.4.3"})
	g.Expect(err).NotTo(HaveOccurred())
	t.Cleanup(func() { g.Expect(cluster.Close()).To(Succeed()) })
	app, err := cluster.NewApp(ctx, "shop", "spec: {syncPolicy: {automated: {selfHeal: true}}}")
	g.Expect(err).NotTo(HaveOccurred())

	g.Expect(app.Commit(ctx, chart)).To(Succeed())
	g.Expect(app).To(matchers.BeSynced(ctx))
	g.Expect(app.Load(ctx, "Deployment/shop", "2")).To(Succeed())
	g.Expect(app).To(matchers.HoldReplicas(ctx, "Deployment/shop", 4))
	g.Expect(app.Commit(ctx, chart, fstest.MapFS{"values.yaml": {Data: []byte("release: two")}})).To(Succeed())
	g.Expect(app).To(matchers.HoldReplicas(ctx, "Deployment/shop", 4))
	g.Expect(app).To(matchers.StayQuiet(ctx))
}
