// Package explore searches for sync bugs. It generates scenarios, hands them to the player, and traces each failure to a small one.
package explore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/explore/edit"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/redact"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/run"
	"github.com/argocd-conformance/argocd-conformance/internal/run/timeline"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// Options describes an exploration. Of run.Options it reads what a pool does, and Out, Seed, Shard, IgnoreKnown, Command and Catalogue.
// Releases has the one to explore, and may have a second to compare it with. From, if set, is the older of the two.
type Options struct {
	run.Options
	// Checkout is nil to start from the built-in objects.
	*Checkout
	Budget time.Duration
	// Batches, unless it is 0, is how many to play in all shards together.
	Batches  int
	Progress func(string)
}

// Checkout is what edits start from.
type Checkout struct {
	Apps     []App
	Settings scenario.Settings
	// LeftOut says which objects are not among them, and why.
	LeftOut []string
}

// App is one of a user's Applications.
type App struct {
	Name                        string
	SyncOptions, CompareOptions []string
	Starts                      []edit.Start
}

const (
	// batchesPerCluster bounds what piles up in a cluster, such as namespaces and repositories.
	batchesPerCluster = 200
	// batchesPerCPU keeps the processors busy while batches wait.
	batchesPerCPU = 3
	// longestWindDown is the end of the budget in which no batch begins, so that the last findings can be shrunk.
	longestWindDown = 2 * time.Minute
	progressEvery   = 30 * time.Second
)

// exploration is the state of a whole run.
type exploration struct {
	Options
	started time.Time
	serial  atomic.Int64
	// next is the number of the next batch.
	next  int
	turns sync.Map

	mu      sync.Mutex
	result  Result
	causes  []*cause
	unsaved error
}

// search is the part of an exploration that one set of clusters serves.
type search struct {
	*exploration
	// pools has one for each release.
	pools        []*run.Pool
	control      *edit.Control
	plainRemoval edit.Edit
	// subjects has a list for each app.
	subjects      [][]*edit.Subject
	investigating sync.WaitGroup
}

