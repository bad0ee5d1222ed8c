package deployment

import (
	"encoding/json"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/repotest"
)

// asRendered leaves out what Argo CD adds to every object that it renders.
func asRendered(g Gomega, fields map[string]any) string {
	object := unstructured.Unstructured{Object: kube.Clone(fields)}
	unstructured.RemoveNestedField(object.Object, "metadata", "annotations", "argocd.argoproj.io/tracking-id")
	if len(object.GetAnnotations()) == 0 {
		object.SetAnnotations(nil)
	}
	object.SetNamespace("")
	text, err := json.Marshal(object.Object)
	g.Expect(err).NotTo(HaveOccurred())
	return string(text)
}

// The checkout's reader serves lint and finds the lines to patch, so it must give what Argo CD gives.
func TestOurRendererAgreesWithArgoCDs(t *testing.T) {
	g, ctx := NewWithT(t), t.Context()
	repository := open(t, repotest.Archive(t, "testdata/differential.txtar").Write(t))
	d, err := Start(ctx, Options{Repository: repository, Backend: localBackend(t), Release: release.Default()}, Parts(repository)[0])
	g.Expect(err).NotTo(HaveOccurred())
	defer func() { g.Expect(d.Close()).To(Succeed()) }()
	states, err := d.Deploy(ctx)
	g.Expect(err).NotTo(HaveOccurred())

	for _, set := range repository.AppSets {
		t.Run("set "+set.Object.GetName(), func(t *testing.T) {
			g, ours, theirs := NewWithT(t), map[string]any{}, map[string]any{}
			// The template writes what is compared into annotations and info, and the deployment rewrites neither.
			describe := func(app map[string]any) any {
				spec, _ := repo.SpecOf(&repo.Object{Unstructured: unstructured.Unstructured{Object: app}})
				return []any{kube.Text(app, "metadata", "annotations", "seen"), kube.Mappings(app, "spec", "info"), spec.Project}
			}
			for _, app := range set.Apps {
				ours[app.Name()] = describe(app.Object.Object)
			}
			var failure string
			d.locked(func() {
				_, failure = d.sets[set.Object.GetName()].failure()
				for name, a := range d.apps {
					if a.set == set.Object.GetName() {
						theirs[name] = describe(a.declared.Object)
					}
				}
			})
			g.Expect(ours).To(Equal(theirs), failure)
			meantToFail := strings.HasPrefix(set.Object.GetName(), "fails-")
			g.Expect([]bool{set.Failure != nil, failure != "", len(theirs) == 0}).To(HaveEach(meantToFail), "ours: %v; theirs: %s", set.Failure, failure)
		})
	}
	for _, app := range repository.Apps {
		if app.Set != nil {
			continue
		}
		t.Run("app "+app.Name(), func(t *testing.T) {
			g, live := NewWithT(t), states[app.Name()].Application
			meantToFail := strings.HasPrefix(app.Name(), "fails-")
			g.Expect([]bool{app.Failure != nil, live.Status.Sync.Status == argocd.Unknown}).To(HaveEach(meantToFail), "ours: %v; theirs: %s", app.Failure, Explain(live))
			if meantToFail {
				return
			}
			resources, err := d.ArgoCD.ManagedResources(ctx, app.Name())
			g.Expect(resources, err).NotTo(BeEmpty())
			var ours, theirs []string
			for _, resource := range resources {
				var target map[string]any
				g.Expect(json.Unmarshal([]byte(resource.Target), &target)).To(Succeed())
				theirs = append(theirs, asRendered(g, target))
			}
			for _, object := range app.Objects {
				ours = append(ours, asRendered(g, object.Object))
			}
			g.Expect(ours).To(ConsistOf(theirs))
		})
	}
}
