//go:build linux

package local_test

import (
	"crypto/tls"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster"
)

// testOffline lets a listener of its own stand for a remote host: 0.0.0.0 leads to it, but no client takes that for loopback.
func testOffline(t *testing.T, argo *cluster.Installation) {
	g := NewWithT(t)
	remote, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.ParseIP("127.0.0.1")})
	g.Expect(err).NotTo(HaveOccurred())
	defer func() { _ = remote.Close() }()
	host := fmt.Sprintf("0.0.0.0:%d", remote.Addr().(*net.TCPAddr).Port)
	var apps []testApp
	for _, source := range []object{
		{"repoURL": "http://" + host + "/a.git", "path": "."},
		{"repoURL": "https://" + host + "/a.git", "path": "."},
		{"repoURL": "git://" + host + "/a.git", "path": "."},
		{"repoURL": "ssh://git@" + host + "/a.git", "path": "."},
		{"repoURL": "https://" + host, "chart": "a", "targetRevision": "1.0.0"},
	} {
		apps = append(apps, newApp(t, argo, nil).createFrom(source))
	}
	for _, app := range apps {
		refused := app.await(func(app *argocd.Application) bool { return app.Status.Sync.Status == argocd.Unknown })
		g.Expect(refused.Messages()).To(MatchRegexp(`offline|status code: 502|invalid auth method|SSH agent`))
	}
	g.Expect(remote.SetDeadline(time.Now().Add(50 * time.Millisecond))).To(Succeed())
	_, err = remote.Accept()
	g.Expect(err).To(MatchError(os.ErrDeadlineExceeded), "nothing may have connected")
}

func testServersAreClosed(t *testing.T, argo *cluster.Installation) {
	g, ctx := NewWithT(t), testContext(t)
	second, err := argo.Cluster.Second(ctx)
	g.Expect(err).NotTo(HaveOccurred())
	for _, config := range []*rest.Config{argo.Cluster.RESTConfig(), second.Config} {
		anonymous, err := kubernetes.NewForConfig(rest.AnonymousClientConfig(config))
		g.Expect(err).NotTo(HaveOccurred())
		_, err = anonymous.CoreV1().Namespaces().List(ctx, metav1.ListOptions{})
		g.Expect(err).To(MatchError(apierrors.IsUnauthorized, "IsUnauthorized"))
	}

	cache, err := argo.Cache(ctx)
	g.Expect(err).NotTo(HaveOccurred())
	_, err = argocd.Cache{Address: cache.Address}.ManagedResources(ctx, "any")
	g.Expect(err).To(MatchError(ContainSubstring("NOAUTH")))

	etcd := processesNamed(t, argo.Cluster, "etcd")
	g.Expect(etcd).To(HaveLen(1))
	client := http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}}
	for pid := range etcd {
		g.Expect(listenersOf(t, pid)).To(HaveLen(2))
		for _, socket := range listenersOf(t, pid) {
			response, err := client.Get(fmt.Sprintf("https://127.0.0.1:%d/version", socket.Port))
			if err == nil {
				_ = response.Body.Close()
			}
			g.Expect(err).To(HaveOccurred(), "etcd answered on port %d without a client certificate", socket.Port)
		}
	}

	for _, prefix := range []string{"etcd", "kube-apiserver", "redis", "argocd-"} {
		for pid, name := range processesNamed(t, argo.Cluster, prefix) {
			g.Expect(listenersOf(t, pid)).To(HaveEach(HaveField("LoopbackOnly", true)), name)
		}
	}
}

// processesNamed returns, by process id, the names of a cluster's processes that begin with prefix.
func processesNamed(t *testing.T, l *cluster.Cluster, prefix string) map[int]string {
	t.Helper()
	return processesIn(filepath.Dir(l.Cluster.Info().ScratchDir), prefix)
}

var binaryName = regexp.MustCompile(`ARGOCD_BINARY_NAME=([\w-]+)`)

// processesIn knows a cluster's processes by their working directory.
func processesIn(dir, prefix string) map[int]string {
	found := map[int]string{}
	processes, _ := filepath.Glob("/proc/[0-9]*")
	for _, process := range processes {
		if cwd, _ := os.Readlink(process + "/cwd"); cwd != dir {
			continue
		}
		program, _ := os.Readlink(process + "/exe")
		name := filepath.Base(program)
		if environment, _ := os.ReadFile(process + "/environ"); name == "argocd" && binaryName.Match(environment) {
			name = string(binaryName.FindSubmatch(environment)[1])
		}
		if strings.HasPrefix(name, prefix) {
			pid, _ := strconv.Atoi(filepath.Base(process))
			found[pid] = name
		}
	}
	return found
}

// survivors does not count a process that has ended and waits to be reaped.
func survivors(processes map[int]string) []string {
	var names []string
	for pid, name := range processes {
		if _, err := os.Readlink(fmt.Sprintf("/proc/%d/exe", pid)); err == nil {
			names = append(names, name)
		}
	}
	return names
}
