// Package player plays steps against a running Argo CD, and judges them on the timeline that it records.
package player

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/gitserver"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/run/timeline"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// Config describes what a player plays on.
type Config struct {
	// Name is a hint for the names of the repository, the namespace and the Application.
	Name  string
	Setup scenario.Setup
	// Timers are those that Argo CD runs with.
	Timers argocd.Timers
	// Deadline bounds each step.
	Deadline time.Duration
	// TakesTurns is true if a later case may use the same names.
	TakesTurns bool
	// Upgrade returns once Argo CD has been replaced. Without it, an upgrade step is an error.
	Upgrade func(context.Context) error
}

// Player owns its repositories, one namespace and their Applications. It plays one step at a time.
type Player struct {
	Config
	argo     *cluster.Installation
	cluster  *cluster.Cluster
	site     scenario.Site
	recorder *timeline.Recorder

	// repos are by their names in the scenario, and revisions by step.
	repos     map[string]*gitserver.Repo
	revisions map[string]string
	gitDown   bool
	// folders are all in which a commit has had a file.
	folders map[string]bool

	// id names the repository, and the namespace and the main Application unless the scenario does.
	id        string
	namespace string
	// apps maps a step's `app` to the Application's name and destination, once the harness has created it.
	apps map[string]appRef
	// destinations are all that the apps have had. A target without a namespace is watched in each.
	destinations []string
	targets      []scenario.Target
	awaited      map[timeline.Key]bool
	webhooks     []func(context.Context) error

	state *timeline.State
	// caughtUp is the number of events before which no slower watch can put another.
	caughtUp int
	// acted is the moment at which the last action took effect, and reached that at which the last step ended.
	acted, reached int
	lastRefresh    time.Time

	// By step: when it ended, its app's destination, and whether its webhook has changed anything.
	ended         map[string]int
	destinationAt map[string]string
	mutated       map[string]*atomic.Bool
}

type appRef struct{ name, namespace string }

// Failure is a check that did not hold while Argo CD was working. Any other error is the harness's own.
type Failure struct {
	Wanted, Seen string
	// Reason says what ended the wait, where no event broke the check.
	Reason string
	// Said is what Argo CD had to say of the app, if that was an error.
	Said string
	// Shown states what was seen as conditions, or is nil.
	Shown *scenario.Conditions
	// AsKnown is true if the known symptom was seen. Unrelated is true if that says nothing of what failed.
	AsKnown, Unrelated bool
	// Unmet are the check's items of `resources` that did not hold.
	Unmet []scenario.ResourceCondition
	// App and Objects are as they stood when the check had failed. App may be nil. Their secrets are not hidden.
	App     *argocd.Application
	Objects map[timeline.Key]scenario.Object
}

func (f *Failure) Error() string {
	message := fmt.Sprintf("wanted %s; %s", f.Wanted, f.Seen)
	if f.Reason != "" {
		message += " (" + f.Reason + ")"
	}
	if f.Said != "" {
		message += "; Argo CD says: " + f.Said
	}
	return message
}

// New prepares a namespace. The context bounds only that; Close ends the recording.
func New(ctx context.Context, argo *cluster.Installation, config Config) (*Player, error) {
	p := &Player{
		Config: config, argo: argo, cluster: argo.Cluster, id: argo.Cluster.UniqueName(config.Name),
		apps: map[string]appRef{}, awaited: map[timeline.Key]bool{}, state: timeline.NewState(),
		repos: map[string]*gitserver.Repo{}, revisions: map[string]string{}, folders: map[string]bool{},
		ended: map[string]int{}, destinationAt: map[string]string{}, mutated: map[string]*atomic.Bool{},
	}
	p.site = scenario.Site{Case: p.id, Namespace: p.id, ArgoCD: argo.Info().Namespace, Retry: config.Timers.Retry, Address: p.address}
	visit := p.cluster.Info().Visit
	if visit != nil {
		p.site.Visit = visit.Name()
	}
	p.namespace = p.keyFor(scenario.Target{Namespace: config.Setup.Destination()}, p.id).Namespace
	if p.namespace != p.site.ArgoCD {
		p.site.Namespace = p.namespace
	}
	p.destinations = lists.Distinct([]string{p.namespace, p.site.Namespace})
	p.recorder = timeline.NewRecorder(argo.Alive())
	if p.site.Namespace != p.id {
		return p, nil
	}
	err := p.bounded(ctx, p.Deadline, func(ctx context.Context) (err error) {
		if visit != nil {
			return visit.AddNamespace(ctx, p.id)
		}
		for _, client := range lists.Distinct([]*kube.Client{argo.Kube(false), argo.Kube(true)}) {
			err = errors.Join(err, client.EnsureNamespace(ctx, p.id))
		}
		return err
	})
	if err != nil {
		p.recorder.Stop()
		return nil, err
	}
	return p, nil
}

