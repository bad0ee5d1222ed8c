package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
	"github.com/argocd-conformance/argocd-conformance/internal/run/timeline"
)

// probe is one condition, with the values that it has read.
type probe struct {
	subject, wanted string
	read            func(*view) (value string, holds bool, err error)
	// onStatus is true of a condition on what Argo CD says of the app.
	onStatus bool

	holds bool
	trail []string
}

const (
	longestValue = 300
	longestTrail = 12
)

func (p *probe) update(v *view) error {
	value, holds, err := p.read(v)
	value = page.Clip(value, longestValue)
	if p.holds = holds; len(p.trail) == 0 || p.trail[len(p.trail)-1] != value {
		p.trail = append(p.trail, value)
	}
	return err
}

func (p *probe) seen() string {
	trail := p.trail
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
	var parts []string
	for _, p := range j.probes {
		parts = append(parts, p.subject+" "+p.wanted)
	}
	return strings.Join(parts, ", ")
}

// Seen tells, to the end of the timeline, the values of each condition that does not hold at the judge's position.
// The judge is spent afterwards.
func (j *Judge) Seen(events []timeline.Event) string {
	unmet := slices.DeleteFunc(slices.Clone(j.probes), func(p *probe) bool { return p.holds || len(p.trail) == 0 })
	var parts []string
	if j.stale() && len(unmet) == 0 {
		parts = append(parts, "the app was not compared with the latest commit")
	}
	// The verdict stands already; an expression that fails later only cuts the story short.
	_, _ = j.walk(events, func() (bool, error) {
		_, err := j.read()
		return false, err
	})
	for _, p := range unmet {
		parts = append(parts, p.seen())
	}
	return strings.Join(parts, "; ")
}
