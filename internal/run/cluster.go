package run

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
)

// clusterRun plays every round of one Kubernetes version. Releases share it, each in installations of its own.
type clusterRun struct {
	*run
	cluster *cluster.Cluster
	claims  claims
	// places bounds how many cases run at once.
	places *semaphore.Weighted
	// filling is held by the one large group that still has cases to begin. Every controller follows every
	// change in the cluster, so large groups side by side would cost more than one after the other.
	filling *semaphore.Weighted
	// announced holds the releases whose start the listener has heard of.
	announced sync.Map
	// wantsClusterLogs is set by any error of the harness.
	wantsClusterLogs atomic.Bool

	// tidying is the clean-up of cases. It is cut short when nothing is left to play, since the cluster goes anyway.
	tidying     sync.WaitGroup
	tidyCtx     context.Context
	stopTidying context.CancelFunc
}

func (r *run) playCluster(ctx context.Context, kubernetes string, rounds []round) {
	c, err := r.startCluster(ctx, kubernetes, releasesOf(rounds))
	if err != nil {
		r.giveUp(ctx, rounds, err)
		return
	}
	defer c.close(ctx)
	groups, err := c.group(ctx, rounds)
	if err != nil {
		r.giveUp(ctx, rounds, err)
	}
	for _, batch := range batches(groups) {
		c.playGroups(ctx, batch, c.cluster.Info().MaxInstallations)
		if batch[0].members[0].redefines {
			c.tidying.Wait()
		}
	}
}

func (r *run) startCluster(ctx context.Context, kubernetes string, releases []release.Release) (*clusterRun, error) {
	if r.Guest == nil {
		r.Listener.Note(fmt.Sprintf("starting Kubernetes %s (%s)", kubernetes, r.Backend.Name()))
	}
	started, err := cluster.Start(ctx, r.Backend, backend.Options{Kubernetes: kubernetes, Releases: releases, Progress: r.Listener.Note})
	if err != nil {
		return nil, err
	}
	return r.on(ctx, started), nil
}

func (r *run) on(ctx context.Context, started *cluster.Cluster) *clusterRun {
	addOnce(r, &r.report.Simulated, started.Simulated()...)
	c := &clusterRun{run: r, cluster: started, places: semaphore.NewWeighted(int64(started.Info().MaxCases)), filling: semaphore.NewWeighted(1)}
	c.tidyCtx, c.stopTidying = context.WithCancel(ctx)
	return c
}

func (c *clusterRun) close(ctx context.Context) {
	c.stopTidying()
	c.tidying.Wait()
	c.saveControlPlaneLogs(ctx)
	if err := c.cluster.Close(); err != nil && c.Guest != nil {
		addOnce(c.run, &c.report.Incomplete, err.Error())
	} else if err != nil {
		c.warn(fmt.Sprintf("the cluster was not removed whole, so run `argocd-conformance clean`: %v", err))
	}
}

// playGroups keeps one lane on the largest groups, which use the processors, and the others on the
// smallest, which mostly wait.
func (c *clusterRun) playGroups(ctx context.Context, groups []*group, lanes int) {
	var mu sync.Mutex
	next := func(lane int) (g *group) {
		mu.Lock()
		defer mu.Unlock()
		switch {
		case len(groups) == 0 || ctx.Err() != nil:
		case lane == 0:
			g, groups = groups[0], groups[1:]
		default:
			g, groups = groups[len(groups)-1], groups[:len(groups)-1]
		}
		return g
	}
	var working sync.WaitGroup
	for lane := range lanes {
		working.Go(func() {
			for g := next(lane); g != nil; g = next(lane) {
				g.play(ctx)
			}
		})
	}
	working.Wait()
}

func releasesOf(rounds []round) []release.Release {
	var releases []release.Release
	for _, each := range rounds {
		releases = append(releases, cmp.Or(each.From, each.Release), each.Release)
	}
	return lists.Distinct(releases)
}
