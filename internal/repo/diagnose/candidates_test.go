package diagnose

import (
	"slices"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/repo"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

const workload = `{"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "api"},
	"spec": {"replicas": 2, "template": {"spec": {"containers": [{"name": "api", "image": "busybox"}]}}}}`

func TestFindingsNameVariantsThatAreKnownToFail(t *testing.T) {
	g := NewWithT(t)
	cases, err := scenario.Catalogue()
	g.Expect(err).NotTo(HaveOccurred())
	for kind, variant := range shownBy {
		g.Expect(slices.ContainsFunc(cases, func(c *scenario.Case) bool { return c.Name == variant && len(c.Known) > 0 })).To(BeTrue(), kind)
	}
}

func TestNoCandidateIgnoresBroadlyOrTurnsAnythingOff(t *testing.T) {
	g := NewWithT(t)
	application := decode(`{"kind": "Application", "metadata": {"annotations": {"argocd.argoproj.io/compare-options": "IncludeMutationWebhook=true"}},
		"spec": {"syncPolicy": {"automated": {"selfHeal": true}, "syncOptions": ["ServerSideApply=true"]}}}`)
	subjects := []*subject{{suspicion: autoscaled}, {suspicion: resynced}}
	for _, path := range []string{".", ".spec", ".spec.template.spec.containers[1]", ".spec.paused"} {
		subjects = append(subjects, &subject{fields: []field{{path: splitPath(path), extent: splitPath(path), manager: "operator"}}})
	}
	for _, s := range subjects {
		s.desired = decode(workload)
		candidates := candidatesFor(s, application)
		g.Expect(candidates).NotTo(BeEmpty())
		for _, one := range candidates {
			fixed := edited(application, one.app)
			spec, err := repo.SpecOf(fixed)
			g.Expect(err).NotTo(HaveOccurred())
			g.Expect(spec.SelfHeal() && spec.HasSyncOption("ServerSideApply=true")).To(BeTrue(), one.name)
			g.Expect(fixed.Options(repo.CompareOptions)).To(ContainElement("IncludeMutationWebhook=true"))
			for _, rule := range spec.IgnoreDifferences {
				g.Expect(rule.Name).To(Equal("api"))
				g.Expect(rule.JSONPointers).To(Or(BeEmpty(), ConsistOf("/spec/replicas"), ConsistOf("/spec/paused")))
			}
		}
	}
}

func TestProbesPassOverWhatIsIgnoredOnPurpose(t *testing.T) {
	const (
		label      = "/metadata/labels/argocd-conformance~1trial"
		annotation = "/metadata/annotations/argocd-conformance~1trial"
		image      = "/spec/template/spec/containers/0/image"
	)
	for ignored, want := range map[string][]string{
		".spec.replicas":                         {label, image},
		".spec.template.spec.containers[].image": {label},
		".metadata.labels":                       {annotation, image},
		".spec":                                  {label, image},
	} {
		var pointers []string
		for _, p := range probesFor(decode(workload), []repo.IgnoreRule{{JQPathExpressions: []string{ignored}}}) {
			pointers = append(pointers, pointerTo(p.path))
		}
		NewWithT(t).Expect(pointers).To(Equal(want), ignored)
	}
}
