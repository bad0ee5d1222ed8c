//go:build kind && linux

package existing

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gexec"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/gitserver"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
	"github.com/argocd-conformance/argocd-conformance/suites/internal/drive"
)

const (
	teamContext = "kind-team"
	resident    = "resident-zebra"
	account     = "system:serviceaccount:team:guest"
)

// kubectl acts as the team's administrator.
func kubectl(stdin string, args ...string) string {
	GinkgoHelper()
	cmd := exec.Command("kubectl", append([]string{"--context", teamContext}, args...)...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(stdin), GinkgoWriter
	out, err := cmd.Output()
	Expect(err).NotTo(HaveOccurred(), "kubectl %s", args)
	return strings.TrimSpace(string(out))
}

// gateway is the address by which the cluster reaches this machine.
var gateway = sync.OnceValue(func() string {
	out, err := exec.Command("docker", "inspect", "--format", "{{.NetworkSettings.Networks.kind.Gateway}}", "team-control-plane").Output()
	Expect(err).NotTo(HaveOccurred(), "run this under scripts/with-offline-kind scripts/with-installed-argocd")
	return strings.TrimSpace(string(out))
})

// moveIn deploys the resident app, and returns the address of its Git.
func moveIn(ctx context.Context) string {
	git, err := gitserver.Start(GinkgoT().TempDir(), gateway(), gateway())
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(git.Close)
	repo, err := git.Create("team")
	Expect(err).NotTo(HaveOccurred())
	files, err := scenario.ReadFiles(os.DirFS("testdata/gitops"), ".")
	Expect(err).NotTo(HaveOccurred())
	revision, err := repo.Commit(ctx, "Deploy the shop", files)
	Expect(err).NotTo(HaveOccurred())
	team, err := os.ReadFile("testdata/team.yaml")
	Expect(err).NotTo(HaveOccurred())
	kubectl(strings.ReplaceAll(string(team), "REPO", repo.URL), "apply", "-f", "-")
	for _, state := range []string{"{.status.sync.revision}=" + revision, "{.status.sync.status}=Synced", "{.status.health.status}=Healthy"} {
		kubectl("", "wait", "-n", "argocd", "application/"+resident, "--timeout=3m", "--for=jsonpath="+state)
	}
	return repo.URL
}

// grant gives the guest's account these roles and no others.
func grant(roles string) {
	GinkgoHelper()
	kubectl(roles+`
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: guest},
 roleRef: {kind: ClusterRole, name: argocd-conformance}, subjects: [{kind: ServiceAccount, namespace: team, name: guest}]}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: guest, namespace: argocd},
 roleRef: {kind: Role, name: argocd-conformance}, subjects: [{kind: ServiceAccount, namespace: team, name: guest}]}
`, "apply", "-f", "-")
}

// logIn writes the guest's kubeconfig, and returns its token.
func logIn(user *drive.User) string {
	config, err := clientcmd.LoadFromFile(os.Getenv("KUBECONFIG"))
	Expect(err).NotTo(HaveOccurred())
	token := kubectl("", "create", "token", "guest", "-n", "team", "--duration=6h")
	config.AuthInfos[teamContext] = &api.AuthInfo{Token: token}
	Expect(clientcmd.WriteToFile(*config, user.Path("kubeconfig"))).To(Succeed())
	return token
}

// objects returns every object of the cluster but its Events, without what changes by itself.
func objects() map[string]string {
	GinkgoHelper()
	kinds := slices.DeleteFunc(strings.Fields(kubectl("", "api-resources", "--verbs=watch", "-o", "name")), regexp.MustCompile(`^events\b`).MatchString)
	var list unstructured.UnstructuredList
	Expect(list.UnmarshalJSON([]byte(kubectl("", "get", strings.Join(kinds, ","), "--all-namespaces", "-o", "json")))).To(Succeed())
	found := map[string]string{}
	for _, object := range list.Items {
		history, _, _ := unstructured.NestedSlice(object.Object, "status", "history")
		object.Object["status"] = history
		object.SetResourceVersion("")
		object.SetGeneration(0)
		content, err := object.MarshalJSON()
		Expect(err).NotTo(HaveOccurred())
		if slices.Contains([]string{"Lease", "Endpoints", "EndpointSlice"}, object.GetKind()) {
			content = []byte(object.GetUID())
		}
		found[object.GetKind()+" "+object.GetNamespace()+"/"+object.GetName()] = string(content)
	}
	return found
}

func changed(before, after map[string]string) []string {
	return lists.Where(lists.Keys(before, after), func(key string) bool { return before[key] != after[key] })
}

// request is an entry of the API server's audit log.
type request struct {
	Verb      string
	User      struct{ Username string }
	ObjectRef struct{ APIGroup, Resource, Subresource, Namespace, Name string }
}

// audit returns a function that gives the guest's requests from now on.
func audit() func() []request {
	log, err := os.Open(os.Getenv("AUDIT_LOG"))
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(log.Close)
	Expect(log.Seek(0, io.SeekEnd)).Error().NotTo(HaveOccurred())
	var requests []request
	return func() []request {
		for lines := bufio.NewScanner(log); lines.Scan(); {
			// The last line may be half written.
			if entry := (request{}); json.Unmarshal(lines.Bytes(), &entry) == nil && entry.User.Username == account {
				requests = append(requests, entry)
			}
		}
		return requests
	}
}

func (r request) reads() bool { return slices.Contains([]string{"get", "list", "watch"}, r.Verb) }

// writes leaves out the two kinds of POST that store nothing.
func (r request) writes() bool {
	return !r.reads() && r.ObjectRef.Resource != "selfsubjectaccessreviews" && r.ObjectRef.Subresource != "portforward"
}

// trespasses is true of a write to anything but a run's namespace, or a new object of Argo CD's kinds.
func (r request) trespasses(before map[string]string) bool {
	to := r.ObjectRef
	switch kind := map[string]string{"applications": "Application", "applicationsets": "ApplicationSet", "appprojects": "AppProject"}[to.Resource]; {
	case !r.writes():
		return false
	case to.Resource == "namespaces":
		return !strings.HasPrefix(to.Name, "argocd-conformance-")
	case to.Namespace == "argocd" && kind != "":
		return to.Name == "" || before[kind+" argocd/"+to.Name] != ""
	}
	return !strings.HasPrefix(to.Namespace, "argocd-conformance-")
}

// watchUnlabelled returns a function that names the namespaces, apps, sets and projects that have been without a run's label.
func watchUnlabelled() func() []string {
	var sessions []*gexec.Session
	for _, kind := range []string{"namespaces", "applications", "applicationsets", "appprojects"} {
		watch := exec.Command("kubectl", "--context", teamContext, "get", kind, "-n", "argocd", "--watch-only", "-l", "!argocd-conformance/run", "-o", "name")
		session, err := gexec.Start(watch, nil, GinkgoWriter)
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(func() { session.Kill().Wait() })
		sessions = append(sessions, session)
	}
	return func() []string {
		names := lists.FlatMap(sessions, func(s *gexec.Session) []string { return strings.Fields(string(s.Out.Contents())) })
		return slices.DeleteFunc(lists.Distinct(names), func(name string) bool { return strings.HasSuffix(name, "/"+resident) })
	}
}
