package rehearse

import (
	"cmp"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/redact"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
)

// wording tells of one kind, in words that fit every app that has it. FROM and TO stand for the releases.
type wording struct {
	kind                     kind
	brought, existing, cured string
	// advice is for a fault that the upgrade brought, and oldAdvice for one that was there.
	advice, oldAdvice string
}

const diagnoseAdvice = "Run 'argocd-conformance diagnose' on this checkout: it names who writes each field, and tries fixes."

var wordings = []wording{
	{
		kind: unknown, brought: "TO cannot compare it", existing: "FROM cannot compare it", cured: "TO compares it, which FROM could not",
		advice: "Mend this before you upgrade. An app that is Unknown deploys nothing, and may still look Healthy.",
	},
	{
		kind: syncFailed, brought: "A sync under TO failed", existing: "Its sync fails here", cured: "It syncs under TO, after failing under FROM",
		advice: "Mend this before you upgrade. Argo CD does not try the same commit again.",
	},
	{
		kind: generatorFailed, brought: "Its ApplicationSet fails under TO", existing: "Its ApplicationSet fails",
		cured:  "Its ApplicationSet works under TO, after failing under FROM",
		advice: "Mend the ApplicationSet before you upgrade. Until then it may not create or update its Applications.",
	},
	{
		kind: removed, brought: "Under TO its parent or ApplicationSet deletes the Application", existing: "Its parent or ApplicationSet deletes the Application on any restart",
		advice: "With a finalizer, all that it deployed would go too. Mend what declares it before you upgrade.",
	},
	{kind: added, brought: "Only TO creates this Application", advice: "Check that its parent or ApplicationSet is meant to declare it."},
	{
		kind: looping, brought: "TO syncs over and over", existing: "Self-heal syncs over and over", cured: "TO no longer syncs over and over",
		advice: diagnoseAdvice, oldAdvice: diagnoseAdvice,
	},
	{
		kind: outOfSync, brought: "OutOfSync under TO", existing: "OutOfSync", cured: "Synced under TO, and not under FROM",
		advice: diagnoseAdvice, oldAdvice: diagnoseAdvice,
	},
	{
		kind: syncedUnasked, brought: "TO synced with no change in Git", existing: "After a restart, FROM synced with no change in Git",
		advice: "Decide whether that sync may run during the upgrade.",
	},
	{kind: ranHooks, brought: "TO ran hooks", existing: "After a restart, FROM ran hooks", advice: "Make sure that these hooks can run again."},
	{kind: replacedPods, brought: "TO replaced pods", existing: "A restart of FROM replaced pods", advice: "Upgrade when these pods may restart."},
	{
		kind: renderedDifferently, brought: "TO renders the same commit differently", existing: "FROM renders the same commit differently each time",
		advice:    "The evidence has each field's two values. A release brings its own Helm, Kustomize and excluded kinds.",
		oldAdvice: "Look for a random or dated value. Any restart or hard refresh of Argo CD renders it anew.",
	},
	// Its advice is what was proved for the app.
	{kind: pruneHazard, brought: "FROM would prune these if they left Git, and TO would leave them running"},
}

// findings gives one for each origin and kind, worst first.
func (h history) findings(sorted map[report.Origin][]symptom, from, to string) (all []report.Finding) {
	for _, origin := range []report.Origin{report.Brought, report.Existing, report.Assumed, report.Cured} {
		for _, words := range wordings {
			symptoms := lists.Where(sorted[origin], func(s symptom) bool { return s.kind == words.kind })
			if len(symptoms) == 0 {
				continue
			}
			sentence, advice := words.brought, words.advice
			switch {
			case origin == report.Existing:
				sentence, advice = words.existing, words.oldAdvice
			case origin == report.Cured:
				sentence, advice = words.cured, ""
			case words.kind == pruneHazard:
				advice = h.cure.String()
			}
			summary, detail := strings.NewReplacer("FROM", from, "TO", to).Replace(sentence), redact.Message(list(symptoms))
			if words.kind == pruneHazard && len(h.cure.hooks) > 0 {
				detail += "; its hooks are " + page.SomeOf(h.cure.hooks)
			} else if words.kind != pruneHazard && h.otherVersion {
				detail += " (seen with another version of its chart)"
			}
			all = append(all, report.Finding{
				Kind: string(words.kind), Origin: origin, Message: summary + ": " + detail + ".", Summary: summary + ".", Detail: detail, Advice: advice,
			})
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
