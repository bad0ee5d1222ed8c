// Package rehearse takes a user's Applications through an upgrade of Argo CD, and tells what the upgrade
// did to them that a restart of the old release does not.
package rehearse

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/redact"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/deployment"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
)

// Options says what to rehearse.
type Options struct {
	Repository *repo.Repository
	Backend    backend.Backend
	Kubernetes string
	From, To   release.Release
	// Out is the report's folder, where evidence goes.
	Out string
	// Command repeats the run.
	Command string
	// Progress may be nil.
	Progress func(message string)
}

type rehearsal struct {
	Options
	deployment *deployment.Deployment
	report     *report.Report

	baseline, control, upgraded   map[string]*observation
	prunableBefore, prunableAfter map[string][]argocd.Resource
}

// Run rehearses the upgrade. There is a report, with an error too, unless the cluster could not be started.
func Run(ctx context.Context, options Options) (*report.Report, error) {
	if options.Progress == nil {
		options.Progress = func(string) {}
	}
	r := &rehearsal{Options: options, report: report.New(report.ModeRehearse, options.Command)}
	r.Progress("starting a throwaway cluster with Argo CD " + r.From.Version)
	var err error
	r.deployment, err = deployment.Start(ctx, deployment.Options{
		Repository: r.Repository, Backend: r.Backend, Kubernetes: r.Kubernetes,
		Release: r.From, Later: []release.Release{r.To}, Progress: r.Progress,
	})
	switch {
	case err == nil:
		err = redact.ErrorWithLog(r.play(ctx))
		r.report.Interrupted = ctx.Err() != nil
		err = errors.Join(err, r.conclude(err), r.deployment.Close())
	case ctx.Err() != nil:
		r.concludeUnstarted()
	default:
		return nil, err
	}
	r.report.Seconds = time.Since(r.report.Started).Seconds()
	return r.report, err
}

func (r *rehearsal) play(ctx context.Context) (err error) {
	r.report.Environments = append(r.report.Environments, r.deployment.ArgoCD.Environment())
	r.Progress("syncing the Applications under " + r.From.Version)
	states, err := r.deployment.Deploy(ctx)
	if err != nil || len(states) == 0 {
		return err
	}
	if r.baseline, err = observe(ctx, r.deployment, states); err != nil {
		return err
	}
	// This comes before the control, so that whatever it disturbs is not blamed on the upgrade.
	r.Progress("asking " + r.From.Version + " what it would prune")
	if r.prunableBefore, err = r.deployment.Prunable(ctx); err != nil {
		return err
	}
	r.Progress(fmt.Sprintf("control: restarting %s and comparing every app (%d) again", r.From.Version, len(states)))
	if r.control, err = r.restart(ctx, r.From); err != nil {
		return err
	}
	r.Progress("upgrading to " + r.To.Version + " and comparing every app again")
	if r.upgraded, err = r.restart(ctx, r.To); err != nil {
		return err
	}
	if upgraded := r.deployment.ArgoCD.Environment(); upgraded != r.report.Environments[0] {
		r.report.Environments = append(r.report.Environments, upgraded)
	}
	r.Progress("asking " + r.To.Version + " what it would prune")
	r.prunableAfter, err = r.deployment.Prunable(ctx)
	return err
}

// restart is the same for the control and the upgrade, so that only the release can make a difference.
func (r *rehearsal) restart(ctx context.Context, next release.Release) (map[string]*observation, error) {
	if err := r.deployment.Restart(ctx, next); err != nil {
		return nil, err
	}
	states, err := r.deployment.Settle(ctx, deployment.Look{Hard: true})
	if err != nil {
		return nil, err
	}
	return observe(ctx, r.deployment, states)
}

func (r *rehearsal) trackingLabel() string {
	return cmp.Or(r.Repository.Settings.Config["application.instanceLabelKey"], "app.kubernetes.io/instance")
}

// concludeUnstarted reports an interruption that came before there was a cluster to read the versions from.
func (r *rehearsal) concludeUnstarted() {
	r.report.Interrupted = true
	listed := map[string]bool{"": true}
	for _, app := range r.Repository.Apps {
		if !listed[app.Name()] {
			listed[app.Name()] = true
			r.report.Results = append(r.report.Results, report.Result{
				Scenario: app.Name(), From: r.From.Version, ArgoCD: r.To.Version, Binary: r.To.Binary,
				Kubernetes: cmp.Or(r.Kubernetes, release.DefaultKubernetes), Backend: r.Backend.Name(),
				Outcome: report.NotRun, Verdict: report.Inconclusive,
			})
		}
	}
}

// conclude gives every app a result. After a failure, none that ran is judged.
func (r *rehearsal) conclude(failure error) (err error) {
	r.deployment.Describe(r.report)
	first, last := r.report.Environments[0], r.report.Environments[len(r.report.Environments)-1]
	if r.upgraded == nil {
		last.ArgoCD = r.To.Version
	}
	for _, app := range r.deployment.Apps() {
		result := report.Result{
			Scenario: app.Name, From: first.ArgoCD, ArgoCD: last.ArgoCD, Binary: r.To.Binary, Kubernetes: last.Kubernetes, Backend: last.Backend,
			Outcome: report.NotRun, Verdict: report.Inconclusive,
		}
		switch {
		case failure == nil || app.LeftOut != "":
			err = cmp.Or(err, r.concludeApp(&result, app))
		case !r.report.Interrupted:
			result.Outcome, result.Message = report.Error, failure.Error()
		}
		r.report.Results = append(r.report.Results, result)
	}
	return err
}

func (r *rehearsal) concludeApp(result *report.Result, app deployment.App) error {
	h := history{
		baseline: r.baseline[app.Name], control: r.control[app.Name], upgraded: r.upgraded[app.Name],
		prunableBefore: r.prunableBefore[app.Name], prunableAfter: r.prunableAfter[app.Name], trackingLabel: r.trackingLabel(),
	}
	sorted := conclude(result, app, h)
	result.Message = redact.Message(result.Message)
	for i := range result.Findings {
		result.Findings[i].Message = redact.Message(result.Findings[i].Message)
	}
	if len(sorted) == 0 {
		return nil
	}
	return r.saveEvidence(result, h, sorted)
}
