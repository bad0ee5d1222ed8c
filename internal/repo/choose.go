package repo

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
)

// chosenRoots returns the units that Options.Roots stand for. The whole checkout has been taken, so that its names are known.
func (d *discovery) chosenRoots(ctx context.Context, units []*unit) (chosen []*unit, _ error) {
	for _, root := range d.Options.Roots {
		// An app is often named like the folder that it deploys. "./NAME" means the folder.
		found, err := d.unitNamed(root)
		if err != nil {
			found = d.unitsAt(ctx, units, root)
		}
		switch {
		case slices.ContainsFunc(found, func(u *unit) bool { return u.Failure != nil || slices.ContainsFunc(u.Objects, isAppOrSet) }):
		case len(found) == 0 || slices.ContainsFunc(d.Apps, func(app *App) bool { return app.Name() == root }):
			return nil, fmt.Errorf("--root: %w", err)
		default:
			return nil, fmt.Errorf("--root: %s holds no Application or ApplicationSet; name the folder, the file or the app from which Argo CD is started", root)
		}
		chosen = append(chosen, found...)
	}
	return chosen, nil
}

// unitsAt takes a path from the top of the checkout, or from the working folder.
func (d *discovery) unitsAt(ctx context.Context, units []*unit, name string) []*unit {
	own := d.Checkouts[0]
	if inner, err := filepath.Rel(own.Dir, name); err == nil && !own.exists(name) {
		name = inner
	}
	name = path.Clean(name)
	if exact := lists.Where(units, func(u *unit) bool { return u.key.Path == name || !u.isPlain && u.Position.Path == name }); len(exact) > 0 {
		// Of a folder that is both, the kustomization comes last, and is what Argo CD builds.
		return exact[len(exact)-1:]
	}
	if own.isDir(name) {
		return lists.Where(units, func(u *unit) bool { return name == "." || strings.HasPrefix(u.key.Path, name+"/") })
	}
	for dir := name; dir != path.Dir(dir) && own.exists(name); {
		if dir = path.Dir(dir); own.exists(path.Join(dir, chartFile)) {
			return []*unit{d.chartUnit(ctx, dir, "/"+name)}
		}
	}
	return nil
}

func (d *discovery) unitNamed(name string) ([]*unit, error) {
	var named []*unit
	var names []string
	consider := func(object *Object, root *Root) {
		names = append(names, object.GetName())
		if object.GetName() == name {
			named = append(named, &unit{Bundle: Bundle{root.Position, Rendering{Objects: []*Object{object}}}, key: object.Position, defaultValues: root.DefaultValues})
		}
	}
	for _, app := range d.Apps {
		consider(app.Object, app.Root)
	}
	for _, set := range d.AppSets {
		consider(set.Object, set.Root)
	}
	folders := lists.Sorted(lists.Map(named, func(u *unit) string { return u.Position.Path }))
	switch {
	case len(named) == 0:
		return nil, fmt.Errorf("%q is neither a path with manifests in %s nor the name of an Application or an ApplicationSet; %s", name, d.Options.Dir, yamlfile.Suggest(name, names))
	case len(folders) > 1:
		return nil, fmt.Errorf("%s is declared from %s; name one of those folders", name, page.SomeOf(folders))
	}
	return named, nil
}

// IsChosen tells whether an app deploys to the cluster that was asked for, if any was.
func (r *Repository) IsChosen(spec Spec) bool {
	return r.Options.Cluster == "" || spec.Cluster() == clusterName(r.Options.Cluster)
}

// chooseCluster keeps the apps of one cluster, and those that declare them or may do so.
func (d *discovery) chooseCluster() error {
	if d.Options.Cluster == "" {
		return nil
	}
	if !slices.ContainsFunc(d.Apps, func(app *App) bool { return d.IsChosen(app.Spec) }) {
		clusters := lists.Sorted(lists.Map(d.Apps, func(app *App) string { return strings.Replace(app.Spec.Cluster(), argocd.InCluster, inClusterName, 1) }))
		return fmt.Errorf("--cluster: no Application deploys to %q; their destinations are: %s", d.Options.Cluster, page.SomeOf(clusters))
	}
	kept := map[*App]bool{}
	keep := func(app *App) {
		for ; app != nil; app = app.Parent {
			kept[app] = true
		}
	}
	for _, app := range d.Apps {
		if d.IsChosen(app.Spec) || app.HidesApps() {
			keep(app)
		}
	}
	isKept := func(app *App) bool { return kept[app] }
	d.AppSets = lists.Where(d.AppSets, func(set *AppSet) bool { return set.Failure != nil || slices.ContainsFunc(set.Apps, isKept) })
	for _, set := range d.AppSets {
		keep(set.Parent)
	}
	d.Apps = lists.Where(d.Apps, isKept)
	return nil
}
