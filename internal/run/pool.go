package run

import (
	"cmp"
	"context"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/run/player"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// furtherClusters is how many clusters a pool runs beside its own. Each takes about a GiB.
const furtherClusters = 2

// Ending is how one playing of a case ended. Failure is nil unless its outcome is a failure.
type Ending struct {
	report.Result
	Failure *player.Failure
}

// Pool plays cases as they come, on one release and a cluster that stays up. It is safe for concurrent use.
// It saves no evidence.
type Pool struct {
	own     *clusterRun
	release release.Release
	// usual has the Argo CD that stays up. It starts for the first case that can use it.
	usual      *group
	startUsual func() error
	// installations bounds the other installations in the pool's cluster, and clusters the other clusters.
	installations, clusters *semaphore.Weighted
}

// OpenPool starts a cluster, whose Argo CD will suit cases like the given one. Of the options it reads
// Backend, Timers, Deadline, From, CommandFor and the first of Kubernetes. The pool ignores known outcomes.
// It serves until ctx ends. The caller closes it.
func OpenPool(ctx context.Context, options Options, on release.Release, like *scenario.Case) (*Pool, error) {
	options.IgnoreKnown = true
	own, err := newPoolRun(options).startCluster(ctx, options.Kubernetes[0], []release.Release{on})
	if err != nil {
		return nil, err
	}
	p := newPool(own, on)
	groups, err := own.group(ctx, []round{{Job: p.job(like)}})
	if err != nil {
		own.close(ctx)
		return nil, err
	}
	p.usual = groups[0]
	p.startUsual = sync.OnceValue(func() error { return p.usual.start(ctx, p.usual.install) })
	return p, nil
}

// PoolAround is a pool whose usual Argo CD runs already. It heeds known outcomes. It serves until ctx ends, and the cluster stays the caller's.
func PoolAround(ctx context.Context, options Options, argo *cluster.Installation, install backend.Install) *Pool {
	p := newPool(newPoolRun(options).on(ctx, argo.Cluster), install.Release)
	p.usual = &group{clusterRun: p.own, install: install, members: []member{{}}, argo: argo}
	p.startUsual = func() error { return nil }
	return p
}

func newPoolRun(options Options) *run {
	options.Out, options.Listener = "", silence{}
	return &run{Options: options, report: report.New(report.ModeRun, ""), abort: func(error) {}}
}

func newPool(own *clusterRun, on release.Release) *Pool {
	return &Pool{
		own: own, release: on,
		installations: semaphore.NewWeighted(int64(own.cluster.Info().MaxInstallations - 1)), clusters: semaphore.NewWeighted(furtherClusters),
	}
}

// Release is that on which the pool plays.
func (p *Pool) Release() release.Release { return p.release }

// Cluster is the one that stays up.
func (p *Pool) Cluster() *cluster.Cluster { return p.own.cluster }

// Err starts the Argo CD that stays up, and says why it cannot serve, if it cannot.
func (p *Pool) Err() error {
	if err := p.startUsual(); err != nil {
		return err
	}
	return context.Cause(p.usual.argo.Alive())
}

// Close ends the cluster, once no case is playing. It returns the warnings of the pool's life.
func (p *Pool) Close(ctx context.Context) []string {
	p.own.close(ctx)
	return p.own.report.Warnings
}

// Play gives a case its own Argo CD, or its own cluster, only if it needs that. What ctx cuts short is not-run.
func (p *Pool) Play(ctx context.Context, c *scenario.Case) Ending {
	return p.await(c, func(one round) {
		groups, err := p.own.group(ctx, []round{one})
		switch {
		case err != nil:
			p.own.giveUp(ctx, []round{one}, err)
		case groups[0].solitary():
			p.playApart(ctx, one)
		case p.suits(groups[0]):
			p.playAsUsual(ctx, groups[0].members[0])
		case p.installations.Acquire(ctx, 1) == nil:
			groups[0].play(ctx)
			p.installations.Release(1)
		}
	})
}

// Replay plays a case on a new cluster, as `run` would.
func (p *Pool) Replay(ctx context.Context, c *scenario.Case) Ending {
	return p.await(c, func(one round) { p.playApart(ctx, one) })
}

func (p *Pool) job(c *scenario.Case) Job {
	job := Job{Case: c, Release: p.release, Kubernetes: p.own.Kubernetes[0]}
	if c.Upgrades() {
		job.From = *cmp.Or(p.own.From, &release.Release{})
	}
	return job
}

func (p *Pool) await(c *scenario.Case, play func(round)) Ending {
	ending := Ending{Result: p.own.notRun(p.job(c))}
	if why := p.own.whySkipped(p.job(c)); why != "" {
		ending.Outcome, ending.Message = report.Skipped, why
		return ending
	}
	play(round{Job: p.job(c), deliver: func(ended Ending) { ending = ended }})
	return ending
}

func (p *Pool) suits(g *group) bool {
	has, wants := p.usual.install, g.install
	return p.usual.takes(g.members[0], wants) && (has.Renderers || !wants.Renderers) && (has.ApplicationSets || !wants.ApplicationSets)
}

func (p *Pool) playAsUsual(ctx context.Context, m member) {
	if err := p.Err(); err != nil {
		p.own.giveUp(ctx, []round{m.round}, err)
		return
	}
	giveBack, err := p.own.claims.take(ctx, m.claims)
	if err != nil {
		return
	}
	if p.own.places.Acquire(ctx, 1) != nil {
		giveBack()
		return
	}
	defer p.own.places.Release(1)
	p.usual.playMember(ctx, m, nil, giveBack)
}

func (p *Pool) playApart(ctx context.Context, one round) {
	if p.clusters.Acquire(ctx, 1) == nil {
		defer p.clusters.Release(1)
		p.own.playCluster(ctx, one.Kubernetes, []round{one})
	}
}
