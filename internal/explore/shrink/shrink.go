package shrink

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/redact"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
	"github.com/argocd-conformance/argocd-conformance/internal/run"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario/scaffold"
)

// Options says what to shrink. Of run.Options it reads what a pool does, and the first of Cases.
// Releases has the one on which that fails, and may have a second on which it must go on passing.
type Options struct {
	run.Options
	Budget   time.Duration
	Progress func(string)
}

// Result is the smallest scenario that was seen to fail in the same way.
type Result struct {
	Name, Title string
	// Scenario is YAML, and BugReport Markdown.
	Scenario, BugReport []byte
	// Finished is false if the budget or the context ended first.
	Finished bool
}

// firstPlays is how often the whole scenario is played, to learn which parts of its failure are steady.
const firstPlays = 2

type shrinker struct {
	Options
	pools []*run.Pool
	kept  failure

	mu          sync.Mutex
	fewestLines int
}

// candidate is a draft that has been seen to fail.
type candidate struct {
	draft
	ending run.Ending
}

// Run fails with bad usage unless the case fails, and does so in the same way each time.
func Run(ctx context.Context, options Options) (*Result, error) {
	budget, cancel := context.WithTimeout(ctx, options.Budget)
	defer cancel()
	s := &shrinker{Options: options}
	for _, release := range s.Releases {
		s.Progress(fmt.Sprintf("starting Kubernetes %s and Argo CD %s", s.Kubernetes[0], release))
		pool, err := run.OpenPool(ctx, s.Options.Options, release, s.Cases[0])
		if err != nil {
			return nil, err
		}
		defer pool.Close(ctx)
		s.pools = append(s.pools, pool)
	}
	whole, err := s.begin(budget)
	if budget.Err() != nil {
		return nil, errors.New("the budget ended before the scenario was seen to fail; give a larger --budget")
	} else if err != nil {
		return nil, err
	}
	if attempt := s.attempt(budget, whole.unnamed()); attempt != nil && whole.Destination()+whole.AppName() != "" {
		if smaller, fails := attempt(); fails {
			whole = smaller
		}
	}
	var failed *scenario.ResourceCondition
	if unmet := whole.ending.Failure.Unmet; len(unmet) > 0 {
		last := whole.Steps[len(whole.Steps)-1].Conditions().Resources
		failed = &last[max(0, slices.IndexFunc(last, func(c scenario.ResourceCondition) bool { return asJSON(c) == asJSON(unmet[0]) }))]
	}
	smallest := Minimise(budget, whole, whole.parts(), func(cuts Cuts) Attempt[candidate] {
		if small := whole.without(cuts); whole.justifies(small, failed) {
			return s.attempt(budget, small)
		}
		return nil
	})
	return s.conclude(budget, smallest)
}

// begin plays the case as it was given, and then as a draft without its secrets.
func (s *shrinker) begin(ctx context.Context) (candidate, error) {
	given := s.Cases[0]
	first := s.pools[0].Play(ctx, given)
	switch {
	case first.Outcome == report.Pass:
		return candidate{}, exit.Usagef("%s passes on Argo CD %s, so there is nothing to shrink; name a release on which it fails with --argocd", given.Name, s.Releases[0])
	case first.Failure == nil:
		return candidate{}, fmt.Errorf("%s could not be judged: %s", given.Name, first.Message)
	}
	s.Progress(fmt.Sprintf("%s fails at %s: %s", given.Name, first.Step, page.Clip(first.Seen, 200)))
	safe, err := withoutSecrets(newDraft(given, first.Step).written(false))
	if err != nil {
		return candidate{}, exit.Usagef("%s cannot be written as one file: %w", given.Name, err)
	}
	endings := make([]run.Ending, firstPlays)
	var playing sync.WaitGroup
	for i := range endings {
		playing.Go(func() { endings[i] = s.pools[0].Play(ctx, safe) })
	}
	playing.Wait()
	var isSteady bool
	if s.kept, isSteady = steady(lists.Map(endings, failureOf)); !isSteady || endings[0].Step != first.Step {
		return candidate{}, exit.Usagef("%s does not fail in the same way each time, or only with its secrets or its files that are not text, "+
			"which are left out; check it with `run --repeat 5`, and unpack any chart archive", given.Name)
	}
	if why := s.whyNotPassing(ctx, safe); why != "" {
		return candidate{}, exit.Usagef("--against: %s does not pass on %s (%s); name a release on which it does", given.Name, s.Releases[1], why)
	}
	return candidate{newDraft(safe, first.Step), endings[0]}, nil
}

func withoutSecrets(s scenario.Scenario) (*scenario.Case, error) {
	var fields object
	var safe scenario.Scenario
	if err := json.Unmarshal([]byte(asJSON(s)), &fields); err != nil {
		return nil, err
	}
	if err := json.Unmarshal([]byte(asJSON(redact.WithStandIns(fields))), &safe); err != nil {
		return nil, err
	}
	return scaffold.Load(safe)
}

func asJSON(value any) string {
	// What was read from a scenario file can be written again.
	text, _ := json.Marshal(value)
	return string(text)
}

// whyNotPassing is empty unless there is a release to compare with, and the case does not pass on it.
func (s *shrinker) whyNotPassing(ctx context.Context, c *scenario.Case) string {
	for _, pool := range s.pools[1:] {
		if ending := pool.Play(ctx, c); ending.Outcome != report.Pass {
			return string(ending.Outcome) + ": " + ending.Message
		}
	}
	return ""
}

func (s *shrinker) attempt(ctx context.Context, small draft) Attempt[candidate] {
	c, err := scaffold.Load(small.written(true))
	if err != nil {
		return nil
	}
	return func() (candidate, bool) {
		ending := s.pools[0].Play(ctx, c)
		fails := s.kept.shownBy(failureOf(ending)) && s.whyNotPassing(ctx, c) == ""
		if text, _ := scaffold.Compact(small.written(true), ""); fails {
			s.showSize(strings.Count(string(text), "\n"))
		}
		return candidate{small, ending}, fails
	}
}

func (s *shrinker) showSize(lines int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.fewestLines == 0 || lines < s.fewestLines {
		s.fewestLines = lines
		s.Progress("it still fails with " + page.Count(lines, "line"))
	}
}

// conclude replays the result on a new cluster, if there is time.
func (s *shrinker) conclude(ctx context.Context, smallest candidate) (*Result, error) {
	written := smallest.written(true)
	c, err := scaffold.Load(written)
	if err != nil {
		return nil, err
	}
	replayed := s.pools[0].Replay(ctx, c)
	r := &Result{Name: written.Name, Finished: ctx.Err() == nil}
	if r.Finished && !s.kept.shownBy(failureOf(replayed)) {
		err = fmt.Errorf("on a new cluster the small scenario ended otherwise (%s: %s); check it with `run --repeat 5`", replayed.Outcome, replayed.Message)
	}
	failed := smallest.ending.Result
	r.Title = page.OneLine(fmt.Sprintf("On Argo CD %s, at the step %s, %s", failed.ArgoCD, failed.Step, page.Clip(failed.Seen, 200)))
	text, unwritten := scaffold.Compact(written, r.Title+".")
	r.Scenario, r.BugReport = text, BugReport(r.Title, text, failed, s.pools[0].Cluster().Simulated())
	return r, errors.Join(err, unwritten)
}
