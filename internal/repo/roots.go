package repo

import (
	"cmp"
	"context"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// unit is a file of manifests, a kustomization or a chart: something that a person could apply by hand.
type unit struct {
	Bundle
	// isPlain is true for a file of manifests.
	isPlain bool
	// defaultValues is true for a chart that was rendered without any values of the user's choosing.
	defaultValues bool
	// key is the position that stands for it in Rendering.read.
	key Position
	// reach holds all that it and its Applications read.
	reach map[Position]bool
	// rank counts the units that lead to it, and that it does not lead back to.
	rank int
}

func (d *discovery) scan(ctx context.Context) []*unit {
	own := d.Checkouts[0]
	var units []*unit
	charts := map[string]bool{}
	own.walk(".", func(name string, entry fs.DirEntry, err error) error {
		at := Position{Checkout: own, Path: name}
		switch {
		case ctx.Err() != nil:
			return fs.SkipAll
		case err != nil:
			d.Problems = append(d.Problems, Problem{at, plainPathError(err).Error()})
		case entry.IsDir() && charts[path.Dir(name)] && slices.Contains([]string{"templates", "charts", "crds", "tests", "ci"}, entry.Name()):
			return fs.SkipDir
		case entry.IsDir():
			if own.exists(path.Join(name, chartFile)) {
				charts[name] = true
				units = append(units, d.chartUnit(ctx, name))
			}
		case isKustomization(name) && !isFluxKustomization(own.parsed(name)):
			rendering := d.renderKustomize(ctx, request{Source: Source{Path: path.Dir(name)}, checkout: own})
			units = append(units, &unit{Bundle: Bundle{Position{Checkout: own, Path: path.Dir(name)}, rendering}, key: at})
		case isManifestName(name):
			if f := own.parsed(name); d.note(f) {
				bundle := Bundle{Position{Checkout: own, Path: path.Dir(name)}, Rendering{Objects: f.rendering().Objects}}
				units = append(units, &unit{Bundle: bundle, isPlain: true, key: at})
			}
		}
		return nil
	})
	return units
}

func (d *discovery) chartUnit(ctx context.Context, dir string, valueFiles ...string) *unit {
	at := Position{Checkout: d.Checkouts[0], Path: dir}
	rendering := d.renderHelm(ctx, request{Source: Source{Path: dir, Helm: &helmOptions{ValueFiles: valueFiles}}, checkout: at.Checkout})
	return &unit{Bundle: Bundle{at, rendering}, key: at, defaultValues: len(valueFiles) == 0}
}

func isFluxKustomization(f *file) bool {
	return len(f.objects) > 0 && strings.HasSuffix(f.objects[0].Group(), "fluxcd.io")
}

// note records what is wrong with a file, and tells whether it holds objects.
func (d *discovery) note(f *file) bool {
	switch {
	case f.isTemplate():
		d.Templates = append(d.Templates, f.at)
	case path.Ext(f.at.Path) != ".json" || f.looksLikeManifest():
		// Editors' settings are JSON with comments, and no concern of ours.
		d.Problems = append(d.Problems, f.problems...)
	}
	if len(f.objects) == 0 {
		d.looseSettings = append(d.looseSettings, f.chartSettings()...)
	}
	return len(f.objects) > 0
}

// rank sorts the units so that each comes after those that lead to it. Of units that lead to each other, the first stays first.
func (d *discovery) rank(ctx context.Context, units []*unit) {
	reachers := map[Position][]*unit{}
	for _, u := range units {
		u.reach = map[Position]bool{}
		d.trace(ctx, u.Rendering, u.reach, map[string]bool{}, 0)
		for at := range u.reach {
			reachers[at] = append(reachers[at], u)
		}
	}
	for _, u := range units {
		for _, other := range reachers[u.key] {
			if !u.reach[other.key] {
				u.rank++
			}
		}
	}
	slices.SortStableFunc(units, func(a, b *unit) int { return cmp.Compare(a.rank, b.rank) })
}

// trace adds to reach all that a rendering reads, and all that its Applications read in turn.
func (d *discovery) trace(ctx context.Context, rendering Rendering, reach map[Position]bool, seen map[string]bool, depth int) {
	for _, at := range rendering.read {
		reach[at] = true
	}
	for _, object := range slices.Concat(rendering.Objects, rendering.unrendered()) {
		switch {
		case object.IsArgo(KindApplicationSet):
			d.trace(ctx, d.expansionOf(ctx, object), reach, seen, depth)
		case object.IsArgo(KindApplication) && !seen[identity(object)]:
			seen[identity(object)] = true
			d.trace(ctx, d.app(ctx, object, depth).Rendering, reach, seen, depth+1)
		}
	}
}

// takeRoots takes the ranked units that none before leads to, and returns those.
func (d *discovery) takeRoots(ctx context.Context, units []*unit) (roots []*unit) {
	inner := map[Position]bool{}
	for _, u := range units {
		if d.read[u.key] || inner[u.key] {
			continue
		}
		roots = append(roots, u)
		for _, at := range u.read {
			inner[at] = true
		}
		from, known := lineage{root: &Root{Position: u.Position, DefaultValues: u.defaultValues}}, len(d.Apps)
		d.takeAll(ctx, u.Rendering, from)
		// An Argo CD that manages itself shows whether the default values are the real ones.
		from.root.DefaultValues = u.defaultValues && !slices.ContainsFunc(d.Apps[known:], func(app *App) bool {
			return slices.Contains(app.read, u.key) && isBlank(app.Spec.AllSources()[0].Helm)
		})
		if u.MayHideApps() {
			d.BrokenRoots = append(d.BrokenRoots, &u.Bundle)
		}
	}
	return roots
}

// keepUnclaimed joins the plain files of each folder, as an Application would.
func (d *discovery) keepUnclaimed(roots []*unit) {
	folders := map[Position]*Bundle{}
	for _, u := range roots {
		switch folder := folders[u.Position]; {
		case d.read[u.key]:
		case u.isPlain && folder != nil:
			folder.add(u.Rendering)
		default:
			bundle := &Bundle{Position: u.Position}
			bundle.add(u.Rendering)
			d.Unclaimed = append(d.Unclaimed, bundle)
			if u.isPlain {
				folders[u.Position] = bundle
			}
		}
	}
}
