package explore

import (
	"regexp"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/explore/edit"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/kube/fieldpath"
	"github.com/argocd-conformance/argocd-conformance/internal/kube/jq"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/run"
	"github.com/argocd-conformance/argocd-conformance/internal/run/timeline"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// symptom describes a failure that the player has found, in terms that do not depend on the kind or the field. It judges nothing.
// The zero value is none.
type symptom struct{ name, title string }

var (
	removedFieldStays = symptom{"removed-field-stays", "what was removed from Git stays on the cluster"}
	foreignFieldLost  = symptom{"foreign-field-lost", "a field that somebody else wrote is lost"}
	syncHasNoEffect   = symptom{"sync-has-no-effect", "syncs succeed but do not deploy the commit"}

	// symptomsOfAnyKind can be looked for on a ConfigMap, to see if the kind matters.
	symptomsOfAnyKind = []string{removedFieldStays.name, foreignFieldLost.name, syncHasNoEffect.name}
)

// played is a trial as it was placed, and how it ended.
type played struct {
	trial
	// original has its edits as they were before.
	original []planned
	run.Ending
}

// failedAt counts the check that confirms the last one as part of it.
func (p played) failedAt() string {
	if p.Step == stays {
		return p.lastStep
	}
	return p.Step
}

// culprits returns the positions of the edits that a failure names. An error keeps the other edits from being synced, so then they are none.
func (p played) culprits() (positions []int) {
	app := p.Failure.App
	for i, e := range p.edits {
		isOwn := func(ref scenario.Ref) bool {
			return ref.Name == target(e.Before).Ref.Name || ref.Name == target(e.After).Ref.Name
		}
		var named bool
		switch {
		case len(p.edits) == 1:
			named = true
		case app != nil && app.ReportsError():
			named = strings.Contains(app.Messages(), target(e.Before).Ref.Name) || strings.Contains(app.Messages(), target(e.After).Ref.Name)
		default:
			named = slices.ContainsFunc(p.Failure.Unmet, func(unmet scenario.ResourceCondition) bool { return isOwn(unmet.Ref) }) ||
				app != nil && !app.Deleting() && slices.ContainsFunc(app.OutOfSync(), func(r argocd.Resource) bool { return isOwn(scenario.Ref{Name: r.Name}) })
		}
		if named {
			positions = append(positions, i)
		}
	}
	return positions
}

// onlyObjectsFailed is true if all held to the end of the last check, but for the objects that it names.
func (p played) onlyObjectsFailed() bool {
	app := p.Failure.App
	return p.Step == deployed && !p.setup.has(deletion) && len(p.Failure.Unmet) > 0 && app != nil && app.Status.Sync.Status == argocd.Synced && !app.Busy()
}

// live returns nil for an object that was not on the cluster at the end.
func (p played) live(manifest object) object {
	at := target(manifest)
	for key, live := range p.Failure.Objects {
		if at.Ref.Selects(key.Ref) && isMoved(key) == (at.Namespace != "") {
			return live
		}
	}
	return nil
}

func isMoved(key timeline.Key) bool { return strings.HasPrefix(key.Namespace, edit.Elsewhere) }

// symptom is that of one of the culprits.
func (p played) symptom(i int) symptom {
	e, app := p.edits[i], p.Failure.App
	switch {
	case p.Step == gone && app != nil:
		return symptom{"deletion-never-ends", "the deletion of the app never ends"}
	case p.Step == gone:
		return symptom{"deletion-leaves-object", "deleting the app leaves an object behind"}
	case app == nil:
		return symptom{"commit-not-seen", "Argo CD does not see the commit"}
	case app.Status.Sync.Status == argocd.Unknown:
		return symptom{"cannot-compare-" + gist(app.Messages()), "Argo CD cannot compare the app, and so deploys nothing"}
	case app.GaveUp() || app.Busy() && app.Status.OperationState != nil && app.Status.OperationState.RetryCount > 0:
		return symptom{"sync-fails-" + gist(app.Messages()), "the sync fails, although plain apply works"}
	}
	diff, wrong := p.diffOf(e), p.wrongObject(e)
	switch {
	// Whether the app then says Synced depends on how it is compared, but the cause is the same.
	case wrong != symptom{} && e.expected.WriteOnly && removes(e):
		return symptom{hyphenated("removed " + e.At[0].Key + " stays"), "what was removed from " + e.At[0].Key + " in Git stays on the cluster"}
	case wrong != symptom{} && p.Step != deployed:
		return syncHasNoEffect
	case wrong != symptom{}:
		return symptom{wrong.name, "the app says Synced, but " + wrong.title}
	case len(diff) > 0:
		return phantom(diff[0], e.After)
	}
	return symptom{"never-quiet", "the app does not stay Synced and quiet"}
}

// diffOf returns what the controller finds to differ in an edit's object.
func (p played) diffOf(e planned) []argocd.FieldDiff {
	ref := target(e.After).Ref
	return lists.Where(p.Diff, func(field argocd.FieldDiff) bool { return field.Resource == ref.Kind+"/"+ref.Name })
}

// phantomField is the last key of the field that keeps a deployed object OutOfSync, if there is one.
func (p played) phantomField(i int) string {
	diff := p.diffOf(p.edits[i])
	if len(diff) == 0 || p.symptom(i) != phantom(diff[0], p.edits[i].After) {
		return ""
	}
	return diff[0].Path[strings.LastIndex(diff[0].Path, ".")+1:]
}

// wrongObject says how the live object differs from a fresh one, once the edit has been committed.
func (p played) wrongObject(e planned) symptom {
	if p.failedAt() == installed {
		return symptom{}
	}
	live := p.live(e.After)
	wrong := fieldpath.Differences(e.expected.Fresh, e.expected.Of(live))
	switch {
	case live == nil:
		return symptom{"object-missing", "an object that is in Git is missing"}
	case e.Replaces() && p.live(e.Before) != nil:
		return symptom{"old-object-stays", "an object that left Git stays"}
	case len(wrong) == 0:
		return symptom{}
	case p.setup.way(e.Before).Written && slices.ContainsFunc(wrong, e.Foreign.At.Overlaps):
		return foreignFieldLost
	// Kubernetes takes most empty values for absent, so emptying is a removal too.
	case removes(e) || empties(e) && !jq.Equal(wrong[0].Get(e.expected.Fresh), wrong[0].Get(e.After)):
		return removedFieldStays
	case reorders(e):
		return symptom{"order-not-applied", "a list keeps its old order"}
	case empties(e):
		return symptom{"empty-value-not-applied", "a value that Git sets to zero or empty is not applied"}
	}
	return symptom{"change-not-applied", "a change in Git is not applied"}
}

// removes is true if the first commit has a field, or an item of a list, that the second lacks.
func removes(e planned) bool {
	return !reorders(e) && slices.ContainsFunc(fieldpath.Differences(e.Before, e.After), func(at fieldpath.Path) bool {
		return at.Get(e.After) == nil || e.IsKey(at)
	})
}

func reorders(e planned) bool {
	return slices.ContainsFunc(fieldpath.Differences(e.Before, e.After), func(at fieldpath.Path) bool {
		for n, step := range at {
			before, _ := at[:n].Get(e.Before).([]any)
			after, _ := at[:n].Get(e.After).([]any)
			if step.InList && slices.Equal(slices.Sorted(slices.Values(lists.Map(before, jq.Format))), slices.Sorted(slices.Values(lists.Map(after, jq.Format)))) {
				return true
			}
		}
		return false
	})
}

func empties(e planned) bool {
	return slices.ContainsFunc(fieldpath.Differences(e.Before, e.After), func(at fieldpath.Path) bool { return kube.IsBlank(at.Get(e.After)) })
}

var emptyJSON = regexp.MustCompile(`^(null|false|0|""|\[\]|\{\})$`)

// phantom tells apart the ways in which the controller sees a difference on an object that is as it should be.
func phantom(field argocd.FieldDiff, manifest object) symptom {
	const title = "the app stays OutOfSync although it is deployed, because of "
	var inGit []any
	if path := expression(field.Path); path != nil {
		inGit, _ = path.Run(jq.Plain(manifest))
	}
	switch {
	case field.Live == "" && emptyJSON.MatchString(field.Desired):
		return symptom{"never-synced-on-empty-value", title + "an empty value that the cluster does not store"}
	case field.Live == "":
		return symptom{"never-synced-on-dropped-field", title + "a field that the cluster does not store"}
	case field.Live == "null":
		return symptom{"never-synced-on-stored-null", title + "a field that the cluster stores as null"}
	case field.Desired == "" && emptyJSON.MatchString(field.Live):
		return symptom{"never-synced-on-empty-leftover", title + "an empty value that only the live side of the diff has"}
	case field.Desired == "" && len(inGit) == 1 && inGit[0] != nil && kube.IsBlank(inGit[0]):
		return symptom{"never-synced-on-filled-in-value", title + "a value that is empty in Git and filled in on the cluster"}
	case field.Desired == "":
		return symptom{"never-synced-on-added-field", title + "a field that Git does not have"}
	}
	return symptom{"never-synced-on-rewritten-value", title + "a value that the cluster holds in another form"}
}

var (
	refusal = regexp.MustCompile(`\bis invalid\b|\bis forbidden\b`)
	// particulars are the parts of a message that name an object, a field or a value.
	particulars = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|\([^)]*\)|\S*[./\d]\S*`)
)

// gist is a few words from the end of an error, which is where its cause stands.
func gist(message string) string {
	if refusal.MatchString(message) {
		return "refused"
	}
	first, _, _ := strings.Cut(strings.ReplaceAll(message, "\n", " "), "; ")
	clauses := lists.Where(lists.Map(strings.Split(particulars.ReplaceAllString(first, ":"), ":"), hyphenated), func(clause string) bool {
		return strings.Contains(clause, "-")
	})
	if len(clauses) == 0 {
		return "error"
	}
	words := strings.Split(clauses[len(clauses)-1], "-")
	return strings.Join(words[:min(len(words), 5)], "-")
}
