package scenario

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
)

// Ref names objects: Kind/name, or Kind.group/name where a kind is ambiguous.
type Ref struct{ Kind, Group, Name string }

var refPattern = regexp.MustCompile(`^([A-Z][A-Za-z0-9]*)(?:\.([a-z0-9.-]+))?(?:/([^/\s%,=]+))?$`)

// RefTo returns the ref of an object.
func RefTo(object Object) Ref {
	typed := unstructured.Unstructured{Object: object}
	return Ref{Kind: typed.GetKind(), Group: typed.GroupVersionKind().Group, Name: typed.GetName()}
}

// UnmarshalText also takes a bare kind.
func (r *Ref) UnmarshalText(text []byte) error {
	parts := refPattern.FindStringSubmatch(string(text))
	if parts == nil {
		return fmt.Errorf("%q does not name an object; write Kind/name, such as Deployment/api", text)
	}
	*r = Ref{Kind: parts[1], Group: parts[2], Name: parts[3]}
	return nil
}

// MarshalText is the reverse of UnmarshalText.
func (r Ref) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

func (r Ref) String() string {
	if r.Name == "" {
		return r.GroupKind()
	}
	return r.GroupKind() + "/" + r.Name
}

// GroupKind is the ref without its name.
func (r Ref) GroupKind() string { return schema.GroupKind{Group: r.Group, Kind: r.Kind}.String() }

// Selects is true if object, which has all of its parts, is among those that r names.
func (r Ref) Selects(object Ref) bool {
	return r.Kind == object.Kind && (r.Group == "" || r.Group == object.Group) && (r.Name == "" || r.Name == object.Name)
}

// IsApplication is true of the ref that stands for a step's own Application.
func (r Ref) IsApplication() bool { return r == Ref{Kind: "Application"} }

// IsArgoCDs is true of Applications, projects and sets.
func (r Ref) IsArgoCDs() bool {
	return (r.Group == "" || r.Group == argocd.Applications.Group) && slices.Contains([]string{"Application", "ApplicationSet", "AppProject"}, r.Kind)
}

// ApplicationRef names an Application, or without a name all of them.
func ApplicationRef(name string) Ref {
	return Ref{Kind: "Application", Group: argocd.Applications.Group, Name: name}
}

// ArgoCDNamespace is what scenarios call the namespace of the case's Argo CD.
const ArgoCDNamespace = "argocd"

// InArgoCD is true of a target in that namespace, where Argo CD's own kinds are by default.
func (t Target) InArgoCD() bool {
	return t.Cluster == "" && (t.Namespace == ArgoCDNamespace || t.Namespace == "" && t.Ref.IsArgoCDs())
}

// In returns the target with its real namespace, given those of the Application's destination and of Argo CD.
func (t Target) In(destination, argoCD string) Target {
	switch {
	case t.InArgoCD():
		t.Namespace = argoCD
	case t.Namespace == "" || t.Namespace == ordinary:
		t.Namespace = destination
	}
	return t
}

// freelyNamed are the kinds whose names may hold more than those of DNS, such as colons and capitals.
var freelyNamed = []string{
	"Role", "RoleBinding", "ClusterRole", "ClusterRoleBinding", "APIService", "CertificateSigningRequest",
	"ClusterTrustBundle", "Event", "IPAddress", "LeaseCandidate", "PodDisruptionBudget",
}

// possible is false of a name that no object of the kind can have.
func (r Ref) possible() bool {
	switch {
	case slices.Contains(freelyNamed, r.Kind):
		return !strings.ContainsAny(r.Name, "*?[]{}") && r.Name != "." && r.Name != ".."
	case r.Group == "" && (r.Kind == "Namespace" || r.Kind == "Service"):
		return IsName(r.Name)
	}
	return len(validation.IsDNS1123Subdomain(r.Name)) == 0
}

// validate refuses what could never exist, and so would always be absent.
func (t Target) validate(at yamlfile.Position, found *faults) {
	if t.Ref.Name != "" && !t.Ref.possible() {
		found.at(at, "no %s can be called %q; write its whole name, or in a check the bare kind with a selector", t.Ref.Kind, t.Ref.Name)
	}
	if t.Cluster != "" {
		found.oneOf(at, "cluster", []string{t.Cluster}, SecondCluster)
	}
	if t.Namespace != "" && !IsName(t.Namespace) {
		found.at(at, "no namespace can be called %q; use up to 63 lower-case letters, digits and hyphens", t.Namespace)
	}
}