// Run explores until the budget is spent or ctx ends. There is a result even with an error.
func Run(ctx context.Context, options Options) (*Result, error) {
	x := &exploration{Options: options, started: time.Now()}
	x.Shard = cmp.Or(x.Shard, &report.Shard{Index: 1, Count: 1})
	x.next, x.result = x.Shard.Index-1, newResult(options)
	err := x.prepare()
	if err == nil {
		budget, cancel := context.WithTimeout(ctx, x.Budget)
		defer cancel()
		defer x.showProgress()()
		for err == nil && x.goesOn() && budget.Err() == nil {
			err = x.searchOnce(budget)
		}
		if budget.Err() != nil {
			err = nil
		}
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	x.result.Interrupted, x.result.Seconds = ctx.Err() != nil, timeline.Seconds(time.Since(x.started))
	x.result.sort()
	return &x.result, errors.Join(redact.ErrorWithLog(err), x.unsaved)
}

func (x *exploration) prepare() (err error) {
	if x.Checkout == nil {
		x.Checkout = &Checkout{Apps: make([]App, 1)}
		if x.Apps[0].Starts, err = edit.BuiltIn(); err != nil {
			return err
		}
	}
	x.result.LeftOut = x.LeftOut
	if x.Catalogue == nil {
		x.Catalogue, err = scenario.Catalogue()
	}
	return err
}

func (x *exploration) goesOn() bool {
	return (x.Batches == 0 || x.next < x.Batches) && time.Since(x.started) < x.Budget-min(x.Budget/4, longestWindDown)
}

// searchOnce plays batches on new clusters, and ends when all that they brought up has been looked into.
func (x *exploration) searchOnce(ctx context.Context) error {
	s := &search{exploration: x}
	defer s.close(ctx)
	if err := s.open(ctx); err != nil {
		return err
	}
	defer s.investigating.Wait()
	var batches errgroup.Group
	batches.SetLimit(min(batchesPerCPU*runtime.NumCPU(), s.pools[0].Cluster().Info().MaxCases/2))
	var failed atomic.Bool
	for n := 0; n < batchesPerCluster && x.goesOn() && ctx.Err() == nil && !failed.Load(); n++ {
		number := x.next
		x.next += x.Shard.Count
		batches.Go(func() error {
			err := errors.Join(s.searchBatch(ctx, number), errors.Join(lists.Map(s.pools, (*run.Pool).Err)...))
			failed.CompareAndSwap(false, err != nil)
			return err
		})
	}
	return batches.Wait()
}

func (s *search) open(ctx context.Context) error {
	starts := lists.FlatMap(s.Apps, func(app App) []edit.Start { return app.Starts })
	for _, release := range s.Releases {
		s.Progress(fmt.Sprintf("starting Kubernetes %s and Argo CD %s", s.Kubernetes[0], release))
		pool, err := run.OpenPool(ctx, s.Options.Options, release, &scenario.Case{Setup: scenario.Setup{Settings: s.Settings}})
		if err != nil {
			return err
		}
		s.pools = append(s.pools, pool)
		if err := edit.Define(ctx, pool.Cluster().Kube, starts); err != nil {
			return err
		}
		if err := pool.Err(); err != nil {
			return err
		}
	}
	var err error
	if s.control, err = edit.NewControl(ctx, s.pools[0].Cluster().Kube); err != nil {
		return err
	}
	if s.plainRemoval, err = s.control.PlainRemoval(ctx); err != nil {
		return err
	}
	for _, app := range s.Apps {
		if err := s.addSubjects(ctx, app); err != nil {
			return err
		}
	}
	if len(s.subjects) == 0 {
		return exit.Usagef("no object of the checkout can be edited, for the reasons above")
	}
	return nil
}

func (s *search) addSubjects(ctx context.Context, app App) error {
	var subjects []*edit.Subject
	for _, start := range app.Starts {
		subject, err := s.control.Subject(ctx, start)
		switch {
		case err == nil:
			subjects = append(subjects, subject)
			s.record(func(r *Result) { r.reach(subject) })
		case edit.IsRefusal(err) || errors.Is(err, kube.ErrUnknownKind):
			why := fmt.Sprintf("%s/%s of %s: %s", start.Kind(), scenario.RefTo(start.Object).Name, cmp.Or(app.Name, "the built-in objects"), edit.WhyRefused(err))
			s.record(func(r *Result) { r.LeftOut = lists.Distinct(append(r.LeftOut, why)) })
		default:
			return err
		}
	}
	if len(subjects) > 0 {
		s.subjects = append(s.subjects, subjects)
	}
	return nil
}

func (s *search) close(ctx context.Context) {
	for _, pool := range s.pools {
		warnings := pool.Close(ctx)
		s.record(func(r *Result) { r.Warnings = append(r.Warnings, warnings...) })
	}
}

// setupOf returns the options of one of the user's apps.
func (s *search) setupOf(name string) setup {
	app := s.Apps[slices.IndexFunc(s.Apps, func(app App) bool { return app.Name == name })]
	own := setup(slices.Concat(
		lists.Map(app.SyncOptions, func(value string) option { return optionOf(syncOption, value) }),
		lists.Map(app.CompareOptions, func(value string) option { return optionOf(compareOption, value) }),
	))
	if slices.ContainsFunc(app.Starts, func(start edit.Start) bool { return len(start.Rules) > 0 }) {
		own = append(own, ownRules)
	}
	if len(s.Settings.Config)+len(s.Settings.Params) > 0 {
		own = append(own, ownSettings)
	}
	return lists.Distinct(append(own, outOfSyncOnly, deletion))
}

func (x *exploration) record(change func(*Result)) {
	x.mu.Lock()
	defer x.mu.Unlock()
	change(&x.result)
}

func (x *exploration) reached(e edit.Edit) {
	x.record(func(r *Result) {
		kind := r.reach(e.Subject)
		r.Edits++
		kind.Edits++
		if !e.Replaces() {
			kind.Fields = lists.Sorted(kind.Fields, []string{e.Field(e.At)})
		}
	})
}

// showProgress prints a line now and then, until it is stopped.
func (x *exploration) showProgress() (stop func()) {
	ticker, stopped := time.NewTicker(progressEvery), make(chan struct{})
	go func() {
		defer ticker.Stop()
		for {
			select {
			case <-ticker.C:
				x.record(func(r *Result) { x.Progress(r.counts()) })
			case <-stopped:
				return
			}
		}
	}()
	return func() { close(stopped) }
}
