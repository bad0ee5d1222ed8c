//go:build kind

package parity

import (
	"fmt"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/render"
	"github.com/argocd-conformance/argocd-conformance/suites/internal/specs"
)

func TestParity(t *testing.T) {
	specs.Run(t, "Parity", []string{"local", "kind"}, func(reports []*report.Report) {
		Expect(endings(reports[1])).To(Equal(endings(reports[0])), "kind differs from local")
	})
}

// endings also refuses errors, on which two broken backends would agree.
func endings(variant *report.Report) []string {
	var all []string
	for _, r := range variant.Results {
		GinkgoWriter.Println(r.Backend+":", render.Line(r, false))
		Expect(r.Status().Unfinished()).To(BeFalse(), "no verdict on %s: %s", r.Backend, r.Message)
		all = append(all, fmt.Sprintf("Argo CD %s, Kubernetes %s: %s, %s, step %q", r.ArgoCD, r.Kubernetes, r.Outcome, r.Verdict, r.Step))
	}
	return all
}
