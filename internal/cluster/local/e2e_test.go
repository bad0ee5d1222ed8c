//go:build linux

package local_test

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"al.essio.dev/pkg/shellescape"
	. "github.com/onsi/gomega"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend/backendtest"
)

var (
	kubernetesFlag = flag.String("kubernetes", release.DefaultKubernetes, "the Kubernetes version of the end-to-end test")
	fromFlag       = flag.String("from", release.Measured()[0], "the Argo CD release that the end-to-end test starts on")
	toFlag         = flag.String("to", release.Default().Version, "the Argo CD release that replaces it")
)

// TestEndToEnd takes one cluster through its whole life, so each stage builds on the one before.
func TestEndToEnd(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a real cluster")
	}
	g := NewWithT(t)
	setHostileSettings(t)
	l := startLab(t, *kubernetesFlag)
	first := fastInstall(release.Release{Version: *fromFlag})
	first.Renderers, first.ApplicationSets = true, true
	argo := install(t, l, first)
	g.Expect(argo.Prove(testContext(t))).To(Succeed())
	g.Expect(argo.Environment()).To(And(HaveField("ArgoCD", *fromFlag), HaveField("Kubernetes", *kubernetesFlag)))

	t.Run("side by side", func(t *testing.T) {
		for name, test := range map[string]func(*testing.T, *cluster.Installation){
			"workloads turn healthy and go away":    testWorkloads,
			"the real autoscaler follows load":      testAutoscaler,
			"a webhook's change shows in the diff":  testWebhook,
			"a failing hook fails the sync":         testFailingHook,
			"Helm and Kustomize render":             testRenderers,
			"an ApplicationSet generates":           testApplicationSet,
			"an app syncs to the second cluster":    testSecondCluster,
			"offline, remote sources are refused":   testOffline,
			"servers want credentials, on loopback": testServersAreClosed,
		} {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				test(t, argo)
			})
		}
	})
	wrapper := serverSideDiffWrapper(t)
	t.Run("a wrapper replaces the release", func(t *testing.T) { testReplace(t, argo, wrapper) })
	t.Run("the access lines work", func(t *testing.T) { testAccess(t, argo) })
	t.Run("a replacement in mid-sync leaves no files", func(t *testing.T) {
		testEndInMidSync(t, argo, func(ctx context.Context) error { return argo.Replace(ctx, fastInstall(wrapper)) })
	})
	t.Run("one component restarts alone", func(t *testing.T) { testRestart(t, argo) })
	t.Run("a second installation fails alone", func(t *testing.T) { testSecondInstallation(t, argo) })
	t.Run("close ends frozen processes", func(t *testing.T) { testClose(t, l) })
}

// setHostileSettings gives the user settings that would break a run if they were read.
func setHostileSettings(t *testing.T) {
	broken := filepath.Join(t.TempDir(), "broken")
	NewWithT(t).Expect(os.WriteFile(broken, []byte("[[["), 0o600)).To(Succeed())
	t.Setenv("KUBECONFIG", broken)
	t.Setenv("GIT_CONFIG_GLOBAL", broken)
	t.Setenv("ARGOCD_APPLICATION_CONTROLLER_LOGLEVEL", "no-such-level")
	t.Setenv("ETCD_NAME", "not-the-default")
}

func testWorkloads(t *testing.T, argo *cluster.Installation) {
	g, ctx := NewWithT(t), testContext(t)
	waiting := newApp(t, argo, map[string]string{"claim.yaml": "claim.yaml"}).create()
	waiting.awaitObject("Pod", "reader", has("Pending", "status", "phase"))
	app := newApp(t, argo, map[string]string{"workloads.yaml": "workloads.yaml", "store.yaml": "store.yaml"}).create()
	app.awaitDeployed(argocd.Synced)
	app.awaitObject("PersistentVolumeClaim", "data-store-0", has("Bound", "status", "phase"))
	app.awaitObject("DaemonSet", "agent", has(int64(1), "status", "numberReady"))

	core := argo.Cluster.Kube.Typed.CoreV1()
	g.Expect(core.PersistentVolumeClaims(waiting.name).Get(ctx, "data", metav1.GetOptions{})).To(HaveField("Spec.VolumeName", ""), "its class is missing")
	g.Expect(core.Pods(waiting.name).Get(ctx, "reader", metav1.GetOptions{})).To(HaveField("Spec.NodeName", ""))
	class := &storagev1.StorageClass{ObjectMeta: metav1.ObjectMeta{Name: "late"}, Provisioner: "example.com/disks"}
	g.Expect(argo.Cluster.Kube.Typed.StorageV1().StorageClasses().Create(ctx, class, metav1.CreateOptions{})).NotTo(BeNil())
	waiting.awaitDeployed(argocd.Synced)

	claim, err := core.PersistentVolumeClaims(app.name).Get(ctx, "data-store-0", metav1.GetOptions{})
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(argo.Apps.Objects.Delete(ctx, app.name, metav1.DeleteOptions{})).To(Succeed())
	g.Expect(core.Namespaces().Delete(ctx, app.name, metav1.DeleteOptions{})).To(Succeed())
	app.awaitObject("Pod", "store-0", isGone)
	app.awaitObject("PersistentVolume", claim.Spec.VolumeName, isGone)
}

