package faults

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"syscall"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"

	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/suites/internal/drive"
)

var (
	configMaps  = corev1.SchemeGroupVersion.WithResource("configmaps")
	dials       = schema.GroupVersionResource{Group: "example.com", Version: "v1", Resource: "dials"}
	definitions = schema.GroupVersionResource{Group: "apiextensions.k8s.io", Version: "v1", Resource: "customresourcedefinitions"}
)

// The harness is stopped while the API server drops its watches, and a value then changes and changes back.
// A harness that carried on from the present would see nothing wrong, and pass.
var _ = Describe("A watch that drops", Ordered, ContinueOnFailure, func() {
	var builtIn, custom report.Result
	BeforeAll(func(ctx SpecContext) {
		v := startVictim(drive.NewUser(), "watched.yaml", "--timeout", drive.Patience.String())
		builtInNamespace, customNamespace := v.awaitLastCheck(ctx, "built-in"), v.awaitLastCheck(ctx, "custom")
		v.Signal(syscall.SIGSTOP)
		v.overflowWatches(ctx, builtInNamespace)
		flicker(ctx, v.kube.Dynamic.Resource(configMaps).Namespace(builtInNamespace))
		v.redefineDials(ctx)
		flicker(ctx, v.kube.Dynamic.Resource(dials).Namespace(customNamespace))
		v.Signal(syscall.SIGCONT)

		v.ExpectExit(1)
		results := v.user.Report("out").Results
		builtIn, custom = results[0], results[1]
	})

	It("resumes without a gap where the server has the events", func() {
		Expect(builtIn).To(And(HaveField("Outcome", report.Fail), HaveField("Step", "steady"), HaveField("Seen", ContainSubstring("flicker"))))
	})

	It("reads them from storage where a new definition of the kind has made the server forget them", func() {
		Expect(custom).To(And(HaveField("Outcome", report.Fail), HaveField("Step", "steady"), HaveField("Seen", ContainSubstring("flicker"))))
	})
})

func flicker(ctx context.Context, objects dynamic.ResourceInterface) {
	GinkgoHelper()
	for _, value := range []string{"flicker", "steady"} {
		Expect(objects.Patch(ctx, "dial", types.MergePatchType, fmt.Appendf(nil, `{"data":{"value":%q}}`, value), metav1.PatchOptions{})).NotTo(BeNil())
	}
}

// overflowWatches writes until the API server says that it has dropped a watcher that does not read.
func (v victim) overflowWatches(ctx context.Context, namespace string) {
	GinkgoHelper()
	objects := v.kube.Typed.CoreV1().ConfigMaps(namespace)
	ballast, err := objects.Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "ballast"}}, metav1.CreateOptions{})
	Expect(err).NotTo(HaveOccurred())
	v.Await(func() bool {
		for range 10 {
			ballast.Data = map[string]string{"text": ballast.ResourceVersion + strings.Repeat("x", 300<<10)}
			ballast, err = objects.Update(ctx, ballast, metav1.UpdateOptions{})
			Expect(err).NotTo(HaveOccurred())
		}
		metrics, err := v.kube.Typed.Discovery().RESTClient().Get().AbsPath("/metrics").DoRaw(ctx)
		Expect(err).NotTo(HaveOccurred())
		return droppedWatchers.Match(metrics)
	}, BeTrue())
}

var droppedWatchers = regexp.MustCompile(`apiserver_terminated_watchers_total\{.*resource="configmaps"`)

// redefineDials has the API server end every watch on the kind, and forget its past events.
func (v victim) redefineDials(ctx context.Context) {
	GinkgoHelper()
	objects := v.kube.Dynamic.Resource(dials)
	list, err := objects.List(ctx, metav1.ListOptions{})
	Expect(err).NotTo(HaveOccurred())
	witness, err := objects.Watch(ctx, metav1.ListOptions{ResourceVersion: list.GetResourceVersion()})
	Expect(err).NotTo(HaveOccurred())
	defer witness.Stop()
	const describe = `[{"op":"add","path":"/spec/versions/0/schema/openAPIV3Schema/description","value":"A dial."}]`
	Expect(v.kube.Dynamic.Resource(definitions).Patch(ctx, "dials.example.com", types.JSONPatchType, []byte(describe), metav1.PatchOptions{})).NotTo(BeNil())
	Eventually(witness.ResultChan(), drive.Patience).Should(BeClosed())
}
