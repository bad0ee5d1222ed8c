package run

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/run/timeline"
)

// run is the state that a run's goroutines share.
type run struct {
	Options
	jobs []Job
	// builtIn has the digest of each variant of the catalogue.
	builtIn map[string]string
	// evidence is this run's own folder under Out, so that an earlier report's evidence is never written over.
	evidence string
	hold     sync.Once
	// abort ends the run for bad input that only a backend could notice.
	abort context.CancelCauseFunc

	mu     sync.Mutex
	report *report.Report
	// rounds holds each job's results so far.
	rounds [][]report.Result
}

// Run returns a report with a result for every job. What a cancelled context cut short is not-run.
// The only errors are those of bad usage; any other fault is in the results.
func Run(ctx context.Context, options Options) (*report.Report, error) {
	options.Repeat = max(options.Repeat, 1)
	options.Listener = cmp.Or[Listener](options.Listener, silence{})
	options, err := options.withCatalogue()
	if err != nil {
		return nil, exit.With(exit.Usage, err)
	}
	r := &run{Options: options, report: report.New(report.ModeRun, options.Command)}
	r.report.Timers, r.report.KnownIgnored, r.report.Seed = options.Timers.Describe(), options.IgnoreKnown, options.Seed
	r.report.Features = options.features()
	r.report.CatalogueSize = len(options.Catalogue)
	r.builtIn = map[string]string{}
	for _, c := range options.Catalogue {
		r.builtIn[c.Name] = c.Digest
	}
	if options.Guest != nil {
		r.report.Installations, r.report.Warnings = []report.Installation{options.Guest.Host.Description}, slices.Clone(options.Guest.Host.Warnings)
	}
	r.evidence = newEvidenceFolder(r.report.Started)
	r.jobs, r.report.Shard = options.shard(options.plan())
	if len(r.jobs) == 0 {
		return nil, exit.Usagef("this shard has nothing to run; use fewer shards than there are results")
	}
	r.rounds = make([][]report.Result, len(r.jobs))
	r.Listener.Planned(len(r.jobs))
	r.report.Results = lists.Map(r.jobs, r.notRun)

	working, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	r.abort = abort
	for _, kubernetes := range options.Kubernetes {
		if rounds := r.roundsOn(kubernetes); len(rounds) > 0 && working.Err() == nil {
			r.playCluster(working, kubernetes, rounds)
		}
	}
	if ctx.Err() == nil && working.Err() != nil {
		return nil, context.Cause(working)
	}
	r.report.Interrupted = ctx.Err() != nil
	r.report.Seconds = timeline.Seconds(time.Since(r.report.Started))
	report.SortResults(r.report.Results)
	return r.report, nil
}

// round is one playing of a job.
type round struct {
	Job
	index int
	// number counts from 1.
	number int
	// deliver is set for a round of a Pool, which has no report.
	deliver func(Ending)
}

// roundsOn lists what is to be played on one cluster, and settles the jobs that need no playing.
func (r *run) roundsOn(kubernetes string) []round {
	var rounds []round
	for number := 1; number <= r.Repeat; number++ {
		for index, job := range r.jobs {
			switch why := r.whySkipped(job); {
			case job.Kubernetes != kubernetes:
			case why == "":
				rounds = append(rounds, round{Job: job, index: index, number: number})
			case number == 1:
				skipped := &r.report.Results[index]
				skipped.Outcome, skipped.Message, skipped.Absent = report.Skipped, why, r.absent(job).Names()
				r.Listener.Finished(job, *skipped)
			}
		}
	}
	return rounds
}

func (r *run) notRun(job Job) report.Result {
	result := report.Result{
		Scenario: job.Case.Name, Summary: job.Case.Summary, Links: job.Case.Links, Digest: job.Case.Digest,
		Features: job.Case.Features, Control: job.Case.Control, BuiltIn: r.builtIn[job.Case.Name] == job.Case.Digest,
		ArgoCD: job.Release.Version, From: job.From.Version, Binary: job.Release.Binary, Unmeasured: !job.Release.IsMeasured(),
		Kubernetes: job.Kubernetes, Backend: r.Backend.Name(), Timers: r.Timers.Name,
		Outcome: report.NotRun, Verdict: report.Inconclusive,
	}
	if r.CommandFor != nil {
		result.Command = r.CommandFor(job)
	}
	return result
}

// finish takes in one round's result. A job stays not-run until it has been played as often as was asked.
func (r *run) finish(played round, ending Ending) {
	if played.deliver != nil {
		played.deliver(ending)
		return
	}
	result := ending.Result
	r.mu.Lock()
	r.rounds[played.index] = append(r.rounds[played.index], result)
	complete := len(r.rounds[played.index]) == r.Repeat
	if complete {
		result = combine(r.rounds[played.index])
		r.report.Results[played.index], r.rounds[played.index] = result, nil
	}
	r.mu.Unlock()
	if complete {
		r.Listener.Finished(played.Job, result)
	}
}

// giveUp ends rounds that a fault of the harness keeps from being played.
func (r *run) giveUp(ctx context.Context, rounds []round, err error) {
	if exit.CodeOf(err) == exit.Usage {
		r.abort(err)
	}
	if ctx.Err() != nil {
		return
	}
	for _, lost := range rounds {
		result := r.notRun(lost.Job)
		result.Outcome, result.Message = report.Error, err.Error()
		r.finish(lost, Ending{Result: result})
	}
}

func (r *run) warn(message string) { addOnce(r, &r.report.Warnings, message) }

func addOnce[T comparable](r *run, list *[]T, items ...T) {
	r.mu.Lock()
	defer r.mu.Unlock()
	*list = lists.Distinct(append(*list, items...))
}
