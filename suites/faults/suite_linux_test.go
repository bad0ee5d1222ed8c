package faults

import (
	"context"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/suites/internal/drive"
)

func TestFaults(t *testing.T) { drive.RunSuite(t, "Faults") }

// victim is a run that a fault is brought into.
type victim struct {
	*drive.Run
	user *drive.User
	// workspace is its cluster's scratch folder.
	workspace string
	kube      *kube.Client
}

// startVictim returns once the run's cluster has a kubeconfig. Its report goes to "out".
func startVictim(user *drive.User, args ...string) victim {
	GinkgoHelper()
	others := user.Workspaces()
	v := victim{Run: user.Start(append([]string{"run", "--out", "out"}, args...)...), user: user}
	v.Await(func() error {
		for _, v.workspace = range user.Workspaces() {
			if config, err := clientcmd.BuildConfigFromFlags("", filepath.Join(v.workspace, "kubeconfig")); err == nil && !slices.Contains(others, v.workspace) {
				v.kube, err = kube.NewClient(config)
				return err
			}
		}
		return fs.ErrNotExist
	}, BeNil())
	return v
}

// startQuiet returns a run in the midst of its "stays quiet" check.
func startQuiet(ctx context.Context, user *drive.User, args ...string) victim {
	GinkgoHelper()
	v := startVictim(user, append(args, "quiet.yaml")...)
	v.awaitLastCheck(ctx, "quiet")
	// The ConfigMap shows before its step has ended. A request for a refresh comes from the check itself.
	apps, err := v.kube.Dynamic.Resource(argocd.Applications).Watch(ctx, metav1.ListOptions{})
	Expect(err).NotTo(HaveOccurred())
	defer apps.Stop()
	Eventually(apps.ResultChan(), drive.Patience).Should(Receive(HaveField("Object.GetAnnotations()", HaveKey(argocd.RefreshAnnotation))))
	return v
}

// awaitLastCheck waits for the ConfigMap that a scenario applies just before that check. It returns the scenario's namespace.
func (v victim) awaitLastCheck(ctx context.Context, scenario string) (namespace string) {
	GinkgoHelper()
	v.Await(func() string {
		// The API server may not answer yet.
		if list, err := v.kube.Typed.CoreV1().ConfigMaps("").List(ctx, metav1.ListOptions{FieldSelector: "metadata.name=last-check-is-next"}); err == nil {
			for _, item := range list.Items {
				if strings.HasPrefix(item.Namespace, scenario+"-") {
					namespace = item.Namespace
				}
			}
		}
		return namespace
	}, Not(BeEmpty()))
	return namespace
}
