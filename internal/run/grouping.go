package run

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// group sorts rounds by the installation that they need, largest group first.
func (c *clusterRun) group(ctx context.Context, rounds []round) ([]*group, error) {
	ctx, release := backend.Within(ctx, c.cluster.Alive())
	defer release()
	if c.Seed != 0 {
		rand.New(rand.NewPCG(c.Seed, 0)).Shuffle(len(rounds), func(i, j int) { rounds[i], rounds[j] = rounds[j], rounds[i] })
	}
	needsOf := map[*scenario.Case]needs{}
	var groups []*group
	for _, each := range rounds {
		if _, done := needsOf[each.Case]; !done {
			claims, err := c.sharedNames(ctx, each.Case)
			if err != nil {
				return nil, err
			}
			needsOf[each.Case] = needs{
				claims: claims, second: each.Case.UsesSecondCluster(), signatures: each.Case.ChecksSignatures(), redefines: each.Case.DefinesKindsInSecondCluster(),
				ssh: each.Case.UsesSSH(), alone: each.Case.Disturbs(), renderers: each.Case.Renders(), sets: each.Case.HasSets(),
			}
		}
		next := member{each, needsOf[each.Case]}
		install := backend.Install{Release: each.Release, Settings: c.Common.With(each.Case.ArgoCDSettings(c.Timers)), Signatures: next.signatures, SSH: next.ssh}
		if c.Guest != nil {
			// There is only the one installation, and the cases that it does not suit were skipped.
			install, next.signatures = backend.Install{Release: each.Release}, false
		}
		i := slices.IndexFunc(groups, func(g *group) bool { return g.takes(next, install) })
		if i < 0 {
			i, groups = len(groups), append(groups, &group{clusterRun: c, install: install, from: each.From, number: len(groups) + 1})
		}
		groups[i].members = append(groups[i].members, next)
		groups[i].install.Renderers = groups[i].install.Renderers || next.renderers
		groups[i].install.ApplicationSets = groups[i].install.ApplicationSets || next.sets
	}
	slices.SortStableFunc(groups, func(a, b *group) int { return len(b.members) - len(a.members) })
	return groups, nil
}

func (g *group) takes(next member, install backend.Install) bool {
	if g.install.Release != install.Release || g.from != next.From || !reflect.DeepEqual(g.install.Settings, install.Settings) {
		return false
	}
	if first := g.members[0]; first.alone || next.alone || first.second != next.second || first.signatures != next.signatures || first.ssh != next.ssh || first.redefines != next.redefines {
		return false
	}
	// Those that upgrade all wait at that step together, so they must all be able to run at once.
	return !g.upgrades() || len(g.members) < g.cluster.Info().MaxCases &&
		!slices.ContainsFunc(g.claimed(), func(name string) bool { return slices.Contains(next.claims, name) })
}

// solitary is true of a group that needs the only Argo CD in its cluster.
func (g *group) solitary() bool {
	// One that looks into other namespaces would work on the apps and sets of its neighbours. Some releases do so whatever the list says.
	// A case goes to the second cluster for kinds that stay the same, and any controller that runs would learn of a change there late.
	return g.install.Settings.ReachOtherNamespaces() || g.upgrades() || g.members[0].redefines
}

// batches parts groups into those that may run side by side, and keeps their order. The cluster has one release's CRDs at a time.
func batches(groups []*group) [][]*group {
	var parted [][]*group
	for _, g := range groups {
		i := slices.IndexFunc(parted, func(batch []*group) bool {
			return !g.solitary() && !batch[0].solitary() && batch[0].install.Release == g.install.Release
		})
		if i < 0 {
			i, parted = len(parted), append(parted, nil)
		}
		parted[i] = append(parted[i], g)
	}
	return parted
}

// sharedNames lists what a case uses outside its own namespace.
func (c *clusterRun) sharedNames(ctx context.Context, of *scenario.Case) ([]string, error) {
	names := lists.Map(of.Namespaces(), func(namespace string) string { return "Namespace/" + namespace })
	// Two installations would take each other's objects for their own if their Applications had the same name.
	names = append(names, of.NamesInArgoCD()...)
	if of.MayRenderSharedNames() {
		names = append(names, "whatever is rendered")
	}
	for _, target := range of.Targets() {
		if target.Ref.IsArgoCDs() {
			continue
		}
		kind, err := c.cluster.Kube.Resolve(ctx, target.Ref.GroupKind())
		switch {
		case errors.Is(err, kube.ErrUnknownKind):
			// The case brings the definition, and takes it away again.
			names = append(names, target.Ref.Kind)
		case err != nil:
			return nil, err
		case !kind.Namespaced:
			names = append(names, target.Ref.Kind+"/"+target.Ref.Name)
		}
	}
	return names, nil
}
