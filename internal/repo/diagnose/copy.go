package diagnose

import (
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
)

// copy returns the subject, after some edits, as a trial deploys it.
func (s *subject) copy(unique string, namespaced bool, edits []repo.Edit) *repo.Object {
	object := edited(s.desired, edits)
	unstructured.RemoveNestedField(object.Object, "metadata", "annotations", "argocd.argoproj.io/tracking-id")
	object.SetNamespace("")
	makeUnique(object, unique, namespaced)
	// Where the object differs, any of its fields may be the cause.
	if s.suspicion != differs {
		makeRunnable(object)
	}
	s.probes.mark(object)
	return object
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
	}
	object.MakeRepeatable()
}

// makeRunnable frees a workload's pods from the rest of its app, since an autoscaler measures only pods that run, and a Job must end.
func makeRunnable(workload *repo.Object) {
	pod := kube.Mapping(workload.Object, "spec", "template", "spec")
	for _, key := range []string{
		"serviceAccountName", "serviceAccount", "nodeName", "nodeSelector", "affinity", "topologySpreadConstraints",
		"schedulerName", "hostNetwork", "readinessGates", "priorityClassName", "runtimeClassName",
	} {
		delete(pod, key)
	}
	for _, volume := range kube.Mappings(pod, "volumes") {
		delete(volume, "persistentVolumeClaim")
	}
	for _, claim := range kube.Mappings(workload.Object, "spec", "volumeClaimTemplates") {
		unstructured.RemoveNestedField(claim, "spec", "storageClassName")
	}
}

// applicationFor returns all of the user's Application that bears on how the copy is compared and synced.
func (s *subject) applicationFor(copied, application *repo.Object, spec repo.Spec) map[string]any {
	policy := map[string]any{}
	fields := map[string]any{"syncPolicy": policy}
	if options := spec.SyncPolicy.SyncOptions; len(options) > 0 {
		policy["syncOptions"] = options
	}
	if spec.AutoSync() {
		policy["automated"] = map[string]any{"selfHeal": spec.SelfHeal(), "prune": true}
	}
	if rules := spec.RulesFor(s.desired, s.desired.GetNamespace(), nil); len(rules) > 0 {
		for i := range rules {
			rules[i].Name, rules[i].Namespace = copied.GetName(), ""
		}
		fields["ignoreDifferences"] = rules
	}
	part := &unstructured.Unstructured{Object: map[string]any{"spec": fields}}
	if options := application.Annotation(repo.CompareOptions); options != "" {
		part.SetAnnotations(map[string]string{repo.CompareOptions: options})
	}
	return part.Object
}
