package lint

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/repo"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/notes"
	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
)

// commentMark starts a comment that suppresses a finding on its own line, or on the next one that is no comment.
const commentMark = "argocd-conformance:"

var suppression = regexp.MustCompile(`^ignore\s+([a-z-]+)\s*:\s*\S`)

// The rules that are not about an upgrade.
const (
	doesNotRender       = "does-not-render"
	sharedObject        = "shared-object"
	replicasUnderScaler = "replicas-under-autoscaler"
	ignoreNotRespected  = "ignore-not-respected"
	ignoreTooBroad      = "ignore-too-broad"
	ignoreWithoutOwner  = "ignore-without-owner"
	replaceWithoutForce = "replace-without-force"
	claimsWithoutDiff   = "claims-without-server-side-diff"
	diffWithoutApply    = "server-side-diff-without-apply"
	stuckGaveUp         = "stuck-gave-up"
	stuckSelfHealing    = "stuck-self-healing"
)

var ruleNames = append([]string{
	doesNotRender, sharedObject, replicasUnderScaler, ignoreNotRespected, ignoreTooBroad, ignoreWithoutOwner,
	replaceWithoutForce, claimsWithoutDiff, diffWithoutApply, stuckGaveUp, stuckSelfHealing,
}, notes.Names()...)

// suppress drops the findings that a comment names with a reason, and reports each comment that drops none.
func (l *linter) suppress() {
	type ruleAt struct {
		rule string
		at   repo.Position
	}
	found, suppressed := map[ruleAt]bool{}, map[ruleAt]bool{}
	for _, finding := range l.Findings {
		found[ruleAt{finding.Rule, finding.Position}] = true
	}
	for _, comment := range l.repository.Comments(commentMark) {
		warn := func(message, advice string) {
			l.add(nil, Finding{Rule: "suppression", Severity: Warning, Position: comment.Position, Message: message, Advice: advice})
		}
		switch parts := suppression.FindStringSubmatch(strings.TrimSpace(comment.Text)); {
		case parts == nil:
			warn("the comment suppresses nothing without a rule and a reason", "Write it as '# "+commentMark+" ignore RULE: REASON'.")
		case !slices.Contains(ruleNames, parts[1]):
			warn(fmt.Sprintf("there is no rule %s; %s", parts[1], yamlfile.Suggest(parts[1], ruleNames)), "")
		case !found[ruleAt{parts[1], comment.About}]:
			warn(fmt.Sprintf("the rule %s finds nothing on line %d", parts[1], comment.About.Line), "Remove the comment, or move it to the line of the finding.")
		default:
			suppressed[ruleAt{parts[1], comment.About}] = true
		}
	}
	all := len(l.Findings)
	l.Findings = slices.DeleteFunc(l.Findings, func(finding Finding) bool { return suppressed[ruleAt{finding.Rule, finding.Position}] })
	l.Suppressed = all - len(l.Findings)
}
