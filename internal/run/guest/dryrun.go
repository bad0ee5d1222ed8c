package guest

import (
	"fmt"
	"io"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/existing"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// Describe writes what a run would make as comments, and then the roles that it needs, so that kubectl can apply the whole.
// whySkipped is empty for a case that would be played.
func (p *Plan) Describe(w io.Writer, cases []*scenario.Case, whySkipped func(*scenario.Case) string) {
	say := func(format string, args ...any) { fmt.Fprintln(w, "#", page.OneLine(fmt.Sprintf(format, args...))) }
	item := func(format string, args ...any) { say("- "+format, args...) }
	played := lists.Where(cases, func(c *scenario.Case) bool { return whySkipped(c) == "" })
	say("Argo CD %s in the namespace %s, on Kubernetes %s. Nothing has been made.", p.Host.Release, p.Host.Namespace, p.Host.Kubernetes)
	for _, warning := range p.Host.Warnings {
		say("Warning: %s.", warning)
	}
	say("A run would play %d of %d variants. With a random name for RUN, it would make and then remove:", len(played), len(cases))
	for _, made := range p.Host.Makes() {
		item("%s", made)
	}
	say("And for each variant a namespace and an Application, both called RUN-VARIANT-N, with:")
	for _, c := range played {
		item("%s: %s", c.Name, strings.Join(made(c), ", "))
	}
	for _, same := range lists.GroupBy(cases, whySkipped) {
		if why := whySkipped(same[0]); why != "" {
			say("Skipped (%d), since %s:", len(same), why)
			item("%s", strings.Join(lists.Map(same, func(c *scenario.Case) string { return c.Name }), ", "))
		}
	}
	say("It needs these permissions:")
	writeRole(w, "ClusterRole", "", p.Permissions)
	writeRole(w, "Role", p.Host.Namespace, p.Permissions)
}

func made(c *scenario.Case) []string {
	writing := lists.Where(c.Steps, func(step scenario.Step) bool { return step.Commit != nil || step.Apply != nil })
	names := lists.Map(lists.FlatMap(writing, scenario.Step.Targets), func(t scenario.Target) string { return t.Ref.Kind + "/" + t.Ref.Name })
	names = lists.Sorted(names, c.NamesInArgoCD())
	if c.Renders() || len(names) == 0 {
		names = append(names, "what its files render to")
	}
	return names
}

// writeRole gives each rule one line. Every word in it is a name that Kubernetes has checked.
func writeRole(w io.Writer, kind, namespace string, permissions []existing.Permission) {
	metadata := "name: " + kube.FieldManager
	if namespace != "" {
		metadata += fmt.Sprintf(", namespace: %q", namespace)
	}
	fmt.Fprintf(w, "---\napiVersion: %s\nkind: %s\nmetadata: {%s}\nrules:\n", rbacv1.SchemeGroupVersion, kind, metadata)
	for _, rule := range existing.Rules(permissions, namespace) {
		only := ""
		if len(rule.ResourceNames) > 0 {
			only = fmt.Sprintf(", resourceNames: [%q]", rule.ResourceNames[0])
		}
		fmt.Fprintf(w, "  - {apiGroups: [%q], resources: [%s]%s, verbs: [%s]}\n", rule.APIGroups[0], strings.Join(rule.Resources, ", "), only, strings.Join(rule.Verbs, ", "))
	}
}
