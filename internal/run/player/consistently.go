package player

import (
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
	h := holder{Player: p, name: app, judge: judge}
	if step.App != nil {
		h.want = *step.App
	}
	comparisons := defaultComparisons
	if step.Comparisons != nil {
		comparisons = *step.Comparisons
	}
	err := h.observe(ctx, comparisons)
	if errors.Is(err, errBroken) {
		return verdict{}, nil
	}
	return verdict{met: err == nil}, err
}

func (h holder) observe(ctx context.Context, comparisons int) error {
	if err := h.recorder.CatchUp(ctx); err != nil {
		return err
	}
	for done := 0; ; done++ {
		if err := h.await(ctx, h.atRest, nil); err != nil {
			return err
		}
		if done == comparisons {
			break
		}
		compare := h.compare
		if h.disturbed(h.name) {
			compare = h.settle
		}
		if err := compare(ctx, h.name); err != nil {
			return err
		}
	}
	if err := h.outlastTimers(ctx); err != nil {
		return err
	}
	if err := h.recorder.CatchUp(ctx); err != nil {
		return err
	}
	return h.await(ctx, h.atRest, nil)
}

// outlastTimers keeps watching an app that is not Synced for as long as Argo CD might be sitting out a pause.
func (h holder) outlastTimers(ctx context.Context) error {
	app := h.app(h.name)
	if app == nil || app.Status.Sync.Status == argocd.Synced && !app.Busy() {
		return nil
	}
	never := func(*timeline.App) bool { return false }
	if err := h.await(ctx, never, time.After(check.Patience(app, h.Timers))); err != nil {
		return err
	}
	return h.settle(ctx, h.name)
}

// atRest is true when no operation is under way, unless one is wanted.
// An app that is asked to be quiet is not at rest while it is OutOfSync, unless that is wanted too.
func (h holder) atRest(app *timeline.App) bool {
	if app == nil {
		return true
	}
	if app.Busy() && !slices.Contains(h.want.Operation, app.Phase()) {
		return false
	}
	wantsQuiet := h.want.NewOperations != nil || h.want.NewHistory != nil
	return !wantsQuiet || app.Status.Sync.Status == argocd.Synced || slices.Contains(h.want.Sync, app.Status.Sync.Status)
}

// await judges events until done accepts the app, or the timer fires.
func (h holder) await(ctx context.Context, done func(*timeline.App) bool, timer <-chan time.Time) error {
	for {
		state, changed := h.current()
		events, _ := h.recorder.Events()
		if broken, err := h.judge.Broken(events); broken {
			return errBroken
		} else if err != nil || done(state.App(h.name)) {
			return err
		}
		select {
		case <-changed:
		case <-timer:
			return nil
		case <-ctx.Done():
			return timedOut{context.Cause(ctx)}
		}
	}
}
