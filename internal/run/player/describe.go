package player

import (
	"fmt"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/kube/jq"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/redact"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
	"github.com/argocd-conformance/argocd-conformance/internal/run/check"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

const longestDescription = 400

// Describe says in a line what a step does, without its verb.
func Describe(step scenario.Step) string {
	var parts []string
	switch {
	case step.Conditions() != nil:
		parts = []string{check.New(*step.Conditions(), check.Window{}).Wanted()}
		if step.Consistently != nil && step.Consistently.Since != "" {
			parts = append(parts, "since step "+step.Consistently.Since)
		}
	case step.Commit != nil:
		parts = describeCommit(*step.Commit)
	case step.Load != nil:
		parts = []string{fmt.Sprintf("%s CPU on %s", step.Load.CPU, step.Load.Target)}
	case step.Apply != nil:
		parts = refsOf(step.Apply.Manifests)
	case step.Edit != nil:
		parts = []string{describeChange(step.Edit.Ref.String(), step.Edit.Change)}
	case step.Delete != nil && step.Delete.Orphan:
		parts = []string{step.Delete.Ref.String(), "leaving what it owns"}
	case step.Delete != nil:
		parts = []string{step.Delete.Ref.String()}
	case step.EditApp != nil:
		parts = []string{describeChange("Application", *step.EditApp)}
	case step.Webhook != nil:
		parts = []string{describeChange(step.Webhook.Kind, step.Webhook.Change)}
	case step.Notify != nil:
		parts = lists.Keys(step.Notify.Headers)
	case step.Sync != nil:
		for option, given := range map[string]bool{"prune": step.Sync.Prune, "dry run": step.Sync.DryRun, "force": step.Sync.Force, "no hooks": step.Sync.SkipHooks} {
			if given {
				parts = append(parts, option)
			}
		}
		slices.Sort(parts)
		parts = slices.Concat(parts, step.Sync.Options, lists.Map(step.Sync.Resources, func(ref scenario.Ref) string { return "only " + ref.String() }))
	case step.Rollback != nil:
		parts = []string{"to step " + step.Rollback.To}
	case step.Restart != nil:
		parts = []string{*step.Restart}
	case step.Git != nil:
		parts = []string{*step.Git}
	}
	if step.App != "" {
		parts = append(parts, "app "+step.App)
	}
	return page.Clip(strings.Join(parts, ", "), longestDescription)
}

func describeCommit(commit scenario.Commit) []string {
	parts := slices.Concat([]string{commit.Fixture, commit.From}, lists.Keys(commit.Files), lists.Keys(commit.Executables), refsOf(commit.Manifests))
	for _, patch := range commit.Patch {
		parts = append(parts, describeChange(patch.Ref.String()+patch.File, patch.Change))
	}
	for _, removed := range commit.Remove {
		parts = append(parts, "without "+removed)
	}
	for _, place := range [][2]string{{"in repository ", commit.Repo}, {"on branch ", commit.Branch}, {"signed by ", commit.SignedBy}, {"tagged ", commit.Tag}, {"tag signed by ", commit.TagSignedBy}} {
		if place[1] != "" {
			parts = append(parts, place[0]+place[1])
		}
	}
	return slices.DeleteFunc(parts, func(part string) bool { return part == "" })
}

func describeChange(target string, change scenario.Change) string {
	kind, _, _ := strings.Cut(target, "/")
	if len(change.Merge) > 0 {
		target += " " + redact.About(kind, jq.Format(redact.Shown(change.Merge)))
	}
	if change.JQ != nil {
		target += " " + redact.About(kind, change.JQ.String())
	}
	return target
}

func refsOf(manifests []scenario.Object) []string {
	return lists.Map(lists.Map(manifests, scenario.RefTo), func(ref scenario.Ref) string { return ref.Kind + "/" + ref.Name })
}
