package lint

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/redact"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
)

const (
	// manySelfHeals is the number of self-heals past which drift is no accident.
	manySelfHeals  = 3
	maxCauseLength = 200
)

func (l *linter) checkStuck(app *repo.App) {
	if app.Object.Value("status", "sync") == nil {
		return
	}
	const advice = "a number or a time is not as Argo CD writes it; export it again"
	unreadable := repo.Problem{Position: app.Object.Position, Message: "the status of Application " + app.Name() + ": " + advice}
	live, err := argocd.Parse(app.Object.Object)
	if err != nil {
		l.Unchecked = append(l.Unchecked, unreadable)
		return
	}
	l.judged = true
	state := live.Status.OperationState
	if state == nil || live.Status.Sync.Status == argocd.Synced {
		return
	}
	finding := Finding{Severity: Error, Position: app.Object.Position}
	var since time.Time
	switch attempts := state.Operation.Sync.SelfHealAttempts; {
	case live.GaveUp():
		since = timeAt(app, "status", "operationState", "finishedAt")
		if since.IsZero() {
			since = timeAt(app, "status", "operationState", "startedAt")
		}
		finding.Rule, finding.Variant = stuckGaveUp, "gate-recovery"
		finding.Message = fmt.Sprintf("%s is %s, and its sync gave up %s ago: %s", app.Name(), live.Status.Sync.Status, l.age(since), causeOf(state))
		finding.Advice = "Argo CD will not try this revision again. Mend the cause, then sync by hand or commit."
	// Releases that do not count attempts show a self-heal that left the app OutOfSync.
	case live.Status.Sync.Status == argocd.OutOfSync && (attempts >= manySelfHeals || attempts == 0 && state.Operation.IsSelfHeal()):
		since = healingSince(app, len(live.Status.History), attempts)
		counted := "self-heals"
		if attempts > 0 {
			counted = page.Count(attempts, "self-heal")
		}
		finding.Rule, finding.Variant = stuckSelfHealing, "loki-ssa/phantom"
		finding.Message = fmt.Sprintf("%s is still OutOfSync after %s in %s", app.Name(), counted, l.age(since))
		if differing := live.OutOfSync(); len(differing) > 0 {
			finding.Message += ": " + strings.Join(lists.Map(differing, argocd.Resource.Ref), ", ")
		}
		finding.Advice = "'diagnose' names the fields that differ, and tries fixes."
	default:
		return
	}
	if since.IsZero() {
		l.Unchecked = append(l.Unchecked, unreadable)
	} else if l.options.Now.Sub(since) > l.options.StuckFor {
		l.add(app, finding)
	}
}

// healingSince has no better start than the last full sync, as an Application does not record when it began to drift.
// Without a history it counts back from the latest attempt by the stock back-off.
func healingSince(app *repo.App, history, attempts int) time.Time {
	if deployed := timeAt(app, "status", "history", strconv.Itoa(history-1), "deployedAt"); !deployed.IsZero() {
		return deployed
	}
	since := timeAt(app, "status", "operationState", "startedAt")
	const longestPause, mostCounted = 5 * time.Minute, 1_000_000
	for i, pause := 1, 2*time.Second; i < min(attempts, mostCounted) && !since.IsZero(); i, pause = i+1, min(3*pause, longestPause) {
		since = since.Add(-pause)
	}
	return since
}

// causeOf leaves out the patch that kubectl quotes, which may be a Secret's.
func causeOf(state *argocd.OperationState) string {
	return page.Clip(page.OneLine(redact.RendererMessage(state.Message)), maxCauseLength)
}

func (l *linter) age(since time.Time) string { return duration.HumanDuration(l.options.Now.Sub(since)) }

func timeAt(app *repo.App, path ...string) time.Time {
	text, _ := app.Object.Value(path...).(string)
	at, _ := time.Parse(time.RFC3339, text)
	return at
}
