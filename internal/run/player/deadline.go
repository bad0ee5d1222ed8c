package player

import (
	"context"
	"errors"
	"fmt"
	"time"
)

const (
	// syncsPerDeadline is how many of the canary's syncs a deadline must leave time for, if it is to be held against Argo CD.
	syncsPerDeadline = 10
	// tolerableSync is a canary's sync that is never too slow for the run's deadline, and quickSync one that is never too slow for a scenario's own.
	tolerableSync, quickSync = 10 * time.Second, 2 * time.Second
	// extensions is how often a wait gets the run's deadline again on a machine that is too slow for it.
	extensions = 3
	// lateSyncs is how many of the canary's syncs such a machine gets beyond a scenario's own deadline.
	lateSyncs = 3
)

var errTooSlow = errors.New("the machine is too slow to judge")

// timedOut is the end of a context while Argo CD was free to act and owed us no answer.
type timedOut struct{ error }

func (t timedOut) Unwrap() error { return t.error }

// untilDeadline waits until the run's deadline, and on for as long as a slow machine accounts for that.
func (p *Player) untilDeadline(ctx context.Context, wait func(context.Context) (verdict, error)) (verdict, error) {
	for extended := 0; ; extended++ {
		began := time.Now()
		result, err := p.attempt(ctx, p.Deadline, wait)
		slowest := p.argo.SlowestProofSince(began)
		if err != nil || !result.expired || slowest <= max(tolerableSync, p.Deadline/syncsPerDeadline) {
			return result, err
		}
		if extended == extensions {
			return result, fmt.Errorf("%w: the deadline of %s passed, but a canary app took %s for one sync; free the machine or raise --timeout",
				errTooSlow, p.Deadline, slowest.Round(time.Second))
		}
	}
}

// attempt turns a deadline into a verdict, if Argo CD and the watches can be shown to be working.
func (p *Player) attempt(ctx context.Context, limit time.Duration, wait func(context.Context) (verdict, error)) (result verdict, err error) {
	err = p.bounded(ctx, limit, func(ctx context.Context) (err error) {
		result, err = wait(ctx)
		return err
	})
	// A request of ours that went unanswered says nothing of the check.
	if _, idle := errors.AsType[timedOut](err); !idle || !errors.Is(err, errDeadline) {
		return result, err
	}
	return verdict{expired: true, reason: fmt.Sprintf("the deadline of %s passed", limit)}, p.bounded(ctx, p.Deadline, func(ctx context.Context) error {
		if err := p.argo.Prove(ctx); err != nil {
			return err
		}
		return p.catchUp(ctx)
	})
}
