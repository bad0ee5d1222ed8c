package repo

import (
	"context"
	"encoding/json"
	"path"
	"slices"

	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/redact"
)

// These limits stop an app of apps that generates new Applications without end.
const (
	maxAppDepth = 20
	maxApps     = 20_000
)

// discovery finds the units that nothing else leads to, and follows their Applications.
type discovery struct {
	*Repository
	rendered map[string]*App
	expanded map[*Object]Rendering
	// taken holds the apps and sets that are in the result, by identity.
	taken map[string]bool
	// exported holds the Kind/name of what an export has, or has apps of.
	exported map[string]bool
	// looseSettings come from files that look like values of the argo-cd chart.
	looseSettings []*Object
}

// lineage says how an object was come to.
type lineage struct {
	root       *Root
	parent     *App
	set        *AppSet
	unrendered *Failure
	depth      int
}

func (r *Repository) discover(ctx context.Context, export []*Object) error {
	d := &discovery{Repository: r, rendered: map[string]*App{}, expanded: map[*Object]Rendering{}}
	d.startOver()
	units := d.scan(ctx)
	d.assumeURLs(export)
	for _, u := range units {
		d.assumeURLs(u.Objects)
	}
	d.rank(ctx, units)
	roots := d.takeRoots(ctx, units)
	projects, ofAllApps := d.Projects, d.settingsOfApps()
	ofAllRoots := lists.FlatMap(roots, func(u *unit) []*Object { return u.allSettings() })
	if len(d.Options.Roots) > 0 {
		chosen, err := d.chosenRoots(ctx, units)
		if err != nil {
			return err
		}
		d.startOver()
		roots = d.takeRoots(ctx, chosen)
		for _, u := range chosen {
			// What the user chose counts even though a parent that does not render names it too.
			d.take(ctx, lists.Where(u.Objects, d.isOnlyReadFromFile), lineage{root: &Root{Position: u.Position}})
		}
		d.Problems = lists.Where(d.Problems, func(p Problem) bool { return d.read[p.Position.atLine(0)] })
	}
	if export != nil {
		d.replaceWith(ctx, export)
	}
	d.Apps = slices.DeleteFunc(d.Apps, func(app *App) bool { return app.Unrendered != nil && d.taken[identity(app.Object)] })
	d.AppSets = slices.DeleteFunc(d.AppSets, func(set *AppSet) bool { return set.Unrendered != nil && d.taken[identity(set.Object)] })
	d.keepUnclaimed(roots)
	// Those of other roots serve where the chosen ones have none.
	d.take(ctx, projects, lineage{})
	if err := d.chooseCluster(); err != nil {
		return err
	}
	ofRoots := lists.FlatMap(d.Unclaimed, func(bundle *Bundle) []*Object { return bundle.allSettings() })
	d.adoptSettings(export, d.settingsOfApps(), ofRoots, ofAllApps, ofAllRoots, d.looseSettings)
	return nil
}

func (d *discovery) startOver() {
	d.Apps, d.AppSets, d.Projects, d.BrokenRoots = nil, nil, nil, nil
	d.taken, d.read = map[string]bool{}, map[Position]bool{}
}

func (d *discovery) settingsOfApps() []*Object {
	return lists.FlatMap(d.Apps, func(app *App) []*Object { return app.allSettings() })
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
			known.Failure = failf(Unsupported, "past the limit of %d Applications, or of %d levels of them", maxApps, maxAppDepth)
		case ctx.Err() != nil:
			known.Failure = failf(Unsupported, "interrupted")
		default:
			known.Rendering = d.renderApp(ctx, known)
		}
		d.rendered[identity(object)] = known
	}
	return &App{Object: object, Spec: known.Spec, Rendering: known.Rendering}
}

func (d *discovery) expansionOf(ctx context.Context, set *Object) Rendering {
	if _, ok := d.expanded[set]; !ok {
		d.expanded[set] = d.expand(ctx, set)
	}
	return d.expanded[set]
}

// takeAll takes what a rendering holds and, if it failed, what its files would have given.
func (d *discovery) takeAll(ctx context.Context, rendering Rendering, from lineage) {
	d.take(ctx, rendering.Objects, from)
	if from.unrendered == nil {
		from.unrendered = rendering.Failure
	}
	d.take(ctx, rendering.unrendered(), from)
}

// take adds the Applications, sets and projects among the objects to the result, with all that they deploy.
func (d *discovery) take(ctx context.Context, objects []*Object, from lineage) {
	for _, object := range objects {
		switch {
		case object.IsArgo(KindAppProject):
			if !slices.ContainsFunc(d.Projects, func(p *Object) bool { return p.GetName() == object.GetName() }) {
				d.Projects = append(d.Projects, object)
			}
		case !isAppOrSet(object) || d.taken[identity(object)] || d.taken[from.key(object)] || d.taken[object.Ref()]:
		case object.IsArgo(KindApplicationSet):
			d.takeSet(ctx, object, from)
		case d.Options.LiveFile == "" || d.exported == nil:
			d.follow(ctx, d.list(ctx, object, from), from)
		}
	}
}

func (d *discovery) takeSet(ctx context.Context, object *Object, from lineage) {
	d.taken[from.key(object)] = true
	expansion := d.expansionOf(ctx, object)
	from.set = &AppSet{
		Object: object, Root: from.root, Parent: from.parent, Failure: from.doubting(expansion.Failure), Unrendered: from.unrendered,
		Exported: d.exported != nil && (d.Options.LiveFile != "" || d.exported[object.Ref()]),
		Projects: lists.Sorted(lists.Map(expansion.Objects, func(app *Object) string { return kube.Text(app.Object, "spec", "project") })),
	}
	d.AppSets = append(d.AppSets, from.set)
	d.take(ctx, expansion.Objects, from)
}

func (d *discovery) list(ctx context.Context, object *Object, from lineage) *App {
	d.taken[from.key(object)] = true
	app := d.app(ctx, object, from.depth)
	app.Root, app.Parent, app.Set, app.Unrendered, app.Failure = from.root, from.parent, from.set, from.unrendered, from.doubting(app.Failure)
	if from.set != nil {
		from.set.Apps = append(from.set.Apps, app)
	}
	for _, at := range app.read {
		d.read[at] = true
	}
	d.Apps = append(d.Apps, app)
	return app
}

func (d *discovery) follow(ctx context.Context, app *App, from lineage) {
	d.takeAll(ctx, app.Rendering, lineage{root: from.root, parent: app, unrendered: from.unrendered, depth: from.depth + 1})
}

// key sets an object that was only read from a file apart, since something else may still render it.
func (from lineage) key(object *Object) string {
	if from.unrendered != nil {
		return unrenderedKey + identity(object)
	}
	return identity(object)
}

const unrenderedKey = "unrendered "

func (d *discovery) isOnlyReadFromFile(object *Object) bool {
	return d.taken[unrenderedKey+identity(object)] && !d.taken[identity(object)]
}

// doubting keeps a failure from counting against the user where the object itself is our guess.
func (from lineage) doubting(failure *Failure) *Failure {
	switch {
	case from.root.DefaultValues:
		return failure.doubtful("it comes from the chart %s with its default values; name your own with --root %[1]s/VALUES.yaml", from.root.Position.Path)
	case from.unrendered != nil:
		return failure.doubtful("it was read from a file, since what declares it does not render")
	}
	return failure
}
