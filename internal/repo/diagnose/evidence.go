package diagnose

import (
	"context"
	"fmt"
	"slices"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
)

const (
	// comparisons is how many in a row must find the app Synced, with no sync between them.
	comparisons = 3
	// chances is how often Argo CD may look, and sync if it will, before a proof has failed.
	// One is too few, as its view of the cluster can be behind just after a sync.
	chances = 3
)

// lastSync differs between two states of an app if any sync began between them.
func lastSync(app *argocd.Application) string {
	state := app.Status.OperationState
	if state == nil {
		return ""
	}
	return fmt.Sprint(state.StartedAt, state.Operation.Sync.SelfHealAttempts, app.LastHistoryID())
}

func isIdle(app *argocd.Application) bool { return !app.Busy() }

func refusesToSync(app *argocd.Application) bool {
	return slices.ContainsFunc(app.Status.Conditions, func(condition argocd.Condition) bool { return condition.Type == "SyncError" })
}

// compare forces a comparison with the latest commit.
func (t *trial) compare(ctx context.Context) (*argocd.Application, error) {
	for {
		app, err := t.argo.Apps.Refresh(ctx, t.name, false)
		if err != nil || app.ComparedAt(t.repo.Head()) || app.Status.Sync.Status == argocd.Unknown {
			return app, err
		}
	}
}

// catchUp compares, and sees through the sync that follows. Where a person would have to start that sync, it does.
func (t *trial) catchUp(ctx context.Context) (*argocd.Application, error) {
	app, err := t.compare(ctx)
	switch {
	case err != nil:
	case app.Busy(), app.GaveUp(), app.Status.Sync.Status != argocd.OutOfSync:
	case t.spec.SelfHeal():
		before := lastSync(app)
		_, err = t.argo.Apps.Await(ctx, t.name, func(app *argocd.Application) bool {
			return app.Busy() || lastSync(app) != before || app.Status.Sync.Status != argocd.OutOfSync || refusesToSync(app)
		})
	default:
		_, err = t.argo.Apps.Sync(ctx, t.name, argocd.SyncRequest{})
	}
	if err != nil {
		return nil, err
	}
	return t.argo.Apps.Await(ctx, t.name, isIdle)
}

// converge waits until Argo CD has brought the live copy to a state. It fails on a sync that gave up, or once
// Argo CD has had its chances while a canary showed it to be working.
func (t *trial) converge(ctx context.Context, proof string, arrived func(live *repo.Object) bool) error {
	for chance := 1; ; chance++ {
		app, err := t.catchUp(ctx)
		if err != nil {
			return err
		}
		live, err := t.live(ctx)
		switch {
		case err != nil:
			return err
		case live != nil && arrived(live) && !app.GaveUp():
			return nil
		case app.GaveUp(), chance == chances:
			return &disproof{proof, describe(app)}
		}
		if err := t.argo.Prove(ctx); err != nil {
			return err
		}
	}
}

// goesQuiet looks only after a canary has shown that Argo CD works, and that its view of the cluster is up to date.
func (t *trial) goesQuiet(ctx context.Context) error {
	for chance := 1; ; chance++ {
		if err := t.argo.Prove(ctx); err != nil {
			return err
		}
		noise, err := t.listen(ctx)
		if err != nil || noise == "" {
			return err
		}
		if chance == chances || t.replicas.fall() != nil {
			return &disproof{proofQuiet, noise}
		}
	}
}

// listen returns what broke the quiet, or nothing.
func (t *trial) listen(ctx context.Context) (string, error) {
	before, err := t.argo.Apps.Await(ctx, t.name, isIdle)
	if err != nil {
		return "", err
	}
	for range comparisons {
		switch app, err := t.compare(ctx); {
		case err != nil:
			return "", err
		case app.Status.Sync.Status != argocd.Synced || app.GaveUp():
			return describe(app), nil
		case app.Busy() || lastSync(app) != lastSync(before):
			return "it syncs again and again", nil
		}
	}
	return "", nil
}

func describe(app *argocd.Application) string {
	switch {
	case app.GaveUp():
		return "the sync gives up: " + app.Messages()
	case app.Status.Sync.Status == argocd.Unknown:
		return "it turns Unknown: " + app.Messages()
	}
	return "the app stays " + app.Status.Sync.Status
}
