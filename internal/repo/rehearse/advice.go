package rehearse

import (
	"context"
	"slices"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/deployment"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
)

const outOfSyncOnly = "ApplyOutOfSyncOnly=true"

// syncsToTry are the ways to have the new release take over an app's objects, the usual one first.
var syncsToTry = []struct {
	request argocd.SyncRequest
	advice  string
}{
	{argocd.SyncRequest{}, "After the upgrade, sync the app once before you remove anything from Git."},
	{argocd.SyncRequest{Without: outOfSyncOnly}, "After the upgrade, sync the app once without " + outOfSyncOnly + " before you remove anything from Git: " +
		"untick Apply Out Of Sync Only in the web interface. A sync with the app's own options does not cure it."},
}

const noCure = "No cure was found: after a sync here, the new release still would not prune these."

// cure is what was shown to end an app's prune hazard.
type cure struct {
	advice string
	hooks  []string
}

// proveAdvice syncs each app that has a prune hazard, and asks again what the new release would prune.
func (r *rehearsal) proveAdvice(ctx context.Context) error {
	pending := lists.Where(lists.Keys(r.upgraded), func(name string) bool { return len(r.historyOf(name).pruneHazards()) > 0 })
	r.cures = map[string]cure{}
	for _, try := range syncsToTry {
		if try.request.Without != "" {
			pending = lists.Where(pending, func(name string) bool {
				return slices.Contains(r.upgraded[name].Application.Spec.SyncPolicy.SyncOptions, try.request.Without)
			})
		}
		if len(pending) == 0 {
			break
		}
		r.Progress("trying a sync as the cure for " + page.Count(len(pending), "prune hazard"))
		states, err := r.deployment.Sync(ctx, try.request, pending...)
		if err != nil {
			return err
		}
		prunable, err := r.deployment.Prunable(ctx, pending...)
		if err != nil {
			return err
		}
		pending = slices.DeleteFunc(pending, func(name string) bool {
			h := r.historyOf(name)
			h.prunableAfter = prunable[name]
			cured := h.prunableAfter != nil && len(h.pruneHazards()) == 0
			if cured {
				r.cures[name] = cure{try.advice + " This was tried here, and works.", hooksOf(states[name], r.baseline[name].State)}
			}
			return cured
		})
	}
	return nil
}

func hooksOf(states ...deployment.State) []string {
	operations := lists.FlatMap(states, func(state deployment.State) []deployment.Operation { return state.Operations })
	ran := lists.FlatMap(operations, func(operation deployment.Operation) []string { return operation.Hooks })
	return lists.Sorted(lists.Map(ran, func(hook string) string { return generatedName.ReplaceAllString(hook, "") }))
}

func (c cure) String() string {
	switch {
	case c.advice == "":
		return noCure
	case len(c.hooks) > 0:
		return c.advice + " That sync runs the app's hooks again."
	}
	return c.advice
}
