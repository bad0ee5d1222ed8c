// Package matchers has Gomega matchers for a [*harness.App].
//
// Each waits by itself, so use it with Expect and not with Eventually. An error of the harness, such as a dead
// controller, fails To and NotTo alike.
package matchers

import (
	"context"
	"errors"
	"fmt"

	"github.com/onsi/gomega/types"

	"github.com/argocd-conformance/argocd-conformance/harness"
)

// BeSynced succeeds if [harness.App.Synced] does.
func BeSynced(ctx context.Context) types.GomegaMatcher {
	return &matcher{wanted: "be Synced and Healthy", check: func(app *harness.App) error { return app.Synced(ctx) }}
}

// StayQuiet succeeds if [harness.App.StaysQuiet] does.
func StayQuiet(ctx context.Context) types.GomegaMatcher {
	return &matcher{wanted: "stay quiet", check: func(app *harness.App) error { return app.StaysQuiet(ctx) }}
}

// HoldReplicas succeeds if [harness.App.HoldsReplicas] does.
func HoldReplicas(ctx context.Context, workload string, replicas int) types.GomegaMatcher {
	return &matcher{
		wanted: fmt.Sprintf("hold %s at %d replicas", workload, replicas),
		check:  func(app *harness.App) error { return app.HoldsReplicas(ctx, workload, replicas) },
	}
}

type matcher struct {
	wanted string
	check  func(*harness.App) error
	// failure is that of the latest Match.
	failure *harness.Failure
}

func (m *matcher) Match(actual any) (bool, error) {
	app, _ := actual.(*harness.App)
	if app == nil {
		return false, fmt.Errorf("only a *harness.App from NewApp can %s, and this is %T(%[2]v)", m.wanted, actual)
	}
	err := m.check(app)
	if m.failure, _ = errors.AsType[*harness.Failure](err); m.failure != nil {
		return false, nil
	}
	return err == nil, err
}

func (m *matcher) FailureMessage(any) string {
	return fmt.Sprintf("Expected the app to %s\n%v", m.wanted, m.failure)
}

func (m *matcher) NegatedFailureMessage(any) string {
	return "Expected the app not to " + m.wanted
}
