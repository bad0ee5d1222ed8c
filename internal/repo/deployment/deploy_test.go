package deployment

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/local"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/repotest"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain"
)

// obstacles writes a Git repository in which nothing is committed, with Windows' line ends and byte-order marks.
func obstacles(t *testing.T, elsewhere string) string {
	g, files := NewWithT(t), repotest.Archive(t, "testdata/obstacles.txtar")
	for name, content := range files {
		files[name] = strings.ReplaceAll(content, "ELSEWHERE", elsewhere)
		if strings.HasPrefix(name, "root") || strings.HasPrefix(name, "plain") {
			files[name] = "\ufeff" + strings.ReplaceAll(files[name]+"---\n", "\n", "\r\n")
		}
	}
	dir := files.Write(t)
	g.Expect(os.Symlink(t.TempDir(), filepath.Join(dir, "outside"))).To(Succeed())
	for _, args := range [][]string{{"init"}, {"remote", "add", "origin", "https://git.example.com/team/gitops.git"}} {
		g.Expect(exec.Command("git", append([]string{"-C", dir}, args...)...).Run()).To(Succeed())
	}
	return dir
}

func open(t *testing.T, dir string) *repo.Repository {
	repository, err := repo.Open(t.Context(), repo.Options{Dir: dir, Offline: true})
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	t.Cleanup(func() { _ = repository.Close() })
	return repository
}

func localBackend(t *testing.T) backend.Backend {
	if testing.Short() {
		t.Skip("needs a real cluster")
	}
	tools, err := toolchain.New(toolchain.Config{})
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	return local.New(tools)
}

