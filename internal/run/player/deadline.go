package player

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// A deadline is held against Argo CD only where it left time for this many of the canary's syncs.
const syncsPerDeadline = 10

// tolerableSync is a canary's sync that is never too slow, however short the deadline.
const tolerableSync = 10 * time.Second

var errTooSlow = errors.New("the machine is too slow to judge")

// timedOut is the end of a context while Argo CD was free to act and owed us no answer.
type timedOut struct{ error }

func (w timedOut) Unwrap() error { return w.error }

// extensions is how often a wait gets the run's deadline again on a machine that is too slow for it.
const extensions = 3

// patiently waits until the run's deadline, and on for as long as a slow machine accounts for that.
func (p *Player) patiently(ctx context.Context, wait func(context.Context) (verdict, error)) (verdict, error) {
	for extended := 0; ; extended++ {
		if result, err := p.within(ctx, p.Deadline, wait); !errors.Is(err, errTooSlow) || extended == extensions {
			return result, err
		}
	}
}

// within turns a deadline into a verdict, if Argo CD and the watches can be shown to have been working.
func (p *Player) within(ctx context.Context, limit time.Duration, wait func(context.Context) (verdict, error)) (result verdict, err error) {
	began := time.Now()
	err = p.bounded(ctx, limit, func(ctx context.Context) (err error) {
		result, err = wait(ctx)
		return err
	})
	// A request of ours that went unanswered says nothing of the check.
	if _, idle := errors.AsType[timedOut](err); !idle || !errors.Is(err, errDeadline) {
		return result, err
	}
	err = p.bounded(ctx, p.Deadline, func(ctx context.Context) error {
		if err := p.argo.Prove(ctx); err != nil {
			return err
		}
		return p.recorder.CatchUp(ctx)
	})
	if slowest := p.argo.SlowestProofSince(began); err == nil && slowest > max(p.Deadline/syncsPerDeadline, tolerableSync) {
		err = fmt.Errorf("%w: the deadline of %s passed, but a canary app took %s for one sync; free the machine or raise --timeout",
			errTooSlow, limit, slowest.Round(time.Second))
	}
	return verdict{reason: fmt.Sprintf("the deadline of %s passed", limit)}, err
}
