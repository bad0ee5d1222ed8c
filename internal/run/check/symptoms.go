package check

import (
	"cmp"
	"slices"
	"time"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/run/timeline"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// lull is how long a symptom that is no more than an absence must last.
const lull = 5 * time.Second

// Symptom is a sign that waiting for a check is of no use. It proves nothing until it has outlasted a canary.
// Two are equal only if the symptom showed at every moment between them.
type Symptom struct {
	Reason string
	// Ripe is the time on the timeline's clock from which it counts.
	Ripe time.Duration
}

// rule looks for one symptom. A change of its episode starts the symptom anew.
type rule struct {
	reason string
	shows  func(app *timeline.App) (episode int, present bool)
	// lasts is how long it must show, beyond the app's quiet time.
	lasts time.Duration
}

type sighting struct {
	Symptom
	episode int
}

// Detector follows a timeline for symptoms.
type Detector struct {
	judge  *Judge
	timers argocd.Timers
	rules  []rule
	// sightings has those that show at the judge's moment, by reason.
	sightings map[string]sighting
	// matched is whether the known symptom holds there.
	matched bool
}

func newDetector(matching scenario.Conditions, window Window, timers argocd.Timers) *Detector {
	return &Detector{judge: New(matching, window), timers: timers, sightings: map[string]sighting{}}
}

// Hopeless returns a detector of the symptoms that end a wait for some conditions. matching is the known symptom, or nil.
func Hopeless(wanted scenario.Conditions, matching *scenario.Conditions, window Window, timers argocd.Timers) *Detector {
	d := newDetector(*cmp.Or(matching, &scenario.Conditions{}), window, timers)
	want := *cmp.Or(wanted.App, &scenario.AppCondition{})
	add := func(reason string, lasts time.Duration, shows func(*timeline.App) (int, bool)) {
		d.rules = append(d.rules, rule{reason, func(app *timeline.App) (int, bool) {
			if app == nil || d.judge.view.Seen(app) == timeline.SeenNothing {
				return 0, false
			}
			return shows(app)
		}, lasts})
	}

	if matching != nil {
		d.rules = append(d.rules, d.matchingRule(*cmp.Or(matching.App, &scenario.AppCondition{})))
	}
	if len(want.Sync) > 0 && !slices.Contains(want.Sync, argocd.OutOfSync) {
		add("two self-heals changed nothing", 0, func(app *timeline.App) (int, bool) { return 0, app.FutileHeals >= 2 })
		// Against a fast writer the app is Synced only for moments, which no proof can confirm.
		add("ten self-heals did not end the drift", 0, func(app *timeline.App) (int, bool) { return 0, app.Heals >= 10 && !d.judge.view.underWay(app) })
	}
	endedBefore := 0
	healthOnly := len(wanted.OnObjects()) == 0 && len(want.Sync)+len(want.Operation) == 0
	if !healthOnly && !slices.Contains(want.Operation, argocd.Failed) && !slices.Contains(want.Operation, argocd.Errored) {
		d.rules = append(d.rules, rule{reason: "the sync gave up", shows: func(app *timeline.App) (int, bool) {
			if app == nil {
				return 0, false
			}
			if d.judge.Moment() == window.Start {
				endedBefore = app.Ended
			}
			return app.Ended, app.GaveUp() && app.Ended > endedBefore && d.judge.view.Seen(app) > timeline.SeenNothing && !d.judge.view.underWay(app)
		}})
	}
	if len(want.Sync) > 0 && !slices.Contains(want.Sync, argocd.Unknown) {
		add("Argo CD cannot compare the app", lull, func(app *timeline.App) (int, bool) {
			return 0, app.Status.Sync.Status == argocd.Unknown && !app.Busy()
		})
	}
	objects := lists.Map(wanted.OnObjects(), func(condition scenario.ResourceCondition) *probe { return resourceProbe(condition, window) })
	d.rules = append(d.rules, rule{"nothing changed any more", func(*timeline.App) (int, bool) {
		view := &d.judge.view
		return view.Activity, view.still() && !slices.ContainsFunc(objects, func(p *probe) bool { return p.resource.awaitsCollector(view) })
	}, lull})
	return d
}

// matchingRule lets a known symptom end a wait only where nothing is left that could still meet the check.
func (d *Detector) matchingRule(symptom scenario.AppCondition) rule {
	expectsSyncs := symptom.NewOperations != nil && !symptom.NewOperations.Allows(0) ||
		slices.Contains(symptom.Operation, argocd.Running) || slices.Contains(symptom.Operation, argocd.Terminating)
	return rule{reason: "the known symptom stayed", shows: func(app *timeline.App) (int, bool) {
		view := d.judge.view
		switch {
		case app == nil:
			return view.Activity, d.matched
		case !d.matched || view.Seen(app) == timeline.SeenNothing || d.judge.view.underWay(app):
			return 0, false
		case expectsSyncs:
			return 0, true
		}
		return view.Activity, !app.Busy()
	}}
}

// Standstill returns a detector of a case in which nothing happens any more.
func Standstill(window Window, timers argocd.Timers) *Detector {
	d := newDetector(scenario.Conditions{}, window, timers)
	d.rules = []rule{{"nothing changed any more", func(app *timeline.App) (int, bool) {
		return d.judge.view.Activity, app == nil || !app.Busy() && !d.judge.view.underWay(app)
	}, lull}}
	return d
}

// Never returns a detector of nothing, for a wait that is to last its whole time.
func Never(window Window) *Detector {
	return newDetector(scenario.Conditions{}, window, argocd.Timers{})
}

// quietTime is the longest of the case's apps, since any of them could act on the objects of the check.
func (d *Detector) quietTime() time.Duration {
	longest := d.timers.QuietTime(nil)
	for _, app := range d.judge.view.Apps() {
		longest = max(longest, app.QuietTime(d.timers))
	}
	return longest
}

// Next walks to the end of the timeline, and returns the symptoms that show there, the soonest ripe first.
func (d *Detector) Next(events []timeline.Event) ([]Symptom, error) {
	if d.judge.view.Outdated(events) {
		clear(d.sightings)
	}
	_, err := d.judge.walk(events, func() (_ bool, err error) {
		view := d.judge.view
		d.matched, err = d.judge.read(d.judge.probes)
		for _, r := range d.rules {
			before, showed := d.sightings[r.reason]
			switch episode, present := r.shows(view.app); {
			case !present:
				delete(d.sightings, r.reason)
			case !showed || episode != before.episode:
				d.sightings[r.reason] = sighting{Symptom{r.reason, view.Last.At + r.lasts + d.quietTime()}, episode}
			}
		}
		return false, err
	})
	var symptoms []Symptom
	for _, r := range d.rules {
		if seen, shows := d.sightings[r.reason]; shows {
			symptoms = append(symptoms, seen.Symptom)
		}
	}
	slices.SortStableFunc(symptoms, func(a, b Symptom) int { return cmp.Compare(a.Ripe, b.Ripe) })
	return symptoms, err
}