// Namespace is the main Application's destination.
func (p *Player) Namespace() string { return p.namespace }

// AppName is the main Application's name.
func (p *Player) AppName() string { return cmp.Or(p.Setup.AppName(), p.id) }

// Now is the time on the timeline's clock.
func (p *Player) Now() time.Duration { return p.recorder.Now() }

// Play plays one step. matching is the symptom that a check is known to fail with, or nil.
func (p *Player) Play(ctx context.Context, step scenario.Step, matching *scenario.Conditions) error {
	step.LearnSecrets()
	if err := p.Watch(ctx, step.Targets()); err != nil {
		return p.blame(ctx, err)
	}
	p.destinationAt[step.Name] = p.subject(step).namespace
	if step.Conditions() == nil {
		moment, err := p.act(ctx, step)
		p.ended[step.Name], p.reached, p.acted = moment, moment, moment
		return p.blame(ctx, err)
	}
	moment, err := p.judge(ctx, step, matching)
	failure, failed := errors.AsType[*Failure](err)
	switch {
	case err == nil:
		p.ended[step.Name], p.reached = moment, moment
	case failed && step.Premise:
		return fmt.Errorf("the scenario's premise did not hold, so nothing was judged: %s", failure.Error())
	case failed && !p.hasFiles(step):
		return cmp.Or(p.requireManifests(step), err)
	}
	return p.blame(ctx, err)
}

func (p *Player) catchUp(ctx context.Context) error {
	arrived, err := p.recorder.CatchUp(ctx)
	p.caughtUp = max(p.caughtUp, arrived)
	return err
}

// errDeadline is in the chain of an error that a deadline caused.
var errDeadline = errors.New("the deadline passed")

// bounded does some work until a deadline, and only while the timeline is whole and every process is up.
func (p *Player) bounded(ctx context.Context, limit time.Duration, work func(context.Context) error) error {
	ctx, release := backend.Within(ctx, p.recorder.Intact())
	defer release()
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("%w after %s", errDeadline, limit))
	defer cancel()
	err := work(ctx)
	if broken := context.Cause(p.recorder.Intact()); broken != nil {
		return broken
	}
	if cause := context.Cause(ctx); err != nil && cause != nil && !errors.Is(err, cause) {
		return fmt.Errorf("%w: %w", cause, err)
	}
	return err
}

// current returns the state at the end of the timeline, and a channel that is closed when there is more.
func (p *Player) current() (*timeline.State, <-chan struct{}) {
	events, changed := p.recorder.Events()
	if p.state.Outdated(events) {
		p.state = timeline.NewState()
	}
	for p.state.Advance(events) {
	}
	return p.state, changed
}

// app returns an Application as last seen, or nil.
func (p *Player) app(name string) *timeline.App {
	state, _ := p.current()
	return state.App(name)
}

// currentApps returns all the case's Applications that exist, whoever created them.
func (p *Player) currentApps() []*timeline.App {
	state, _ := p.current()
	return state.Apps()
}

// awaitApp waits until done accepts an Application, or it is gone.
func (p *Player) awaitApp(ctx context.Context, name string, done func(*timeline.App) bool) error {
	for {
		state, changed := p.current()
		if app := state.App(name); app == nil || done(app) {
			return nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// subject returns the Application that a step is about, which may not exist yet.
func (p *Player) subject(step scenario.Step) appRef {
	if step.App != "" {
		return cmp.Or(p.apps[step.App], appRef{step.App, p.site.Namespace})
	}
	return cmp.Or(p.apps[""], appRef{p.AppName(), p.namespace})
}
