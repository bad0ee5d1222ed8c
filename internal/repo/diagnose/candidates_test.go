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
	subjects := []*subject{{suspicion: autoscaled, count: []string{"spec", "replicas"}}, {suspicion: resynced}}
	for _, path := range []string{".", ".spec", ".spec.template.spec.containers[1]", ".spec.paused"} {
		subjects = append(subjects, &subject{fields: []field{{path: splitPath(path), extent: splitPath(path), manager: "operator"}}})
	}
	for _, s := range subjects {
		s.desired = decode(workload)
		candidates := candidatesFor(s, application, false)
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

func TestServerSideDiffIsOfferedWithServerSideApply(t *testing.T) {
	names := func(object string, diffsServerSide bool) (names []string) {
		for _, one := range candidatesFor(&subject{desired: decode(object)}, decode(`{"kind": "Application"}`), diffsServerSide) {
			names = append(names, one.name)
		}
		return names
	}
	g := NewWithT(t)
	g.Expect(names(workload, false)).To(HaveExactElements("respect-pointer", "server-side-diff", "server-side-diff-ssa"))
	g.Expect(names(workload, true)).To(ContainElement("respect-pointer-ssa"))
	g.Expect(names(`{"kind": "ConfigMap", "metadata": {"annotations": {"argocd.argoproj.io/sync-options": "ServerSideApply=true"}}}`, false)).
		To(HaveExactElements("respect-pointer", "server-side-diff-ssa"))
}

func TestProbesPassOverWhatIsIgnoredOnPurpose(t *testing.T) {
	const (
		label      = `.metadata.labels["argocd-conformance/trial-changed"]`
		annotation = `.metadata.annotations["argocd-conformance/trial-changed"]`
		image      = ".spec.template.spec.containers[0].image"
	)
	for ignored, want := range map[string][]string{
		".spec.replicas":                         {label, image},
		".spec.template.spec.containers[].image": {label},
		".metadata.labels":                       {annotation, image},
		".spec":                                  {label, image},
	} {
		var paths []string
		for _, p := range probesFor(decode(workload), []repo.IgnoreRule{{JQPathExpressions: []string{ignored}}}).Changed {
			paths = append(paths, p.Path)
		}
		NewWithT(t).Expect(paths).To(Equal(want), ignored)
	}
}

func TestEveryTrialIsAScenarioWhoseChecksNameAProof(t *testing.T) {
	desired := decode(workload)
	for _, policy := range []string{`{}`, `{"automated": {}}`, `{"automated": {"selfHeal": true}}`} {
		application := decode(`{"kind": "Application", "spec": {"syncPolicy": ` + policy + `}}`)
		for _, why := range []suspicion{differs, autoscaled, resynced} {
			s := &subject{suspicion: why, desired: desired, count: []string{"spec", "replicas"}, probes: probesFor(desired, nil)}
			for _, fix := range append(candidatesFor(s, application, false), candidate{}) {
				g, one := NewWithT(t), trial{subject: s, application: application, fix: fix, control: fix.name == ""}
				text, err := one.fillIn(trialValues{Name: "trial", Summary: "A trial."}, true)
				g.Expect(err).NotTo(HaveOccurred())
				cases, err := scenario.Parse(proofFile, text, nil)
				g.Expect(err).NotTo(HaveOccurred(), "%s", text)
				var shown []string
				for _, step := range cases[0].Steps {
					if step.Conditions() != nil {
						shown = append(shown, proofOf(step))
					}
				}
				g.Expect(shown).NotTo(ContainElement(""))
				if !one.control {
					g.Expect(shown).To(ContainElements(proofQuiet, proofChange, proofRemoval, proofEdit))
				}
			}
		}
	}
}
