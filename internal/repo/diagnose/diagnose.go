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
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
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
	shared      []repo.Shared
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
	r, apps := report.New(report.ModeDiagnose, options.Command), options.Repository.Apps
	autoscalers, shared, globalRules := repo.AutoscalersOf(apps, options.Repository.LiveObjects...), repo.SharedObjects(apps), options.Repository.GlobalRules()
	var patches []patched
	blank := report.Result{ArgoCD: options.Release.Version, Binary: options.Release.Binary}
	r, err := deployment.Run(ctx, options.Options, r, blank, func(deployed *deployment.Deployment) error {
		s := &session{
			Options: options, deployment: deployed, autoscalers: autoscalers, shared: shared, globalRules: globalRules,
			trials: semaphore.NewWeighted(int64(max(deployed.Cluster.Info().MaxCases, 1))),
		}
		failure := s.play(ctx)
		more, err := s.conclude(r, failure, ctx.Err() != nil)
		patches = append(patches, more...)
		return errors.Join(redact.ErrorWithLog(failure), err)
	})
	if r != nil {
		err = errors.Join(err, savePatches(ctx, options, r, patches))
	}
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
func (s *session) conclude(r *report.Report, failure error, interrupted bool) (patches []patched, err error) {
	ran := s.deployment.ArgoCD.Environment()
	r.Environments = lists.Distinct(append(r.Environments, ran))
	for _, app := range s.deployment.Apps() {
		result := report.Result{
			Scenario: app.Label, ArgoCD: ran.ArgoCD, Binary: s.Release.Binary, Kubernetes: ran.Kubernetes, Backend: ran.Backend, Verdict: report.Inconclusive,
		}
		c := s.cases[app.Name]
		switch {
		case app.LeftOut != "":
			app.Skip(&result, app.LeftOut)
		case c != nil && c.err == nil:
			c.judge(&result)
			// Saving no patch removes an earlier run's.
			err = cmp.Or(err, deployment.SaveEvidence(s.Out, &result, patchFile, nil),
				deployment.SaveEvidence(s.Out, &result, proofFile, bytes.Join(c.proofs, []byte("---\n"))))
			if c.patch != nil {
				patches = append(patches, patched{len(r.Results), c.remedy})
			}
		case interrupted:
			result.Outcome = report.NotRun
		case c != nil:
			c.judge(&result)
			result.Outcome, result.Verdict, result.Message = report.Error, report.Inconclusive, redact.ErrorWithLog(cmp.Or(failure, c.err)).Error()
		default:
			result.Outcome, result.Message = report.Error, redact.ErrorWithLog(cmp.Or(failure, errors.New("it never settled"))).Error()
		}
		r.Results = append(r.Results, result)
	}
	return patches, err
}

// The files of an app's evidence.
const (
	patchFile = "fix.patch"
	proofFile = "scenario.yaml"
)

func isSynced(app *argocd.Application) bool { return app.Status.Sync.Status == argocd.Synced }
