package explore

import (
	"context"
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/kube/fieldpath"
)

// family is some edits that Argo CD diffs and applies with the same code. It tells causes with one symptom apart.
type family struct{ name, words string }

var customKinds = family{"custom-kinds", "a custom resource"}

func familyOf(e planned) family {
	leavesToDefault := slices.ContainsFunc(fieldpath.Differences(e.Before, e.After), func(at fieldpath.Path) bool {
		return kube.IsBlank(at.Get(e.After)) && !kube.IsBlank(at.Get(e.expected.Fresh))
	})
	switch {
	case e.Kind() == "Secret":
		return family{"secrets", "a Secret"}
	case e.Resource.Resource.Group == rbacv1.GroupName:
		return family{"rbac", "a role or its binding"}
	case leavesToDefault:
		return family{"defaulted-fields", "a field that has a default"}
	case e.Definition != nil:
		return customKinds
	}
	return family{"some-kinds", "some built-in kinds"}
}

// includes is true of every edit if f is the zero value.
func (f family) includes(e planned) bool {
	return f == family{} || f == familyOf(e) || f == customKinds && e.Definition != nil
}

// withFamily tries the removal of a ConfigMap's key in a suspect's place. If that fails alike, it is the plainer example.
// If it works, the cause is limited to the suspect's family.
func (s *search) withFamily(ctx context.Context, traced suspect) (_ suspect, limit family) {
	switch failed := traced.outcomes[traced.failing()]; {
	// Argo CD has no schema built in from which to predict a custom resource.
	case failed.field != "" && traced.edits[0].Definition != nil:
		return traced, customKinds
	// What a rule hides depends on the field, not on the kind.
	case !slices.Contains(symptomsOfAnyKind, failed.name) || traced.setup.has(ownRules, respectIgnored):
		return traced, limit
	}
	attempt := s.attempt(ctx, traced, s.plainRemoval, traced.setup)
	if attempt == nil {
		return traced, limit
	}
	switch plain, alike := attempt(); {
	case plain.passed():
		limit = familyOf(traced.edits[0])
	case alike && traced.edits[0].App == "":
		traced = plain
	}
	return traced, limit
}
