// Package rehearse takes a user's Applications through an upgrade of Argo CD, and tells what the upgrade
// did to them that a restart of the old release does not.
package rehearse

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/redact"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/deployment"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/notes"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
)

// Options says what to rehearse.
type Options struct {
	Repository *repo.Repository
	Backend    backend.Backend
	Kubernetes string
	From, To   release.Release
	Accept     []Acceptance
	// MinCoverage is in percent.
	MinCoverage float64
	// Out is the report's folder, where evidence goes.
	Out string
	// Command repeats the run.
	Command string
	// Progress may be nil.
	Progress func(message string)
}

// rehearsal is that of one throwaway cluster.
type rehearsal struct {
	Options
	deployment    *deployment.Deployment
	report        *report.Report
	before, after report.Environment

	baseline, control, upgraded   map[string]*observation
	prunableBefore, prunableAfter map[string][]argocd.Resource
	cures                         map[string]cure
}

// Run rehearses the upgrade. There is a report, with an error too, unless no cluster could be started.
func Run(ctx context.Context, options Options) (*report.Report, error) {
	if options.Progress == nil {
		options.Progress = func(string) {}
	}
	whole := report.New(report.ModeRehearse, options.Command)
	whole.MinCoverage = options.MinCoverage
	addNotes(whole, options)
	deployed := deployment.Options{
		Repository: options.Repository, Backend: options.Backend, Kubernetes: options.Kubernetes,
		Release: options.From, Later: []release.Release{options.To}, Progress: options.Progress,
	}
	blank := report.Result{From: options.From.Version, ArgoCD: options.To.Version, Binary: options.To.Binary}
	whole, err := deployment.Run(ctx, deployed, whole, blank, func(d *deployment.Deployment) error {
		r := &rehearsal{Options: options, deployment: d, report: whole}
		err := redact.ErrorWithLog(r.play(ctx))
		return errors.Join(err, r.conclude(ctx, err))
	})
	if err == nil {
		accept(whole, options.Accept)
	}
	return whole, err
}

// addNotes reports what upstream's notes say of the user's settings, for the releases that the upgrade passes.
func addNotes(r *report.Report, options Options) {
	for _, hit := range notes.Check(options.Repository) {
		switch message := fmt.Sprintf("%s: %s", hit.Position, hit.Message); {
		case hit.Applies(options.From.Version) || !hit.Applies(options.To.Version):
		case hit.Breaks:
			r.Findings = append(r.Findings, report.Finding{Kind: hit.Name, Origin: report.Brought, Message: message + ".", Advice: hit.Advice})
		default:
			r.Warnings = append(r.Warnings, message+". "+hit.Advice)
		}
	}
}

func (r *rehearsal) play(ctx context.Context) (err error) {
	r.before = r.deployment.ArgoCD.Environment()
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
	r.after = r.deployment.ArgoCD.Environment()
	r.Progress("asking " + r.To.Version + " what it would prune")
	if r.prunableAfter, err = r.deployment.Prunable(ctx); err != nil {
		return err
	}
	return r.proveAdvice(ctx)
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
	// An app that has only hooks is always Synced, and shows nothing until it is synced.
	hooksOnly := lists.Where(lists.Keys(states), func(name string) bool {
		return r.baseline[name] != nil && r.baseline[name].hooksOnly && states[name].Application.Status.Sync.Status != argocd.Unknown
	})
	synced, err := r.deployment.Sync(ctx, argocd.SyncRequest{}, hooksOnly...)
	if err != nil {
		return nil, err
	}
	maps.Copy(states, synced)
	return observe(ctx, r.deployment, states)
}

func (r *rehearsal) historyOf(app string) history {
	return history{
		baseline: r.baseline[app], control: r.control[app], upgraded: r.upgraded[app],
		prunableBefore: r.prunableBefore[app], prunableAfter: r.prunableAfter[app], cure: r.cures[app],
		trackingLabel: r.trackingLabel(), guessed: r.Repository.SettingsGuessed != "",
	}
}

func (r *rehearsal) trackingLabel() string {
	return cmp.Or(r.Repository.Settings.Config["application.instanceLabelKey"], "app.kubernetes.io/instance")
}

// conclude gives every app a result. After a failure, none that ran is judged.
func (r *rehearsal) conclude(ctx context.Context, failure error) (err error) {
	r.report.Environments = lists.Distinct(append(r.report.Environments, r.before, cmp.Or(r.after, r.before)))
	for _, app := range r.deployment.Apps() {
		result := report.Result{
			Scenario: app.Label, From: r.before.ArgoCD, ArgoCD: cmp.Or(r.after.ArgoCD, r.To.Version), Binary: r.To.Binary,
			Kubernetes: r.before.Kubernetes, Backend: r.before.Backend, Outcome: report.NotRun, Verdict: report.Inconclusive,
		}
		switch {
		case failure == nil || app.LeftOut != "":
			err = cmp.Or(err, r.concludeApp(ctx, &result, app))
		case ctx.Err() == nil:
			result.Outcome, result.Message = report.Error, failure.Error()
		}
		r.report.Results = append(r.report.Results, result)
	}
	return err
}

func (r *rehearsal) concludeApp(ctx context.Context, result *report.Result, app deployment.App) error {
	h := r.historyOf(app.Name)
	if app.Source != nil && app.LeftOut == "" {
		h.otherVersion = app.Source.OtherVersion
		if h.ranThroughout() && slices.ContainsFunc(h.judge()[report.Brought], func(s symptom) bool { return s.kind == renderedDifferently }) {
			h.varying = r.Repository.VaryingFields(ctx, app.Source)
		}
	}
	sorted := conclude(result, app, h)
	if len(sorted) == 0 {
		return nil
	}
	return r.saveEvidence(result, h, sorted)
}
