package deployment

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
)

// maxParts bounds a run's time where one add-on goes to a whole fleet of clusters.
const maxParts = 6

// Part is the apps that share one throwaway cluster. A parent is in every part that has a child of it.
type Part struct {
	*index
	// apps and sets are keyed by their own names.
	apps   map[string]*repo.App
	sets   map[string]*repo.AppSet
	owners map[repo.Place]*repo.App
}

// Parts spreads a repository's apps over as few clusters as keep them apart: those of one name, and those that would
// fight over an object only because they share a cluster here.
func Parts(repository *repo.Repository) []*Part {
	x := newIndex(repository)
	newPart := func() *Part {
		return &Part{index: x, apps: map[string]*repo.App{}, sets: map[string]*repo.AppSet{}, owners: map[repo.Place]*repo.App{}}
	}
	parts := []*Part{newPart()}
	place := func(app *repo.App, set *repo.AppSet, worthACluster bool) bool {
		apps, sets := lineOf(app, set)
		fits := func(part *Part) bool { return part.fits(apps, sets) }
		if !slices.ContainsFunc(parts, fits) && worthACluster && len(parts) < maxParts {
			parts = append(parts, newPart())
		}
		i := slices.IndexFunc(parts, fits)
		if i >= 0 {
			parts[i].add(apps, sets)
		}
		return i >= 0
	}
	// What can run gets its place, and so its name, first.
	for _, promising := range []bool{true, false} {
		for _, app := range repository.Apps {
			if x.isPromising(app) == promising && (app.Name() == "" || !place(app, app.Set, promising)) {
				x.unplaced = append(x.unplaced, app)
			}
		}
	}
	for _, set := range repository.AppSets {
		if !place(set.Parent, set, set.Failure == nil && set.Unrendered == nil) {
			x.unplacedSets = append(x.unplacedSets, set)
		}
	}
	x.label(repository.Apps)
	return parts
}

func (x *index) isPromising(app *repo.App) bool {
	return x.heldBack[app] == "" && app.Unrendered == nil && (app.Failure == nil || app.Failure.Cause != repo.Broken && app.Failure.Cause != repo.Doubtful)
}

// lineOf returns an app, which may be nil, and a set, with all that must run for them to be created.
func lineOf(app *repo.App, set *repo.AppSet) (apps []*repo.App, sets []*repo.AppSet) {
	sets = append(sets, set)
	for ; app != nil; app = app.Parent {
		apps, sets = append(apps, app), append(sets, app.Set)
	}
	return apps, lists.Where(sets, func(set *repo.AppSet) bool { return set != nil })
}

func (p *Part) fits(apps []*repo.App, sets []*repo.AppSet) bool {
	for _, set := range sets {
		if cmp.Or(p.sets[set.Object.GetName()], set) != set {
			return false
		}
	}
	for _, app := range apps {
		if known := p.apps[app.Name()]; known != app && (known != nil || p.clashes(app)) {
			return false
		}
	}
	return true
}

func (p *Part) clashes(app *repo.App) bool {
	return p.heldBack[app] == "" && slices.ContainsFunc(app.Objects, func(object *repo.Object) bool {
		other := p.owners[app.PlaceOf(object)]
		return other != nil && object.GetName() != "" && !p.overlays.Together(app, other)
	})
}

func (p *Part) add(apps []*repo.App, sets []*repo.AppSet) {
	for _, set := range sets {
		p.sets[set.Object.GetName()] = set
	}
	for _, app := range apps {
		if p.apps[app.Name()] == nil && p.heldBack[app] == "" {
			for _, object := range app.Objects {
				p.owners[app.PlaceOf(object)] = app
			}
		}
		p.apps[app.Name()] = app
	}
}

// label gives each app a name of its own in the report. Of namesakes, only one that alone can run keeps the plain name.
func (x *index) label(apps []*repo.App) {
	for _, namesakes := range lists.GroupBy(apps, (*repo.App).Name) {
		promising, taken := lists.Where(namesakes, x.isPromising), map[string]int{}
		for _, app := range namesakes {
			label := app.Name()
			switch {
			case label == "":
				label = fmt.Sprintf("no name (%s)", app.Object.Position)
			case len(namesakes) > 1 && !slices.Equal(promising, []*repo.App{app}):
				label += "@" + folderOf(app.Root)
			}
			if taken[label]++; taken[label] > 1 {
				label = fmt.Sprintf("%s-%d", label, taken[label])
			}
			x.labels[app] = label
		}
	}
}

func folderOf(root *repo.Root) string {
	if root.Position.Checkout == nil {
		return filepath.Base(root.Position.Path)
	}
	return root.Position.Path
}

// Labels returns the names, in the report, of the apps that are known before anything runs.
func (p *Part) Labels() []string { return slices.Sorted(maps.Values(p.labels)) }
