package deployment

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/redact"
)

// scanPause lets the events of many apps gather, so that looking at all of them stays cheap.
const scanPause = 20 * time.Millisecond

// Look says what Settle waits for.
type Look struct {
	// Apps are names. Without any it is every app and set, also those that appear meanwhile.
	Apps []string
	// Hard makes Argo CD render each app again.
	Hard bool
	// revision is a commit that is new to the apps, and that none will sync.
	revision string
}

// State is an app at the end of a wait.
type State struct {
	Application *argocd.Application
	// Operations are those since the app's previous State.
	Operations []Operation
	// Looping is true for an app that Argo CD synced over and over. Its Application is one moment of that.
	Looping bool
	// Stalled says why a sync was broken off that would never have ended.
	Stalled string
	// Withdrawn is true if the parent or the set that declared the app has deleted it.
	Withdrawn bool
	// SetError is what the app's ApplicationSet fails with.
	SetError string
}

// Settle has the running Argo CD compare each app, and waits until each is at rest or is seen to loop.
// Calls that name different apps may run side by side.
func (d *Deployment) Settle(ctx context.Context, look Look) (map[string]State, error) {
	w := d.newWait(look)
	if len(look.Apps) == 0 {
		var regenerations []action
		d.locked(func() {
			for _, known := range d.sets {
				if look.Hard && known.written != nil {
					regenerations = append(regenerations, d.regenerate(known))
				}
			}
		})
		if err := perform(ctx, regenerations); err != nil {
			return nil, err
		}
	}
	if err := w.untilRest(ctx); err != nil {
		return nil, err
	}
	return w.states, nil
}

// wait is one call's view of the deployment.
type wait struct {
	*Deployment
	look      Look
	deploying bool
	// definitions is how many kinds had been defined when the apps were last rendered for them.
	definitions int
	waits       map[string]*appWait
	// moved is when something awaited last made progress, and answered when a request was last made or met.
	moved, answered time.Time
	reminded        time.Time
	states          map[string]State
}

func (d *Deployment) newWait(look Look) *wait {
	look.Apps = lists.Distinct(look.Apps)
	return &wait{Deployment: d, look: look, waits: map[string]*appWait{}}
}

func (w *wait) whole() bool { return len(w.look.Apps) == 0 }

func (w *wait) untilRest(ctx context.Context) error {
	ctx, cancel := backend.Within(ctx, w.ArgoCD.Alive())
	defer cancel()
	w.moved, w.answered = time.Now(), time.Now()
	for caughtUp := !w.whole(); ; {
		plan := w.scan(caughtUp)
		var err error
		switch {
		case len(plan.first)+len(plan.then) > 0:
			if err = perform(ctx, plan.first); err == nil {
				err = perform(ctx, plan.then)
			}
			w.moved = time.Now()
		case plan.done && caughtUp:
			return cmp.Or(context.Cause(ctx), w.ruleOutOutage(ctx))
		case plan.done:
			err = w.catchUp(ctx)
		case time.Since(w.moved) > stallLimit:
			err = w.handleStall(ctx)
		case time.Since(w.moved) > reminderPause && w.reminded.Before(w.moved):
			err = w.remind(ctx)
		default:
			awaitChange(ctx, plan.changed)
		}
		if err := cmp.Or(context.Cause(ctx), err); err != nil {
			return err
		}
		caughtUp = plan.done || !w.whole()
	}
}

// awaitChange also returns now and then without one, since a pause and silence end by the clock.
func awaitChange(ctx context.Context, changed <-chan struct{}) {
	const longest = 250 * time.Millisecond
	gathered := time.After(scanPause)
	select {
	case <-changed:
		<-gathered
	case <-time.After(longest):
	case <-ctx.Done():
	}
}

type plan struct {
	first, then []action
	done        bool
	changed     <-chan struct{}
}

