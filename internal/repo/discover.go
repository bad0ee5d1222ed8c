package repo

import (
	"cmp"
	"context"
	"encoding/json"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/redact"
)

// These limits stop an app of apps that generates new Applications without end.
const (
	maxAppDepth = 20
	maxApps     = 20_000
)

// unit is a file of manifests, a kustomization or a chart: something that a person could apply by hand.
type unit struct {
	Bundle
	// isPlain is true for a file of manifests.
	isPlain bool
	// key is the position that stands for it in Rendering.read.
	key Position
	// reach holds all that it and its Applications read.
	reach map[Position]bool
	// rank counts the units that lead to it, and that it does not lead back to.
	rank int
}

// discovery finds the units that nothing else leads to, and follows their Applications.
type discovery struct {
	*Repository
	rendered map[string]*App
	expanded map[*Object]Rendering
	// taken holds the apps and sets that are in the result, by identity.
	taken map[string]bool
	read  map[Position]bool
}

func (r *Repository) discover(ctx context.Context, exported []*Object) {
	d := &discovery{
		Repository: r, rendered: map[string]*App{}, expanded: map[*Object]Rendering{},
		taken: map[string]bool{}, read: map[Position]bool{},
	}
	units := d.scan(ctx)
	d.assumeURLs(exported)
	for _, u := range units {
		d.assumeURLs(u.Objects)
	}
	reachers := map[Position][]*unit{}
	for _, u := range units {
		u.reach = map[Position]bool{}
		d.trace(ctx, u.Rendering, u.reach, map[string]bool{}, 0)
		for at := range u.reach {
			reachers[at] = append(reachers[at], u)
		}
	}
	// A unit is a root unless another leads to it. Of units that lead to each other, the first is.
	for _, u := range units {
		for _, other := range reachers[u.key] {
			if !u.reach[other.key] {
				u.rank++
			}
		}
	}
	slices.SortStableFunc(units, func(a, b *unit) int { return cmp.Compare(a.rank, b.rank) })
	var roots []*unit
	inner := map[Position]bool{}
	for _, u := range units {
		if d.read[u.key] || inner[u.key] {
			continue
		}
		roots = append(roots, u)
		for _, at := range u.read {
			inner[at] = true
		}
		d.take(ctx, u.Objects, nil, 0)
	}
	if exported != nil {
		d.replaceWith(ctx, exported)
	}
	d.keepUnclaimed(roots)
}

