package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/kube/jq"
	"github.com/argocd-conformance/argocd-conformance/internal/redact"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
	"github.com/argocd-conformance/argocd-conformance/internal/run/player"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// Failure is a check that did not hold while Argo CD was working.
type Failure struct{ message string }

// Error tells what was wanted, what was seen, and the fields on which the controller holds that Git and the cluster differ.
func (f *Failure) Error() string { return f.message }

// Synced waits until the app is Synced and Healthy at the latest commit, and its last sync, if any, has succeeded.
func (a *App) Synced(ctx context.Context) error {
	_, err := a.awaitSynced(ctx, "Healthy")
	return err
}

// awaitSynced allows any health if none is given.
func (a *App) awaitSynced(ctx context.Context, health ...string) (step string, err error) {
	if err := a.resume(ctx); err != nil {
		return "", err
	}
	return a.await(ctx, scenario.Conditions{App: &scenario.AppCondition{
		Sync: []string{argocd.Synced}, Health: health, Operation: []string{argocd.Succeeded, argocd.NoOperation},
	}})
}

// StaysQuiet waits until the app is Synced and no sync is under way. It must then stay Synced,
// with no new sync or self-heal, while Argo CD compares it three more times over at least two seconds.
func (a *App) StaysQuiet(ctx context.Context) error {
	since, err := a.awaitSynced(ctx)
	if err != nil {
		return err
	}
	return a.hold(ctx, since, scenario.Conditions{App: &scenario.AppCondition{
		Sync: []string{argocd.Synced}, NewOperations: scenario.Exactly(0), NewHistory: scenario.Exactly(0),
	}})
}

type holding struct {
	replicas int
	since    string
}

// HoldsReplicas waits until a workload, such as "Deployment/api", has this count in spec.replicas. No event may then
// show another, until any sync has ended and the app has been quiet for as long as [App.StaysQuiet] asks.
//
// Asked again for the same count, it also judges all the time in between. So a call before a commit
// and one after it catch a dip of any length.
func (a *App) HoldsReplicas(ctx context.Context, workload string, replicas int) error {
	if replicas < 0 {
		return fmt.Errorf("no workload has %d replicas; ask for 0 or more", replicas)
	}
	ref, err := a.workload(ctx, workload)
	if err != nil {
		return err
	}
	if err := a.resume(ctx); err != nil {
		return err
	}
	path, err := jq.Compile(".spec.replicas")
	if err != nil {
		return err
	}
	wanted := scenario.Conditions{Resources: []scenario.ResourceCondition{{Ref: ref, Path: path, Equals: new(any(replicas))}}}
	if held, ok := a.held[ref]; !ok || held.replicas != replicas {
		since, err := a.await(ctx, wanted)
		if err != nil {
			return err
		}
		a.held[ref] = holding{replicas, since}
	}
	return a.hold(ctx, a.held[ref].since, wanted)
}

func (a *App) await(ctx context.Context, wanted scenario.Conditions) (step string, err error) {
	return a.play(ctx, scenario.Verbs{Eventually: &scenario.Eventually{Conditions: wanted}})
}

func (a *App) hold(ctx context.Context, since string, wanted scenario.Conditions) error {
	_, err := a.play(ctx, scenario.Verbs{Consistently: &scenario.Consistently{Conditions: wanted, Since: since}})
	return err
}

const (
	mostFields   = 10
	longestValue = 120
)

// explain gives a failed check its public type, and the controller's diff where that can be had.
func (a *App) explain(ctx context.Context, err error) error {
	if _, failed := errors.AsType[*player.Failure](err); !failed {
		return err
	}
	message := a.Name() + ": " + err.Error()
	diff, _ := a.player.Diff(ctx)
	value := func(text string) string { return page.Clip(cmp.Or(text, "absent"), longestValue) }
	for _, field := range diff[:min(len(diff), mostFields)] {
		message += fmt.Sprintf("\n  %s %s: live %s, desired %s", field.Resource, field.Path, value(field.Live), value(field.Desired))
	}
	if len(diff) > mostFields {
		message += fmt.Sprintf("\n  and %d more fields", len(diff)-mostFields)
	}
	return &Failure{redact.Text(message)}
}
