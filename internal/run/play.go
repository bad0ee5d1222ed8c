package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"al.essio.dev/pkg/shellescape"

	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/run/player"
	"github.com/argocd-conformance/argocd-conformance/internal/run/timeline"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// playMember plays one round, and calls tidied when its objects are gone.
func (g *group) playMember(ctx context.Context, m member, upgrade func(context.Context) error, tidied func()) {
	timers := m.Case.Pace(g.Timers)
	if g.Guest != nil {
		timers = g.Guest.Pace(m.Case)
	}
	p, err := player.New(ctx, g.argo, player.Config{
		Name: m.Case.Name, Setup: m.Case.Setup, Timers: timers, Upgrade: upgrade, TakesTurns: m.takesTurns(),
		Deadline: cmp.Or(g.Deadline, DefaultDeadline(timers)),
	})
	if err != nil {
		g.wantsLogs.Store(true)
		g.giveUp(ctx, []round{m.round}, err)
		tidied()
		return
	}
	defer g.tidying.Go(func() {
		defer tidied()
		if err := p.Close(g.tidyCtx); err != nil && g.tidyCtx.Err() == nil && g.argo.Alive().Err() == nil {
			g.warn(fmt.Sprintf("%s was not cleaned up whole: %v", m.Case.Name, err))
		}
	})

	result := g.notRun(m.Job)
	result.Kubernetes, result.From = g.cluster.Info().Kubernetes, g.fromVersion
	if !g.upgrades() {
		result.ArgoCD = g.argo.Info().Version
	}
	known := g.known(m.Case, result)
	err = g.playSteps(ctx, p, m, known, &result)
	if ctx.Err() != nil {
		return
	}
	result.Seconds, result.Plot = timeline.Seconds(p.Now()), p.Plot()
	conclude(&result, known, err)
	if result.Verdict != report.OK {
		g.saveEvidence(ctx, p, m, &result)
	}
	if g.Guest != nil && !g.IgnoreKnown && g.Guest.Excuse(m.Case, &result) {
		g.warn("some variants went otherwise than on a stock Argo CD, and were skipped because a setting of this one bears on them")
	}
	failure, _ := errors.AsType[*player.Failure](err)
	g.finish(m.round, Ending{result, failure})
	if g.Hold != nil && result.Outcome == report.Fail {
		g.hold.Do(func() { g.holdAt(ctx, p, result) })
	}
}

func (g *group) known(of *scenario.Case, result report.Result) *scenario.Known {
	if g.IgnoreKnown {
		return nil
	}
	return of.KnownFor(scenario.Versions{ArgoCD: result.ArgoCD, From: result.From, Kubernetes: result.Kubernetes})
}

// playSteps stops at the first step that fails, and records every step in the result.
func (g *group) playSteps(ctx context.Context, p *player.Player, m member, known *scenario.Known, result *report.Result) error {
	err := p.Watch(ctx, m.Case.Targets())
	for _, step := range m.Case.Steps {
		verb, _ := step.Verb()
		record := report.StepRecord{Name: step.Name, Verb: verb, Detail: player.Describe(step), Outcome: report.NotRun}
		if err == nil {
			g.Listener.Stepped(m.Job, step.Name)
			var matching *scenario.Conditions
			if known != nil && known.FailsAt == step.Name {
				matching = &known.Matching
			}
			record.Start = timeline.Seconds(p.Now())
			err = p.Play(ctx, step, matching)
			record.End, record.Outcome = timeline.Seconds(p.Now()), outcomeOf(err)
			if err != nil {
				result.Step = step.Name
			}
		}
		result.Steps = append(result.Steps, record)
	}
	if err != nil {
		return err
	}
	culprit, err := p.Review(ctx, m.Case)
	if err != nil {
		result.Step = culprit
		result.Steps[slices.IndexFunc(result.Steps, func(step report.StepRecord) bool { return step.Name == culprit })].Outcome = report.Error
	}
	return err
}

func outcomeOf(err error) report.Outcome {
	if err == nil {
		return report.Pass
	}
	if _, failed := errors.AsType[*player.Failure](err); failed {
		return report.Fail
	}
	return report.Error
}

func (g *group) holdAt(ctx context.Context, p *player.Player, result report.Result) {
	access, err := g.argo.Access(ctx)
	if err != nil {
		g.Listener.Note(fmt.Sprintf("the argocd command cannot be given access: %v", err))
		access = []string{"export KUBECONFIG=" + shellescape.Quote(g.cluster.Info().Kubeconfig)}
	}
	g.Hold(ctx, Held{Result: result, App: p.AppName(), Namespace: p.Namespace(), Access: access})
}
