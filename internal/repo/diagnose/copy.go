package diagnose

import (
	"context"
	"encoding/json"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/gitserver"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
)

const trialProject = "argocd-conformance-trial"

func createTrialProject(ctx context.Context, argo *cluster.Installation) error {
	everything := []any{map[string]any{"group": "*", "kind": "*"}}
	_, err := argo.Cluster.Kube.Dynamic.Resource(argocd.Projects).Namespace(argo.Info().Namespace).Create(ctx, &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": "argoproj.io/v1alpha1", "kind": "AppProject", "metadata": map[string]any{"name": trialProject},
		"spec": map[string]any{
			"sourceRepos": []any{"*"}, "clusterResourceWhitelist": everything,
			"destinations": []any{map[string]any{"server": argocd.InCluster, "namespace": "*"}},
		},
	}}, metav1.CreateOptions{})
	if apierrors.IsAlreadyExists(err) {
		return nil
	}
	return err
}

// setUp gives the trial a namespace, a repository and its own copy of the subject.
func (t *trial) setUp(ctx context.Context) error {
	l := t.argo.Cluster
	t.name = l.UniqueName("trial-" + t.subject.desired.GetName())
	kind, err := l.Kube.Resolve(ctx, kindOf(t.subject.desired))
	if err != nil {
		return err
	}
	if t.spec, err = repo.SpecOf(t.application); err != nil {
		return err
	}
	t.object = clone(t.subject.desired)
	unstructured.RemoveNestedField(t.object.Object, "metadata", "annotations", "argocd.argoproj.io/tracking-id")
	t.objects = l.Kube.Dynamic.Resource(kind.Resource)
	if kind.Namespaced {
		t.object.SetNamespace(t.name)
		t.objects = l.Kube.Dynamic.Resource(kind.Resource).Namespace(t.name)
	}
	makeUnique(t.object, t.name, kind.Namespaced)
	if t.subject.suspicion == autoscaled {
		makeRunnable(t.object)
	}
	if t.repo, err = l.Git.Create(t.name); err != nil {
		return err
	}
	return l.Kube.EnsureNamespace(ctx, t.name)
}

// makeUnique changes what a cluster has room for only once.
func makeUnique(object *repo.Object, unique string, namespaced bool) {
	switch kind := kindOf(object); {
	case kind == "CustomResourceDefinition.apiextensions.k8s.io":
		group := fmt.Sprintf("%s.%v", unique, object.Value("spec", "group"))
		repo.Edit{Path: []string{"spec", "group"}, Value: group}.Apply(object.Object)
		object.SetName(fmt.Sprintf("%v.%s", object.Value("spec", "names", "plural"), group))
	case !namespaced:
		object.SetName(unique)
	case kind == "Service":
		if object.Value("spec", "clusterIP") != "None" {
			unstructured.RemoveNestedField(object.Object, "spec", "clusterIP")
			unstructured.RemoveNestedField(object.Object, "spec", "clusterIPs")
		}
		for _, port := range mappings(object.Value("spec", "ports")) {
			delete(port, "nodePort")
		}
	// It would be gone before the second sync.
	case kind == "Job.batch":
		unstructured.RemoveNestedField(object.Object, "spec", "ttlSecondsAfterFinished")
	}
}

// makeRunnable frees a workload's pods from the rest of its app, since an autoscaler measures only pods that run.
func makeRunnable(workload *repo.Object) {
	pod, _ := workload.Value("spec", "template", "spec").(map[string]any)
	for _, key := range []string{"serviceAccountName", "serviceAccount", "nodeName", "nodeSelector", "affinity", "topologySpreadConstraints", "schedulerName", "hostNetwork", "readinessGates"} {
		delete(pod, key)
	}
	for _, volume := range mappings(pod["volumes"]) {
		delete(volume, "persistentVolumeClaim")
	}
}

func mappings(list any) []map[string]any {
	items, _ := list.([]any)
	var found []map[string]any
	for _, item := range items {
		if mapping, ok := item.(map[string]any); ok {
			found = append(found, mapping)
		}
	}
	return found
}

// Argo CD refuses an automated sync that would leave an app with no object, as making the copy a hook would.
const bystander = `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "argocd-conformance-bystander"}}`

// commit puts the copy in Git as it now stands.
func (t *trial) commit(ctx context.Context) error {
	manifest, err := json.Marshal(t.object.Object)
	if err == nil {
		_, err = t.repo.Commit(ctx, "Change the object on trial", map[string]gitserver.File{
			"object.json": {Data: manifest}, "bystander.json": {Data: []byte(bystander)},
		})
	}
	return err
}

// applicationFields returns all of the user's Application that bears on how the copy is compared and synced.
func (t *trial) applicationFields() map[string]any {
	user := clone(t.application)
	rules := mappings(user.Value("spec", "ignoreDifferences"))
	for _, rule := range rules {
		if rule["name"] == t.subject.desired.GetName() {
			rule["name"] = t.object.GetName()
		}
		if rule["namespace"] == t.subject.desired.GetNamespace() {
			rule["namespace"] = t.object.GetNamespace()
		}
	}
	policy := map[string]any{
		"syncOptions": user.Value("spec", "syncPolicy", "syncOptions"),
		"retry":       map[string]any{"limit": 1, "backoff": map[string]any{"duration": "1s"}},
	}
	if t.spec.AutoSync() {
		policy["automated"] = map[string]any{"selfHeal": t.spec.SelfHeal(), "prune": true}
	}
	return map[string]any{
		"apiVersion": "argoproj.io/v1alpha1", "kind": repo.KindApplication,
		"metadata": map[string]any{"name": t.name, "annotations": map[string]any{repo.CompareOptions: user.Annotation(repo.CompareOptions)}},
		"spec": map[string]any{
			"project": trialProject, "syncPolicy": policy, "ignoreDifferences": rules,
			"source":      map[string]any{"repoURL": t.repo.URL, "path": ".", "targetRevision": gitserver.DefaultBranch},
			"destination": map[string]any{"server": argocd.InCluster, "namespace": t.name},
		},
	}
}

// tearDown ends the copy's loops, which would slow every other trial. The rest goes with the cluster.
func (t *trial) tearDown(ctx context.Context) {
	if t.objects != nil {
		_ = kube.ForceDelete(ctx, t.argo.Apps.Objects, t.name)
		_ = t.argo.Cluster.Kube.Typed.AutoscalingV2().HorizontalPodAutoscalers(t.name).Delete(ctx, t.name, metav1.DeleteOptions{})
		t.argo.Cluster.ClearLoad(t.name)
	}
}
