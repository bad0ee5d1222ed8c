package kind

import (
	"bytes"
	"compress/gzip"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain"
)

// mirrored returns a toolchain whose downloads come from files, which are keyed by host and path.
func mirrored(t *testing.T, files map[string]string) *toolchain.Toolchain {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if content, ok := files[r.URL.Path[1:]]; ok {
			_, _ = w.Write([]byte(content))
		} else {
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(server.Close)
	t.Setenv(toolchain.MirrorVariable, server.URL)
	t.Setenv(toolchain.CacheVariable, t.TempDir())
	t.Setenv(toolchain.ManifestsVariable, "")
	return withManifests(t, "")
}

func withManifests(t *testing.T, dir string) *toolchain.Toolchain {
	t.Helper()
	tools, err := toolchain.New(toolchain.Config{ManifestsDir: dir})
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	return tools
}

func sampleManifests(t *testing.T) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(testManifests, "v3.4.3", toolchain.ManifestsFile))
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	return string(content)
}

func TestManifestsComeFromAFolderOrUpstream(t *testing.T) {
	g, sample := NewWithT(t), sampleManifests(t)
	var zipped bytes.Buffer
	writer := gzip.NewWriter(&zipped)
	g.Expect(writer.Write([]byte(sample))).To(Equal(len(sample)))
	g.Expect(writer.Close()).To(Succeed())

	sources := []manifestSource{{tools: mirrored(t, map[string]string{"raw.githubusercontent.com/argoproj/argo-cd/v3.4.3/manifests/install.yaml": sample})}}
	for name, content := range map[string]string{
		"v3.4.3/install.yaml.gz": zipped.String(),
		"3.4.3/install.yaml":     "\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n"),
	} {
		dir := t.TempDir()
		writeFile(t, filepath.Join(dir, name), content)
		sources = append(sources, manifestSource{withManifests(t, dir)})
	}
	for _, source := range sources {
		d, err := source.get(t.Context(), "3.4.3", testOptions)
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(d.images()).To(Equal([]string{"example.test/argocd:v3.4.3", "example.test/redis:8", "example.test/tools:1"}))
	}
}

func TestATagWhoseManifestsNameTheTagBeforeGetsItsOwnImage(t *testing.T) {
	for _, c := range []struct{ release, named, want string }{
		{"2.14.0", "v2.14.0-rc7", "v2.14.0"}, {"3.0.10", "v3.0.9", "v3.0.10"}, {"3.4.0-rc4", "v3.4.0-rc3", "v3.4.0-rc4"},
		{"3.1.2", "v3.10.2", "v3.10.2"}, {"3.4.3", "v3.4.2-patched", "v3.4.2-patched"}, {"3.4.3", "v3.4.2@sha256:0a", "v3.4.2@sha256:0a"},
	} {
		const image = "quay.io/argoproj/argocd:"
		manifests := strings.ReplaceAll(sampleManifests(t), "example.test/argocd:v3.4.3", image+c.named)
		tools := mirrored(t, map[string]string{"raw.githubusercontent.com/argoproj/argo-cd/v" + c.release + "/manifests/install.yaml": manifests})
		d, err := manifestSource{tools}.get(t.Context(), c.release, testOptions)
		NewWithT(t).Expect(err).NotTo(HaveOccurred())
		NewWithT(t).Expect(d.images()).To(ConsistOf(image+c.want, "example.test/redis:8", "example.test/tools:1"))
	}
}

func TestIncompleteManifestsAreBadInput(t *testing.T) {
	sample := sampleManifests(t)
	for want, content := range map[string]string{
		"applications.argoproj.io is missing": "",
		"install.yaml:1: not valid YAML":      "404: [Not Found",
		"has no kind":                         "a: b",
		"nothing runs the component redis":    strings.Replace(sample, "component: redis", "component: cache", 1),
		"no Service of the installation":      strings.Replace(sample, "name: argocd-redis", "name: other", 1),
	} {
		dir := t.TempDir()
		writeFile(t, filepath.Join(dir, "v3.4.3", toolchain.ManifestsFile), content)
		_, err := manifestSource{withManifests(t, dir)}.get(t.Context(), "3.4.3", testOptions)
		NewWithT(t).Expect(err).To(And(failWith(exit.Usage, want), MatchError(ContainSubstring(dir))))
	}
}