func (d *discovery) scan(ctx context.Context) []*unit {
	own := d.Checkouts[0]
	var units []*unit
	var charts []string
	render := func(key Position, dir string, source Source) {
		source.Path = dir
		rendering := d.renderSource(ctx, request{Source: source, checkout: own})
		units = append(units, &unit{Bundle: Bundle{Position{Checkout: own, Path: dir}, rendering}, key: key})
	}
	own.walk(".", func(name string, entry fs.DirEntry, err error) error {
		at := Position{Checkout: own, Path: name}
		switch {
		case ctx.Err() != nil:
			return fs.SkipAll
		case err != nil:
			d.Problems = append(d.Problems, Problem{at, plainPathError(err).Error()})
		case entry.IsDir() && slices.Contains(charts, path.Dir(name)) && slices.Contains([]string{"templates", "charts", "crds", "tests", "ci"}, entry.Name()):
			return fs.SkipDir
		case entry.IsDir():
			if own.exists(path.Join(name, chartFile)) {
				charts = append(charts, name)
				render(at, name, Source{Helm: &helmOptions{}})
			}
		case isKustomization(name) && !isFluxKustomization(own.parsed(name)):
			render(at, path.Dir(name), Source{})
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
	return len(f.objects) > 0
}

// assumeURLs settles early which URLs mean Dir, so that the order of the files does not matter.
func (d *discovery) assumeURLs(objects []*Object) {
	for _, object := range objects {
		var spec Spec
		if !object.IsArgo(KindApplication) || convert(object.Object["spec"], &spec) != nil {
			continue
		}
		for _, source := range spec.AllSources() {
			if source.Chart == "" && path.Clean(source.Path) != "." {
				d.resolveOrAssume(source.RepoURL, source.fits)
			}
		}
	}
}

// identity is the same for two copies of one Application or ApplicationSet.
func identity(object *Object) string {
	spec, _ := json.Marshal(object.Object["spec"])
	return object.Ref() + string(spec)
}

// app renders an Application once, however often it is met.
func (d *discovery) app(ctx context.Context, object *Object, depth int) *App {
	known, ok := d.rendered[identity(object)]
	if !ok {
		// Secrets are learnt as files are parsed, but a generated Application stands in no file.
		redact.Learn(object.Object)
		known = &App{Object: object}
		switch err := convert(object.Object["spec"], &known.Spec); {
		case err != nil:
			known.Failure = failf(Broken, "spec.%v", err)
		case object.GetName() == "":
			known.Failure = failf(Broken, "it has no metadata.name")
		case depth > maxAppDepth || len(d.rendered) > maxApps:
			known.Failure = failf(Broken, "past the limit of %d Applications, or of %d levels of them", maxApps, maxAppDepth)
		case ctx.Err() != nil:
			known.Failure = failf(Broken, "interrupted")
		default:
			known.Rendering = d.renderApp(ctx, known)
		}
		d.rendered[identity(object)] = known
	}
	return &App{Object: object, Spec: known.Spec, Rendering: known.Rendering}
}

func (d *discovery) expansionOf(set *Object) Rendering {
	if _, ok := d.expanded[set]; !ok {
		d.expanded[set] = d.expand(set)
	}
	return d.expanded[set]
}

// trace adds to reach all that a rendering reads, and all that its Applications read in turn.
func (d *discovery) trace(ctx context.Context, rendering Rendering, reach map[Position]bool, seen map[string]bool, depth int) {
	for _, at := range rendering.read {
		reach[at] = true
	}
	for _, object := range rendering.Objects {
		switch {
		case object.IsArgo(KindApplicationSet):
			d.trace(ctx, d.expansionOf(object), reach, seen, depth)
		case object.IsArgo(KindApplication) && !seen[identity(object)]:
			seen[identity(object)] = true
			d.trace(ctx, d.app(ctx, object, depth).Rendering, reach, seen, depth+1)
		}
	}
}

// take adds the Applications, sets and projects among the objects to the result, with all that they deploy.
func (d *discovery) take(ctx context.Context, objects []*Object, parent *App, depth int) {
	for _, object := range objects {
		switch {
		case object.IsArgo(KindAppProject):
			if !slices.ContainsFunc(d.Projects, func(p *Object) bool { return p.GetName() == object.GetName() }) {
				d.Projects = append(d.Projects, object)
			}
		case object.IsArgo(KindApplication):
			d.takeApp(ctx, object, parent, nil, depth)
		case object.IsArgo(KindApplicationSet) && !d.taken[identity(object)]:
			d.taken[identity(object)] = true
			expansion := d.expansionOf(object)
			set := &AppSet{Object: object, Parent: parent, Failure: expansion.Failure}
			d.AppSets = append(d.AppSets, set)
			for _, generated := range expansion.Objects {
				d.takeApp(ctx, generated, parent, set, depth)
			}
		}
	}
}

func (d *discovery) takeApp(ctx context.Context, object *Object, parent *App, set *AppSet, depth int) {
	if d.taken[identity(object)] {
		return
	}
	d.taken[identity(object)] = true
	app := d.list(d.app(ctx, object, depth))
	app.Parent, app.Set = parent, set
	if set != nil {
		set.Apps = append(set.Apps, app)
	}
	d.take(ctx, app.Objects, app, depth+1)
}

func (d *discovery) list(app *App) *App {
	for _, at := range app.read {
		d.read[at] = true
	}
	d.Apps = append(d.Apps, app)
	return app
}

// replaceWith puts an export in place of the checkout's Applications. The checkout's projects stay.
func (d *discovery) replaceWith(ctx context.Context, exported []*Object) {
	written, projects := d.Apps, d.Projects
	d.Apps, d.AppSets, d.Projects, d.taken = nil, nil, nil, map[string]bool{}
	hasApps := slices.ContainsFunc(exported, func(object *Object) bool { return object.IsArgo(KindApplication) })
	for _, object := range exported {
		switch {
		case object.IsArgo(KindApplication):
			app := d.list(d.app(ctx, object, 0))
			app.Exported = true
			if i := slices.IndexFunc(written, func(w *App) bool { return w.Name() == app.Name() && w.Object.Position.File() != object.Position.File() }); i >= 0 {
				app.Written = written[i].Object
			}
		case object.IsArgo(KindAppProject) || !hasApps:
			d.take(ctx, []*Object{object}, nil, 0)
		}
	}
	d.take(ctx, projects, nil, 0)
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
