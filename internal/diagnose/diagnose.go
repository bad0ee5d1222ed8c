// Package diagnose finds why a user's Applications will not stay Synced, and proves a fix on a throwaway cluster.
package diagnose

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/gitops"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
	"github.com/argocd-conformance/argocd-conformance/internal/stage"
)

// Options says what to diagnose.
type Options struct {
	stage.Options
	// Out is the report's folder, where patches go.
	Out string
	// Command repeats the run.
	Command string
}

// appsAtOnce keeps enough trials going to fill the time that each spends waiting.
const appsAtOnce = 8

type session struct {
	Options
	stage       *stage.Stage
	autoscalers gitops.Autoscalers
	globalRules []gitops.GlobalRule
	trials      *semaphore.Weighted
	// cases is keyed by the app's name. It is nil until every app has settled.
	cases map[string]*appCase
}

// Run diagnoses every app. Once a cluster has started there is a report, with an error too.
func Run(ctx context.Context, options Options) (*report.Report, error) {
	if options.Progress == nil {
		options.Progress = func(string) {}
	}
	r := report.New(report.ModeDiagnose, options.Repository.Redact(options.Command))
	options.Progress("starting a throwaway cluster with Argo CD " + options.Release.Version)
	staged, err := stage.Start(ctx, options.Options)
	if err != nil {
		return nil, err
	}
	s := &session{
		Options: options, stage: staged, autoscalers: gitops.AutoscalersOf(options.Repository.Apps), globalRules: options.Repository.GlobalRules(),
		trials: semaphore.NewWeighted(int64(max(staged.Lab.Cluster.Info().MaxCases, 1))),
	}
	r.Environments = append(r.Environments, staged.ArgoCD.Environment())
	failure := s.play(ctx)
	r.Interrupted = ctx.Err() != nil
	err = errors.Join(s.safe(failure), s.conclude(r, failure), staged.Close())
	r.Seconds = time.Since(r.Started).Seconds()
	return r, err
}

func (s *session) play(ctx context.Context) error {
	ctx, cancel := backend.Within(ctx, s.stage.ArgoCD.Alive())
	defer cancel()
	s.Progress("syncing the Applications")
	states, err := s.stage.Deploy(ctx)
	if err != nil || len(states) == 0 {
		return err
	}
	if err := createTrialProject(ctx, s.stage.ArgoCD); err != nil {
		return err
	}
	s.Progress("examining " + page.Count(len(states), "Application"))
	s.cases = map[string]*appCase{}
	var group errgroup.Group
	group.SetLimit(appsAtOnce)
	for _, app := range s.stage.Apps() {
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

// safe is for errors, which may end with a log.
func (s *session) safe(err error) error {
	if err == nil {
		return nil
	}
	return errors.New(s.stage.RedactLines(err.Error()))
}

// conclude gives every app a result. One that was diagnosed before a failure keeps its verdict.
func (s *session) conclude(r *report.Report, failure error) (err error) {
	s.stage.Describe(r)
	ran := r.Environments[0]
	for _, app := range s.stage.Apps() {
		result := report.Result{
			Scenario: app.Name, ArgoCD: ran.ArgoCD, Binary: s.Release.Binary, Kubernetes: ran.Kubernetes, Backend: ran.Backend,
			Outcome: report.Skipped, Verdict: report.Inconclusive, Message: app.LeftOut,
		}
		c := s.cases[app.Name]
		switch {
		case app.LeftOut != "":
		case c != nil && c.err == nil:
			c.judge(&result)
			err = cmp.Or(err, s.savePatch(&result, c.patch))
		case r.Interrupted:
			result.Outcome = report.NotRun
		case c != nil:
			c.judge(&result)
			result.Outcome, result.Verdict, result.Message = report.Error, report.Inconclusive, s.safe(cmp.Or(failure, c.err)).Error()
		default:
			result.Outcome, result.Message = report.Error, s.safe(cmp.Or(failure, errors.New("it never settled"))).Error()
		}
		r.Results = append(r.Results, result)
	}
	return err
}

func (s *session) savePatch(result *report.Result, patch *gitops.Patch) error {
	// The cluster has accepted the name, so it is fit for a folder.
	artifact := path.Join(report.EvidenceFolder, result.Scenario, "fix.patch")
	file := filepath.Join(s.Out, filepath.FromSlash(artifact))
	if patch == nil {
		// An earlier run's would pass for this one's.
		_ = os.Remove(file)
		return nil
	}
	err := os.MkdirAll(filepath.Dir(file), 0o777)
	if err == nil {
		err = os.WriteFile(file, []byte(patch.Diff), 0o666)
	}
	if err != nil {
		return fmt.Errorf("save the patch for %s: %w", result.Scenario, err)
	}
	result.Artifacts = []string{artifact}
	return nil
}

func isSynced(app *argocd.Application) bool { return app.Status.Sync.Status == argocd.Synced }
