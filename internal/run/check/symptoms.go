package check

import (
	"slices"
	"time"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/run/timeline"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

const (
	// grace is how long any symptom must last. Argo CD's own timers count whole seconds.
	grace = time.Second
	// lull is how long a symptom that is no more than an absence must last.
	lull = 5 * time.Second
)

// Symptom is a sign that waiting for a check is of no use. It proves nothing until it has outlasted a canary.
type Symptom struct {
	Reason string
	// Ripe is the time on the timeline's clock from which it counts.
	Ripe time.Duration

	rule *rule
}

// rule looks for one symptom. A change of its episode starts the symptom anew.
type rule struct {
	reason string
	shows  func() (episode int, present bool)
	lasts  func(*timeline.App) time.Duration

	episode int
	current *Symptom
}

// Detector follows a timeline for symptoms.
type Detector struct {
	judge *Judge
	rules []*rule
	// matched is whether the known symptom holds at the judge's position.
	matched bool
}

// Hopeless returns a detector of the symptoms that end a wait for some conditions.
// matching is the known symptom, or nil. Operations that had ended by the position `expected` are no news.
func Hopeless(wanted scenario.Conditions, matching *scenario.Conditions, window Window, expected int, timers argocd.Timers) *Detector {
	d := &Detector{judge: New(*orZero(matching), window)}
	want := *orZero(wanted.App)
	patience := func(app *timeline.App) time.Duration { return Patience(app, timers) }
	add := func(reason string, lasts func(*timeline.App) time.Duration, shows func(*timeline.App) (int, bool)) {
		d.rules = append(d.rules, &rule{reason: reason, lasts: lasts, shows: func() (int, bool) {
			if app := d.judge.view.app; app != nil && d.judge.view.Current(app) {
				return shows(app)
			}
			return 0, false
		}})
	}

	if matching != nil {
		d.rules = append(d.rules, d.matchingRule(*orZero(matching.App), patience))
	}
	if len(want.Sync) > 0 && !slices.Contains(want.Sync, argocd.OutOfSync) {
		add("two self-heals changed nothing", after(0), func(app *timeline.App) (int, bool) { return 0, app.FutileHeals >= 2 })
	}
	endedBefore := 0
	healthOnly := len(wanted.Resources) == 0 && len(want.Sync)+len(want.Operation) == 0
	if !healthOnly && !slices.Contains(want.Operation, argocd.Failed) && !slices.Contains(want.Operation, argocd.Errored) {
		add("the sync gave up", after(grace), func(app *timeline.App) (int, bool) {
			if d.judge.position <= expected {
				endedBefore = app.Ended
			}
			return app.Ended, app.GaveUp() && app.Ended > endedBefore && !progressing(app)
		})
	}
	if len(want.Sync) > 0 && !slices.Contains(want.Sync, argocd.Unknown) {
		add("Argo CD cannot compare the app", after(lull), func(app *timeline.App) (int, bool) {
			return 0, app.Status.Sync.Status == argocd.Unknown && !app.Busy()
		})
	}
	return d
}

func (d *Detector) matchingRule(symptom scenario.AppCondition, patience func(*timeline.App) time.Duration) *rule {
	expectsWork := symptom.NewOperations != nil && !symptom.NewOperations.Allows(0) ||
		slices.Contains(symptom.Operation, argocd.Running) || slices.Contains(symptom.Operation, argocd.Terminating)
	return &rule{reason: "the known symptom stayed", lasts: patience, shows: func() (int, bool) {
		app := d.judge.view.app
		if app == nil {
			return 0, d.matched
		}
		atRest := !app.Busy() && (!progressing(app) || len(symptom.Health) > 0)
		return 0, d.matched && d.judge.view.Current(app) && (atRest || expectsWork)
	}}
}

// Standstill returns a detector of a case in which nothing happens any more.
func Standstill(window Window, timers argocd.Timers) *Detector {
	d := &Detector{judge: New(scenario.Conditions{}, window)}
	d.rules = []*rule{{
		reason: "nothing changed any more",
		lasts:  func(app *timeline.App) time.Duration { return lull + Patience(app, timers) },
		shows: func() (int, bool) {
			app := d.judge.view.app
			return d.judge.view.Activity, app == nil || !app.Busy() && !progressing(app)
		},
	}}
	return d
}

// Next walks to the end of the timeline, and returns the symptom that is ripe soonest, or nil.
func (d *Detector) Next(events []timeline.Event) (*Symptom, error) {
	_, err := d.judge.walk(events, func() (_ bool, err error) {
		d.matched, err = d.judge.read()
		var now time.Duration
		if d.judge.position > 0 {
			now = events[d.judge.position-1].At
		}
		for _, r := range d.rules {
			switch episode, present := r.shows(); {
			case !present:
				r.current = nil
			case r.current == nil || episode != r.episode:
				r.episode = episode
				r.current = &Symptom{Reason: r.reason, Ripe: now + r.lasts(d.judge.view.app), rule: r}
			}
		}
		return false, err
	})
	var soonest *Symptom
	for _, r := range d.rules {
		if r.current != nil && (soonest == nil || r.current.Ripe < soonest.Ripe) {
			soonest = r.current
		}
	}
	return soonest, err
}

// Lasts is true if the symptom has shown at every position from its start to where its detector stands.
func (s *Symptom) Lasts() bool { return s != nil && s.rule.current == s }

// Patience is how long Argo CD may rightly do nothing about an app.
func Patience(app *timeline.App, timers argocd.Timers) time.Duration {
	switch {
	case app == nil:
		return grace
	case app.Busy():
		const stockWaveDelay = 2 * time.Second
		return 2*grace + *orDefault(timers.WaveDelay, stockWaveDelay)
	case app.Status.Sync.Status == argocd.OutOfSync && app.Spec.SyncPolicy.Automated != nil && app.Spec.SyncPolicy.Automated.SelfHeal:
		return grace + *orDefault(timers.SelfHeal, stockSelfHealPause(app))
	}
	return grace
}

// stockSelfHealPause covers both the fixed 5 s of old releases and the back-off of newer ones.
func stockSelfHealPause(app *timeline.App) time.Duration {
	const fixed, first, factor, longest = 5 * time.Second, 2 * time.Second, 3, 5 * time.Minute
	pause := first
	if state := app.Status.OperationState; state != nil {
		for attempt := 1; attempt < state.Operation.Sync.SelfHealAttempts && pause < longest; attempt++ {
			pause *= factor
		}
	}
	return min(max(pause, fixed), longest)
}

func progressing(app *timeline.App) bool { return app.Status.Health.Status == "Progressing" }

func after(d time.Duration) func(*timeline.App) time.Duration {
	return func(*timeline.App) time.Duration { return d }
}

func orDefault[T any](value *T, fallback T) *T {
	if value == nil {
		return &fallback
	}
	return value
}

func orZero[T any](value *T) *T {
	var zero T
	return orDefault(value, zero)
}
