package guest

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/existing"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/reporttest"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// planOn returns a plan for an installation, and the catalogue by name.
func planOn(t *testing.T, host existing.Host, settings argocd.Settings) (*Plan, map[string]*scenario.Case) {
	catalogue, err := scenario.Catalogue()
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	named := map[string]*scenario.Case{}
	for _, c := range catalogue {
		named[c.Name] = c
	}
	host.Installation = &existing.Installation{Settings: settings}
	return &Plan{Host: &host, catalogue: catalogue, kinds: map[string]*kube.Kind{"ClusterRole.rbac.authorization.k8s.io": {}}}, named
}

func TestWhatAGuestMayNotDoIsSkippedWithItsReason(t *testing.T) {
	p, cases := planOn(t, existing.Host{}, argocd.Settings{})
	g := NewWithT(t)
	for name, reason := range map[string]string{
		"upgrade-stays-quiet": "upgrades Argo CD", "controller-restart": "restarts", "cluster-secret/unlimited": "adds a cluster",
		"hpa-selfheal/fight": "metrics API", "webhook-mutation/adds": "admission webhook", "private-repository/bearer-token": "shared Secret",
		"project-membership/closed-default": "shared AppProject", "project-membership/open-default": "project default",
		"build-environment/project": "project default", "set-template/patch": "project default", "oci-source/fixed": "certificate",
		"create-namespace/created": "names a namespace", "kustomize-overrides/namespace": "names a namespace", "set-template/plain": "names a namespace",
		"external-links/ingress": "whole cluster shares", "source-override-files/per-app": "renders Applications", "set-errors/no-errors": "not the run's",
		"window-hides-commit/not-annotated": "other tenants' objects", "aggregated-roles/default": "cluster-scoped kind ClusterRole",
		"set-webhook/github-push": "sends an event", "plugin-rendering/by-name": "adds plugins", "rate-limits/bucket": "adds plugins or variables",
		"signature-keys/signed": "keyring", "helm-value-file-schemes/none": "its own helm.valuesFileSchemes", "wave-delay/configured": "waveDelay timer", "server-side-diff-cache/drift": "periodic",
	} {
		g.Expect(p.obstacle(cases[name])).To(ContainSubstring(reason), name)
	}
	for _, name := range []string{"gate-upgrade/plain", "loki-ssa/phantom", "app-health/child-app", "set-git-directories/exclude"} {
		g.Expect(p.obstacle(cases[name])).To(BeEmpty(), name)
	}
}

func TestWhatTheInstallationHasAlreadyIsPlayed(t *testing.T) {
	host := existing.Host{Timers: argocd.Timers{Reconcile: new(10 * time.Second)}}
	p, cases := planOn(t, host, argocd.Settings{Config: map[string]string{"helm.valuesFileSchemes": ""}})
	NewWithT(t).Expect(p.obstacle(cases["helm-value-file-schemes/none"]) + p.obstacle(cases["server-side-diff-cache/drift"])).To(BeEmpty())
}

func TestANameThatMayBeAnotherTenantsIsNeitherUsedNorTold(t *testing.T) {
	_, cases := planOn(t, existing.Host{}, argocd.Settings{})
	for _, c := range []struct {
		variant, kind, name string
		taken               bool
	}{
		{"app-health/child-app", "Application", "uncounted-child", true},
		{"app-health/child-app", "AppProject", "uncounted-child", false},
		{"project-membership/moved", "AppProject", "project-membership", true},
		{"project-membership/moved", "AppProject", "default", false},
		// Only the set's controller puts this name together.
		{"set-template/patch", "Application", "blue-template-2", true},
		{"set-template/patch", "Application", "template-payments", false},
		{"set-template/patch", "Application", "argocd", false},
	} {
		why := takenName(cases[c.variant], map[string][]string{c.kind: {c.name}})
		NewWithT(t).Expect(why != "").To(Equal(c.taken), "%v", c)
		NewWithT(t).Expect(why).NotTo(ContainSubstring(c.name))
	}
}

func TestOnlyASettingThatBearsOnACaseExcusesIt(t *testing.T) {
	p, cases := planOn(t, existing.Host{}, argocd.Settings{})
	for _, c := range []struct {
		variant, key string
		excused      bool
	}{
		{"loki-ssa/phantom", "controller.diff.server.side", true},
		{"default-diff/differences", "controller.diff.server.side", true},
		{"gate-upgrade/force", "controller.diff.server.side", false},
		{"helm-value-file-schemes/default", "helm.valuesFileSchemes", true},
		{"gate-upgrade/force", "resource.customizations.health.batch_Job", true},
		{"gate-upgrade/force", "resource.customizations.health.apps_StatefulSet", false},
		{"gate-upgrade/force", "helm.valuesFileSchemes", false},
		// It asks for that very setting.
		{"helm-value-file-schemes/none", "helm.valuesFileSchemes", false},
	} {
		g := NewWithT(t)
		p.Host.Description.Settings = []report.Setting{{Key: c.key}}
		failed, passed := reporttest.Failed(c.variant, "3.4.3"), reporttest.Passed(c.variant, "3.4.3")
		g.Expect(p.Excuse(cases[c.variant], &passed)).To(BeFalse())
		g.Expect(p.Excuse(cases[c.variant], &failed)).To(Equal(c.excused), "%v", c)
		if c.excused {
			g.Expect(failed.Status()).To(Equal(report.StatusSkipped))
			g.Expect(failed.Message).To(And(ContainSubstring(c.key), ContainSubstring("replicas went")))
		}
	}
}
