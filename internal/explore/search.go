package explore

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/argocd-conformance/argocd-conformance/internal/explore/edit"
	"github.com/argocd-conformance/argocd-conformance/internal/kube/jq"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/run"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario/scaffold"
)

const (
	editsPerBatch = 16
	// attemptsPerEdit is enough for a kind that is mostly immutable.
	attemptsPerEdit = 8
)

// generate returns a batch. It depends on nothing but the seed, its number and the version of Kubernetes.
func (s *search) generate(ctx context.Context, number int) (trial, error) {
	random := rand.New(rand.NewPCG(s.Seed, uint64(number)))
	t, subjects := trial{settings: s.Settings}, s.subjects[number%len(s.subjects)]
	if t.setup = s.setupOf(subjects[0].App); subjects[0].App == "" {
		t.setup = drawSetup(random, number, s.From != nil)
	}
	// Each kind would need a webhook of its own, and those take a while to start. They reach only the harness's namespaces.
	if t.setup.has(webhook) {
		subjects = lists.Where(subjects, func(subject *edit.Subject) bool { return subject.Resource.Namespaced })
		subjects = subjects[random.IntN(len(subjects)):][:1]
	}
	for range editsPerBatch {
		subject, own := subjects[random.IntN(len(subjects))], rand.New(rand.NewPCG(random.Uint64(), 0))
		for range attemptsPerEdit {
			e, err := s.control.Make(ctx, own, subject, t.setup.way(subject.Object))
			var next planned
			if err == nil {
				next, err = s.plan(ctx, e, t.setup)
			}
			if err == nil {
				t.edits = append(t.edits, next)
				break
			}
			if !s.keptOut(e, t.setup, err) {
				return t, fmt.Errorf("make an edit of a %s: %w", subject.Kind(), err)
			}
		}
	}
	digest := sha256.New()
	for _, e := range t.edits {
		fmt.Fprintln(digest, jq.Format(e.Before), jq.Format(e.After), e.Foreign)
	}
	s.record(func(r *Result) {
		r.Batches = append(r.Batches, Batch{number, t.setup.String(), len(t.edits), hex.EncodeToString(digest.Sum(nil)[:8])})
	})
	return t, nil
}

func (s *search) plan(ctx context.Context, e edit.Edit, under setup) (planned, error) {
	expected, err := s.control.Expect(ctx, e, under.way(e.Before))
	return planned{e, expected}, err
}

// keptOut counts an edit that the control has ruled out. It is false of any other error.
func (s *search) keptOut(e edit.Edit, under setup, err error) bool {
	switch {
	case errors.Is(err, edit.ErrNotDeployed) && !under.way(e.Before).Written:
		s.notDeployed(e)
	case edit.IsRefusal(err):
		s.record(func(r *Result) { r.Refused++ })
	default:
		return errors.Is(err, edit.ErrNotDeployed) || errors.Is(err, edit.ErrNoEdit)
	}
	return true
}

func (s *search) notDeployed(e edit.Edit) {
	s.record(func(r *Result) { r.NotDeployed = lists.Sorted(r.NotDeployed, []string{describe(e)}) })
}

// outcome is what became of one edit on one release.
type outcome struct {
	symptom
	// step is where it failed, and field is its phantomField.
	step, field string
	// trouble says why it was not judged.
	trouble string
}

// searchBatch judges each edit of a batch, and hands on those that fail.
func (s *search) searchBatch(ctx context.Context, number int) error {
	whole, err := s.generate(ctx, number)
	if err != nil {
		return err
	}
	// Only the edits that pass without the slow options are played with them.
	t := whole
	t.setup = whole.setup.quick()
	whole.edits = s.judge(ctx, t, true)
	if len(t.setup) < len(whole.setup) {
		s.judge(ctx, whole, false)
	}
	return nil
}

// judge returns the edits that pass on every release.
func (s *search) judge(ctx context.Context, t trial, count bool) (passed []planned) {
	byRelease := onEach(s, t.setup, func(pool *run.Pool) []outcome { return s.sift(ctx, pool, t) })
	for i, e := range t.edits {
		outcomes := outcomes(lists.Map(byRelease, func(all []outcome) outcome { return all[i] }))
		alone := trial{setup: t.setup, settings: t.settings, edits: []planned{e}}
		switch trouble := outcomes.trouble(); {
		case trouble != "" && ctx.Err() == nil:
			s.doubt(alone, "it could not be judged: "+trouble)
			continue
		case trouble != "":
			continue
		case outcomes.passed():
			passed = append(passed, e)
		default:
			s.investigating.Go(func() { s.investigate(ctx, suspect{alone, outcomes}) })
		}
		// An object that does not install never gets its edit.
		if count && outcomes.failedAt() != installed {
			s.reached(e.Edit)
		}
	}
	return passed
}

