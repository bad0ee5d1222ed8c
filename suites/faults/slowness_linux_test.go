package faults

import (
	"syscall"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/suites/internal/drive"
)

var _ = It("A deadline that passes while Argo CD is slow is not held against it", func(ctx SpecContext) {
	const (
		component = "argocd-application-controller"
		deadline  = 30 * time.Second
		slowSync  = 11 * time.Second
	)
	v := startVictim(drive.NewUser(), "in-vain.yaml", "--timeout", deadline.String())
	apps := func() (names []string) {
		if list, err := v.kube.Dynamic.Resource(argocd.Applications).List(ctx, metav1.ListOptions{}); err == nil {
			for _, item := range list.Items {
				names = append(names, item.GetName())
			}
		}
		return names
	}
	v.awaitLastCheck(ctx, "in-vain")
	v.SignalChild(component, syscall.SIGSTOP)
	v.Await(apps, ContainElement(HavePrefix("canary-")))
	// The delay is the fault itself.
	Consistently(apps, slowSync, time.Second).Should(HaveLen(2))
	v.SignalChild(component, syscall.SIGCONT)

	v.ExpectExit(1)
	result := v.user.Report("out").Results[0]
	Expect(result).To(And(HaveField("Outcome", report.Fail), HaveField("Step", "awaited")))
	waited := result.Steps[3].End - result.Steps[3].Start
	Expect(waited).To(BeNumerically(">", (2*deadline+slowSync).Seconds()), "it failed only at a deadline after that")
})
