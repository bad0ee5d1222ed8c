package rehearse

import (
	"slices"
	"strings"
	"sync"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
)

// history is all that was seen of one app.
type history struct {
	// baseline and control are under the old release, before and after its restart.
	baseline, control, upgraded *observation
	// prunableBefore and prunableAfter are nil where that could not be found out.
	prunableBefore, prunableAfter []argocd.Resource
	trackingLabel                 string
	cure                          cure
	// guessed is true if Argo CD's defaults stand in for the user's settings.
	guessed bool
	// otherVersion is true if one of the app's charts stands in for another version.
	otherVersion bool
	// varying holds the fields that differ from one rendering to the next, whatever the release.
	varying []argocd.FieldDiff
}

func (h history) ranThroughout() bool {
	return h.baseline != nil && h.control != nil && h.upgraded != nil
}

// judge sorts an app's symptoms by origin. The upgrade is blamed only for what the control does not show too.
func (h history) judge() map[report.Origin][]symptom {
	control, upgraded := symptomsOf(h.baseline, h.control, h.trackingLabel), symptomsOf(h.control, h.upgraded, h.trackingLabel)
	control = append(control, h.byChance(upgraded)...)
	blurRandomNames(control, upgraded)
	inControl, inUpgrade := newSymptomSet(control), newSymptomSet(upgraded)

	sorted := map[report.Origin][]symptom{}
	for _, s := range control {
		origin := report.Existing
		if s.kind.standing() && !h.upgraded.unknown() && !inUpgrade.continues(s) {
			origin = report.Cured
		}
		sorted[origin] = append(sorted[origin], s)
	}
	relabelled := sync.OnceValue(h.relabelled)
	for _, s := range append(upgraded, h.pruneHazards()...) {
		switch {
		case inControl.has(s.kind, s.subject, s.field), inControl.explains(s):
		case h.control.unknown() && s.kind != generatorFailed && s.kind != removed:
			// The old release could not look, so nothing says that this is new. What it never deployed lacks its stand-ins too.
			if s.kind.standing() && h.control.deployed() {
				sorted[report.Existing] = append(sorted[report.Existing], s)
			}
		case h.guessed && h.restsOnDefaults(s, relabelled()):
			sorted[report.Assumed] = append(sorted[report.Assumed], s)
		default:
			sorted[report.Brought] = append(sorted[report.Brought], s)
		}
	}
	return sorted
}

// byChance returns the symptoms that a random rendering explains, though the control may have drawn the same value twice.
func (h history) byChance(symptoms []symptom) []symptom {
	varies := func(s symptom) bool {
		return slices.ContainsFunc(h.varying, func(diff argocd.FieldDiff) bool { return diff.Resource == s.subject && diff.Path == s.field })
	}
	rendered := lists.Where(symptoms, func(s symptom) bool { return s.kind == renderedDifferently })
	onlyChance := func(subject string) bool {
		own := lists.Where(rendered, func(s symptom) bool { return subject == "" || s.subject == subject })
		return len(own) > 0 && len(lists.Where(own, varies)) == len(own)
	}
	return lists.Where(symptoms, func(s symptom) bool {
		return varies(s) || (s.kind == syncedUnasked || s.kind == outOfSync) && onlyChance(s.subject) || s.kind == ranHooks && onlyChance("")
	})
}

// restsOnDefaults is true for what follows from the defaults that releases change: how objects are tracked,
// and which kinds are excluded.
func (h history) restsOnDefaults(s symptom, relabelled []string) bool {
	if s.kind == syncedUnasked || s.kind == outOfSync || s.kind == ranHooks {
		return slices.Contains(relabelled, s.subject) || len(relabelled) > 0 && (s.kind == ranHooks || s.subject == "")
	}
	objectKind, _, _ := strings.Cut(s.subject, "/")
	return s.kind == pruneHazard || s.field == vanished && slices.ContainsFunc(h.upgraded.Application.Status.Conditions, func(condition argocd.Condition) bool {
		return condition.Type == "ExcludedResourceWarning" && strings.Contains(condition.Message, "/"+objectKind+" ")
	})
}

// relabelled returns the objects that have the tracking label in Git, with a value that only one release overwrites.
func (h history) relabelled() (refs []string) {
	labelOf := func(o object) string { return kube.Text(decode(o.rendered), "metadata", "labels", h.trackingLabel) }
	for at, now := range h.upgraded.objects {
		if label := labelOf(now); label != "" && label != labelOf(h.control.objects[at]) {
			refs = append(refs, h.upgraded.ref(at))
		}
	}
	return refs
}

// pruneHazards lists the live objects that only the old release would prune.
func (h history) pruneHazards() (hazards []symptom) {
	if h.prunableAfter == nil || h.upgraded.unknown() {
		return nil
	}
	still := map[place]bool{}
	for _, resource := range h.prunableAfter {
		still[placeOf(resource)] = true
	}
	for _, resource := range h.prunableBefore {
		if at := placeOf(resource); !still[at] && h.upgraded.objects[at].uid != "" {
			hazards = append(hazards, symptom{kind: pruneHazard, subject: h.upgraded.ref(at)})
		}
	}
	return hazards
}

// blurRandomNames drops the names of each kind of which the control renders new objects, since those never match.
func blurRandomNames(control, upgraded []symptom) {
	random := map[string]bool{}
	for _, s := range control {
		if objectKind, _, _ := strings.Cut(s.subject, "/"); s.field == appeared {
			random[objectKind] = true
		}
	}
	for _, symptoms := range [][]symptom{control, upgraded} {
		for i, s := range symptoms {
			if objectKind, _, _ := strings.Cut(s.subject, "/"); random[objectKind] {
				symptoms[i].subject = objectKind + "/*"
			}
		}
	}
}

type symptomSet map[symptom]bool

func newSymptomSet(symptoms []symptom) symptomSet {
	set := symptomSet{}
	for _, s := range symptoms {
		set[symptom{kind: s.kind, subject: s.subject, field: s.field}] = true
	}
	return set
}

func (set symptomSet) has(k kind, subject, field string) bool {
	return set[symptom{kind: k, subject: subject, field: field}]
}

// touches is true if the subject, or the whole app, has a symptom of one of the kinds.
func (set symptomSet) touches(subject string, kinds ...kind) bool {
	return slices.ContainsFunc(kinds, func(k kind) bool { return set.has(k, subject, "") || set.has(k, "", "") })
}

// explains is true for a symptom that is a milder form, or the cure, of one in the set.
func (set symptomSet) explains(s symptom) bool {
	switch s.kind {
	case outOfSync:
		return set.touches(s.subject, looping)
	case syncedUnasked:
		return set.touches(s.subject, looping, outOfSync, syncedUnasked)
	}
	return false
}

// continues is true if a standing fault is in the set, perhaps in another form.
func (set symptomSet) continues(s symptom) bool {
	if s.kind == looping || s.kind == outOfSync {
		return set.touches(s.subject, looping, outOfSync)
	}
	return set.has(s.kind, s.subject, s.field)
}