// onEach does some work on every release at once. An upgrade is played once, and stands for both.
func onEach[T any](s *search, under setup, work func(*run.Pool) T) []T {
	results := make([]T, len(s.pools))
	if under.has(upgrade) {
		newer := slices.IndexFunc(s.pools, func(pool *run.Pool) bool { return pool.Release() != *s.From })
		return slices.Repeat([]T{work(s.pools[newer])}, len(s.pools))
	}
	var working sync.WaitGroup
	for i, pool := range s.pools {
		working.Go(func() { results[i] = work(pool) })
	}
	working.Wait()
	return results
}

// sift plays a trial again without the edits that fail, until the rest pass. Where a failure names none, it tries each half.
func (s *search) sift(ctx context.Context, pool *run.Pool, t trial) []outcome {
	if len(t.edits) == 0 {
		return nil
	}
	p := s.play(ctx, pool, t)
	outcomes := make([]outcome, len(t.edits))
	var culprits []int
	if p.Failure != nil {
		culprits = p.culprits()
	}
	switch {
	case p.Outcome == report.Pass:
		return outcomes
	case len(culprits) > 0 && p.onlyObjectsFailed():
		for _, i := range culprits {
			outcomes[i] = p.outcome(i)
		}
		return outcomes
	case len(culprits) > 0:
		t.edits = nil
		for i, e := range p.original {
			if !slices.Contains(culprits, i) {
				t.edits = append(t.edits, e)
			}
		}
		outcomes = s.sift(ctx, pool, t)
		for _, i := range culprits {
			outcomes = slices.Insert(outcomes, i, p.outcome(i))
		}
		return outcomes
	case len(t.edits) == 1 || ctx.Err() != nil || pool.Err() != nil:
		return slices.Repeat([]outcome{p.outcome(0)}, len(t.edits))
	}
	first, second := t, t
	first.edits, second.edits = t.edits[:len(t.edits)/2], t.edits[len(t.edits)/2:]
	return append(s.sift(ctx, pool, first), s.sift(ctx, pool, second)...)
}

func (p played) outcome(i int) outcome {
	switch {
	case p.Outcome == report.Pass:
		return outcome{}
	case p.Failure == nil || !slices.Contains(p.culprits(), i):
		return outcome{trouble: cmp.Or(p.Message, string(p.Outcome))}
	}
	return outcome{symptom: p.symptom(i), step: p.failedAt(), field: p.phantomField(i)}
}

func (s *search) play(ctx context.Context, pool *run.Pool, t trial) played {
	placed := t.placed(s.serial.Add(1))
	written := placed.scenario()
	if t.setup.has(upgrade) {
		written = withDefinitions(written, lists.Map(t.edits, func(e planned) object { return e.Definition })...)
	}
	return played{placed, t.edits, playWritten(ctx, written, pool.Play)}
}

// playWritten takes a scenario through its text, so that what is played is what would be saved.
func playWritten(ctx context.Context, written scenario.Scenario, play func(context.Context, *scenario.Case) run.Ending) run.Ending {
	c, err := scaffold.Load(written)
	if err != nil {
		return run.Ending{Result: report.Result{Outcome: report.Error, Message: err.Error()}}
	}
	return play(ctx, c)
}

// outcomes has one for each release.
type outcomes []outcome

func (o outcomes) trouble() string {
	return cmp.Or(lists.Map(o, func(each outcome) string { return each.trouble })...)
}

func (o outcomes) passed() bool {
	return !slices.ContainsFunc(o, func(each outcome) bool { return each != outcome{} })
}

// failing is the position of the first release on which the edit fails.
func (o outcomes) failing() int {
	return slices.IndexFunc(o, func(each outcome) bool { return each.name != "" })
}

func (o outcomes) failedAt() string {
	return o[max(o.failing(), 0)].step
}

// key is the same for edits that fail alike on every release. Differences on two fields may look alike, and have two causes.
func (o outcomes) key() string {
	return fmt.Sprint(lists.Map(o, func(each outcome) string { return cmp.Or(each.name, each.trouble, "pass") + " " + each.field }))
}

// differ is false if both releases leave the object undeployed. An app that flaps may then be seen Synced on one and OutOfSync on the other.
func (o outcomes) differ() bool {
	a, b := o[0], o[len(o)-1]
	return a.name != b.name && (a.symptom != syncHasNoEffect || b.step != deployed) && (b.symptom != syncHasNoEffect || a.step != deployed)
}