func TestDeployOvercomesWhatRealRepositoriesHold(t *testing.T) {
	g, ctx := NewWithT(t), t.Context()
	var contacts atomic.Int64
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { contacts.Add(1) }))
	defer elsewhere.Close()
	kubeconfig := filepath.Join(t.TempDir(), "kubeconfig")
	g.Expect(os.WriteFile(kubeconfig, []byte(`{apiVersion: v1, kind: Config, current-context: mine,
		contexts: [{name: mine, context: {cluster: mine}}], clusters: [{name: mine, cluster: {server: "`+elsewhere.URL+`"}}]}`), 0o600)).To(Succeed())
	t.Setenv("KUBECONFIG", kubeconfig)

	dir := obstacles(t, elsewhere.URL)
	repository := open(t, dir)
	s, err := Start(ctx, Options{Repository: repository, Backend: localBackend(t), Release: release.Default()}, Parts(repository)[0])
	g.Expect(err).NotTo(HaveOccurred())
	defer func() { g.Expect(s.Close()).To(Succeed()) }()
	states, err := s.Deploy(ctx)
	g.Expect(err).NotTo(HaveOccurred())
	described := report.New(report.ModeRehearse, "")
	s.Describe(described)
	settingsIn := func(namespace string) map[string]string {
		configMap, err := s.Cluster.Kube.Typed.CoreV1().ConfigMaps(namespace).Get(ctx, "settings", metav1.GetOptions{})
		g.Expect(err).NotTo(HaveOccurred())
		return configMap.Labels
	}

	t.Run("the apps that can run are Synced, under the user's settings", func(t *testing.T) {
		g := NewWithT(t)
		for _, name := range []string{"root", "by-name", "by-server", "manual", "waves", "operator", "custom", "hooked", "webhook", "two-sources", "north-plain"} {
			g.Expect(states).To(HaveKey(name))
			live := states[name].Application
			g.Expect([]string{live.Status.Sync.Status, live.Phase()}).To(Equal([]string{argocd.Synced, argocd.Succeeded}), "%s: %s", name, live.Messages())
		}
		g.Expect(settingsIn("two-sources")).To(HaveKeyWithValue("example.com/app", "two-sources"))
		g.Expect(states["hooked"].Operations).To(ContainElement(HaveField("Hooks", ConsistOf("Job/migration"))))
	})

	t.Run("the rest are left out, each with its reason", func(t *testing.T) {
		leftOut := map[string]string{}
		for _, app := range s.Apps() {
			if app.LeftOut != "" {
				leftOut[app.Label] = app.LeftOut
			}
		}
		g := NewWithT(t)
		for name, reason := range map[string]string{
			"argo": managesArgoCD, "argo-jsonnet": managesArgoCD, "converted": needsConversion, "groups": "a stub cannot hold that name",
			"plugin": "config management plugin", "remote": "--offline is set", "mistyped": "targetRevision has the wrong type",
			"previews (ApplicationSet)": "pullRequest generator", "barren (ApplicationSet)": "generates no Application",
			"no name (" + filepath.Join(dir, "other", "nameless.yaml") + ":1)": "no metadata.name",
		} {
			g.Expect(leftOut).To(HaveKeyWithValue(name, ContainSubstring(reason)))
			delete(leftOut, name)
		}
		g.Expect(leftOut).To(BeEmpty())
		g.Expect(states["broken"].Application.Status.Sync.Status).To(Equal(argocd.Unknown))
		g.Expect(described.Warnings).To(ContainElements(ContainSubstring("broken/settings.yaml"), ContainSubstring("outside is not in the copy")))
	})

	t.Run("every stand-in is recorded, and none is made for what an app brings", func(t *testing.T) {
		var made []string
		for _, standIn := range described.StandIns {
			made = append(made, standIn.Kind+" "+standIn.Name)
		}
		g := NewWithT(t)
		g.Expect(made).To(ContainElements(
			"repository git@git.example.com:team/gitops.git", "revision release-7", "cluster production", "cluster "+elsewhere.URL,
			"AppProject made-elsewhere", "AppProject team", "Namespace by-name", "Namespace unmade", "sync manual", "admission webhooks",
			"health example.com/Gadget", "health apiregistration.k8s.io/APIService", "StorageClass fast-disks",
			"CustomResourceDefinition Gadget.example.com", "ServiceAccount hooked/migrator",
		))
		g.Expect(made).NotTo(ContainElement(Or(ContainSubstring("Widget"), HavePrefix("Application "))))
	})

	t.Run("an error that quotes a Secret's value is told without it", func(t *testing.T) {
		g, live := NewWithT(t), states["leaky"].Application
		g.Expect(live.Messages()).To(ContainSubstring("Leaky_Secret_Value"))
		g.Expect(Explain(live)).To(And(ContainSubstring(`Service "database" is invalid`), Not(ContainSubstring("Leaky_Secret_Value"))))
	})

	t.Run("an edit reaches one app, and its parent leaves it be", func(t *testing.T) {
		g := NewWithT(t)
		g.Expect(s.Edit(ctx, "by-server", Change{
			Application: func(app *unstructured.Unstructured) {
				kube.Mapping(app.Object, "spec", "destination")["namespace"] = "manual"
			},
			Files: map[*repo.Checkout]map[string][]byte{repository.Checkouts[0]: {
				"plain/settings.yaml": []byte("{apiVersion: v1, kind: ConfigMap, metadata: {name: settings, labels: {edited: 'yes'}}}"),
			}},
		})).To(Succeed())
		after, err := s.Settle(ctx, Look{Apps: []string{"by-server", "by-name", "root"}})
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(settingsIn("manual")).To(HaveKey("edited"))
		g.Expect(after["by-server"].Operations).NotTo(BeEmpty())
		g.Expect([]State{after["by-name"], after["root"]}).To(HaveEach(HaveField("Operations", BeEmpty())))
	})

	g.Expect(contacts.Load()).To(BeZero(), "the user's cluster, or a remote host, was contacted")
}

// realPods is a local cluster that claims to run containers.
type realPods struct {
	backend.Backend
	backend.Cluster
	installed *bool
}

func (r realPods) Start(ctx context.Context, options backend.Options) (_ backend.Cluster, err error) {
	r.Cluster, err = r.Backend.Start(ctx, options)
	return r, err
}

func (r realPods) Info() backend.ClusterInfo {
	info := r.Cluster.Info()
	info.PodsSimulated = false
	return info
}

func (r realPods) StartArgoCD(ctx context.Context, install backend.Install) (backend.ArgoCD, error) {
	*r.installed = true
	return r.Cluster.StartArgoCD(ctx, install)
}

func TestStartRefusesAClusterWherePodsRun(t *testing.T) {
	g, installed, repository := NewWithT(t), false, open(t, "../../../examples/gitops")
	_, err := Start(t.Context(), Options{
		Repository: repository, Backend: realPods{Backend: localBackend(t), installed: &installed}, Release: release.Default(),
	}, Parts(repository)[0])
	g.Expect(err).To(MatchError(ErrRealPods))
	g.Expect(installed).To(BeFalse())
}
