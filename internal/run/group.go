package run

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// smallGroup is the size up to which a group does not queue for places behind a large one.
const smallGroup = 3

// group is the rounds that share one installation.
type group struct {
	*clusterRun
	number  int
	install backend.Install
	// from is the release that is installed first, if the members upgrade.
	from    release.Release
	members []member

	argo *cluster.Installation
	// fromVersion is what that first release said of itself.
	fromVersion string
	wantsLogs   atomic.Bool
}

type member struct {
	round
	needs
}

// needs is what a case asks of its installation.
type needs struct {
	// claims are the names that it shares with other cases.
	claims []string
	// Cases that share an installation agree on second, signatures, ssh and redefines, and none of them is alone.
	// One may bring the rest for all.
	second, signatures, ssh, redefines, alone, renderers, sets bool
}

func (g *group) upgrades() bool { return g.from != release.Release{} }

func (g *group) large() bool { return len(g.members) > smallGroup }

func (g *group) claimed() []string {
	return lists.FlatMap(g.members, func(m member) []string { return m.claims })
}

func (g *group) play(ctx context.Context) {
	filled := func() {}
	if g.large() && !g.upgrades() {
		if g.filling.Acquire(ctx, 1) != nil {
			return
		}
		filled = sync.OnceFunc(func() { g.filling.Release(1) })
		defer filled()
	}
	first := g.install
	if g.upgrades() {
		first.Release = g.from
	}
	if _, told := g.announced.LoadOrStore(first.Release, true); !told && g.Guest == nil {
		g.Listener.Note(fmt.Sprintf("starting Argo CD %s", first.Release))
	}
	if err := g.start(ctx, first); err != nil {
		g.wantsClusterLogs.Store(true)
		for _, m := range g.members {
			g.giveUp(ctx, []round{m.round}, err)
		}
		return
	}
	if g.upgrades() {
		g.fromVersion = g.argo.Info().Version
		g.playUpgrade(ctx)
	} else {
		g.playSideBySide(ctx, filled)
	}
	g.noteEnvironment(g.argo.Environment())
	g.saveLogs(ctx)
	// After an interrupt, closing the cluster does this.
	if err := g.argo.Stop(ctx); err != nil && ctx.Err() == nil {
		g.warn(fmt.Sprintf("Argo CD %s did not stop cleanly: %v", g.install.Release, err))
	}
}

func (g *group) start(ctx context.Context, install backend.Install) (err error) {
	if g.members[0].Case.AsksClouds() {
		g.argo, err = g.cluster.InstallWithClouds(ctx, install)
	} else {
		g.argo, err = g.cluster.Install(ctx, install)
	}
	if err != nil || !g.members[0].second {
		return err
	}
	if err := g.argo.AddSecond(ctx, scenario.SecondCluster); err != nil {
		return errors.Join(err, g.argo.Stop(ctx))
	}
	return nil
}

// playSideBySide calls filled once every member that need not wait for a name has a place.
func (g *group) playSideBySide(ctx context.Context, filled func()) {
	var playing sync.WaitGroup
	// Those that take turns begin first, since they take longest.
	for _, m := range lists.Where(g.members, member.takesTurns) {
		playing.Go(func() {
			if visit := g.cluster.Info().Visit; visit != nil {
				if err := visit.ReserveNames(ctx); err != nil {
					g.giveUp(ctx, []round{m.round}, err)
					return
				}
			}
			giveBack, err := g.claims.take(ctx, m.claims)
			if err != nil {
				return
			}
			leave, err := g.takePlace(ctx)
			switch {
			case err != nil:
			case g.Guest != nil:
				// Its apps count until they are gone.
				g.playMember(ctx, m, nil, func() { giveBack(); leave() })
			default:
				defer leave()
				g.playMember(ctx, m, nil, giveBack)
			}
		})
	}
	for _, m := range slices.DeleteFunc(slices.Clone(g.members), member.takesTurns) {
		leave, err := g.takePlace(ctx)
		if err != nil {
			break
		}
		playing.Go(func() { g.playMember(ctx, m, nil, leave) })
	}
	filled()
	playing.Wait()
}

func (m member) takesTurns() bool { return len(m.claims) > 0 }

func (g *group) takePlace(ctx context.Context) (leave func(), err error) {
	if !g.large() && g.Guest == nil {
		return func() {}, nil
	}
	return func() { g.places.Release(1) }, g.places.Acquire(ctx, 1)
}

// playUpgrade replaces Argo CD once, when every member has reached its upgrade step or ended.
func (g *group) playUpgrade(ctx context.Context) {
	giveBack, err := g.claims.take(ctx, g.claimed())
	if err != nil {
		return
	}
	var arriving, playing, tidied sync.WaitGroup
	arriving.Add(len(g.members))
	tidied.Add(len(g.members))
	replace := sync.OnceValue(func() error {
		arriving.Wait()
		if err := g.argo.Replace(ctx, g.install); err != nil {
			return fmt.Errorf("upgrade to Argo CD %s: %w", g.install.Release, err)
		}
		return nil
	})
	for _, m := range g.members {
		playing.Go(func() {
			arrive := sync.OnceFunc(arriving.Done)
			defer arrive()
			g.playMember(ctx, m, func(context.Context) error {
				arrive()
				return replace()
			}, tidied.Done)
		})
	}
	playing.Wait()
	g.tidying.Go(func() {
		tidied.Wait()
		giveBack()
	})
}
