package guest

import (
	"fmt"
	"io"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/existing"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// Describe writes what a run would make as comments, and then the roles that it needs, so that kubectl can apply the whole.
// whySkipped is empty for a case that would be played.
func (p *Plan) Describe(w io.Writer, cases []*scenario.Case, whySkipped func(*scenario.Case) string) error {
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
	return writeRoles(w, p.Permissions, p.Host.Namespace)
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

func writeRoles(w io.Writer, permissions []existing.Permission, argoCD string) error {
	for _, role := range []struct{ kind, namespace string }{{"ClusterRole", ""}, {"Role", argoCD}} {
		text, err := yaml.Marshal(rbacv1.Role{
			TypeMeta:   metav1.TypeMeta{APIVersion: rbacv1.SchemeGroupVersion.String(), Kind: role.kind},
			ObjectMeta: metav1.ObjectMeta{Name: kube.FieldManager, Namespace: role.namespace},
			Rules:      existing.Rules(permissions, role.namespace),
		})
		if err != nil {
			return err
		}
		fmt.Fprintf(w, "---\n%s", text)
	}
	return nil
}
