package cli

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/existing"
	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
	"github.com/argocd-conformance/argocd-conformance/internal/report/render"
	"github.com/argocd-conformance/argocd-conformance/internal/run"
)

// maxSeed is the largest number that every reader of JSON keeps exactly.
const maxSeed = 1 << 53

type runFlags struct {
	environmentFlags
	argocd      []string
	upgradeFrom string
	selection   selection
	shard       string
	shuffle     bool
	seed        uint64
	keep        bool
	ignoreKnown bool
	baseline    baselineFlag
	guest       guestFlags
}

func newRunCommand() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "run [NAME | NAME/VARIANT | PATH]...",
		Short: "Play scenarios against Argo CD releases",
		Long: `Play scenarios against Argo CD releases. Without an argument, play the whole catalogue.

A PATH is a scenario file or a folder of them. A name may be a glob. It is looked for in the
given paths first, and then selects among them.

Exit codes: 0 all as expected, 1 something unexpected (with --baseline, something new), 2 bad usage or input,
125 the harness could not run or judged nothing, 130 interrupted.`,
		Example: "  " + programName + " run hpa-selfheal --argocd 3.1.9,3.4.3\n" +
			"  " + programName + " run --feature '*prune*'\n" +
			"  " + programName + " run my-bug.yaml --argocd ./dist/argocd --ignore-known\n" +
			"  " + programName + " run --backend existing --context staging --dry-run",
		ValidArgsFunction: completeScenarios,
		RunE:              f.run,
	}
	f.register(cmd)
	flags := cmd.Flags()
	flags.StringSliceVar(&f.argocd, "argocd", []string{release.Default().Version}, "the `RELEASES`: versions, a minor, latest, supported, or the path of a binary")
	flags.StringVar(&f.upgradeFrom, "upgrade-from", "", "the `RELEASE` on which upgrades start (default the oldest of --argocd)")
	f.selection.register(cmd, "play")
	flags.StringVar(&f.shard, "shard", "", "play part `i/n` of the work")
	flags.BoolVar(&f.shuffle, "shuffle", false, "play in a random order")
	flags.Uint64Var(&f.seed, "seed", 0, "shuffle as the run whose report has this `SEED` did")
	flags.BoolVar(&f.keep, "keep", false, "hold the first failing variant at its step until Ctrl-C, and print how to reach it")
	flags.BoolVar(&f.ignoreKnown, "ignore-known", false, "exit 0 for a pass and 1 for a failure, whatever is known, as git bisect needs")
	f.baseline.register(cmd)
	f.guest.register(cmd)
	completeReleaseFlags(cmd, "argocd", "upgrade-from")
	return cmd
}

func completeReleaseFlags(cmd *cobra.Command, flags ...string) {
	for _, flag := range flags {
		cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, completeReleases))
	}
}

func (f *runFlags) run(cmd *cobra.Command, args []string) error {
	// It is read first, since it may be the report that this run replaces.
	baselines, err := f.baseline.load()
	if err != nil {
		return err
	}
	s, err := f.prepare(cmd, args)
	if err != nil || f.guest.dryRun {
		return err
	}
	r, err := s.play()
	if err != nil {
		return err
	}
	r.CompareWith(baselines)
	stdout, unsaved := cmd.OutOrStdout(), save(cmd, s.Out, r)
	// The text for an issue comes first, so that the matrix is what stays on the screen.
	if worthAnIssue(r) {
		fmt.Fprint(stdout, "To paste into an issue:\n\n")
		render.IssueBlock(stdout, r)
		fmt.Fprintln(stdout)
	}
	render.Terminal(stdout, r, page.TakesColour(stdout))
	return conclude(cmd, s.Out, r.ExitCode(), unsaved)
}

// worthAnIssue is true of a run of one scenario that failed. Other runs only save the block, as issue.md.
func worthAnIssue(r *report.Report) bool {
	return slices.ContainsFunc(r.Results, func(result report.Result) bool { return result.Outcome == report.Fail }) &&
		!slices.ContainsFunc(r.Results, func(result report.Result) bool { return result.Name() != r.Results[0].Name() })
}

func (f *runFlags) prepare(cmd *cobra.Command, args []string) (*session, error) {
	s, err := f.open(cmd)
	if err != nil {
		return nil, err
	}
	s.IgnoreKnown, s.Seed = f.ignoreKnown, f.seed
	if f.shuffle && f.seed == 0 {
		s.Seed = 1 + rand.Uint64N(maxSeed)
		s.Command += fmt.Sprint(" --seed ", s.Seed)
	}
	if cmd.Flags().Changed("shard") {
		if s.Shard, err = parseShard(f.shard); err != nil {
			return nil, err
		}
	}
	if f.keep {
		s.Hold = s.hold
	}
	if s.Cases, s.Uncovered, err = f.selection.cases(cmd, args); err != nil {
		return nil, err
	}
	if f.backend == existing.Name {
		return s, f.join(s)
	}
	if i := slices.IndexFunc(guestFlagNames, cmd.Flags().Changed); i >= 0 {
		return nil, exit.Usagef("--%s is for an existing cluster; add --backend existing, or leave it out", guestFlagNames[i])
	}
	if s.Releases, err = resolve(cmd.Context(), s.tools, "argocd", f.argocd...); err != nil {
		return nil, err
	}
	if f.upgradeFrom != "" {
		from, err := resolveOne(cmd.Context(), s.tools, "upgrade-from", f.upgradeFrom)
		s.From = &from
		return s, err
	}
	return s, nil
}

func parseShard(text string) (*report.Shard, error) {
	left, right, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(left)
	count, countErr := strconv.Atoi(right)
	if indexErr != nil || countErr != nil || index < 1 || index > count {
		return nil, exit.Usagef("--shard: %q is not a shard; write i/n with i from 1 to n, such as 1/2", text)
	}
	return &report.Shard{Index: index, Count: count}, nil
}

func (s *session) hold(ctx context.Context, held run.Held) {
	s.display.Freeze()
	fmt.Fprintf(s.cmd.OutOrStdout(), "\n%s is held at step %s: %s\nIts Application is %s, and its objects are in the namespace %s. To reach them:\n\n  %s\n\nPress Ctrl-C to clean up.\n",
		render.Tagged(held.Result), held.Result.Step, page.OneLine(held.Result.Message), held.App, page.OneLine(held.Namespace), strings.Join(held.Access, "\n  "))
	<-ctx.Done()
}
