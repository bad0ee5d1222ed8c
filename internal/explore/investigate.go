package explore

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/argocd-conformance/argocd-conformance/internal/explore/edit"
	"github.com/argocd-conformance/argocd-conformance/internal/explore/shrink"
	"github.com/argocd-conformance/argocd-conformance/internal/kube/fieldpath"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/run"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// suspect is a trial of one edit that has failed.
type suspect struct {
	trial
	outcomes
}

// cause is what suspects have in common once the options that do not matter are gone.
type cause struct {
	// key is that of the outcomes.
	key   string
	needs setup
	// family is empty unless the cause spares a ConfigMap.
	family family
	// modes are those of the suspects that were traced to it. In another mode, the same symptom may have another cause.
	modes   []string
	finding *Finding
}

func (c *cause) explains(s suspect) bool {
	return c.key == s.key() && c.family.includes(s.edits[0]) &&
		slices.Contains(c.modes, s.setup.mode()) && !slices.ContainsFunc(c.needs, func(o option) bool { return !s.setup.has(o) })
}

// investigate traces a suspect to a cause, and makes a finding of one that is new.
func (s *search) investigate(ctx context.Context, first suspect) {
	// Suspects with one symptom take turns, since the first mostly explains the others.
	turn, _ := s.turns.LoadOrStore(first.key(), &sync.Mutex{})
	turn.(*sync.Mutex).Lock()
	traced, finding := s.trace(ctx, first)
	turn.(*sync.Mutex).Unlock()
	if finding != nil {
		s.finish(ctx, traced, finding)
	}
}

// trace returns a finding only if it is the first of its cause, and is to be saved.
func (s *search) trace(ctx context.Context, first suspect) (suspect, *Finding) {
	if s.explained(first) {
		return first, nil
	}
	dismiss := func(why string) (suspect, *Finding) {
		if ctx.Err() != nil {
			why = "the run ended before it was looked into"
		}
		s.doubt(first.trial, first.outcomes[first.failing()].title+"; however, "+why)
		return first, nil
	}
	alone := s.observe(ctx, first.trial)
	switch {
	case alone.trouble() != "":
		return dismiss("on its own it could not be judged: " + alone.trouble())
	case alone.passed():
		return dismiss("on its own it passes")
	case alone.key() != first.key():
		if first = alone; s.explained(alone) {
			return first, nil
		}
	}
	if !alone.differ() {
		alone.lastStep = alone.failedAt()
	}
	alone = s.asInstall(ctx, alone)
	// A scenario whose apply is refused ends in an error.
	switch control := playWritten(ctx, alone.placed(s.serial.Add(1)).control(), s.pools[0].Play); {
	case control.Outcome == report.Fail || refusal.MatchString(control.Message):
		s.notDeployed(first.edits[0].Edit)
		return first, nil
	case control.Outcome != report.Pass:
		return dismiss("its control could not be judged: " + control.Message)
	}
	traced, limit := s.withFamily(ctx, s.withFewestOptions(ctx, alone))
	if ctx.Err() != nil {
		return dismiss("")
	}
	return traced, s.register(traced, first, limit)
}

func (s *search) observe(ctx context.Context, t trial) suspect {
	return suspect{t, onEach(s, t.setup, func(pool *run.Pool) outcome { return s.play(ctx, pool, t).outcome(0) })}
}

// attempt returns nil unless the control deploys the edit under that set-up.
func (s *search) attempt(ctx context.Context, like suspect, e edit.Edit, under setup) shrink.Attempt[suspect] {
	next, err := s.plan(ctx, e, under)
	if err != nil {
		return nil
	}
	return func() (suspect, bool) {
		smaller := s.observe(ctx, trial{setup: under, settings: like.settings, edits: []planned{next}, lastStep: like.lastStep})
		return smaller, smaller.key() == like.key()
	}
}

// asInstall drops the edit if the object that it gives fails in the same way on a first sync.
func (s *search) asInstall(ctx context.Context, whole suspect) suspect {
	e, short := whole.edits[0].Edit, whole
	switch {
	case whole.lastStep == installed:
		e.After = e.Before
	case whole.lastStep == synced && !e.Replaces():
		e.Before, short.lastStep = e.After, installed
	default:
		return whole
	}
	e.Verb = edit.Install
	if attempt := s.attempt(ctx, short, e, whole.setup); attempt != nil {
		if smaller, fails := attempt(); fails {
			return smaller
		}
	}
	return whole
}

