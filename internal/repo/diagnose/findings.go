package diagnose

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/redact"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/deployment"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
)

// maxQuoted keeps the start of a message from the cluster, which names the cause.
const maxQuoted = 300

// shownBy gives the catalogue's variant that reproduces a kind of finding.
var shownBy = map[string]string{
	AutoscalerFight: "hpa-selfheal/fight",
	ImmutableJob:    "gate-upgrade/plain",
	Phantom:         "loki-ssa/phantom",
}

// syncPreamble names the controller's scratch file, and would use up the room for the cause.
var syncPreamble = regexp.MustCompile(`SyncError: Failed [^:]*: |one or more [a-z ]+, reason: |error when \w+ "/[^"]*": `)

func (c *appCase) note(kind, message, advice string) {
	if variant := shownBy[kind]; variant != "" {
		advice = strings.TrimSpace(fmt.Sprintf("%s 'argocd-conformance run %s' shows this kind of fault.", advice, variant))
	}
	c.findings = append(c.findings, report.Finding{Kind: kind, Origin: report.Existing, Message: redact.Message(message), Advice: advice})
}

func (c *appCase) tell(failed *disproof) string {
	return failed.proof + ": " + page.Clip(page.OneLine(redact.Message(syncPreamble.ReplaceAllString(failed.seen, ""))), maxQuoted)
}

// noteUnknown blames the app only if it is known to render, so that the comparison itself must have failed.
func (c *appCase) noteUnknown() {
	why := deployment.Explain(c.state.Application)
	if c.Source == nil || c.Source.Failure != nil || !strings.Contains(why, "diff") {
		c.unjudged = "Argo CD cannot render or compare it here: " + why
		return
	}
	c.note(Unsettled, "it is Unknown, as Argo CD cannot compute its diff: "+why, "")
}

// sharedWarning is how Argo CD says that an object carries another app's mark.
var sharedWarning = regexp.MustCompile(`^(\S+) is part of applications \S+ and (?:\S+/)?(\S+)$`)

// noteSharing names the objects that another app deploys too. Only the app that does not hold one at the moment
// gets Argo CD's warning, so the checkout is asked as well.
func (c *appCase) noteSharing() {
	others := map[string][]string{}
	for _, shared := range c.shared {
		if i := slices.Index([]*repo.App{shared.First, shared.Second}, c.Source); i >= 0 {
			other := []*repo.App{shared.Second, shared.First}[i].Name()
			others[other] = append(others[other], shared.Object.Ref())
		}
	}
	for _, condition := range c.state.Application.Status.Conditions {
		if found := sharedWarning.FindStringSubmatch(condition.Message); found != nil {
			others[found[2]] = append(others[found[2]], found[1])
		}
	}
	for _, other := range lists.Keys(others) {
		refs := lists.Sorted(others[other])
		c.sharedRefs = append(c.sharedRefs, refs...)
		c.note(SharedObject, fmt.Sprintf("%s and %s both deploy %s", c.Name, other, page.SomeOf(refs)), "Keep each in one of the two apps. No fix was tried.")
	}
}

