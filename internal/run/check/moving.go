package check

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/run/timeline"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// selfMoving are the kinds that get ready, or end, with nobody's help.
var selfMoving = []string{"DaemonSet", "Deployment", "Job", "Pod", "ReplicaSet", "StatefulSet"}

// clocked are the kinds whose controllers may act at any time.
var clocked = []string{"CronJob", "HorizontalPodAutoscaler"}

// underWay is true while a rollout or a Job may still change the app by itself.
func (v *view) underWay(app *timeline.App) bool {
	awaited := func(resource argocd.Resource) bool {
		key := app.KeyOf(resource)
		return resource.HookPhase == argocd.Running && slices.Contains(selfMoving, resource.Kind) && (!v.Watches(key) || v.Objects[key] != nil)
	}
	if app.Busy() && slices.ContainsFunc(app.Resources(), awaited) {
		return true
	}
	return app.Status.Health.Status == argocd.Progressing && listsKind(app, selfMoving)
}

func listsKind(app *timeline.App, kinds []string) bool {
	return slices.ContainsFunc(app.Status.Resources, func(resource argocd.Resource) bool { return slices.Contains(kinds, resource.Kind) })
}

// still is true if neither Argo CD nor Kubernetes has work left on anything of the case.
func (v *view) still() bool {
	for _, app := range v.Apps() {
		if app.Busy() || app.Deleting() || v.underWay(app) || listsKind(app, clocked) {
			return false
		}
	}
	for key, object := range v.Objects {
		if unsettled(key.Kind, object) {
			return false
		}
	}
	return true
}

// unsettled is true of an object that a controller may yet change unasked.
func unsettled(kind string, object scenario.Object) bool {
	typed := &unstructured.Unstructured{Object: object}
	is := func(condition string) bool {
		status, _ := kube.Condition(typed, condition)
		return status == "True"
	}
	spec, status := kube.Mapping(object, "spec"), kube.Mapping(object, "status")
	if typed.GetDeletionTimestamp() != nil || slices.Contains(clocked, kind) || statusIsBehind(object) {
		return true
	}
	switch kind {
	case "Pod":
		return status["phase"] != "Succeeded" && status["phase"] != "Failed" && (!is("Ready") || spec["restartPolicy"] != "Always")
	case "Job":
		return !is("Complete") && !is("Failed") && !is("Suspended") || spec["ttlSecondsAfterFinished"] != nil
	case "Deployment", "ReplicaSet", "StatefulSet":
		wanted := cmp.Or(spec["replicas"], 0)
		return status["observedGeneration"] == nil || cmp.Or(status["readyReplicas"], 0) != wanted || cmp.Or(status["replicas"], 0) != wanted
	case "DaemonSet":
		return status["observedGeneration"] == nil || status["numberReady"] != status["desiredNumberScheduled"]
	case "PersistentVolumeClaim":
		return status["phase"] == "Pending"
	}
	return false
}

// statusIsBehind is true while an object's own controller has not yet seen its latest spec.
func statusIsBehind(object scenario.Object) bool {
	observed, counts := kube.Mapping(object, "status")["observedGeneration"].(int)
	return counts && observed != kube.Mapping(object, "metadata")["generation"]
}

// awaitsCollector is true if a condition asks for the absence of something whose owner may be gone. The garbage collector gives no sign of its work.
func (c resourceCheck) awaitsCollector(v *view) bool {
	selected := c.selection(snapshot{objects: v.Objects})
	if c.Path != nil || !c.Absent && (c.Count == nil || c.Count.Allows(len(selected))) {
		return false
	}
	for _, object := range selected {
		owners := kube.Mappings(object, "metadata", "ownerReferences")
		if owners != nil && !slices.ContainsFunc(owners, v.holdsOwner) {
			return true
		}
	}
	return false
}

func (v *view) holdsOwner(reference scenario.Object) bool {
	for _, object := range v.Objects {
		if uid := kube.Mapping(object, "metadata")["uid"]; uid != nil && uid == reference["uid"] {
			return true
		}
	}
	return false
}
