package lint

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
)

const (
	respectOption   = "RespectIgnoreDifferences=true"
	replaceOption   = "Replace=true"
	serverSideApply = "ServerSideApply=true"
	serverSideDiff  = "ServerSideDiff=true"
)

func (l *linter) checkReplicas(app *repo.App, workload *repo.Object, autoscalers repo.Autoscalers) {
	autoscaler, count := autoscalers.For(app, workload), autoscalers.CountField(workload)
	if autoscaler == nil || count == nil {
		return
	}
	if inGit, isSet := workload.Value(count...).(int64); !isSet || !canScaleFrom(autoscaler, inGit) {
		return
	}
	field := count[len(count)-1]
	finding := Finding{
		Rule: replicasUnderScaler, Severity: Error, Position: workload.Locate(count...).Position,
		Message: fmt.Sprintf("%s sets %s, though %s scales it; each sync undoes the scaling", workload.Ref(), field, autoscaler.Ref()),
		Advice:  fmt.Sprintf("Ignore /%s for it and add %s, or leave %s out of Git.", strings.Join(count, "/"), respectOption, field),
		Variant: "hpa-selfheal/fight",
	}
	ignored := slices.ContainsFunc(l.rulesFor(app, workload), func(rule repo.IgnoreRule) bool {
		return slices.Contains(rule.ManagedFieldsManagers, "kube-controller-manager") || rule.Hides(workload, count...)
	})
	switch {
	case ignored && app.Spec.HasSyncOption(respectOption):
		return
	case ignored:
		finding.Advice = "A rule hides the field from the diff, but not from a sync: add " + respectOption + " to the sync options."
		finding.Variant = "hpa-selfheal/ignore-manager"
	}
	l.add(app, finding)
}

// canScaleFrom is false where the autoscaler would never leave the count that Git sets.
func canScaleFrom(autoscaler *repo.Object, count int64) bool {
	if autoscaler.GetKind() == "ScaledObject" {
		return autoscaler.Value("spec", "minReplicaCount") != count || autoscaler.Value("spec", "maxReplicaCount") != count
	}
	least, _ := autoscaler.Value("spec", "minReplicas").(int64)
	return count != 0 && (max(least, 1) != count || autoscaler.Value("spec", "maxReplicas") != count)
}

func (l *linter) checkJob(app *repo.App, job *repo.Object) {
	// Argo CD reads Force=true from the object alone, never from the Application's options.
	if job.GetKind() != "Job" || job.Group() != "batch" || slices.Contains(job.Options(repo.SyncOptions), "Force=true") {
		return
	}
	// A Job that deletes itself is created again, and one that is in sync is not replaced under ApplyOutOfSyncOnly.
	spared := job.Value("spec", "ttlSecondsAfterFinished") != nil || job.GetName() == "" || app.Spec.HasSyncOption("ApplyOutOfSyncOnly=true")
	if at, set := optionAt(app, job, replaceOption); set {
		l.add(app, Finding{
			Rule: replaceWithoutForce, Severity: errorUnless(spared), Position: at,
			Message: fmt.Sprintf("%s is synced with %s but without Force=true; the API server refuses to replace a Job, so the sync gives up", job.Ref(), replaceOption),
			Advice: "Take Replace=true away, and annotate the Job with " + repo.SyncOptions + ": Force=true. With both options it syncs too, " +
				"but runs again at each full sync, and a commit that only removes a field is not deployed.",
			Variant: "gate-upgrade/replace",
		})
	}
}

func (l *linter) checkClaims(app *repo.App, set *repo.Object) {
	claims, _ := set.Value("spec", "volumeClaimTemplates").([]any)
	if set.GetKind() != "StatefulSet" || set.Group() != "apps" || len(claims) == 0 || l.repository.DiffsServerSide(app.Object, l.options.ArgoCD) {
		return
	}
	at, applied := optionAt(app, set, serverSideApply)
	if !applied {
		return
	}
	finding := Finding{
		Rule: claimsWithoutDiff, Severity: Error, Position: at,
		Message: set.Ref() + " has claim templates and is applied server-side without server-side diff; it never turns Synced",
		Advice:  fmt.Sprintf("Annotate the Application with %s: %s.", repo.CompareOptions, serverSideDiff),
		Variant: "loki-ssa/phantom",
	}
	if app.Spec.HasSyncOption(serverSideDiff) {
		finding.Advice += " Among the sync options it has no effect."
	}
	if !app.Spec.HasSyncOption(serverSideApply) {
		finding.Advice += " Add " + serverSideApply + " to its sync options too, or fields that leave Git will stay on its other objects."
	}
	if l.typeFieldsAreSettled(app, set, len(claims)) {
		if (release.Span{Since: "3.3.0"}).Contains(l.options.ArgoCD) {
			return
		}
		finding.Severity, finding.Variant = Warning, "loki-ssa/type-fields-in-git"
		finding.Message = set.Ref() + " has claim templates and is applied server-side without server-side diff; " +
			"their apiVersion and kind are taken care of, which is not enough for " + l.options.ArgoCD + " on Kubernetes 1.34"
	}
	l.add(app, finding)
}

func (l *linter) checkDiffMode(app *repo.App) {
	if !l.repository.DiffsServerSide(app.Object, l.options.ArgoCD) {
		return
	}
	if slices.ContainsFunc(app.Objects, func(object *repo.Object) bool {
		_, applied := optionAt(app, object, serverSideApply)
		return !object.IsHook() && !applied
	}) {
		l.add(app, Finding{
			Rule: diffWithoutApply, Severity: Warning, Position: locate(app, "metadata", "annotations", repo.CompareOptions).Position,
			Message: "objects are compared server-side but applied client-side; a field that leaves Git stays on the cluster, and the app says Synced",
			Advice:  "Add " + serverSideApply + " to spec.syncPolicy.syncOptions and sync once, or turn server-side diff off for this app.",
			Variant: "hpa-selfheal/respect-manager-ssd",
		})
	}
}

// typeFieldsAreSettled is true if each field that the API server adds to a claim is in Git or is ignored.
func (l *linter) typeFieldsAreSettled(app *repo.App, set *repo.Object, claims int) bool {
	for i := range claims {
		for _, field := range []string{"apiVersion", "kind"} {
			path := []string{"spec", "volumeClaimTemplates", strconv.Itoa(i), field}
			if set.Value(path...) == nil && !slices.ContainsFunc(l.rulesFor(app, set), func(rule repo.IgnoreRule) bool { return rule.Hides(set, path...) }) {
				return false
			}
		}
	}
	return true
}

// optionAt finds a sync option on the object, or else on its Application, unless the object turns it off.
func optionAt(app *repo.App, object *repo.Object, option string) (at repo.Position, set bool) {
	if slices.Contains(object.Options(repo.SyncOptions), strings.TrimSuffix(option, "true")+"false") {
		return at, false
	}
	if slices.Contains(object.Options(repo.SyncOptions), option) {
		return object.Locate("metadata", "annotations", repo.SyncOptions).Position, true
	}
	if i := slices.Index(app.Spec.SyncPolicy.SyncOptions, option); i >= 0 {
		return locate(app, "spec", "syncPolicy", "syncOptions", strconv.Itoa(i)).Position, true
	}
	return at, false
}