func testAutoscaler(t *testing.T, argo *cluster.Installation) {
	app := newApp(t, argo, map[string]string{"api.yaml": "api.yaml", "autoscaler.yaml": "autoscaler.yaml"}).create()
	app.awaitObject("Deployment", "api", has(int64(2), "status", "readyReplicas"))
	NewWithT(t).Expect(argo.Cluster.SetLoad(testContext(t), app.name, "Deployment", "api", resource.MustParse("2"))).To(Succeed())
	app.awaitObject("Deployment", "api", func(live *unstructured.Unstructured) bool {
		var managers []string
		for _, entry := range live.GetManagedFields() {
			managers = append(managers, entry.Manager+"/"+entry.Subresource)
		}
		return has(int64(4), "status", "readyReplicas")(live) && strings.Contains(fmt.Sprint(managers), "kube-controller-manager/scale")
	})
	app.awaitDeployed(argocd.OutOfSync)

	_, err := argo.Apps.Patch(testContext(t), app.name, object{"status": object{"operationState": object{"phase": nil}}})
	NewWithT(t).Expect(err).To(MatchError(ContainSubstring("status.operationState.phase: Required")), "as the real definition says")
}

func testWebhook(t *testing.T, argo *cluster.Installation) {
	g, ctx := NewWithT(t), testContext(t)
	app := newApp(t, argo, map[string]string{"api.yaml": "api.yaml"})
	remove, err := argo.Cluster.AddWebhook(ctx, app.name, "Deployment", func(deployment object) (object, error) {
		changed := (&unstructured.Unstructured{Object: deployment}).DeepCopy().Object
		return changed, unstructured.SetNestedField(changed, int64(3), "spec", "replicas")
	})
	g.Expect(err).NotTo(HaveOccurred())
	app.create().awaitDeployed(argocd.OutOfSync)
	g.Expect(argo.Diff(ctx, app.name)).To(ConsistOf(argocd.FieldDiff{Resource: "Deployment/api", Path: ".spec.replicas", Live: "3", Desired: "2"}))
	g.Expect(remove(ctx)).To(Succeed())
}

func testFailingHook(t *testing.T, argo *cluster.Installation) {
	app := newApp(t, argo, map[string]string{"api.yaml": "api.yaml", "hook.yaml": "failing-hook.yaml"}).create()
	app.await(failedOnce)
	app.awaitObject("Deployment", "api", isGone)
	NewWithT(t).Expect(argo.Apps.Terminate(testContext(t), app.name)).NotTo(BeNil())
}

func failedOnce(app *argocd.Application) bool {
	return app.Status.OperationState != nil && app.Status.OperationState.RetryCount > 0
}

func testRenderers(t *testing.T, argo *cluster.Installation) {
	chart := newApp(t, argo, map[string]string{"Chart.yaml": "Chart.yaml", "templates/settings.yaml": "settings.tpl"}).create()
	overlay := newApp(t, argo, map[string]string{"kustomization.yaml": "kustomization.yaml"}).create()
	chart.awaitObject("ConfigMap", "settings", has("Helm", "data", "by"))
	overlay.awaitObject("ConfigMap", "settings", has("kustomize", "data", "by"))
}

func testApplicationSet(t *testing.T, argo *cluster.Installation) {
	backendtest.ApplicationSet(testContext(t), t, argo)
}

