package existing

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	authorizationv1 "k8s.io/api/authorization/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
)

// Permission is the right to one verb. Without a namespace it is for all of them, since a run's own are new each time.
type Permission struct {
	Namespace string
	// GroupResource may name a subresource, as in pods/log.
	schema.GroupResource
	Name, Verb string
}

// Allow returns a permission for each verb. The resource is written like deployments.apps or pods/log.
func Allow(namespace, resource string, verbs ...string) []Permission {
	return lists.Map(verbs, func(verb string) Permission {
		return Permission{Namespace: namespace, GroupResource: schema.ParseGroupResource(resource), Verb: verb}
	})
}

func (p Permission) String() string {
	where := "in all namespaces"
	if p.Namespace != "" {
		where = "in the namespace " + p.Namespace
	}
	return strings.Join(strings.Fields(fmt.Sprintln(p.Verb, p.GroupResource, p.Name, where)), " ")
}

func (c *Connection) readPermissions() []Permission {
	settings := Allow(c.Namespace, "configmaps", "get", "get")
	settings[0].Name, settings[1].Name = argocd.ConfigName, argocd.ParamsName
	return slices.Concat(settings, c.onArgoObjects("list"),
		Allow(c.Namespace, "pods", "list"), Allow(c.Namespace, "pods/proxy", "get"), Allow(c.Namespace, "pods/portforward", "create"), Allow(c.Namespace, "services", "get"))
}

func (c *Connection) cleanPermissions() []Permission {
	return slices.Concat(c.onArgoObjects("list", "watch", "patch", "delete"), Allow("", "namespaces", "list", "watch", "delete"),
		Allow("", "persistentvolumes", "list", "watch"), Allow("", "leases.coordination.k8s.io", "list", "watch", "delete"))
}

func (c *Connection) onArgoObjects(verbs ...string) []Permission {
	return lists.FlatMap(argoResources, func(resource string) []Permission {
		return Allow(c.Namespace, resource+"."+argocd.Applications.Group, verbs...)
	})
}

// Permissions are those that every visit needs, whichever cases it plays.
func (h *Host) Permissions() []Permission {
	needed := slices.Concat(h.readPermissions(), h.cachePermissions, h.cleanPermissions(), h.onArgoObjects("get", "create", "update"),
		Allow(h.Namespace, "pods", "watch"), Allow(h.Namespace, "pods/log", "get"),
		Allow("", "namespaces", "create"), Allow("", "leases.coordination.k8s.io", "create", "patch"), Allow("", "events", "list"))
	if h.options.HarnessAddress == "" {
		needed = slices.Concat(needed, Allow("", "pods", "create", "list", "watch"), Allow("", "pods/portforward", "create"), Allow("", "services", "create"))
	}
	return needed
}

// Require names every permission that the user lacks. It asks the API server, and makes nothing.
func (c *Connection) Require(ctx context.Context, needed []Permission) error {
	const requestsAtOnce = 8
	needed = lists.Distinct(needed)
	missing := make([]string, len(needed))
	asking, ctx := errgroup.WithContext(ctx)
	asking.SetLimit(requestsAtOnce)
	for i, p := range needed {
		asking.Go(func() error {
			resource, subresource, _ := strings.Cut(p.Resource, "/")
			review, err := c.Kube.Typed.AuthorizationV1().SelfSubjectAccessReviews().Create(ctx, &authorizationv1.SelfSubjectAccessReview{
				Spec: authorizationv1.SelfSubjectAccessReviewSpec{ResourceAttributes: &authorizationv1.ResourceAttributes{
					Namespace: p.Namespace, Verb: p.Verb, Group: p.Group, Resource: resource, Subresource: subresource, Name: p.Name,
				}},
			}, metav1.CreateOptions{})
			if err == nil && !review.Status.Allowed {
				missing[i] = "\n  " + p.String()
			}
			return err
		})
	}
	if err := asking.Wait(); err != nil {
		return fmt.Errorf("ask which permissions the user has: %w", err)
	}
	if list := strings.Join(missing, ""); list != "" {
		return fmt.Errorf("nothing was changed, since the user of the context %q may not:%s\nGrant that, or see the roles in docs/existing-backend.md", c.Context, list)
	}
	return nil
}

// Rules returns the fewest rules that grant those of the permissions that are for one namespace, or for all.
func Rules(permissions []Permission, namespace string) []rbacv1.PolicyRule {
	permissions = lists.Where(permissions, func(p Permission) bool { return p.Namespace == namespace })
	slices.SortFunc(permissions, func(a, b Permission) int {
		return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Resource, b.Resource), cmp.Compare(a.Name, b.Name))
	})
	var rules []rbacv1.PolicyRule
	for _, same := range lists.GroupBy(permissions, func(p Permission) Permission { p.Verb = ""; return p }) {
		rule := rbacv1.PolicyRule{
			APIGroups: []string{same[0].Group}, Resources: []string{same[0].Resource}, ResourceNames: strings.Fields(same[0].Name),
			Verbs: lists.Sorted(lists.Map(same, func(p Permission) string { return p.Verb })),
		}
		i := slices.IndexFunc(rules, func(other rbacv1.PolicyRule) bool {
			return other.APIGroups[0] == same[0].Group && slices.Equal(other.Verbs, rule.Verbs) && len(other.ResourceNames)+len(rule.ResourceNames) == 0
		})
		if i < 0 {
			rules = append(rules, rule)
		} else {
			rules[i].Resources = append(rules[i].Resources, same[0].Resource)
		}
	}
	return rules
}
