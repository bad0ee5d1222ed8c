package rehearse

import (
	"cmp"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
)

// wording tells of one kind. LIST stands for the objects or the cause, FROM and TO for the releases.
type wording struct {
	kind                     kind
	brought, existing, cured string
	// advice is for a fault that the upgrade brought, and oldAdvice for one that was there.
	advice, oldAdvice string
}

const (
	diagnoseAdvice = "Run 'argocd-conformance diagnose' on this checkout: it names who writes each field, and tries fixes."
	randomAdvice   = "This app renders differently each time, as a chart with a random value does, so any restart or hard refresh " +
		"of Argo CD changes it. Give that value yourself, or use an existing Secret."
)

var wordings = []wording{
	{
		kind: unknown, brought: "TO cannot compare it: LIST", existing: "FROM cannot compare it: LIST", cured: "TO compares it, which FROM could not: LIST",
		advice: "Mend this before you upgrade. An app that is Unknown deploys nothing, and may still look Healthy.",
	},
	{
		kind: syncFailed, brought: "A sync under TO failed: LIST", existing: "Its sync fails: LIST", cured: "It syncs under TO, after failing under FROM: LIST",
		advice: "Mend this before you upgrade. Argo CD does not try the same commit again.",
	},
	{
		kind: generatorFailed, brought: "Its ApplicationSet fails under TO: LIST", existing: "Its ApplicationSet fails: LIST",
		cured:  "Its ApplicationSet works under TO, after failing under FROM: LIST",
		advice: "Mend the ApplicationSet before you upgrade. Until then it may not create or update its Applications.",
	},
	{
		kind: removed, brought: "Under TO its parent or ApplicationSet deletes the Application.", existing: "Its parent or ApplicationSet deletes the Application on any restart.",
		advice: "With a finalizer, all that it deployed would go too. Mend what declares it before you upgrade.", oldAdvice: randomAdvice,
	},
	{
		kind: added, brought: "Only TO creates this Application.",
		advice: "Check that its parent or ApplicationSet is meant to declare it.",
	},
	{
		kind: looping, brought: "TO syncs LIST over and over.", existing: "Self-heal syncs LIST over and over.", cured: "TO no longer syncs LIST over and over.",
		advice: diagnoseAdvice, oldAdvice: diagnoseAdvice,
	},
	{
		kind: outOfSync, brought: "OutOfSync under TO: LIST.", existing: "OutOfSync: LIST.", cured: "Synced under TO, and not under FROM: LIST.",
		advice: diagnoseAdvice, oldAdvice: diagnoseAdvice,
	},
	{
		kind: syncedUnasked, brought: "TO synced LIST with no change in Git.", existing: "After a restart of FROM it synced LIST with no change in Git.",
		advice: "If that sync must not run during the upgrade, turn off automated sync for the app first.", oldAdvice: randomAdvice,
	},
	{
		kind: ranHooks, brought: "TO ran hooks: LIST.", existing: "After a restart of FROM it ran hooks: LIST.",
		advice: "Make sure that these hooks can run again, or turn off automated sync for the app first.", oldAdvice: randomAdvice,
	},
	{
		kind: replacedPods, brought: "TO replaced the pods of LIST.", existing: "A restart of FROM replaced the pods of LIST.",
		advice: "Upgrade when these pods may restart, or pin the field in Git.", oldAdvice: randomAdvice,
	},
	{
		kind: renderedDifferently, brought: "TO renders the same commit differently: LIST.", existing: "FROM renders the same commit differently each time: LIST.",
		advice: "The evidence has each field's two values. A release brings its own Helm, Kustomize and excluded kinds.", oldAdvice: randomAdvice,
	},
	{
		kind: pruneHazard, brought: "FROM would prune these if they left Git, and TO would leave them running: LIST.",
		advice: "Sync the app once after the upgrade, before you remove anything from Git; that sync runs its hooks again. " +
			"Across 3.0 you can instead set application.resourceTrackingMethod to label in argocd-cm.",
	},
}

// findings gives one for each origin and kind, worst first.
func findings(sorted map[report.Origin][]symptom, from, to string) (all []report.Finding) {
	for _, origin := range []report.Origin{report.Brought, report.Existing, report.Cured} {
		for _, words := range wordings {
			symptoms := lists.Where(sorted[origin], func(s symptom) bool { return s.kind == words.kind })
			if len(symptoms) == 0 {
				continue
			}
			sentence, advice := words.brought, words.advice
			switch origin {
			case report.Existing:
				sentence, advice = words.existing, words.oldAdvice
			case report.Cured:
				sentence, advice = words.cured, ""
			}
			message := strings.NewReplacer("LIST", list(symptoms), "FROM", from, "TO", to).Replace(sentence)
			all = append(all, report.Finding{Kind: string(words.kind), Origin: origin, Message: message, Advice: advice})
		}
	}
	return all
}

func (s symptom) String() string {
	if s.field != "" {
		return s.subject + " (" + s.field + ")"
	}
	if s.kind == unknown || s.kind == syncFailed || s.kind == generatorFailed {
		return cmp.Or(s.cause, "Argo CD gives no reason")
	}
	return cmp.Or(s.subject, "the whole app")
}

func list(symptoms []symptom) string {
	return page.SomeOf(lists.Sorted(lists.Map(symptoms, symptom.String)))
}
