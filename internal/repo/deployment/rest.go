package deployment

import (
	"slices"
	"time"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
)

// LoopLength automated syncs of one commit are a loop. A new rendering and a late cache can explain three.
const LoopLength = 4

// step is what an app needs next on its way to rest.
type step int

const (
	atRest step = iota
	// await is for something that Argo CD owes.
	await
	// pause is for the app's quiet time after a sync.
	pause
	compare
	compareHard
	firstSync
)

// appWait follows one app through one wait.
type appWait struct {
	*app
	// hard makes the first comparison render again.
	hard bool
	// revision is set if the copy has just been given that commit, which Argo CD compares unasked.
	revision string
	// deploying is true while an app that has never synced is to be synced.
	deploying bool
	// first is where this wait's operations begin, and unreported where those of its State do.
	first, unreported int

	// asked is the copy's version with the latest request, and 0 before the first. The rest is as it stood then.
	asked           int64
	askedOperations int
	askedWhileBusy  bool
	askedAfter      int

	renderedAgain bool
	// nudged is true once the app has stalled, and has been asked for one more comparison.
	nudged bool
	// abandoned is true once the deployment has stopped waiting for the app.
	abandoned bool
	// seen is what progress is told by.
	seen progress
}

type progress struct {
	status, phase, message string
	refreshing             bool
	operations             int
}

// advanced tells whether the app has moved since the last call.
func (v *appWait) advanced() bool {
	if v.live == nil {
		return false
	}
	before := v.seen
	v.seen = progress{status: v.live.Status.Sync.Status, phase: v.live.Phase(), refreshing: v.live.Refreshing(), operations: len(v.operations)}
	if state := v.live.Status.OperationState; state != nil {
		v.seen.message = state.Message
	}
	return v.seen != before
}

func (v *appWait) looping() bool {
	automated := 0
	for _, operation := range v.operations[v.first:] {
		if operation.Automated {
			automated++
		}
	}
	return automated >= LoopLength
}

// next finds an app at rest only on a comparison that the deployment asked for, after the app's last sync
// and its quiet time, and that led to no further sync. Or on one of the commit that is awaited.
func (v *appWait) next(now time.Time) step {
	live := v.live
	switch {
	case v.abandoned || v.leftOut != "":
		return atRest
	case live == nil || live.Status.Sync.Status == "" || v.version < v.asked || live.Refreshing():
		return await
	case v.asked == 0 && v.revision != "" && live.Status.Sync.Status != argocd.Unknown:
		if live.ComparedAt(v.revision) && !live.Busy() {
			return atRest
		}
		return await
	case v.asked == 0 && v.hard:
		return compareHard
	case v.asked != 0 && v.askedAfter != v.disturbances:
		return compare
	case v.looping() && v.asked == 0:
		return compare
	case v.looping():
		return atRest
	case live.Busy():
		return await
	case v.deploying && len(v.operations) == 0 && live.Status.Sync.Status != argocd.Unknown:
		return firstSync
	case v.asked == 0 || v.askedWhileBusy || v.askedOperations != len(v.operations):
		if v.mode == playing && now.Sub(v.changed) < Timers().QuietTime(live) {
			return pause
		}
		return compare
	case healIsDue(live):
		return await
	case live.Status.Sync.Status == argocd.Unknown && !v.renderedAgain:
		// A busy machine can make one rendering time out.
		return compareHard
	}
	return atRest
}

// healIsDue is true for an app that is only sitting out the pause between self-heals.
func healIsDue(live *argocd.Application) bool {
	automated := live.Spec.SyncPolicy.Automated
	return automated != nil && automated.SelfHeal && live.Status.Sync.Status == argocd.OutOfSync && live.Phase() == argocd.Succeeded &&
		!slices.ContainsFunc(live.Status.Conditions, func(condition argocd.Condition) bool { return condition.Type == "SyncError" }) &&
		slices.ContainsFunc(live.OutOfSync(), func(resource argocd.Resource) bool { return automated.Prune || !resource.RequiresPruning })
}