func (s *search) withFewestOptions(ctx context.Context, whole suspect) suspect {
	parts := lists.Map(whole.setup, func(o option) shrink.Part { return shrink.Part{Name: o.value} })
	return shrink.Minimise(ctx, whole, parts, func(cuts shrink.Cuts) shrink.Attempt[suspect] {
		fewer := setup(lists.Where(whole.setup, func(o option) bool { return !cuts[o.value] }))
		// Server-side diff over client-side apply has faults of its own, which would pass for this one.
		if cuts[serverSideApply.value] && fewer.has(serverSideDiff) {
			return nil
		}
		return s.attempt(ctx, whole, whole.edits[0].Edit, fewer)
	})
}

func (s *search) withFewestFields(ctx context.Context, whole suspect) suspect {
	e := whole.edits[0].Edit
	return shrink.Minimise(ctx, whole, shrink.PartsOf("", e.Before, e.After), func(cuts shrink.Cuts) shrink.Attempt[suspect] {
		smaller := e
		smaller.Before, smaller.After = cuts.From("", e.Before).(object), cuts.From("", e.After).(object)
		changes := fieldpath.Differences(smaller.Before, smaller.After)
		sameObjects := smaller.Before["apiVersion"] != nil && target(smaller.Before) == target(e.Before) && target(smaller.After) == target(e.After)
		if !sameObjects || len(changes) == 0 && e.Verb != edit.Install {
			return nil
		}
		// The foreign field is named by positions in lists, which must still mean the same.
		if whole.setup.way(e.Before).NeedsForeign && !e.Foreign.Fits(smaller.Before, smaller.After) {
			return nil
		}
		return s.attempt(ctx, whole, smaller, whole.setup)
	})
}

// explained adds a suspect to the finding of its cause, if that is known. The cause that needs the most options comes first.
func (s *search) explained(by suspect) (found bool) {
	s.record(func(*Result) {
		causes := lists.Where(s.causes, func(c *cause) bool { return c.explains(by) })
		if found = len(causes) > 0; found {
			slices.MaxFunc(causes, func(a, b *cause) int { return len(a.needs) - len(b.needs) }).finding.add(by)
		}
	})
	return found
}

// register returns a finding only if it is new in this run, and is to be saved.
func (s *search) register(traced, first suspect, limit family) (toSave *Finding) {
	finding := s.newFinding(traced, limit)
	s.record(func(r *Result) {
		if i := slices.IndexFunc(r.Findings, func(other *Finding) bool { return other.Name == finding.Name }); i >= 0 {
			finding = r.Findings[i]
		} else {
			r.Findings = append(r.Findings, finding)
			s.Progress(finding.headline())
			if len(finding.Known) == 0 || s.IgnoreKnown {
				toSave = finding
			}
		}
		finding.add(first)
		s.causes = append(s.causes, &cause{traced.key(), traced.setup, limit, []string{first.setup.mode(), traced.setup.mode()}, finding})
	})
	return toSave
}

// longestName is that of a scenario.
const longestName = 63

func (s *search) newFinding(traced suspect, limit family) *Finding {
	failing := traced.failing()
	symptom, on := traced.outcomes[failing].symptom, s.poolOf(traced).Release()
	if limit != (family{}) {
		symptom.name, symptom.title = symptom.name+"-in-"+limit.name, symptom.title+", in "+limit.words
	}
	name := strings.Join(append(traced.setup.shorts(), symptom.name), "-")
	name = strings.TrimRight(name[:min(len(name), longestName)], "-")
	f := &Finding{Name: name, Title: "With the default options, " + symptom.title, ArgoCD: on.String(), Known: s.knownAs(name, on.Version)}
	if len(traced.setup) > 0 {
		f.Title = fmt.Sprintf("With %s, %s", traced.setup, symptom.title)
	}
	if traced.differ() {
		other := s.pools[1-failing].Release()
		f.NotOn = other.String()
		f.Name = strings.TrimRight(name[:min(len(name), longestName-len("-differs"))], "-") + "-differs"
		// A difference is news if the catalogue expects the fault of both.
		if len(s.knownAs(name, other.Version)) > 0 {
			f.Known = nil
		}
	}
	return f
}

// poolOf returns the one on which a suspect fails.
func (s *search) poolOf(failed suspect) *run.Pool {
	return onEach(s, failed.setup, func(pool *run.Pool) *run.Pool { return pool })[failed.failing()]
}

// knownAs names the catalogue's scenarios that expect a finding of a release.
func (s *search) knownAs(name, version string) (scenarios []string) {
	versions := scenario.Versions{ArgoCD: version, Kubernetes: s.Kubernetes[0]}
	if s.From != nil {
		versions.From = s.From.Version
	}
	for _, c := range s.Catalogue {
		if known := c.KnownFor(versions); known != nil && slices.Contains(known.Findings, name) {
			scenarios = append(scenarios, c.Scenario())
		}
	}
	return lists.Distinct(scenarios)
}
