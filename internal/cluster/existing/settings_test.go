package existing

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
)

type keys = map[string]string

func TestQuietFollowsTheInstalledTimers(t *testing.T) {
	healing, err := argocd.Parse(map[string]any{"spec": map[string]any{"syncPolicy": map[string]any{"automated": map[string]any{"selfHeal": true}}}})
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	for name, c := range map[string]struct {
		params     keys
		controller corev1.Container
		quiet      time.Duration
	}{
		"stock":                     {quiet: 6 * time.Second},
		"unreadable":                {params: keys{selfHealKey: "soon"}, quiet: 6 * time.Second},
		"a longer fixed pause":      {params: keys{selfHealKey: "30"}, quiet: 31 * time.Second},
		"a longer first back-off":   {params: keys{backOffKey: "20"}, quiet: 21 * time.Second},
		"no back-off":               {params: keys{backOffKey: "0", selfHealKey: "2"}, quiet: 3 * time.Second},
		"a flag over the ConfigMap": {params: keys{selfHealKey: "30"}, controller: corev1.Container{Command: []string{"c", "--self-heal-timeout-seconds", "40"}}, quiet: 41 * time.Second},
		"a flag with =":             {controller: corev1.Container{Args: []string{"--self-heal-timeout-seconds=50", "--redis", "r"}}, quiet: 51 * time.Second},
		"a variable": {
			controller: corev1.Container{Env: []corev1.EnvVar{{Name: "ARGOCD_APPLICATION_CONTROLLER_SELF_HEAL_TIMEOUT_SECONDS", Value: "60"}}}, quiet: 61 * time.Second,
		},
	} {
		settings := argocd.Settings{}.With(argocd.Settings{Params: c.params})
		overlayController(settings, &c.controller)
		NewWithT(t).Expect(timersOf(settings).QuietTime(healing)).To(Equal(c.quiet), name)
	}
}

func TestABareFlagIsTrueAndALongerOneIsAnother(t *testing.T) {
	g, container := NewWithT(t), &corev1.Container{Args: []string{"--server-side-diff-enabled", "--redis-compress", "gzip"}}
	g.Expect(optionOf(container, "", "server-side-diff-enabled")).To(Equal("true"))
	g.Expect(optionOf(container, "", "redis")).To(BeEmpty())
}

func TestOnlyHarmlessValuesOfWhatBearsOnSyncArePublished(t *testing.T) {
	stock := argocd.Settings{Config: keys{"resource.exclusions": "# Noise.\n- kinds:\n  - Lease\n", "resource.customizations.ignoreResourceUpdates.all": "a: b"}}
	installed := argocd.Settings{
		Config: keys{
			"resource.exclusions": "- kinds: [Lease]", "url": "https://argocd.example.com", "oidc.config": "clientSecret: s3cret",
			"application.resourceTrackingMethod": "label", "helm.valuesFileSchemes": "",
		},
		Params: keys{"application.namespaces": "payments", "controller.log.level": "debug", "controller.sync.timeout.seconds": ""},
	}
	NewWithT(t).Expect(differences(installed, stock)).To(Equal([]report.Setting{
		{In: "argocd-cm", Key: "application.resourceTrackingMethod", Value: "label"},
		{In: "argocd-cm", Key: "helm.valuesFileSchemes"},
		{In: "argocd-cm", Key: "resource.customizations.ignoreResourceUpdates.all", Value: report.Unset},
		{In: "argocd-cmd-params-cm", Key: "application.namespaces", Value: report.NotShown},
	}))
}

func TestOnlyATagNamesTheRelease(t *testing.T) {
	for image, version := range (keys{
		"quay.io/argoproj/argocd:v3.4.3": "3.4.3", "10.1.2.3:5000/argocd:v3.5.0-rc1": "3.5.0-rc1", "vendor/argocd:2.14.7-debian-12-r0@sha256:ab": "2.14.7",
		"10.1.2.3:5000/argocd@sha256:ab": "", "": "",
	}) {
		NewWithT(t).Expect((&Installation{Image: image}).TaggedVersion()).To(Equal(version), image)
	}
}
