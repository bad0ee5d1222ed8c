//go:build audit

package player

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/local"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/run/check"
	"github.com/argocd-conformance/argocd-conformance/internal/run/timeline"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario/feature"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain"
)

// audit has, for each check of the catalogue, how it was seen to fail. Variants share a check that they do not change.
type audit struct {
	mu    sync.Mutex
	shown map[string]string
}

func checkName(c *scenario.Case, step scenario.Step) string {
	_, arguments := step.Verb()
	return fmt.Sprintf("%s %s %s", c.Scenario(), step.Name, encode(arguments))
}

// TestEveryCheckOfTheCatalogueCanFail plays each case once for each way in which it is known to end. A check that always passes
// must fail on the recorded timeline once one fault is put in, under which the checks before it still pass.
func TestEveryCheckOfTheCatalogueCanFail(t *testing.T) {
	ctx, a := t.Context(), &audit{shown: map[string]string{}}
	tools := must(toolchain.New(toolchain.Config{}))
	releases := must(tools.Resolve(ctx, release.Measured()))
	running := must(cluster.Start(ctx, local.New(tools), backend.Options{Kubernetes: release.DefaultKubernetes}))
	defer func() { _ = running.Close() }()

	groups, installs := map[string][]*scenario.Case{}, map[string]backend.Install{}
	for _, c := range must(scenario.Catalogue()) {
		for _, r := range oneForEachEnding(c, releases) {
			install := backend.Install{Release: r, Settings: c.ArgoCDSettings(argocd.FastTimers()), Renderers: true, ApplicationSets: c.HasSets()}
			key := encode([]any{install, c.UsesSecondCluster()})
			if c.Upgrades() || c.Disturbs() {
				key += c.Name
			}
			groups[key], installs[key] = append(groups[key], c), install
		}
		for _, step := range c.Steps {
			if step.Conditions() != nil {
				a.shown[checkName(c, step)] = ""
			}
		}
	}
	for key, cases := range groups {
		first := installs[key]
		if cases[0].Upgrades() {
			first.Release = releases[0]
		}
		argo := must(running.Install(ctx, first))
		if cases[0].UsesSecondCluster() {
			must(0, argo.AddSecond(ctx, scenario.SecondCluster))
		}
		// The variants of one scenario take turns, since they may use the same names.
		var playing errgroup.Group
		playing.SetLimit(16)
		for _, variants := range lists.GroupBy(cases, (*scenario.Case).Scenario) {
			playing.Go(func() error {
				return errors.Join(lists.Map(variants, func(c *scenario.Case) error { return a.play(ctx, argo, c, installs[key]) })...)
			})
		}
		if err := errors.Join(playing.Wait(), argo.Stop(ctx)); err != nil {
			t.Error(err)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(a.shown)) {
		if a.shown[name] == "" {
			t.Errorf("this was not seen to fail: %s", name)
		} else {
			t.Logf("%s: %s", a.shown[name], name)
		}
	}
}

func knownOn(c *scenario.Case, r release.Release) *scenario.Known {
	return c.KnownFor(scenario.Versions{ArgoCD: r.Version, From: release.Measured()[0], Kubernetes: release.DefaultKubernetes})
}

// oneForEachEnding returns the newest release on which a case passes, and the newest for each step at which it fails.
func oneForEachEnding(c *scenario.Case, releases []release.Release) []release.Release {
	if c.Upgrades() {
		releases = releases[1:]
	}
	newest := map[string]release.Release{}
	for _, r := range releases {
		if len(must(feature.BuiltIn()).Named(c.Features...).AbsentFrom(r.Version)) == 0 {
			newest[cmp.Or(knownOn(c, r), &scenario.Known{}).FailsAt] = r
		}
	}
	return slices.Collect(maps.Values(newest))
}

// judged is a check with the window in which it passed.
type judged struct {
	scenario.Step
	window check.Window
}

func (a *audit) play(ctx context.Context, argo *cluster.Installation, c *scenario.Case, install backend.Install) error {
	p := must(New(ctx, argo, Config{
		Name: c.Name, Setup: c.Setup, Timers: c.Pace(argocd.FastTimers()), Deadline: 3 * time.Minute,
		Upgrade: func(ctx context.Context) error { return argo.Replace(ctx, install) },
	}))
	defer func() { _ = p.Close(ctx) }()
	if err := p.Watch(ctx, c.Targets()); err != nil {
		return err
	}
	var sinceAction []judged
	for _, step := range c.Steps {
		var matching *scenario.Conditions
		if known := knownOn(c, install.Release); known != nil && known.FailsAt == step.Name {
			matching = &known.Matching
		}
		window, reached := p.window(step), p.reached
		err := p.Play(ctx, step, matching)
		if _, failed := errors.AsType[*Failure](err); failed && matching != nil {
			a.show(checkName(c, step), "fails in "+c.Name+" on "+install.Release.Version)
			return nil
		} else if err != nil {
			return fmt.Errorf("%s at %s: %w", c.Name, step.Name, err)
		}
		if step.Conditions() == nil {
			sinceAction = nil
			continue
		}
		events, _ := p.recorder.Events()
		this := judged{step, window}
		for name, fault := range faultsFor(this) {
			for _, from := range []int{reached, p.acted} {
				faulty := inject(events, from, window.App, fault)
				if !this.passes(faulty) && !slices.ContainsFunc(sinceAction, func(earlier judged) bool { return !earlier.passesBy(faulty, reached) }) {
					a.show(checkName(c, step), "fails if "+name)
				}
			}
		}
		sinceAction = append(sinceAction, this)
	}
	return nil
}

func (a *audit) show(name, how string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.shown[name] = how
}

func (j judged) passes(events []timeline.Event) bool {
	judge := check.New(*j.Conditions(), j.window)
	if j.Eventually != nil {
		return must(judge.Met(events))
	}
	return !must(judge.Broken(events))
}

func (j judged) passesBy(events []timeline.Event, moment int) bool {
	return j.passes(events[:1+slices.IndexFunc(events, func(event timeline.Event) bool { return event.ID == moment })])
}

// fault returns what an object is in place of what it was. first is its first version, and nil stands for none.
type fault func(key timeline.Key, was, first object) object

func faultsFor(j judged) map[string]fault {
	onApp := func(patch object) fault {
		return func(key timeline.Key, was, _ object) object {
			if key.Name != j.window.App || was == nil {
				return was
			}
			return scenario.Merge(was, patch)
		}
	}
	faults := map[string]fault{
		"the app is OutOfSync":   onApp(object{"status": object{"sync": object{"status": argocd.OutOfSync}}}),
		"the app is Synced":      onApp(object{"status": object{"sync": object{"status": argocd.Synced}}}),
		"the app is Degraded":    onApp(object{"status": object{"health": object{"status": "Degraded"}}}),
		"the app is Healthy":     onApp(object{"status": object{"health": object{"status": argocd.Healthy}}}),
		"the sync succeeds":      onApp(object{"operation": nil, "status": object{"operationState": object{"phase": argocd.Succeeded}}}),
		"the app has no status":  onApp(object{"status": nil}),
		"a sync does not end":    onApp(object{"operation": object{}, "status": object{"operationState": object{"phase": argocd.Running, "message": ""}}}),
		"the sync has a retry":   onApp(object{"status": object{"operationState": object{"retryCount": 1}}}),
		"a sync reports nothing": onApp(object{"status": object{"conditions": nil, "operationState": object{"message": "", "syncResult": nil}}}),
		"it has no finalizer":    onApp(object{"metadata": object{"finalizers": nil}}),
	}
	for _, condition := range j.Conditions().OnObjects() {
		on := func(change func(was, first object) object) fault {
			return func(key timeline.Key, was, first object) object {
				if !condition.Ref.Selects(key.Ref) || (key.Name == j.window.App) != condition.Ref.IsApplication() {
					return was
				}
				return change(was, first)
			}
		}
		faults[condition.Ref.String()+" is gone"] = on(func(_, _ object) object { return nil })
		faults[condition.Ref.String()+" stays as it first was"] = on(func(_, first object) object { return first })
		if condition.Path != nil {
			faults[condition.Ref.String()+" lacks "+condition.Path.String()] = on(func(was, _ object) object {
				without, _ := setNull(condition.Path.String(), was)
				return without
			})
		}
	}
	return faults
}

// inject returns a timeline in which a fault begins just after a moment, and stays until the status is proved.
func inject(events []timeline.Event, moment int, app string, f fault) (faulty []timeline.Event) {
	first, latest := map[timeline.Key]object{}, map[timeline.Key]timeline.Event{}
	spoil := func(event timeline.Event) timeline.Event {
		if event.Mark == nil {
			event.Object = f(event.Key, event.Object, first[event.Key])
		}
		if event.Object == nil {
			event.App = nil
		} else if event.App != nil {
			event.App = must(argocd.Parse(event.Object))
		}
		return event
	}
	begun := false
	for _, event := range events {
		if event.Mark == nil && first[event.Key] == nil {
			first[event.Key] = event.Object
		}
		if begun {
			faulty = append(faulty, spoil(event))
			continue
		}
		faulty = append(faulty, event)
		if event.Mark == nil {
			latest[event.Key] = event
		}
		if begun = event.ID == moment; begun {
			for _, now := range latest {
				now.ID = -len(faulty)
				faulty = append(faulty, spoil(now))
			}
		}
	}
	return append(faulty, timeline.Event{ID: -1, Mark: &timeline.Mark{Kind: timeline.Proving, App: app}}, timeline.Event{ID: -1, Mark: &timeline.Mark{Kind: timeline.Proved, App: app}})
}
