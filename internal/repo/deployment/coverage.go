package deployment

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/argocd-conformance/argocd-conformance/internal/redact"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
)

// App is one of the user's Applications, or a set or a folder whose Applications are not known.
type App struct {
	// Name is the copy's too. Label is unlike that of any other app in the report.
	Name, Label string
	// Source is nil for an app that only Argo CD could find.
	Source *repo.App
	// LeftOut says why it does not run. It is empty for an app that does, or that a failed Deploy did not reach.
	LeftOut string
	// hides is true if, unless it is judged, there may be apps below it of which none is known.
	hides bool
}

const mayHideMore = "The Applications in its files are listed, and it may hide an unknown number more"

// Skip marks the app's result as not judged for a reason, and says what that hides.
func (a App) Skip(result *report.Result, reason string) {
	result.Outcome, result.Message, result.HidesApps = report.Skipped, redact.Message(reason), a.hides
	if a.Source != nil && a.Source.MayHideApps() && !a.hides {
		result.Message += ". " + mayHideMore
	}
}

// Apps returns all that is known so far of this part, and what is in no part, but for what has been reported.
func (d *Deployment) Apps() []App {
	d.mu.Lock()
	defer d.mu.Unlock()
	var apps []App
	add := func(name string, source *repo.App, leftOut string) {
		apps = append(apps, App{name, cmp.Or(d.part.labels[source], name), source, leftOut, source != nil && source.HidesApps()})
	}
	for _, a := range d.apps {
		add(a.name, a.source, a.leftOut)
	}
	for name, source := range d.part.apps {
		if d.apps[name] == nil {
			add(name, source, d.part.heldBack[source])
		}
	}
	for _, source := range d.part.unplaced {
		add(source.Name(), source, cmp.Or(d.part.heldBack[source], whyUnplaced(source.Failure, source.Unrendered)))
	}
	apps = slices.DeleteFunc(append(apps, d.hiders()...), func(app App) bool { return d.reported[app.Label] })
	slices.SortFunc(apps, func(a, b App) int { return cmp.Compare(a.Label, b.Label) })
	return apps
}

func whyUnplaced(failure, unrendered *repo.Failure) string {
	switch {
	case unrendered != nil:
		return whyUnrendered(unrendered)
	case failure != nil:
		return failure.Message
	}
	return fmt.Sprintf("it shares its name or an object with an app on each of the %d throwaway clusters; choose some with --root or --cluster", maxParts)
}

func whyUnrendered(failure *repo.Failure) string {
	return "what declares it does not render: " + failure.Message + "; mend that, or start below it with --root"
}

// hiders returns the sets and the roots that have, or may have, apps that are not known.
func (d *Deployment) hiders() (hiders []App) {
	const setSuffix = " (ApplicationSet)"
	hasApps := d.setsWithApps()
	for name, known := range d.sets {
		switch why := d.missingFrom(known); {
		case d.part.sets[name] != nil && d.part.sets[name].Exported:
			if why = cmp.Or(known.leftOut, why); why != "" {
				d.standIn(repo.KindApplicationSet, name, "its Applications are taken from the export, and the set itself is not tried: "+redact.Message(why))
			}
		case why != "":
			hiders = append(hiders, App{Label: name + setSuffix, LeftOut: why, hides: true})
		case !hasApps[name] && known.live != nil && known.generated():
			hiders = append(hiders, App{Label: name + setSuffix, LeftOut: "it generates no Application here; if it does for you, give those with --context NAME or --live FILE"})
		}
	}
	for _, set := range d.repository.AppSets {
		name := set.Object.GetName()
		absent := slices.Contains(d.part.unplacedSets, set) || d.part.sets[name] == set && d.sets[name] == nil
		if absent && !set.Exported && set.Failure != nil {
			hiders = append(hiders, App{Label: name + setSuffix, LeftOut: set.Failure.Message, hides: true})
		}
	}
	for _, root := range d.repository.BrokenRoots {
		if root.HidesApps() {
			hiders = append(hiders, App{Label: root.Position.Path + " (folder)", LeftOut: root.Failure.Message, hides: true})
		} else {
			d.warn("%s does not render: %s. %s", root.Position, root.Failure.Message, mayHideMore)
		}
	}
	return hiders
}
