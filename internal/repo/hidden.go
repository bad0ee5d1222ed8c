package repo

import (
	"io/fs"
	"regexp"
	"slices"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
)

func isAppOrSet(object *Object) bool {
	return object.IsArgo(KindApplication) || object.IsArgo(KindApplicationSet)
}

// unrendered returns the Applications, sets and projects that stand in the files of a rendering that failed.
func (r *Rendering) unrendered() []*Object {
	if r.Failure == nil {
		return nil
	}
	return r.written
}

// HidesApps is true for a rendering that failed, and that looks as if it declared Applications of which none is known.
func (r *Rendering) HidesApps() bool {
	return r.Failure != nil && r.declaresApps && !slices.ContainsFunc(slices.Concat(r.Objects, r.written), isAppOrSet)
}

// MayHideApps is true for a rendering that failed, and that may declare more Applications than are known.
func (r *Rendering) MayHideApps() bool {
	return r.Failure != nil && (r.declaresApps || slices.ContainsFunc(slices.Concat(r.Objects, r.written), isAppOrSet))
}

// appDeclaration finds an Application in text of any language, and the chart that makes them of its values.
// A kind that is the target of a patch or of an ignore rule has no apiVersion beside it.
var appDeclaration = regexp.MustCompile(
	`argoproj\.io/v1alpha1["',]*\s+["']?kind["']?:\s*["']?Application(Set)?\b|kind["']?:\s*["']?Application(Set)?["',]*\s+["']?apiVersion|\bargocd-apps\b`)

// noteDeclaredApps looks for signs that a source which did not render is a parent.
func (r *Rendering) noteDeclaredApps(req request) {
	if req.checkout == nil {
		// Applications go to Argo CD's own namespace, and little else does but Argo CD itself.
		toArgoCD := req.owner != nil && slices.Contains([]string{"argocd", req.owner.GetNamespace()}, req.Namespace) && req.Namespace != ""
		r.declaresApps = r.declaresApps || req.Source.Chart == "argocd-apps" || toArgoCD && req.Source.Chart == ""
		return
	}
	req.checkout.walk(req.Source.Path, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !isDocument(name) {
			text, _ := req.checkout.ReadFile(name)
			r.declaresApps = r.declaresApps || appDeclaration.Match(text)
		}
		return nil
	})
}

var isDocument = regexp.MustCompile(`(?i)\.(md|txt|rst|adoc)(\.gotmpl)?$`).MatchString

func argoObjects(objects []*Object) []*Object {
	return lists.Where(objects, func(object *Object) bool { return isAppOrSet(object) || object.IsArgo(KindAppProject) })
}
