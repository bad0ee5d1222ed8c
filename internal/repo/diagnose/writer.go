package diagnose

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/kube/jq"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
)

// Argo CD applies under the first name, and creates and replaces under its program's.
const (
	argoCDManager = "argocd-controller"
	argoCDProgram = "argocd-application-controller"
)

// examine says, for each field of the controller's diff of an object, who writes it and whether a sync would change it.
func examine(ctx context.Context, cluster *kube.Client, resource argocd.ManagedResource) ([]field, error) {
	desired, live, diffs := decode(resource.Target), decode(resource.Live), resource.Diff()
	if desired == nil || live == nil || len(diffs) == 0 {
		return nil, nil
	}
	applied, err := dryRun(ctx, cluster, desired)
	if err != nil {
		return nil, err
	}
	fields := make([]field, len(diffs))
	for i, diff := range diffs {
		f := field{FieldDiff: diff, path: splitPath(diff.Path)}
		f.live = live.Value(f.path...)
		f.manager, f.extent = managerOf(live, f.path)
		f.phantom = applied != nil && jq.Equal(jq.Plain(applied.Value(f.path...)), jq.Plain(f.live))
		inGit := desired.Value(f.path...)
		f.dropped = f.live == nil && !kube.IsBlank(inGit) && (f.phantom || applied == nil && kindOf(desired) != "Secret")
		f.Writer = f.writer(inGit != nil)
		fields[i] = f
	}
	return fields, nil
}

// dryRun returns the object as a sync would leave it, or nil if the API server would refuse it.
func dryRun(ctx context.Context, cluster *kube.Client, desired *repo.Object) (*repo.Object, error) {
	// The controller masks a Secret's values, so a dry run would be of other data.
	if kindOf(desired) == "Secret" {
		return nil, nil
	}
	objects, err := cluster.Objects(ctx, kindOf(desired), desired.GetNamespace())
	if err != nil {
		return nil, err
	}
	applied, err := objects.Apply(ctx, desired.GetName(), &desired.Unstructured, metav1.ApplyOptions{
		DryRun: []string{metav1.DryRunAll}, FieldManager: argoCDManager, Force: true,
	})
	switch {
	case err == nil:
		return &repo.Object{Unstructured: *applied}, nil
	// The last is how a field that the schema lacks is refused.
	case apierrors.IsInvalid(err), apierrors.IsBadRequest(err), apierrors.IsForbidden(err), strings.Contains(err.Error(), "typed patch object"):
		return nil, nil
	}
	return nil, fmt.Errorf("dry run of %s: %w", desired.Ref(), err)
}

func (f field) writer(inGit bool) string {
	switch {
	case f.manager != "":
		return "the field manager " + f.manager
	case f.dropped, f.phantom && f.live == nil && inGit:
		return "the API server, which drops Git's value"
	case !f.phantom && f.live == nil:
		return "nobody: no sync has set it"
	case !f.phantom:
		return "Argo CD, at an earlier sync"
	case f.live == nil:
		return "nobody: only Argo CD's prediction has it"
	case inGit:
		return "the API server, which respells Git's value"
	}
	return "the API server, as a default"
}

// managerOf returns the first manager other than Argo CD that owns a field, and the path of the value that it writes whole.
func managerOf(live *repo.Object, path []string) (manager string, extent []string) {
	for _, entry := range live.GetManagedFields() {
		var owned map[string]any
		if entry.Manager == argoCDManager || entry.Manager == argoCDProgram || entry.FieldsV1 == nil {
			continue
		}
		if encoded, err := json.Marshal(entry.FieldsV1); err != nil || json.Unmarshal(encoded, &owned) != nil || len(owned) == 0 {
			continue
		}
		if rest, ok := owns(owned, live.Object, path); ok {
			return entry.Manager, path[:len(path)-len(rest)]
		}
	}
	return "", path
}

// owns follows a path through a value and, in step, through a manager's set of fields.
// A set that ends early holds its value whole, and rest is the part of the path within that value.
func owns(owned map[string]any, value any, path []string) (rest []string, ok bool) {
	if owned == nil {
		return nil, false
	}
	if len(path) == 0 || len(owned) == 0 {
		return path, true
	}
	switch value := value.(type) {
	case map[string]any:
		inner, _ := owned["f:"+path[0]].(map[string]any)
		return owns(inner, value[path[0]], path[1:])
	case []any:
		i, err := strconv.Atoi(path[0])
		if err != nil || i >= len(value) {
			return nil, false
		}
		for key := range owned {
			if inner, _ := owned[key].(map[string]any); namesItem(key, value[i]) {
				return owns(inner, value[i], path[1:])
			}
		}
	}
	return nil, false
}

// namesItem reads the two ways in which managed fields name an item: by its keys, and by its value.
func namesItem(key string, item any) bool {
	form, text, _ := strings.Cut(key, ":")
	var named any
	if json.Unmarshal([]byte(text), &named) != nil {
		return false
	}
	if form != "k" {
		return form == "v" && jq.Equal(named, jq.Plain(item))
	}
	keys, _ := named.(map[string]any)
	fields, _ := item.(map[string]any)
	for name, value := range keys {
		if !jq.Equal(value, jq.Plain(fields[name])) {
			return false
		}
	}
	return true
}

// webhooksFor names the mutating webhooks in the cluster whose rules take in a kind.
func webhooksFor(ctx context.Context, cluster *kube.Client, groupKind string) ([]string, error) {
	kind, err := cluster.Resolve(ctx, groupKind)
	if errors.Is(err, kube.ErrUnknownKind) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	configurations, err := cluster.Typed.AdmissionregistrationV1().MutatingWebhookConfigurations().List(ctx, metav1.ListOptions{})
	if err != nil {
		return nil, err
	}
	takes := func(list []string, wanted string) bool {
		return slices.ContainsFunc(list, func(entry string) bool { return entry == wanted || entry == "*" || entry == "*/*" })
	}
	var names []string
	for _, configuration := range configurations.Items {
		for _, webhook := range configuration.Webhooks {
			if slices.ContainsFunc(webhook.Rules, func(rule admissionv1.RuleWithOperations) bool {
				return takes(rule.APIGroups, kind.Resource.Group) && takes(rule.Resources, kind.Resource.Resource)
			}) {
				names = append(names, webhook.Name)
			}
		}
	}
	return names, nil
}

// liveManagers names who has written an object on the user's cluster, beside Argo CD and those who only report its status.
func liveManagers(live []*repo.Object, resource argocd.Resource) (managers []string) {
	for _, object := range live {
		if object.Ref() != resource.Kind+"/"+resource.Name || object.GetNamespace() != resource.Namespace {
			continue
		}
		for _, entry := range object.GetManagedFields() {
			if entry.Subresource != "status" && entry.Manager != argoCDManager && entry.Manager != argoCDProgram {
				managers = append(managers, entry.Manager)
			}
		}
	}
	return lists.Sorted(managers)
}
