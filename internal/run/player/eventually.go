package player

import (
	"context"
	"errors"
	"time"

	"github.com/argocd-conformance/argocd-conformance/internal/run/check"
)

// nudgeAfter is how long a wait stays idle before it forces a comparison, in place of the periodic one.
const nudgeAfter = 5 * time.Second

// eventually waits for a judge until the run's deadline, or until the scenario's own if that is not zero.
func (p *Player) eventually(ctx context.Context, app string, judge *check.Judge, detector *check.Detector, own time.Duration) (verdict, error) {
	wait := func(ctx context.Context) (verdict, error) { return p.awaitMet(ctx, app, judge, detector) }
	if own > 0 {
		return p.within(ctx, own, wait)
	}
	result, err := p.patiently(ctx, wait)
	// The run's deadline asserts nothing, so what came while Argo CD was being proved to work still counts.
	if !result.met && (err == nil || errors.Is(err, errTooSlow)) {
		events, _ := p.recorder.Events()
		if met, _ := judge.Met(events); met {
			return verdict{met: true}, nil
		}
	}
	return result, err
}

// awaitMet waits until a judge is satisfied, or a symptom has outlasted its timer, a canary and two comparisons.
func (p *Player) awaitMet(ctx context.Context, app string, judge *check.Judge, detector *check.Detector) (verdict, error) {
	var tested *check.Symptom
	for {
		events, changed := p.recorder.Events()
		if met, err := judge.Met(events); met || err != nil {
			return verdict{met: met}, err
		}
		symptom, err := detector.Next(events)
		switch {
		case err != nil:
		case tested.Lasts():
			return verdict{reason: tested.Reason}, nil
		case judge.AwaitsProof():
			err = p.settle(ctx, app)
		case symptom != nil && symptom.Ripe <= p.Now():
			tested, err = symptom, p.retest(ctx, app)
		default:
			err = p.idle(ctx, app, changed, symptom)
		}
		if err == nil {
			continue
		}
		// What was waited for may have come while a request of ours was outstanding.
		events, _ = p.recorder.Events()
		if met, _ := judge.Met(events); met {
			return verdict{met: true}, nil
		}
		if ctx.Err() != nil {
			err = timedOut{context.Cause(ctx)}
		}
		return verdict{}, err
	}
}

// retest gives Argo CD every chance to make a symptom go away.
func (p *Player) retest(ctx context.Context, app string) error {
	if err := p.settle(ctx, app); err != nil {
		return err
	}
	if !p.Setup.Periodic() {
		if err := p.compare(ctx, app); err != nil {
			return err
		}
	}
	return p.recorder.CatchUp(ctx)
}

// idle waits for the next event, for a symptom to ripen, or until a comparison is due.
func (p *Player) idle(ctx context.Context, app string, changed <-chan struct{}, symptom *check.Symptom) error {
	var ripe, nudge <-chan time.Time
	if symptom != nil {
		ripe = time.After(symptom.Ripe - p.Now())
	}
	if !p.Setup.Periodic() && p.app(app) != nil {
		nudge = time.After(nudgeAfter)
	}
	select {
	case <-changed:
	case <-ripe:
	case <-nudge:
		return p.compare(ctx, app)
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	return nil
}
