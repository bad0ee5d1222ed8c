package matchers_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
	"time"

	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/argocd-conformance/argocd-conformance/fixtures"
	"github.com/argocd-conformance/argocd-conformance/harness"
	"github.com/argocd-conformance/argocd-conformance/harness/matchers"
)

const selfHealing = "spec: {syncPolicy: {automated: {selfHeal: true}}}"

var chart = os.DirFS("../testdata/chart")

func file(name, text string) fs.FS { return fstest.MapFS{name: {Data: []byte(text)}} }

// trial is one app on the shared cluster.
type trial struct {
	*WithT
	app *harness.App
}

// failureOf returns the message with which a matcher fails, and refuses an error in its place.
func (tr trial) failureOf(matcher types.GomegaMatcher) string {
	tr.Expect(matcher.Match(tr.app)).To(BeFalse())
	return matcher.FailureMessage(tr.app)
}

func TestMatchersFail(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a real cluster")
	}
	g := NewWithT(t)
	cluster, err := harness.Start(t.Context(), harness.Options{})
	g.Expect(err).NotTo(HaveOccurred())
	t.Cleanup(func() { g.Expect(cluster.Close()).To(Succeed()) })
	client := kubernetes.NewForConfigOrDie(cluster.RESTConfig())
	deploy := func(t *testing.T, application string, layers ...fs.FS) trial {
		t.Parallel()
		g := NewWithT(t)
		app, err := cluster.NewApp(t.Context(), t.Name(), application)
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(app.Commit(t.Context(), layers...)).To(Succeed())
		return trial{g, app}
	}

	t.Run("BeSynced on a phantom diff", func(t *testing.T) {
		loki, err := fs.Sub(fixtures.Files, "loki")
		tr := deploy(t, "spec: {syncPolicy: {automated: {selfHeal: true}, syncOptions: [ServerSideApply=true]}}", loki)
		tr.Expect(err).NotTo(HaveOccurred())
		tr.Expect(tr.failureOf(matchers.BeSynced(t.Context()))).To(And(
			ContainSubstring("to be Synced and Healthy"), ContainSubstring("OutOfSync"),
			ContainSubstring("StatefulSet/loki .spec.volumeClaimTemplates[0].kind")))

		dir := t.TempDir()
		tr.Expect(tr.app.SaveEvidence(t.Context(), dir)).To(Succeed())
		tr.Expect(os.ReadFile(filepath.Join(dir, "diff.txt"))).To(ContainSubstring("volumeClaimTemplates"))
		tr.Expect(os.ReadDir(filepath.Join(dir, "logs"))).NotTo(BeEmpty())
	})

	t.Run("StayQuiet on an app that is Synced between self-heals", func(t *testing.T) {
		// The autoscaler's maximum is below the count in Git.
		tr := deploy(t, selfHealing, chart, file("values.yaml", "{release: one, replicas: 5}"))
		tr.Expect(tr.failureOf(matchers.StayQuiet(t.Context()))).To(And(
			ContainSubstring("to stay quiet"), MatchRegexp("new operations went 0, 1|sync went Synced, OutOfSync")))
	})

	t.Run("HoldReplicas on a dip that is over", func(t *testing.T) {
		const ignored = `spec: {syncPolicy: {automated: {}}, ignoreDifferences: [{group: apps, kind: Deployment, jsonPointers: [/spec/replicas]}]}`
		tr, ctx := deploy(t, ignored, chart, file("values.yaml", "{release: one, replicas: 2}")), t.Context()
		tr.Expect(tr.app).To(matchers.BeSynced(ctx))
		tr.Expect(tr.app.Load(ctx, "Deployment/shop", "2")).To(Succeed())
		tr.Expect(tr.app).To(matchers.HoldReplicas(ctx, "Deployment/shop", 4))
		tr.Expect(tr.app.Commit(ctx, chart, file("values.yaml", "{release: two, replicas: 2}"))).To(Succeed())
		tr.Expect(tr.app).To(matchers.BeSynced(ctx))
		tr.Eventually(func() (*autoscalingv1.Scale, error) {
			return client.AppsV1().Deployments(tr.app.Namespace()).GetScale(ctx, "shop", metav1.GetOptions{})
		}).WithTimeout(time.Minute).WithPolling(100 * time.Millisecond).Should(HaveField("Spec.Replicas", int32(4)))
		tr.Expect(tr.failureOf(matchers.HoldReplicas(ctx, "Deployment/shop", 4))).To(And(
			ContainSubstring("to hold Deployment/shop at 4 replicas"), ContainSubstring("4, 2, 4")))
	})
}

func TestOnlyAnAppMatches(t *testing.T) {
	for _, actual := range []any{"shop", nil, (*harness.App)(nil)} {
		NewWithT(t).Expect(matchers.BeSynced(t.Context()).Match(actual)).Error().To(MatchError(ContainSubstring("only a *harness.App")))
	}
}