func TestPluginsAndTheCommitServerRunBesideTheRepoServer(t *testing.T) {
	g := NewWithT(t)
	published, err := backend.ParseObjects("sample", []byte(sampleManifests(t)))
	g.Expect(err).NotTo(HaveOccurred())
	install := backend.Install{Settings: argocd.Settings{Params: map[string]string{argocd.HydratorParam: "true"}, Plugins: map[string]string{"plain": "its file"}}}
	for version, containers := range map[string]int{"3.4.3": 3, "2.12.3": 2} {
		install.Release.Version = version
		adapted, err := plan{namespace: "argocd-2", Install: install}.adapt(published)
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(podTemplate(adapted.find("Deployment", "repo-server"))).To(HaveField("Spec.Containers", HaveLen(containers)), version)
		g.Expect(backend.ConfigMapData(adapted, pluginsName)).To(Equal(install.Settings.Plugins))
		g.Expect(adapted.find("Service", commitServer) != nil).To(Equal(install.Hydrates()), version)
	}
}

func TestPlanAppliesSettingsAndLeavesThePublishedObjectsAlone(t *testing.T) {
	g := NewWithT(t)
	published, err := backend.ParseObjects("sample", []byte(sampleManifests(t)))
	g.Expect(err).NotTo(HaveOccurred())
	adapted, err := plan{namespace: "argocd-2", secret: "key", started: []component{controller}, Install: backend.Install{Settings: argocd.Settings{
		Config:        map[string]string{"timeout.reconciliation": "1m"},
		Params:        map[string]string{"controller.diff.server.side": "true"},
		ControllerEnv: map[string]string{"ARGOCD_SYNC_WAVE_DELAY": "1"},
	}}}.adapt(published)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(backend.ParseObjects("sample", []byte(sampleManifests(t)))).To(Equal(published))

	g.Expect(adapted.find("ConfigMap", argocd.ConfigName).Object["data"]).To(Equal(map[string]any{"resource.exclusions": "published", "timeout.reconciliation": "1m"}))
	g.Expect(adapted.find("ConfigMap", argocd.ParamsName).Object["data"]).To(HaveKeyWithValue("controller.diff.server.side", "true"))
	g.Expect(adapted.find("Secret", redisSecretName).Object["data"]).To(HaveKeyWithValue("auth", "a2V5"))
	binding := adapted.find("ClusterRoleBinding", "controller-2")
	g.Expect(binding.GetNamespace()).To(BeEmpty())
	g.Expect(binding.Object["subjects"]).To(ConsistOf(HaveKeyWithValue("namespace", "argocd-2")))
	g.Expect(binding.Object["roleRef"]).To(HaveKeyWithValue("name", "controller-2"))
	g.Expect(adapted.find("ClusterRole", "controller-2")).NotTo(BeNil())
	g.Expect(adapted.find("ClusterRoleBinding", "viewer-2").Object["roleRef"]).To(HaveKeyWithValue("name", "view"), "Kubernetes's own role")
	g.Expect(adapted.find("Deployment", "dex")).To(BeNil())

	started, held := adapted.find("StatefulSet", "controller"), adapted.find("Deployment", "repo-server")
	g.Expect(started.GetNamespace()).To(Equal("argocd-2"))
	g.Expect(started.Object["spec"]).To(HaveKeyWithValue("replicas", int64(1)))
	g.Expect(held.Object["spec"]).To(HaveKeyWithValue("replicas", int64(0)))
	g.Expect(podTemplate(held)).To(HaveField("Spec.InitContainers", ConsistOf(HaveField("Name", "own-tools"))))
	g.Expect(podTemplate(held)).To(HaveField("Spec.Containers", ConsistOf(HaveField("Env", []corev1.EnvVar{{Name: "GOGC", Value: "50"}}))))
	g.Expect(podTemplate(started)).To(And(HaveField("Spec.NodeSelector", BeEmpty()), HaveField("Spec.Containers", ConsistOf(And(
		HaveField("Env", []corev1.EnvVar{{Name: "KEPT", Value: "published"}, fewerCollections, {Name: "ARGOCD_SYNC_WAVE_DELAY", Value: "1"}}),
		HaveField("ImagePullPolicy", corev1.PullIfNotPresent),
		HaveField("Resources", corev1.ResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("100m")}}),
		HaveField("LivenessProbe", BeNil()),
		HaveField("ReadinessProbe.PeriodSeconds", int32(1)),
	)))))
}
