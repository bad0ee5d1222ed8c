package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
	"github.com/argocd-conformance/argocd-conformance/internal/run/timeline"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// probe is one condition, with the values that it has read.
type probe struct {
	subject, wanted string
	read            func(*view) (value string, holds bool, err error)
	part            part
	// trouble is true of a condition that holds only of an app with which something is wrong.
	trouble bool
	// resource is set for an item of `resources`.
	resource *resourceCheck

	holds bool
	// answered is true once the value is known to be no leftover from before the window.
	answered bool
	trail    []string
}

// part is what a probe reads.
type part int

const (
	objects part = iota
	// order is that of changes to objects.
	order
	// counts are the syncs and history ids that the timeline shows.
	counts
	// operation is anything of the Application that no comparison decides.
	operation
	syncStatus
	health
	// comparison is any other result of one.
	comparison
)

// needs is how much the app's status must have seen for the probe to be believed.
func (p *probe) needs() timeline.Seen {
	switch p.part {
	case objects, order:
		return timeline.SeenNothing
	case counts, operation:
		return timeline.SeenSteps
	}
	return timeline.SeenBySync
}

const (
	longestValue = 300
	longestTrail = 12
)

func (p *probe) update(v *view) error {
	value, holds, err := p.read(v)
	value = page.Clip(value, longestValue)
	p.holds = holds
	if len(p.trail) == 0 || p.trail[len(p.trail)-1] != value {
		p.trail = append(p.trail, value)
	}
	return err
}

func (p *probe) seen() string {
	trail := p.trail
	// Each value of an order repeats those before it.
	if p.part == order {
		trail = trail[len(trail)-1:]
	}
	switch {
	case len(trail) == 1:
		return fmt.Sprintf("%s was %s", p.subject, trail[0])
	case len(trail) > longestTrail:
		trail = slices.Concat(trail[:longestTrail/2], []string{"…"}, trail[len(trail)-longestTrail/2:])
	}
	return fmt.Sprintf("%s went %s", p.subject, strings.Join(trail, ", "))
}

// Wanted puts the conditions into words.
func (j *Judge) Wanted() string {
	return strings.Join(lists.Map(j.probes, func(p *probe) string { return p.subject + " " + p.wanted }), ", ")
}

func (j *Judge) unmet() []*probe {
	return lists.Where(j.probes, func(p *probe) bool { return !p.holds && len(p.trail) > 0 })
}

// Unmet returns the items of `resources` that do not hold at the judge's moment, as they were written.
func (j *Judge) Unmet() []scenario.ResourceCondition {
	return lists.Map(lists.Where(j.unmet(), func(p *probe) bool { return p.resource != nil }), func(p *probe) scenario.ResourceCondition {
		written := p.resource.ResourceCondition
		written.Namespace = p.resource.writtenNamespace
		return written
	})
}

// Observed tells, to the end of the timeline, the values of each condition that does not hold at the judge's moment.
// The judge is spent afterwards.
func (j *Judge) Observed(events []timeline.Event) string {
	unmet := j.unmet()
	switch {
	case len(unmet) > 0:
	case !j.believed() && j.view.Seen(j.view.app) == timeline.SeenNothing:
		return "the app was not compared with the latest commit"
	case j.unproved:
		return "the app's objects changed again whenever its status was as wanted"
	default:
		return j.premature()
	}
	// The verdict stands already, so an expression that fails later only cuts the story short.
	for !j.view.Outdated(events) && j.view.Advance(events) {
		if j.note() != nil {
			break
		}
		if _, err := j.read(unmet); err != nil {
			break
		}
	}
	return strings.Join(lists.Map(unmet, (*probe).seen), "; ")
}
