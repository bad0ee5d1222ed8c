package harness_test

import (
	"context"
	"errors"
	"os"
	"testing"
	"testing/fstest"
	"time"

	. "github.com/onsi/gomega"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"

	"github.com/argocd-conformance/argocd-conformance/harness"
	"github.com/argocd-conformance/argocd-conformance/harness/matchers"
)

func settings(greeting string) fstest.MapFS {
	return fstest.MapFS{"settings.yaml": {Data: []byte("apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\ndata: {greeting: " + greeting + "}\n")}}
}

// errorSaying matches an error that is not a Failure.
func errorSaying(text string) OmegaMatcher {
	return And(MatchError(ContainSubstring(text)), Not(BeAssignableToTypeOf(&harness.Failure{})))
}

func TestBadOptionsStartNothing(t *testing.T) {
	scratch := t.TempDir()
	t.Setenv("TMPDIR", scratch)
	for want, options := range map[string]harness.Options{
		"not an Argo CD release":    {ArgoCD: "newest"},
		"there is no argocd binary": {ArgoCD: "./dist/argocd"},
		"give local or kind":        {Backend: "minikube"},
		"Kubernetes":                {Kubernetes: "one"},
		"negative":                  {Timeout: -1},
	} {
		NewWithT(t).Expect(harness.Start(t.Context(), options)).Error().To(errorSaying(want))
	}
	NewWithT(t).Expect(os.ReadDir(scratch)).To(BeEmpty())
}

func TestCluster(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a real cluster")
	}
	testCluster(t, "")
}

func testCluster(t *testing.T, backend string) {
	g := NewWithT(t)
	starting, started := context.WithCancel(t.Context())
	cluster, err := harness.Start(starting, harness.Options{Backend: backend, Config: map[string]string{"application.instanceLabelKey": "example.com/app", "application.resourceTrackingMethod": "label"}})
	started()
	g.Expect(err).NotTo(HaveOccurred())
	t.Cleanup(func() { g.Expect(cluster.Close()).To(Succeed()) })
	client := kubernetes.NewForConfigOrDie(cluster.RESTConfig())
	newApp := func(t *testing.T, application string) (*WithT, context.Context, *harness.App) {
		app, err := cluster.NewApp(t.Context(), "Settings & Co", application)
		NewWithT(t).Expect(err).NotTo(HaveOccurred())
		return NewWithT(t), t.Context(), app
	}

	t.Run("refuses bad input, and carries on", func(t *testing.T) {
		g, ctx, app := newApp(t, "spec: {syncPolicy: {automated: {}}}")
		g.Expect(cluster.NewApp(ctx, "a", "spec: {syncPolcy: {}}")).Error().To(errorSaying("syncPolicy"))
		g.Expect(cluster.NewApp(ctx, "a", "deploy/application.yaml")).Error().To(errorSaying("one YAML mapping"))
		g.Expect(app.Synced(ctx)).To(errorSaying("the first Commit"))
		g.Expect(app.Commit(ctx)).To(errorSaying("there are no files"))
		g.Expect(app.Commit(ctx, os.DirFS("no-such-folder"))).To(errorSaying("no such file"))
		g.Expect(app.Commit(ctx, settings("hello"))).To(Succeed())
		g.Expect(app.Load(ctx, "shop", "2")).To(errorSaying("write Kind/name"))
		g.Expect(app.Load(ctx, "Deployment/shop", "a lot")).To(errorSaying("not an amount of CPU"))
		g.Expect(app.Load(ctx, "Deployment/shop", "2")).To(errorSaying("not found"))
		g.Expect(app.HoldsReplicas(ctx, "Deploymnet/shop", 1)).To(errorSaying("Deploymnet"))
		g.Expect(app.HoldsReplicas(ctx, "Deployment/shop", -1)).To(errorSaying("0 or more"))
		g.Expect(app.Synced(ctx)).To(Succeed())
	})

	t.Run("judges the cluster as the caller has left it", func(t *testing.T) {
		g, ctx, app := newApp(t, "")
		configMaps := client.CoreV1().ConfigMaps(app.Namespace())
		g.Expect(errors.Join(app.Commit(ctx, settings("hello")), app.Sync(ctx), app.Synced(ctx))).To(Succeed())
		edited, err := configMaps.Patch(ctx, "settings", types.MergePatchType, []byte(`{"data":{"greeting":"edited"}}`), metav1.PatchOptions{})
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(edited.Labels).To(HaveKeyWithValue("example.com/app", app.Name()), "Options.Config reaches Argo CD")

		// Nothing heals the edit, so the wait lasts until its context ends.
		waiting, stop := context.WithTimeout(ctx, 3*time.Second)
		defer stop()
		g.Expect(app.Synced(waiting)).To(MatchError(context.DeadlineExceeded))

		g.Expect(errors.Join(app.Sync(ctx), app.Synced(ctx))).To(Succeed())
		g.Expect(configMaps.Get(ctx, "settings", metav1.GetOptions{})).To(HaveField("Data", HaveKeyWithValue("greeting", "hello")))
		g.Expect(app.Close(ctx)).To(Succeed())
		_, err = configMaps.Get(ctx, "settings", metav1.GetOptions{})
		g.Expect(err).To(MatchError(apierrors.IsNotFound, "IsNotFound"))
		g.Expect(app.Synced(ctx)).To(errorSaying("the app is closed"))
	})

	t.Run("scales under load", func(t *testing.T) {
		g, ctx, app := newApp(t, "spec: {syncPolicy: {automated: {}}}")
		g.Expect(errors.Join(app.Commit(ctx, os.DirFS("testdata/chart")), app.Synced(ctx), app.Load(ctx, "Deployment/shop", "2"))).To(Succeed())
		g.Expect(app).To(matchers.HoldReplicas(ctx, "Deployment/shop", 4))
	})

	t.Run("gives errors and no verdicts once it is closed", func(t *testing.T) {
		g, ctx, app := newApp(t, "spec: {syncPolicy: {automated: {}}}")
		g.Expect(errors.Join(app.Commit(ctx, settings("hello")), app.Synced(ctx))).To(Succeed())
		g.Expect(cluster.Close()).To(Succeed())
		g.Expect(cluster.Kubeconfig()).NotTo(BeAnExistingFile())
		g.Expect(matchers.StayQuiet(ctx).Match(app)).Error().To(errorSaying("the cluster is closed"))
		g.Expect(cluster.NewApp(ctx, "late", "")).Error().To(errorSaying("the cluster is closed"))
		g.Expect(app.Close(ctx)).To(Succeed())
	})
}
