package deployment

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/repotest"
)

func TestAppsThatWouldCollideGetClustersOfTheirOwn(t *testing.T) {
	const configMap = "{apiVersion: v1, kind: ConfigMap, metadata: {name: one, namespace: shared}}"
	overlay := func(field, value string) string {
		return fmt.Sprintf("resources: [../base]\npatches: [{target: {name: web}, patch: '- {op: add, path: /spec/%s, value: %q}'}]", field, value)
	}
	fleet := func(size int) (apps string) {
		for i := range size {
			app := strings.Replace(repotest.App("web"), "name: web", fmt.Sprint("name: web-", i), 1)
			apps += "---\n" + strings.Replace(app, `server: "https://kubernetes.default.svc"`, fmt.Sprint("name: cluster-", i), 1)
		}
		return apps
	}
	for name, test := range map[string]struct {
		files    repotest.Files
		parts    []string
		unplaced int
	}{
		"two overlays":  {repotest.Files{"dev/kustomization.yaml": overlay("project", "dev"), "prod/kustomization.yaml": overlay("project", "prod")}, []string{"web@dev", "web@prod"}, 0},
		"one renders":   {repotest.Files{"dev/kustomization.yaml": overlay("source/path", "gone"), "prod/kustomization.yaml": overlay("project", "prod")}, []string{"web"}, 1},
		"one is broken": {repotest.Files{"dev/kustomization.yaml": "resources: [../base, gone.yaml]", "prod/kustomization.yaml": "resources: [../base]"}, []string{"web"}, 0},
		"a real fight":  {repotest.Files{"other.yaml": repotest.App("other"), "other/a.yaml": configMap}, []string{"other web"}, 0},
		"a fleet": {
			repotest.Files{"base/web.yaml": repotest.App("hub"), "hub/apps.yaml": fleet(maxParts + 1)},
			[]string{"hub web-0", "hub web-1", "hub web-2", "hub web-3", "hub web-4", "hub web-5"}, 1,
		},
	} {
		t.Run(name, func(t *testing.T) {
			checkout := repotest.Files{"base/kustomization.yaml": "resources: [web.yaml]", "base/web.yaml": repotest.App("web"), "web/a.yaml": configMap}
			for name, text := range test.files {
				checkout[name] = text
			}
			g, parts := NewWithT(t), Parts(checkout.Open(t))
			g.Expect(lists.Map(parts, func(part *Part) string {
				return strings.Join(lists.Map(lists.Keys(part.apps), func(name string) string { return part.labels[part.apps[name]] }), " ")
			})).To(Equal(test.parts))
			g.Expect(parts[0].apps).To(HaveEach(HaveField("Unrendered", BeNil())))
			g.Expect(parts[0].unplaced).To(HaveLen(test.unplaced))
		})
	}
}
