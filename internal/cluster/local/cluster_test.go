//go:build linux

package local_test

import (
	"context"
	"fmt"
	"os"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/gitserver"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/local"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain"
)

// patience bounds every wait. It is for a busy machine; an idle one needs a few seconds.
const patience = 2 * time.Minute

type object = map[string]any

func testContext(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	return ctx
}

func newTools(t *testing.T) *toolchain.Toolchain {
	t.Helper()
	tools, err := toolchain.New(toolchain.Config{})
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	return tools
}

func startLab(t *testing.T, kubernetes string) *cluster.Cluster {
	t.Helper()
	l, err := cluster.Start(t.Context(), local.New(newTools(t)), backend.Options{Kubernetes: kubernetes})
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	t.Cleanup(func() { NewWithT(t).Expect(l.Close()).To(Succeed()) })
	return l
}

func fastInstall(r release.Release) backend.Install {
	return backend.Install{Release: r, Settings: argocd.FastTimers().Settings(), Offline: true}
}

func install(t *testing.T, l *cluster.Cluster, what backend.Install) *cluster.Installation {
	t.Helper()
	argo, err := l.Install(t.Context(), what)
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	t.Cleanup(func() { NewWithT(t).Expect(argo.Stop(context.Background())).To(Succeed()) })
	return argo
}

// testApp is an Application with a repository and a namespace of its name.
type testApp struct {
	t    *testing.T
	argo *cluster.Installation
	name string
	repo *gitserver.Repo
}

// newApp commits files from testdata, by the name that each gets in the repository.
func newApp(t *testing.T, argo *cluster.Installation, files map[string]string) testApp {
	t.Helper()
	g, ctx := NewWithT(t), testContext(t)
	app := testApp{t: t, argo: argo, name: argo.Cluster.UniqueName(fmt.Sprint("app", os.Getpid()))}
	var err error
	app.repo, err = argo.Cluster.Git.Create(app.name)
	g.Expect(err).NotTo(HaveOccurred())
	committed := map[string]gitserver.File{}
	for path, name := range files {
		data, err := os.ReadFile("testdata/" + name)
		g.Expect(err).NotTo(HaveOccurred())
		committed[path] = gitserver.File{Data: data}
	}
	g.Expect(app.repo.Commit(ctx, "Install", committed)).NotTo(BeEmpty())
	g.Expect(argo.Cluster.Kube.EnsureNamespace(ctx, app.name)).To(Succeed())
	return app
}

func (a testApp) spec(source object, syncOptions ...any) object {
	return object{
		"project": "default", "source": source,
		"destination": object{"server": argocd.InCluster, "namespace": a.name},
		"syncPolicy":  object{"automated": object{}, "syncOptions": syncOptions},
	}
}

func (a testApp) create(syncOptions ...any) testApp {
	a.t.Helper()
	return a.createFrom(object{"repoURL": a.repo.URL, "path": "."}, syncOptions...)
}

func (a testApp) createFrom(source object, syncOptions ...any) testApp {
	a.t.Helper()
	NewWithT(a.t).Expect(a.argo.Apps.Create(testContext(a.t), object{
		"apiVersion": "argoproj.io/v1alpha1", "kind": "Application", "metadata": object{"name": a.name}, "spec": a.spec(source, syncOptions...),
	})).NotTo(BeNil())
	return a
}

func (a testApp) await(done func(*argocd.Application) bool) *argocd.Application {
	a.t.Helper()
	var last *argocd.Application
	_, err := a.argo.Apps.Await(testContext(a.t), a.name, func(app *argocd.Application) bool {
		last = app
		return done(app)
	})
	NewWithT(a.t).Expect(err).NotTo(HaveOccurred(), "last seen: %+v", last)
	return last
}

// awaitDeployed waits until the first sync is over and the app is Healthy with the given sync status.
func (a testApp) awaitDeployed(sync string) {
	a.t.Helper()
	a.await(func(app *argocd.Application) bool {
		return app.Phase() == argocd.Succeeded && app.Status.Sync.Status == sync && app.Status.Health.Status == "Healthy"
	})
}

// awaitObject waits for a state of an object in the app's namespace. One that does not exist is nil.
func (a testApp) awaitObject(kind, name string, done func(*unstructured.Unstructured) bool) {
	a.t.Helper()
	g, ctx := NewWithT(a.t), testContext(a.t)
	objects, err := a.argo.Cluster.Kube.Objects(ctx, kind, a.name)
	g.Expect(err).NotTo(HaveOccurred())
	_, err = kube.Await(ctx, objects, name, done)
	g.Expect(err).NotTo(HaveOccurred(), "waiting for %s/%s", kind, name)
}

func has(want any, path ...string) func(*unstructured.Unstructured) bool {
	return func(live *unstructured.Unstructured) bool {
		if live == nil {
			return false
		}
		value, _, _ := unstructured.NestedFieldNoCopy(live.Object, path...)
		return value == want
	}
}

func isGone(live *unstructured.Unstructured) bool { return live == nil }