func (c *appCase) noteFault(f fault) {
	if f.masked {
		return
	}
	ref, advice := f.desired.Ref(), ""
	var message string
	switch f.kind() {
	case AutoscalerFight:
		message = fmt.Sprintf("With %s under load, %s: %s", f.autoscaler, ref, c.tell(f.control))
		if f.desired.Group() != "apps" {
			message = fmt.Sprintf("With the replica count raised as %s would, %s: %s", f.autoscaler, ref, c.tell(f.control))
		}
	case ImmutableJob:
		message = fmt.Sprintf("With a new image for %s, %s", ref, c.tell(f.control))
		advice = "This does not arise if the Job gets a new name with every change."
	case Phantom:
		message = ref + " stays OutOfSync, though a server-side dry run shows that a sync would change none of the fields that differ"
	case DroppedField:
		message = ref + " stays OutOfSync, as the API server does not keep a field that Git sets"
		advice = "The field is misspelt, or needs a newer Kubernetes (--kubernetes) or a feature gate that is off here. " +
			"No fix was tried, as each would only hide that the field has no effect."
	case Drift:
		message = ref + " stays OutOfSync, and a server-side dry run confirms that the difference is real"
		if kindOf(f.desired) == "Secret" {
			message = ref + " stays OutOfSync"
		}
	}
	if advice == "" && f.suspicion == differs && !f.recurs() {
		advice = "No fix was tried, as the fault could not be shown on a copy of this object alone."
	}
	c.note(f.kind(), message, advice)
	var diffs []argocd.FieldDiff
	for _, field := range f.fields {
		field.Resource = ref
		if !strings.Contains(field.Path, markPrefix) {
			diffs = append(diffs, field.FieldDiff)
		}
	}
	// Two faults of one object share its diff.
	unlisted := slices.DeleteFunc(deployment.RedactDiff(diffs, c.resources), func(diff argocd.FieldDiff) bool { return slices.Contains(c.diff, diff) })
	c.diff = append(c.diff, unlisted...)
}

func (f fault) recurs() bool { return f.control != nil && !f.control.untried() }

// noteTheRest reports what keeps the app from being Synced and is not explained by a fault.
func (c *appCase) noteTheRest(faults []fault) {
	live := c.state.Application
	if live.GaveUp() {
		c.note(SyncFails, "its sync gives up: "+deployment.Explain(live), "")
		return
	}
	var unexplained []string
	for _, resource := range live.OutOfSync() {
		if !slices.Contains(c.sharedRefs, resource.Ref()) && !slices.ContainsFunc(faults, func(f fault) bool { return isResource(f.desired, resource) }) {
			unexplained = append(unexplained, resource.Ref())
		}
	}
	switch {
	case len(unexplained) > 0:
		c.note(Unsettled, "it stays OutOfSync, as these are missing, left over or claimed by another app: "+strings.Join(unexplained, ", "), "")
	case c.state.Looping && len(faults)+len(c.sharedRefs) == 0:
		c.note(Unsettled, "Argo CD syncs it again and again, for "+strings.Join(syncedFor(c.state), ", "), "")
	}
}

func syncedFor(state deployment.State) []string {
	return lists.Sorted(lists.FlatMap(state.Operations, func(operation deployment.Operation) []string { return operation.Resources }))
}

func (c *appCase) noteRendering(state deployment.State, again []argocd.ManagedResource) {
	refs := syncedFor(state)
	var diffs []argocd.FieldDiff
	for _, now := range again {
		i := slices.IndexFunc(c.resources, func(before argocd.ManagedResource) bool {
			return before.Kind == now.Kind && before.Namespace == now.Namespace && before.Name == now.Name
		})
		if i < 0 || decode(now.Target) == nil || decode(c.resources[i].Target) == nil {
			continue
		}
		ref := now.Kind + "/" + now.Name
		changes := argocd.DiffFields(ref, decode(c.resources[i].Target).Object, decode(now.Target).Object)
		if now.Modified || len(changes) > 0 {
			refs = append(refs, ref)
		}
		for _, change := range changes {
			change.Writer = "the renderer, anew each time"
			diffs = append(diffs, change)
		}
	}
	c.diff = append(c.diff, deployment.RedactDiff(diffs, again)...)
	c.note(UnstableRender, "Rendered again from the same commit, it differs: "+strings.Join(lists.Sorted(refs), ", "),
		"Pass the random or dated value in, or keep it in a Secret that the chart does not make. No fix was tried.")
}

func (c *appCase) judge(result *report.Result) {
	result.Seconds, result.Findings, result.Diff, result.Fixes = c.seconds, c.findings, c.diff, c.fixes
	switch {
	case len(c.findings) > 0:
		result.Outcome, result.Verdict, result.Message = report.Fail, report.UnexpectedFailure, c.findings[0].Message
	case c.unjudged != "":
		c.Skip(result, c.unjudged)
	default:
		result.Outcome, result.Verdict = report.Pass, report.OK
	}
}
