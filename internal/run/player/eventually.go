package player

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/argocd-conformance/argocd-conformance/internal/run/check"
)

// nudgeAfter is how long a wait stays idle before it forces a comparison, in place of the periodic one.
const nudgeAfter = 5 * time.Second

// waiter plays one `eventually`.
type waiter struct {
	*Player
	name     string
	judge    *check.Judge
	detector *check.Detector
}

func (p *Player) waitFor(window check.Window, judge *check.Judge, detector *check.Detector) waiter {
	return waiter{p, window.App, judge, detector}
}

// patiently waits until the run's deadline. That asserts nothing, so what comes while Argo CD is being proved to work still counts.
func (w waiter) patiently(ctx context.Context) (verdict, error) {
	result, err := w.untilDeadline(ctx, w.awaitMet)
	if result.met || err != nil && !errors.Is(err, errTooSlow) {
		return result, err
	}
	if met, lastErr := w.lastLook(ctx); met || lastErr != nil {
		return verdict{met: met}, lastErr
	}
	return result, err
}

// within waits for as long as the scenario says. On a slow machine, what comes a little later is neither a pass nor a failure.
func (w waiter) within(ctx context.Context, limit time.Duration) (verdict, error) {
	began := time.Now()
	// A canary tells how fast the machine was while it mattered.
	canary := time.AfterFunc(limit/2, func() { _ = w.bounded(ctx, w.Deadline, w.argo.Prove) })
	defer canary.Stop()
	result, err := w.attempt(ctx, limit, w.awaitMet)
	if result.met || err != nil {
		return result, err
	}
	// The proof is the harness's own work, so the time that it takes does not count.
	if w.judge.AwaitsProof() {
		if met, err := w.lastLook(ctx); met || err != nil {
			return verdict{met: met}, err
		}
	}
	slowest := w.argo.SlowestProofSince(began)
	if slowest <= max(quickSync, limit/syncsPerDeadline) {
		return result, nil
	}
	late, err := w.attempt(ctx, lateSyncs*slowest, w.awaitMet)
	if late.met {
		err = fmt.Errorf("%w: the check was met only after its %s, but a canary app took %s for one sync; free the machine or raise `within`",
			errTooSlow, limit, slowest.Round(time.Second))
	}
	return result, err
}

// lastLook judges the timeline as it is, with one more proof if only that is lacking.
func (w waiter) lastLook(ctx context.Context) (met bool, err error) {
	err = w.bounded(ctx, w.Deadline, func(ctx context.Context) (err error) {
		met, err = w.decide(ctx, w.judge, w.judge.Met)
		if met || err != nil || !w.judge.AwaitsProof() {
			return err
		}
		if err := w.prove(ctx, w.name); err != nil {
			return err
		}
		met, err = w.decide(ctx, w.judge, w.judge.Met)
		return err
	})
	return met, err
}

// awaitMet waits until the judge is satisfied, or a symptom has outlasted the app's quiet time, a canary and two comparisons.
func (w waiter) awaitMet(ctx context.Context) (verdict, error) {
	var tested check.Symptom
	for {
		events, changed := w.recorder.Events()
		met, err := w.decide(ctx, w.judge, w.judge.Met)
		if met {
			return verdict{met: true}, nil
		}
		symptoms, symptomErr := w.detector.Next(events)
		err = errors.Join(err, symptomErr)
		switch {
		case err != nil:
		case slices.Contains(symptoms, tested):
			return verdict{reason: tested.Reason}, nil
		case w.judge.AwaitsProof():
			err = w.prove(ctx, w.name)
		case len(symptoms) > 0 && symptoms[0].Ripe <= w.Now():
			tested, err = symptoms[0], w.retest(ctx)
		default:
			err = w.idle(ctx, changed, symptoms)
		}
		if err != nil && ctx.Err() != nil {
			return verdict{}, timedOut{context.Cause(ctx)}
		} else if err != nil {
			return verdict{}, err
		}
	}
}

// retest gives Argo CD every chance to make a symptom go away.
func (w waiter) retest(ctx context.Context) error {
	if err := w.argo.Prove(ctx); err != nil {
		return err
	}
	if err := w.regenerate(ctx); err != nil {
		return err
	}
	if err := w.prove(ctx, w.name); err != nil {
		return err
	}
	if !w.Setup.Periodic() {
		if err := w.compare(ctx, w.name); err != nil {
			return err
		}
	}
	return w.catchUp(ctx)
}

// idle waits for the next event, for a symptom to ripen, or until a comparison is due.
func (w waiter) idle(ctx context.Context, changed <-chan struct{}, symptoms []check.Symptom) error {
	var ripe, nudge <-chan time.Time
	if len(symptoms) > 0 {
		ripe = time.After(symptoms[0].Ripe - w.Now())
	}
	if !w.Setup.Periodic() && w.app(w.name) != nil {
		nudge = time.After(nudgeAfter)
	}
	select {
	case <-changed:
	case <-ripe:
	case <-nudge:
		return w.compare(ctx, w.name)
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	return nil
}
