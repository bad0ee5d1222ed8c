package diagnose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/repo"
)

// markPrefix starts the keys of the labels or annotations that a trial puts on its copy.
const markPrefix = "argocd-conformance/trial-"

// probe is a field that a trial changes in Git, and may then edit on the cluster.
type probe struct {
	// Path is in jq's notation.
	Path, InGit, ByHand string
}

// probes are the fields that a trial works on.
type probes struct {
	// marks is "labels" or "annotations".
	marks          string
	Added, Removed string
	Changed        []probe
	Edited         probe
}

// probesFor returns marks in the metadata, and the image where the kind has one. It passes over a field that the
// user's own rules leave to another writer, as a change to that is meant not to deploy.
func probesFor(object *repo.Object, rules []repo.IgnoreRule) probes {
	hidden := func(path ...string) bool {
		return slices.ContainsFunc(rules, func(rule repo.IgnoreRule) bool { return rule.Hides(object, path...) })
	}
	p := probes{marks: "labels"}
	if hidden("metadata", "labels", markPrefix+"changed") {
		p.marks = "annotations"
	}
	mark := func(name string) string { return fmt.Sprintf(".metadata.%s[%q]", p.marks, markPrefix+name) }
	p.Added, p.Removed, p.Edited = mark("added"), mark("removed"), probe{mark("changed"), "changed", "edited"}
	p.Changed = []probe{p.Edited}
	for _, pod := range []string{".spec.template.spec", ".spec.jobTemplate.spec.template.spec"} {
		image := probe{pod + ".containers[0].image", "example.invalid/trial:changed", "example.invalid/trial:edited"}
		path := splitPath(image.Path)
		// A rule for the whole container is too broad to be meant.
		if object.Value(path...) == nil || hidden(path...) && !hidden(splitPath(strings.TrimSuffix(image.Path, "image")+"name")...) {
			continue
		}
		p.Changed = append(p.Changed, image)
		// A Job's template cannot be edited.
		if kindOf(object) != "Job.batch" {
			p.Edited = image
		}
	}
	return p
}

// mark gives an object the marks that later commits change and remove.
func (p probes) mark(object *repo.Object) {
	for _, name := range []string{"changed", "removed"} {
		repo.Edit{Path: []string{"metadata", p.marks, markPrefix + name}, Value: "installed"}.Apply(object.Object)
	}
}
