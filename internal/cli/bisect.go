package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
	"github.com/argocd-conformance/argocd-conformance/internal/report/render"
	"github.com/argocd-conformance/argocd-conformance/internal/run/bisect"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario/feature"
)

type bisectFlags struct {
	environmentFlags
	argocd []string
}

func newBisectCommand() *cobra.Command {
	var f bisectFlags
	cmd := &cobra.Command{
		Use:   "bisect (NAME | NAME/VARIANT | PATH [NAME/VARIANT])",
		Short: "Find the first release at which a variant's outcome changes",
		Long: `Find the first release at which a variant's outcome changes, in a logarithmic number of runs.
A change is also a failure that moves to another step or loses its known symptom, and with --repeat
one that goes from some runs to all.
The oldest and the newest release must differ. If the outcome changes several times, one change is found.`,
		Example:           "  " + programName + " bisect delete-hook-in-list",
		Args:              cobra.RangeArgs(1, 2),
		ValidArgsFunction: completeScenarios,
		RunE:              f.run,
	}
	f.register(cmd)
	cmd.Flags().StringSliceVar(&f.argocd, "argocd", release.Measured(), "the `RELEASES` to search")
	completeReleaseFlags(cmd, "argocd")
	return cmd
}

// bisection gathers the trials of one search into one report.
type bisection struct {
	*session
	trials []*report.Report
	// results holds one for each release that was tried.
	results map[release.Release]report.Result
}

func (f *bisectFlags) run(cmd *cobra.Command, args []string) error {
	s, releases, err := f.prepare(cmd, args)
	if err != nil {
		return err
	}
	b := &bisection{session: s, results: map[release.Release]report.Result{}}
	first, err := bisect.Search(releases, b.try)
	if b.trials == nil {
		return err
	}
	merged, unmerged := report.Merge(b.trials)
	if unmerged != nil {
		return unmerged
	}
	merged.Interrupted = cmd.Context().Err() != nil
	unsaved, name := save(cmd, s.Out, merged), s.Cases[0].Name
	if errors.Is(err, bisect.ErrEndsAgree) {
		oldest, newest := releases[0], releases[len(releases)-1]
		err = exit.Usagef("both ends agree: %s %s on %s and on %s, so there is no change to find; `run` shows every release between them",
			name, outcomeVerb(b.results[oldest]), oldest, newest)
	}
	if err != nil {
		return errors.Join(err, unsaved)
	}
	before, after := releases[first-1], releases[first]
	oldest, was, is := b.results[releases[0]], b.results[before], b.results[after]
	switch out := cmd.OutOrStdout(); {
	case oldest.Fails() && is.WorseThan(oldest):
		fmt.Fprintf(out, "The first release at which %s gets worse is %s: it %s.", name, after, is.HowWorse(oldest))
	case was.Fails() != is.Fails():
		fmt.Fprintf(out, "The first release at which %s %s is %s. On %s it %s.", name, outcomeVerb(is), after, before, outcomeVerb(was))
	default:
		fmt.Fprintf(out, "The first release at which %s gets better is %s, though it still fails.", name, after)
	}
	fmt.Fprintf(cmd.OutOrStdout(), " (%d of %d releases were run.)\n", len(b.results), len(releases))
	for _, r := range []release.Release{before, after} {
		if result := b.results[r]; result.Fails() {
			fmt.Fprintf(cmd.OutOrStdout(), "The failure on %s, at step %s: %s\n", r, result.Step, page.OneLine(result.Message))
		}
	}
	page.Terminal(cmd.OutOrStdout(), false).Fact("features", render.FeaturesOf(is))
	return conclude(cmd, s.Out, exit.OK, unsaved)
}

func (f *bisectFlags) prepare(cmd *cobra.Command, args []string) (s *session, releases []release.Release, err error) {
	if s, err = f.open(cmd); err != nil {
		return nil, nil, err
	}
	if s.Cases, _, err = (selection{}).cases(cmd, args); err != nil {
		return nil, nil, err
	}
	if len(s.Cases) > 1 {
		return nil, nil, exit.Usagef("that selects %d variants; name one, such as %s", len(s.Cases), s.Cases[0].Name)
	}
	if len(s.Kubernetes) > 1 {
		return nil, nil, exit.Usagef("--kubernetes: a search runs on one version; name one")
	}
	if releases, err = resolve(cmd.Context(), s.tools, "argocd", f.argocd...); err != nil {
		return nil, nil, err
	}
	slices.SortStableFunc(releases, func(a, b release.Release) int { return release.Compare(a.Version, b.Version) })
	needed := 2
	if s.Cases[0].Upgrades() {
		s.From, releases, needed = &releases[0], releases[1:], 3
	}
	if len(releases) < 2 {
		return nil, nil, exit.Usagef("--argocd: a search for this variant needs at least %d releases", needed)
	}
	releases, err = havingFeatures(s.Cases[0], releases)
	return s, releases, err
}

// havingFeatures leaves out the releases on which a case would be skipped.
func havingFeatures(c *scenario.Case, releases []release.Release) ([]release.Release, error) {
	inventory, err := feature.BuiltIn()
	if err != nil {
		return nil, err
	}
	needed := inventory.Named(c.Features...)
	having := lists.Where(releases, func(r release.Release) bool { return len(needed.AbsentFrom(r.Version)) == 0 })
	if len(having) < 2 {
		return nil, exit.Usagef("--argocd: a search needs at least 2 releases on which %s is played, and it is skipped on those without %s", c.Name, needed.Describe())
	}
	return having, nil
}

func (b *bisection) try(releases []release.Release) ([]report.Result, error) {
	b.Releases = releases
	trial, err := b.play()
	if err != nil {
		return nil, err
	}
	b.trials = append(b.trials, trial)
	var results []report.Result
	for _, r := range releases {
		i := slices.IndexFunc(trial.Results, func(result report.Result) bool {
			return result.Binary == r.Binary && (r.Binary != "" || result.ArgoCD == r.Version)
		})
		if i < 0 {
			return nil, fmt.Errorf("the program for %s says that it is another release; run `%s clean --cache`", r, programName)
		}
		result := trial.Results[i]
		if !result.Judged() {
			return nil, fmt.Errorf("%s could not be judged, so the search stops; leave it out of --argocd to go on: %s", r, result.Message)
		}
		b.results[r], results = result, append(results, result)
	}
	return results, nil
}

func outcomeVerb(result report.Result) string {
	if result.Fails() {
		return "fails"
	}
	return "passes"
}
