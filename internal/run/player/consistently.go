package player

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/run/check"
	"github.com/argocd-conformance/argocd-conformance/internal/run/timeline"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

const defaultComparisons = 3

// errBroken ends a hold at the first event that breaks a condition.
var errBroken = errors.New("a condition was broken")

// holder plays one `consistently`.
type holder struct {
	*Player
	name  string
	judge *check.Judge
	want  scenario.AppCondition
}

func (p *Player) hold(ctx context.Context, app string, judge *check.Judge, step scenario.Consistently) (verdict, error) {
	h := holder{p, app, judge, *cmp.Or(step.App, &scenario.AppCondition{})}
	result, err := p.untilDeadline(ctx, func(ctx context.Context) (verdict, error) {
		err := h.observe(ctx, *cmp.Or(step.Comparisons, new(defaultComparisons)))
		if errors.Is(err, errBroken) {
			return verdict{}, nil
		}
		return verdict{met: err == nil}, err
	})
	if !errors.Is(err, errDeadline) {
		return result, err
	}
	// A condition may have been broken while a request of ours went unanswered.
	broken := false
	_ = p.bounded(ctx, p.Deadline, func(ctx context.Context) (err error) {
		broken, err = p.decide(ctx, judge, judge.Broken)
		return err
	})
	if broken {
		return verdict{}, nil
	}
	return result, err
}

// observe returns once the app is quiet: it has been compared so many times at rest, the last of them after its quiet time.
func (h holder) observe(ctx context.Context, comparisons int) error {
	if err := h.await(ctx, nil); err != nil {
		return err
	}
	rested := time.Now()
	for done := 1; ; done++ {
		if done >= comparisons {
			if err := h.await(ctx, time.After(time.Until(rested.Add(h.app(h.name).QuietTime(h.Timers))))); err != nil {
				return err
			}
			if err := h.regenerate(ctx); err != nil {
				return err
			}
		}
		state, _ := h.current()
		activity := state.Activity
		if err := h.compareAtRest(ctx); err != nil {
			return err
		}
		if done < comparisons {
			continue
		}
		if err := h.catchUp(ctx); err != nil {
			return err
		}
		if err := h.await(ctx, nil); err != nil {
			return err
		}
		state, _ = h.current()
		// A deletion is at rest only once it has stopped moving.
		if app := h.app(h.name); app == nil || !app.Deleting() || state.Activity == activity {
			return nil
		}
	}
}

func (h holder) compareAtRest(ctx context.Context) error {
	compare := h.prove
	if h.seen(h.name) == timeline.SeenAll {
		compare = h.compare
	}
	if err := compare(ctx, h.name); err != nil {
		return err
	}
	return h.await(ctx, nil)
}

// atRest is true when no operation is under way, unless one is wanted.
// An app whose syncs are counted is not at rest while it is OutOfSync, unless that is wanted too: it may be sitting out a back-off.
func (h holder) atRest(app *timeline.App) bool {
	if app == nil {
		return true
	}
	if app.Busy() && !slices.Contains(h.want.Operation, app.Phase()) {
		return false
	}
	countsSyncs := h.want.NewOperations != nil || h.want.NewHistory != nil
	return !countsSyncs || app.Status.Sync.Status == argocd.Synced || slices.Contains(h.want.Sync, app.Status.Sync.Status)
}

// await judges events until the timer fires or, without one, until the app is at rest.
func (h holder) await(ctx context.Context, timer <-chan time.Time) error {
	for {
		_, changed := h.current()
		rests := timer == nil && h.atRest(h.app(h.name))
		if broken, err := h.decide(ctx, h.judge, h.judge.Broken); broken {
			return errBroken
		} else if err != nil {
			return err
		}
		if h.judge.AwaitsProof() {
			if err := h.prove(ctx, h.name); err != nil {
				return err
			}
			continue
		}
		if rests {
			return nil
		}
		select {
		case <-changed:
		case <-timer:
			return nil
		case <-ctx.Done():
			if timer != nil {
				return context.Cause(ctx)
			}
			return timedOut{context.Cause(ctx)}
		}
	}
}