func testSecondCluster(t *testing.T, argo *cluster.Installation) {
	backendtest.SecondCluster(testContext(t), t, argo)
}

func serverSideDiffWrapper(t *testing.T) release.Release {
	program, err := newTools(t).ArgoCD(t.Context(), release.Release{Version: *toFlag})
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	script := "export ARGOCD_APPLICATION_CONTROLLER_SERVER_SIDE_DIFF=true\nexec " + shellescape.Quote(program.Path) + ` "$@"`
	return release.Release{Version: *toFlag, Binary: writeScript(t, script)}
}

func testReplace(t *testing.T, argo *cluster.Installation, wrapper release.Release) {
	g, ctx := NewWithT(t), testContext(t)
	// Without server-side diff, this StatefulSet is never in sync.
	app := newApp(t, argo, map[string]string{"store.yaml": "store.yaml"}).create("ServerSideApply=true")
	app.awaitDeployed(argocd.OutOfSync)
	old := processesNamed(t, argo.Cluster, "argocd-")

	g.Expect(argo.Replace(ctx, fastInstall(wrapper))).To(Succeed())
	g.Expect(survivors(old)).To(BeEmpty())
	g.Expect(argo.Info().Version).To(Equal(*toFlag))
	g.Expect(argo.Prove(ctx)).To(Succeed())
	g.Expect(argo.Apps.Refresh(ctx, app.name, true)).To(HaveField("Status.Sync.Status", argocd.Synced))

	logs := t.TempDir()
	g.Expect(argo.SaveLogs(ctx, logs)).To(Succeed())
	g.Expect(os.ReadFile(filepath.Join(logs, "argocd-application-controller.log"))).To(And(ContainSubstring("v"+*fromFlag), ContainSubstring("v"+*toFlag)))
	g.Expect(argo.Alive().Err()).NotTo(HaveOccurred())
}

func testAccess(t *testing.T, argo *cluster.Installation) {
	g, ctx := NewWithT(t), testContext(t)
	lines, err := argo.Access(ctx)
	g.Expect(err).NotTo(HaveOccurred())
	shell := exec.CommandContext(ctx, "sh", "-ec", strings.Join(lines, "\n"))
	shell.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir()}
	printed, err := shell.CombinedOutput()
	g.Expect(err).NotTo(HaveOccurred(), "%s", printed)
	g.Expect(string(printed)).To(MatchRegexp(`(?m)^canary-\d+ +Synced`), "kubectl's list")
	g.Expect(string(printed)).To(MatchRegexp(`(?m)^argocd/canary-\d+ .* Synced`), "argocd's list")
}

// testEndInMidSync holds an apply in a webhook for a moment, while the controller has the manifest in shared memory.
func testEndInMidSync(t *testing.T, argo *cluster.Installation, endController func(context.Context) error) {
	g, ctx := NewWithT(t), testContext(t)
	app := newApp(t, argo, map[string]string{"api.yaml": "api.yaml"})
	manifests := func() []string {
		paths, _ := filepath.Glob("/dev/shm/[0-9]*")
		return slices.DeleteFunc(paths, func(path string) bool {
			content, _ := os.ReadFile(path)
			return !strings.Contains(string(content), `"namespace":"`+app.name+`"`)
		})
	}
	applying := make(chan []string, 1)
	hold := sync.OnceFunc(func() {
		applying <- manifests()
		time.Sleep(300 * time.Millisecond)
	})
	_, err := argo.Cluster.AddWebhook(ctx, app.name, "Deployment", func(deployment object) (object, error) {
		hold()
		return deployment, nil
	})
	g.Expect(err).NotTo(HaveOccurred())
	app.create()
	var held []string
	g.Eventually(applying, patience).Should(Receive(&held))
	g.Expect(held).NotTo(BeEmpty())
	g.Expect(endController(ctx)).To(Succeed())
	g.Expect(held).NotTo(ContainElement(BeAnExistingFile()))
	// A new controller leaves what changed in its absence to the periodic comparison.
	app.awaitObject("Deployment", "api", has(int64(2), "status", "availableReplicas"))
	g.Expect(argo.Prove(ctx)).To(Succeed())
	g.Expect(argo.Apps.Refresh(ctx, app.name, false)).Error().NotTo(HaveOccurred())
	app.awaitDeployed(argocd.Synced)
}

