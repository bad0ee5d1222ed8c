package player

import (
	"cmp"
	"context"
	"maps"
	"time"

	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
	"github.com/argocd-conformance/argocd-conformance/internal/run/check"
	"github.com/argocd-conformance/argocd-conformance/internal/run/timeline"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// verdict is how a wait ended. Where it was not met and has no reason, an event broke the check.
type verdict struct {
	met    bool
	reason string
	// expired is true if a deadline ended it.
	expired bool
}

// judge plays a check, and returns the moment at which it was met, or at which its window closed.
func (p *Player) judge(ctx context.Context, step scenario.Step, matching *scenario.Conditions) (int, error) {
	window := p.window(step)
	judge := check.New(*step.Conditions(), window)
	var result verdict
	var err error
	switch {
	case step.Consistently != nil:
		result, err = p.hold(ctx, window.App, judge, *step.Consistently)
	case step.Eventually.Within > 0:
		result, err = p.waitFor(window, judge, check.Never(window)).within(ctx, time.Duration(step.Eventually.Within))
	default:
		result, err = p.waitFor(window, judge, check.Hopeless(*step.Conditions(), matching, window, p.Timers)).patiently(ctx)
	}
	if err != nil || result.met {
		return judge.Moment(), err
	}

	failure := &Failure{Wanted: judge.Wanted(), Reason: result.reason, Shown: judge.Shown(), Unmet: judge.Unmet()}
	state, _ := p.current()
	failure.Objects = maps.Clone(state.Objects)
	if app := state.App(window.App); app != nil {
		failure.App = app.Application
	}
	if failure.Said, err = p.ruleOutOutage(ctx, window.App); err != nil {
		return 0, err
	}
	if matching != nil {
		failure.Unrelated = !judge.Belongs(*matching)
		if !failure.Unrelated {
			window.Start = judge.Moment()
			shown, err := p.waitFor(window, check.New(*matching, window), check.Standstill(window, p.Timers)).patiently(ctx)
			if err != nil {
				return 0, err
			}
			failure.AsKnown = shown.met
		}
	}
	events, _ := p.recorder.Events()
	failure.Seen = cmp.Or(judge.Observed(events), "the app never came to rest")
	return 0, failure
}

// window opens where the step before ended. Syncs are counted from the last action for a check that waits for them.
func (p *Player) window(step scenario.Step) check.Window {
	app := p.subject(step)
	window := check.Window{App: app.name, Namespace: app.namespace, ArgoCD: p.site.ArgoCD, Start: p.reached, CountFrom: p.acted, Steps: p.ended}
	if hold := step.Consistently; hold != nil {
		if hold.Since != "" {
			window.Start = p.ended[hold.Since]
		}
		window.CountFrom = window.Start
	}
	return window
}

// decide asks a judge about the timeline so far, and takes its yes only once every watch has caught up with that moment.
func (p *Player) decide(ctx context.Context, judge *check.Judge, decides func([]timeline.Event) (bool, error)) (bool, error) {
	for {
		events, _ := p.recorder.Events()
		decided, err := decides(events)
		if !decided || err != nil || judge.Moment() <= p.caughtUp {
			return decided, err
		}
		if err := p.catchUp(ctx); err != nil {
			return false, err
		}
	}
}

const longestQuote = 600

// ruleOutOutage makes sure that an error which Argo CD reports is not the harness's fault, and returns it.
func (p *Player) ruleOutOutage(ctx context.Context, name string) (string, error) {
	app := p.app(name)
	if app == nil || !app.ReportsError() {
		return "", nil
	}
	said := page.Clip(app.Messages(), longestQuote)
	return said, p.bounded(ctx, p.Deadline, func(ctx context.Context) error { return p.argo.RuleOutOutage(ctx, app.Application) })
}
