package player

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"time"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
	"github.com/argocd-conformance/argocd-conformance/internal/run/check"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// verdict is how a wait ended. Where it was not met and has no reason, an event broke the check.
type verdict struct {
	met    bool
	reason string
}

// judge plays a check, and returns the position at which it was met, or at which its window closed.
func (p *Player) judge(ctx context.Context, step scenario.Step, matching *scenario.Conditions) (int, error) {
	window := p.window(step, p.acted)
	if hold := step.Consistently; hold != nil {
		if window = p.window(step, p.reached); hold.Since != "" {
			window = p.window(step, p.ended[hold.Since])
		}
	}
	judge := check.New(*step.Conditions(), window)
	var result verdict
	var err error
	if step.Eventually != nil {
		detector := check.Hopeless(*step.Conditions(), matching, window, p.reached, p.Timers)
		result, err = p.eventually(ctx, window.App, judge, detector, time.Duration(step.Eventually.Within))
	} else {
		result, err = p.patiently(ctx, func(ctx context.Context) (verdict, error) {
			return p.hold(ctx, window.App, judge, *step.Consistently)
		})
	}
	if err != nil || result.met {
		return judge.Position(), err
	}

	said, err := p.ruleOutOutage(ctx, window.App)
	if err != nil {
		return 0, err
	}
	failure := &Failure{Wanted: judge.Wanted(), Reason: result.reason, Said: said}
	if matching != nil {
		window.Start = max(window.Start, judge.Position())
		if failure.AsKnown, err = p.shows(ctx, *matching, window); err != nil {
			return 0, err
		}
	}
	events, _ := p.recorder.Events()
	failure.Seen = cmp.Or(judge.Seen(events), "the app never came to rest")
	return 0, failure
}

// shows waits for a known symptom, from the failure on.
func (p *Player) shows(ctx context.Context, symptom scenario.Conditions, window check.Window) (bool, error) {
	result, err := p.eventually(ctx, window.App, check.New(symptom, window), check.Standstill(window, p.Timers), 0)
	return result.met, err
}

// outage matches what Argo CD says when it cannot reach Git, its own components or the API server.
var outage = regexp.MustCompile(`(?i)connection (refused|reset)|deadline ?exceeded|i/o timeout|code = Unavailable|` +
	`transport: |no such host|Client\.Timeout|TLS handshake timeout|unexpected EOF|etcdserver: |no space left`)

const longestQuote = 600

// ruleOutOutage makes sure that a failure is not the harness's fault, and returns any error that Argo CD reports.
func (p *Player) ruleOutOutage(ctx context.Context, name string) (string, error) {
	app := p.app(name)
	if app == nil || app.Status.Sync.Status != argocd.Unknown && !app.GaveUp() && len(app.Status.Conditions) == 0 {
		return "", nil
	}
	messages := app.Messages()
	said := page.Clip(messages, longestQuote)
	if outage.MatchString(messages) {
		return "", fmt.Errorf("an outage kept Argo CD from its work: %s", said)
	}
	if app.Status.Sync.Status == argocd.Unknown {
		return said, p.bounded(ctx, p.Deadline, p.argo.Prove)
	}
	return said, nil
}
