package player

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"time"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/check"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// verdict is how a wait ended. Where it was not met and has no reason, an event broke the check.
type verdict struct {
	met    bool
	reason string
}

// judge plays a check, and returns the position at which it was met, or at which its window closed.
func (p *Player) judge(ctx context.Context, step scenario.Step, matching *scenario.Conditions) (int, error) {
	window, limit := p.window(step, p.acted), p.Deadline
	if step.Eventually != nil {
		limit = cmp.Or(time.Duration(step.Eventually.Within), limit)
	} else if window = p.window(step, p.reached); step.Consistently.Since != "" {
		window = p.window(step, p.ended[step.Consistently.Since])
	}
	judge := check.New(*step.Conditions(), window)
	result, err := p.within(ctx, limit, func(ctx context.Context) (verdict, error) {
		if step.Eventually != nil {
			return p.awaitMet(ctx, window.App, judge, check.Hopeless(*step.Conditions(), matching, window, p.reached, p.Timers))
		}
		return p.hold(ctx, window.App, judge, *step.Consistently)
	})
	if err != nil || result.met {
		return judge.Position(), err
	}

	said, err := p.exonerate(ctx, window.App)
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

// within turns a deadline into a verdict, if Argo CD and the watches can be shown to have been working.
func (p *Player) within(ctx context.Context, limit time.Duration, wait func(context.Context) (verdict, error)) (result verdict, err error) {
	err = p.bounded(ctx, limit, func(ctx context.Context) (err error) {
		result, err = wait(ctx)
		return err
	})
	// A request of ours that went unanswered says nothing of the check.
	if _, idle := errors.AsType[waitedInVain](err); !idle || !errors.Is(err, errDeadline) {
		return result, err
	}
	return verdict{reason: fmt.Sprintf("the deadline of %s passed", limit)}, p.bounded(ctx, p.Deadline, func(ctx context.Context) error {
		if err := p.argo.Prove(ctx); err != nil {
			return err
		}
		return p.recorder.CatchUp(ctx)
	})
}

// waitedInVain is the end of a context while Argo CD was free to act and owed us no answer.
type waitedInVain struct{ error }

func (w waitedInVain) Unwrap() error { return w.error }

// shows waits for a known symptom, from the failure on.
func (p *Player) shows(ctx context.Context, symptom scenario.Conditions, window check.Window) (bool, error) {
	result, err := p.within(ctx, p.Deadline, func(ctx context.Context) (verdict, error) {
		return p.awaitMet(ctx, window.App, check.New(symptom, window), check.Standstill(window, p.Timers))
	})
	return result.met, err
}

// outage matches what Argo CD says when it cannot reach Git, its own components or the API server.
var outage = regexp.MustCompile(`(?i)connection (refused|reset)|deadline ?exceeded|i/o timeout|code = Unavailable|` +
	`transport: |no such host|Client\.Timeout|TLS handshake timeout|unexpected EOF|etcdserver: |no space left`)

const longestQuote = 600

// exonerate makes sure that a failure is not the harness's fault, and returns any error that Argo CD reports.
func (p *Player) exonerate(ctx context.Context, name string) (string, error) {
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
