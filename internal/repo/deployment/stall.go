package deployment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
)

const (
	// stallLimit is how long no awaited app may move before the deployment asks why.
	stallLimit = 15 * time.Second
	// reminderPause is how long none may move before a request is taken for lost.
	reminderPause = 3 * time.Second
	// answerLimit is how long Argo CD may answer no request at all. It gives up a rendering itself after 90 s.
	answerLimit = 5 * time.Minute
	// blindComparisons is how many may miss a write before the controller is taken to have lost it.
	blindComparisons = 20
)

func withAnswerLimit(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, answerLimit, errors.New("it took longer than "+answerLimit.String()))
}

// awaitSeen returns once Argo CD has seen what an app's syncs wrote.
func (w *wait) awaitSeen(ctx context.Context, name string) error {
	ctx, cancel := withAnswerLimit(ctx)
	defer cancel()
	began, comparisons := time.Now(), 0
	return w.ArgoCD.AwaitSeen(ctx, name, func(ctx context.Context) error {
		if comparisons++; comparisons > blindComparisons && time.Since(began) > stallLimit {
			if err := w.refillCache(ctx, began); err != nil {
				return err
			}
			began, comparisons = time.Now(), 0
		}
		_, err := w.ArgoCD.Apps.Refresh(ctx, name, false)
		return err
	})
}

// refillCache restarts the controller, unless that has been done since a time. Its cache of the cluster can miss a write
// while many kinds are being defined, and then stays behind until it lists everything again.
func (d *Deployment) refillCache(ctx context.Context, since time.Time) error {
	d.refilling.Lock()
	defer d.refilling.Unlock()
	if d.refilled.After(since) {
		return nil
	}
	d.progress("restarting the controller, whose cache has missed a change")
	err := d.ArgoCD.Restart(ctx, backend.Controller)
	d.refilled = time.Now()
	return err
}

// ruleOutOutage makes sure that the errors with which the wait ended are the apps' own.
func (w *wait) ruleOutOutage(ctx context.Context) error {
	var failed []*argocd.Application
	for _, state := range w.states {
		if state.Application != nil && state.Application.ReportsError() {
			failed = append(failed, state.Application)
		}
	}
	if len(failed) == 0 {
		return nil
	}
	ctx, cancel := withAnswerLimit(ctx)
	defer cancel()
	return w.ArgoCD.RuleOutOutage(ctx, failed...)
}

// remind repeats the requests for a comparison that the controller may have lost. No periodic one would make up for them.
func (w *wait) remind(ctx context.Context) error {
	var reminders []action
	w.locked(func() {
		for v := range w.watched {
			if v.live != nil && v.live.Refreshing() {
				reminders = append(reminders, func(ctx context.Context) error {
					w.ArgoCD.Apps.RemindOnce(ctx, v.name)
					return nil
				})
			}
		}
	})
	w.reminded = time.Now()
	return perform(ctx, reminders)
}

// handleStall deals with apps that have stopped short of rest, once Argo CD is proved to be working.
func (w *wait) handleStall(ctx context.Context) error {
	proving, cancel := withAnswerLimit(ctx)
	defer cancel()
	if err := w.ArgoCD.Prove(proving); err != nil {
		return err
	}
	actions, err := w.unblock()
	w.moved = time.Now()
	return cmp.Or(err, perform(ctx, actions))
}

func (w *wait) unblock() (actions []action, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	overdue := time.Since(w.answered) > answerLimit
	for v := range w.watched {
		switch {
		case v.next(time.Now()) != await || v.advanced():
		case v.live == nil || v.live.Status.Sync.Status == "" || v.live.Refreshing():
			if overdue {
				return nil, fmt.Errorf("the controller has not compared %s in %s", v.name, answerLimit)
			}
		case !v.nudged:
			v.nudged = true
			actions = appendAction(append(actions, w.compare(v, false)), w.overrideHealth(unhealthy(v.live)))
		default:
			v.abandoned = true
			if v.live.Busy() {
				v.stalled = cmp.Or(Explain(v.live), "Argo CD gives no reason")
			}
			actions = append(actions, v.request(func(ctx context.Context) (*argocd.Application, error) {
				return w.terminate(ctx, v.name)
			}))
		}
	}
	for _, known := range w.sets {
		if w.whole() && !known.generated() && overdue {
			return nil, fmt.Errorf("the controller has not generated the ApplicationSet %s in %s", known.name, answerLimit)
		}
	}
	return actions, nil
}

func (d *Deployment) terminate(ctx context.Context, name string) (*argocd.Application, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, answerLimit, errors.New("its sync does not end when terminated"))
	defer cancel()
	if _, err := d.ArgoCD.Apps.Terminate(ctx, name); err != nil {
		return nil, err
	}
	return d.ArgoCD.Apps.Await(ctx, name, func(live *argocd.Application) bool { return live.Phase() != argocd.Terminating })
}
