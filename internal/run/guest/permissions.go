package guest

import (
	"regexp"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/existing"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

var kindOfDocument = regexp.MustCompile(`(?m)^kind:\s*["']?([A-Z]\w+)`)

// heirs has the kinds to which Kubernetes copies an object's labels or annotations. Argo CD may count those among the app's, and they are then read too.
var heirs = map[string][]string{
	"Deployment": {"replicasets.apps"}, "DaemonSet": {"controllerrevisions.apps"}, "StatefulSet": {"controllerrevisions.apps", "persistentvolumeclaims"}, "Service": {"endpoints"},
}

// kindsOf has those that a case names, and those that its templates may bring.
func kindsOf(c *scenario.Case) []string {
	kinds := lists.Map(lists.Where(c.Targets(), func(t scenario.Target) bool { return !t.InArgoCD() }), func(t scenario.Target) string { return t.Ref.GroupKind() })
	for _, found := range kindOfDocument.FindAllSubmatch(c.Text(), -1) {
		if kind := string(found[1]); !(scenario.Ref{Kind: kind}).IsArgoCDs() {
			kinds = append(kinds, kind)
		}
	}
	return lists.Distinct(kinds)
}

// permissionsOf lists what a case needs in its namespace. Patching is also for taking finalizers off at the end.
func (p *Plan) permissionsOf(c *scenario.Case) (needed []existing.Permission) {
	allow := func(kind, subresource string, verbs ...string) {
		if found := p.kinds[kind]; found != nil && found.Namespaced {
			resource := found.Resource.GroupResource()
			resource.Resource += subresource
			needed = append(needed, existing.Allow("", resource.String(), verbs...)...)
		}
	}
	for _, kind := range kindsOf(c) {
		allow(kind, "", "get", "list", "watch", "patch")
		for _, heir := range heirs[schema.ParseGroupKind(kind).Kind] {
			needed = append(needed, existing.Allow("", heir, "get")...)
		}
	}
	for _, step := range c.Steps {
		for _, target := range step.Targets() {
			switch kind := target.Ref.GroupKind(); {
			case step.Edit != nil && step.Edit.Status:
				allow(kind, "/status", "update")
			case target.InArgoCD():
			case step.Edit != nil:
				allow(kind, "", "update")
			case step.Apply != nil:
				allow(kind, "", "create")
			case step.Delete != nil:
				allow(kind, "", "delete")
			}
		}
	}
	return needed
}