// scan looks at every app once. If all are at rest and final is set, it records their states at that instant.
func (w *wait) scan(final bool) plan {
	w.mu.Lock()
	defer w.mu.Unlock()
	p := plan{changed: w.changed}
	if w.whole() {
		p.first, p.then = w.writes()
		if len(p.first)+len(p.then) > 0 {
			return p
		}
	}
	p.done = true
	now := time.Now()
	var blockers []string
	for v := range w.watched {
		wasRefreshing, advanced := v.seen.refreshing, v.advanced()
		next := v.next(now)
		if advanced && !v.looping() {
			w.moved = now
		}
		if wasRefreshing != v.seen.refreshing || advanced && v.asked == 0 {
			w.answered = now
		}
		switch next {
		case compare, compareHard:
			p.then = append(p.then, w.compare(v, next == compareHard))
		case firstSync:
			if v.live.Spec.SyncPolicy.Automated == nil {
				w.standIn("sync", v.name, "it has no automated sync, so one was started")
			}
			p.then = append(p.then, w.sync(v, argocd.SyncRequest{}))
		case await:
			if v.live != nil && v.live.Phase() == argocd.Running {
				blockers = append(blockers, neverHealthy(v.live)...)
			}
		}
		p.done = p.done && next == atRest
	}
	p.first = appendAction(p.first, w.overrideHealth(blockers))
	for _, known := range w.sets {
		p.done = p.done && (!w.whole() || known.generated())
	}
	if p.done && final {
		w.record()
	}
	return p
}

func (w *wait) watched(yield func(*appWait) bool) {
	names := maps.Keys(w.apps)
	if !w.whole() {
		names = slices.Values(w.look.Apps)
	}
	for name := range names {
		a := w.apps[name]
		if a == nil || !a.runs() {
			continue
		}
		if w.waits[name] == nil {
			w.waits[name] = &appWait{
				app: a, hard: w.look.Hard, revision: w.look.revision, deploying: w.deploying, first: len(a.operations), unreported: a.reported,
			}
		}
		if !yield(w.waits[name]) {
			return
		}
	}
}

func (w *wait) record() {
	w.states = map[string]State{}
	for v := range w.watched {
		_, setError := w.sets[v.set].failure()
		w.states[v.name] = State{
			Application: v.live, Operations: slices.Clone(v.operations[v.unreported:]),
			Looping: v.looping(), Stalled: v.stalled, Withdrawn: v.withdrawn, SetError: redact.Message(setError),
		}
		v.reported, v.looped = len(v.operations), v.looping()
	}
}

func (w *wait) compare(v *appWait, hard bool) action {
	v.renderedAgain = v.asked != 0 && hard
	synced := len(v.operations) > max(v.first, v.askedOperations) || v.askedWhileBusy
	v.askedOperations, v.askedWhileBusy, v.askedAfter = len(v.operations), v.live.Busy(), v.disturbances
	return v.request(func(ctx context.Context) (*argocd.Application, error) {
		if synced {
			if err := w.awaitSeen(ctx, v.name); err != nil {
				return nil, err
			}
		}
		return w.ArgoCD.Apps.RequestRefresh(ctx, v.name, hard)
	})
}

func (w *wait) sync(v *appWait, request argocd.SyncRequest) action {
	v.askedWhileBusy, v.askedAfter, v.nudged, request.SkipHooks = true, v.disturbances, false, v.skipsHooks
	return v.request(func(ctx context.Context) (*argocd.Application, error) {
		return w.ArgoCD.Apps.Sync(ctx, v.name, request)
	})
}

// request makes a write, and has the appWait disregard every state from before it.
func (v *appWait) request(write func(context.Context) (*argocd.Application, error)) action {
	return func(ctx context.Context) error {
		written, err := write(ctx)
		if err != nil {
			return fmt.Errorf("write to the Application %s: %w", v.name, err)
		}
		v.asked = parseVersion(written.Metadata.ResourceVersion)
		return nil
	}
}
