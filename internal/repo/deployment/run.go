package deployment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
)

// Run gives work a deployment of each part in turn, and work adds a result to the report for each of its Apps.
// Apps that a failure keeps from their turn get a copy of blank. There is a report, with an error too, unless
// the first cluster could not be started.
func Run(ctx context.Context, options Options, r *report.Report, blank report.Result, work func(*Deployment) error) (_ *report.Report, err error) {
	parts, reported := Parts(options.Repository), map[string]bool{}
	for i := 0; i < len(parts) && err == nil; i++ {
		which := "a throwaway cluster"
		if len(parts) > 1 {
			which = fmt.Sprintf("throwaway cluster %d of %d", i+1, len(parts))
		}
		options.Progress("starting " + which + " with Argo CD " + options.Release.Version)
		var d *Deployment
		if d, err = Start(ctx, options, parts[i]); err == nil {
			d.reported = reported
			err = work(d)
			d.Describe(r)
			err = errors.Join(err, d.Close())
		} else if i == 0 && ctx.Err() == nil {
			return nil, err
		}
		for _, result := range r.Results {
			reported[result.Scenario] = true
		}
	}
	blank.Kubernetes, blank.Backend = cmp.Or(options.Kubernetes, release.DefaultKubernetes), options.Backend.Name()
	blank.Outcome, blank.Verdict = report.NotRun, report.Inconclusive
	for _, blank.Scenario = range parts[0].Labels() {
		if !reported[blank.Scenario] {
			r.Results = append(r.Results, blank)
		}
	}
	r.Warnings = append(r.Warnings, options.Repository.UnusedRepos()...)
	r.Interrupted, r.Seconds = ctx.Err() != nil, time.Since(r.Started).Seconds()
	return r, err
}
