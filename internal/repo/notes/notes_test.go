package notes

import (
	"os"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/repotest"
)

// A case is a checkout with one place to fill in. The rule finds it filled in one way, and not in the other.
type example struct {
	files      repotest.Files
	hit, sound string
}

func inSettings(name, hit, sound string) example {
	return example{repotest.Files{"cm.yaml": "{apiVersion: v1, kind: ConfigMap, metadata: {name: " + name + "}, data: {HERE}}"}, hit, sound}
}

func inVariable(hit, sound string) example {
	return example{repotest.Files{"web/a.yaml": "{apiVersion: apps/v1, kind: Deployment, metadata: {name: a}, spec: {template: {spec: {containers: [{env: [HERE]}]}}}}"}, hit, sound}
}

func inPolicy(hit, sound string) example {
	e := inSettings("argocd-rbac-cm", `policy.csv: "`+hit+`"`, `policy.csv: "`+sound+`"`)
	e.files["config.yaml"] = "{apiVersion: v1, kind: ConfigMap, metadata: {name: argocd-cm}, data: {dex.config: 'connectors: []'}}"
	return e
}

func TestEachRuleFindsItsChangeAndNothingElse(t *testing.T) {
	const (
		config, params = "argocd-cm", "argocd-cmd-params-cm"
		argo           = "{apiVersion: argoproj.io/v1alpha1, metadata: {name: a}, "
		serverSide     = "[ServerSideApply=true]"
	)
	withOptions := repotest.App("web", "  syncPolicy: {syncOptions: HERE}")
	examples := map[string]example{
		"do not read repositories":      inSettings(config, "repositories: '- url: x'", "repositories: '[] # moved'"),
		"LEGACY_CONTROLLER_METRICS":     inVariable("{name: ARGOCD_LEGACY_CONTROLLER_METRICS, value: 'true'}", "{name: ARGOCD_LEGACY_CONTROLLER_METRICS, value: 'false'}"),
		"own cluster: web":              inSettings(config, "cluster.inClusterEnabled: 'false'", "cluster.inClusterEnabled: 'true'"),
		"read its logs: role:dev":       inPolicy("p, role:dev, applications, get, */*, allow", `p, role:dev, applications, get, */*, allow\ng, role:dev, role:readonly`),
		"its objects, for: role:dev":    inPolicy("p, role:dev, applications, delete, */*, allow", `p, role:dev, applications, delete, */*, allow\np, role:dev, applications, delete/*, */*, allow`),
		"Dex's own subjects":            inPolicy("g, CgZzYW1wbGUSBGxkYXA, role:admin", "g, Change-Managers, role:admin"),
		"PKCE":                          inSettings(config, "oidc.config: 'enablePKCEAuthentication: true'", "oidc.config: 'enablePKCEAuthentication: false'"),
		"refuse to hydrate web":         {repotest.Files{"app.yaml": repotest.App("web", "  sourceHydrator: {drySource: {path: web}, syncSource: {path: HERE}}")}, ".", "out"},
		"web applies Argo CD's CRDs":    {repotest.Files{"app.yaml": withOptions, "web/a.yaml": "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: applicationsets.argoproj.io}}"}, "[]", serverSide},
		"applies Argo CD's CRDs client": {repotest.Files{"app.yaml": withOptions, "web/kustomization.yaml": "resources: [https://git.example.com/argo-cd/v3.3.2/manifests/install.yaml]"}, "[]", serverSide},
		"cooldown.seconds":              inSettings(params, "controller.self.heal.backoff.cooldown.seconds: '9'", ""),
		"TCP_TIMEOUT":                   inVariable("{name: ARGOCD_K8S_TCP_TIMEOUT, value: 9s}", "{name: ARGOCD_K8S_TCP_TIMEOUT}"),
		"by MAJOR.MINOR": {repotest.Files{"set.yaml": argo + "kind: ApplicationSet, spec: {generators: [{matrix: {generators: [" +
			"{clusters: {selector: {matchLabels: {argocd.argoproj.io/kubernetes-version: HERE}}}}]}}]}}"}, "'1.34'", "v1.34.3"},
		"impersonation.enabled": inSettings(config, "application.sync.impersonation.enabled: 'true'", ""),
		"signatureKeys":         {repotest.Files{"project.yaml": argo + "kind: AppProject, spec: {signatureKeys: HERE}}"}, "[{keyID: A}]", "[]"},
		"strict.tls":            inSettings(params, "server.repo.server.strict.tls: 'true'", "server.repo.server.strict.tls: 'false'"),
		"REPO_OTLP_HEADERS":     inVariable("{name: ARGOCD_REPO_OTLP_HEADERS, value: a=b}", "{name: ARGOCD_REPO_SERVER_OTLP_HEADERS, value: a=b}"),
	}
	NewWithT(t).Expect(examples).To(HaveLen(len(rules)))
	for want, e := range examples {
		t.Run(want, func(t *testing.T) {
			messages := func(filling string) []string {
				checkout := repotest.Files{"app.yaml": repotest.App("web"), "web/.keep": ""}
				for name, text := range e.files {
					checkout[name] = strings.Replace(text, "HERE", filling, 1)
				}
				return lists.Map(Check(checkout.Open(t)), func(hit Hit) string { return hit.Message })
			}
			g := NewWithT(t)
			g.Expect(messages(e.hit)).To(ConsistOf(ContainSubstring(want)))
			g.Expect(messages(e.sound)).To(BeEmpty())
		})
	}
}

func TestTheDocsNameEveryRule(t *testing.T) {
	g := NewWithT(t)
	page, err := os.ReadFile("../../../docs/upgrade-notes.md")
	g.Expect(err).NotTo(HaveOccurred())
	for _, name := range Names() {
		g.Expect(string(page)).To(ContainSubstring("`" + name + "`"))
	}
}
