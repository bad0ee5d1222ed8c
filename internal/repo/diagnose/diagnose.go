// Package diagnose finds why a user's Applications will not stay Synced, and proves a fix on a throwaway cluster.
package diagnose

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/redact"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/deployment"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
)

// Options says what to diagnose.
type Options struct {
	deployment.Options
	// Out is the report's folder, where patches and their proofs go.
	Out string
	// Command repeats the run.
	Command string
}

// trialProject allows everything, whatever the user's own projects allow.
const trialProject = "argocd-conformance-trial"

// appsAtOnce keeps enough trials going to fill the time that each spends waiting.
const appsAtOnce = 8

type session struct {
	Options
	deployment  *deployment.Deployment
	autoscalers repo.Autoscalers
	globalRules []repo.GlobalRule
	trials      *semaphore.Weighted
	// cases is keyed by the app's name. It is nil until every app has settled.
	cases map[string]*appCase
}

// Run diagnoses every app. Once a cluster has started there is a report, with an error too.
func Run(ctx context.Context, options Options) (*report.Report, error) {
	if options.Progress == nil {
		options.Progress = func(string) {}
	}
	r := report.New(report.ModeDiagnose, options.Command)
	options.Progress("starting a throwaway cluster with Argo CD " + options.Release.Version)
	deployed, err := deployment.Start(ctx, options.Options)
	if err != nil {
		return nil, err
	}
	s := &session{
		Options: options, deployment: deployed, autoscalers: repo.AutoscalersOf(options.Repository.Apps), globalRules: options.Repository.GlobalRules(),
		trials: semaphore.NewWeighted(int64(max(deployed.Cluster.Info().MaxCases, 1))),
	}
	r.Environments = append(r.Environments, deployed.ArgoCD.Environment())
	failure := s.play(ctx)
	r.Interrupted = ctx.Err() != nil
	err = errors.Join(redact.ErrorWithLog(failure), s.conclude(r, failure), deployed.Close())
	r.Seconds = time.Since(r.Started).Seconds()
	return r, err
}

func (s *session) play(ctx context.Context) error {
	ctx, cancel := backend.Within(ctx, s.deployment.ArgoCD.Alive())
	defer cancel()
	s.Progress("syncing the Applications")
	states, err := s.deployment.Deploy(ctx)
	if err != nil || len(states) == 0 {
		return err
	}
	if err := backend.CreateOpenProject(ctx, s.deployment.Cluster.Kube, s.deployment.ArgoCD.Info().Namespace, trialProject); err != nil {
		return err
	}
	s.Progress("examining " + page.Count(len(states), "Application"))
	s.cases = map[string]*appCase{}
	var group errgroup.Group
	group.SetLimit(appsAtOnce)
	for _, app := range s.deployment.Apps() {
		if state, runs := states[app.Name]; runs && app.LeftOut == "" {
			c := &appCase{session: s, App: app, state: state}
			s.cases[app.Name] = c
			group.Go(func() error {
				started := time.Now()
				c.err = c.diagnose(ctx)
				c.seconds = time.Since(started).Seconds()
				return nil
			})
		}
	}
	return cmp.Or(group.Wait(), context.Cause(ctx))
}

// conclude gives every app a result. One that was diagnosed before a failure keeps its verdict.
func (s *session) conclude(r *report.Report, failure error) (err error) {
	s.deployment.Describe(r)
	ran := r.Environments[0]
	for _, app := range s.deployment.Apps() {
		result := report.Result{
			Scenario: app.Name, ArgoCD: ran.ArgoCD, Binary: s.Release.Binary, Kubernetes: ran.Kubernetes, Backend: ran.Backend,
			Outcome: report.Skipped, Verdict: report.Inconclusive, Message: app.LeftOut,
		}
		c := s.cases[app.Name]
		switch {
		case app.LeftOut != "":
		case c != nil && c.err == nil:
			c.judge(&result)
			err = cmp.Or(err, s.saveRemedy(&result, c.remedy))
		case r.Interrupted:
			result.Outcome = report.NotRun
		case c != nil:
			c.judge(&result)
			result.Outcome, result.Verdict, result.Message = report.Error, report.Inconclusive, redact.ErrorWithLog(cmp.Or(failure, c.err)).Error()
		default:
			result.Outcome, result.Message = report.Error, redact.ErrorWithLog(cmp.Or(failure, errors.New("it never settled"))).Error()
		}
		r.Results = append(r.Results, result)
	}
	return err
}

// The files of an app's evidence.
const (
	patchFile = "fix.patch"
	proofFile = "scenario.yaml"
)

func (s *session) saveRemedy(result *report.Result, chosen remedy) error {
	var diff []byte
	if chosen.patch != nil {
		diff = []byte(chosen.patch.Diff)
	}
	return errors.Join(deployment.SaveEvidence(s.Out, result, patchFile, diff), deployment.SaveEvidence(s.Out, result, proofFile, bytes.Join(chosen.proofs, []byte("---\n"))))
}

func isSynced(app *argocd.Application) bool { return app.Status.Sync.Status == argocd.Synced }