func testRestart(t *testing.T, argo *cluster.Installation) {
	g := NewWithT(t)
	restart := func(ctx context.Context, component backend.Component, process string) error {
		all, old := processesNamed(t, argo.Cluster, "argocd-"), processesNamed(t, argo.Cluster, process)
		maps.Copy(all, processesNamed(t, argo.Cluster, "redis"))
		err := argo.Restart(ctx, component)
		g.Expect(survivors(old)).To(BeEmpty())
		g.Expect(survivors(all)).To(HaveLen(len(all) - 1))
		return err
	}
	clones := filepath.Join(filepath.Dir(argo.Cluster.Info().ScratchDir), "argocd/run/argocd-repo-server/tmp/_argocd-repo/*")
	g.Expect(os.Chmod(filepath.Dir(clones), 0o700)).To(Succeed(), "the repo-server hides its clones")
	old, _ := filepath.Glob(clones)
	g.Expect(old).NotTo(BeEmpty())
	g.Expect(restart(testContext(t), backend.RepoServer, "argocd-repo-server")).To(Succeed())
	g.Expect(old).NotTo(ContainElement(BeADirectory()))

	testEndInMidSync(t, argo, func(ctx context.Context) error {
		return restart(ctx, backend.Controller, "argocd-application-controller")
	})
	g.Expect(argo.Restart(t.Context(), "redis")).To(MatchError(backend.ErrNoSuchComponent))
	g.Expect(argo.Alive().Err()).NotTo(HaveOccurred())
}

func testSecondInstallation(t *testing.T, first *cluster.Installation) {
	g, ctx := NewWithT(t), testContext(t)
	_, err := first.Cluster.Install(ctx, fastInstall(release.Release{Version: *toFlag, Binary: writeScript(t, "echo no such luck; exit 3")}))
	g.Expect(err).To(MatchError(MatchRegexp(`(?s)exit status 3.*no such luck$`)))

	before := processesNamed(t, first.Cluster, "argocd-application-controller")
	elsewhere := fastInstall(release.Release{Version: *toFlag})
	elsewhere.Namespace = first.Info().Namespace
	g.Expect(first.Cluster.Install(ctx, elsewhere)).Error().To(MatchError(ContainSubstring("has had an Argo CD installation already")))
	elsewhere.Namespace = "elsewhere"
	second := install(t, first.Cluster, elsewhere)
	g.Expect(second.Info().Namespace).To(Equal("elsewhere"))
	g.Expect(second.Prove(ctx)).To(Succeed())
	g.Expect(second.Apps.Objects.List(ctx, metav1.ListOptions{})).To(HaveField("Items", HaveLen(1)))
	for pid := range processesNamed(t, first.Cluster, "argocd-application-controller") {
		if before[pid] == "" {
			g.Expect(syscall.Kill(pid, syscall.SIGKILL)).To(Succeed())
		}
	}
	g.Eventually(second.Alive().Done(), patience).Should(BeClosed())
	g.Expect(second.Prove(ctx)).To(MatchError(ContainSubstring("argocd-application-controller ended (signal: killed)\nits log ends:")))
	g.Expect(cmp.Or(first.Alive().Err(), first.Cluster.Alive().Err())).NotTo(HaveOccurred())
}

func testClose(t *testing.T, l *cluster.Cluster) {
	g := NewWithT(t)
	all := processesNamed(t, l, "")
	g.Expect(len(all)).To(BeNumerically(">=", 6))
	for pid := range all {
		_ = syscall.Kill(pid, syscall.SIGSTOP)
	}
	g.Expect(l.Close()).To(Succeed())
	g.Eventually(survivors, patience).WithArguments(all).Should(BeEmpty())
	g.Expect(filepath.Dir(l.Cluster.Info().ScratchDir)).NotTo(BeAnExistingFile())
	g.Expect(l.Cluster.Alive().Err()).NotTo(HaveOccurred(), "an end that was asked for is no fault")
}

func writeScript(t *testing.T, body string) string {
	path := filepath.Join(t.TempDir(), "my argocd")
	NewWithT(t).Expect(os.WriteFile(path, []byte("#!/bin/sh\n"+body+"\n"), 0o700)).To(Succeed())
	return path
}
