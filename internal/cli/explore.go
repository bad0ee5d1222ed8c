package cli

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/explore"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/deployment"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/starts"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
)

type exploreFlags struct {
	searchFlags
	checkout    repositoryFlags
	against     string
	seed        uint64
	batches     int
	shard       string
	ignoreKnown bool
}

// searchFlags are shared by the commands that make scenarios as they go, on one release.
type searchFlags struct {
	environmentFlags
	argocd string
	budget time.Duration
}

func (f *searchFlags) register(cmd *cobra.Command) {
	f.registerCluster(cmd)
	cmd.Flags().StringVar(&f.argocd, "argocd", release.Default().Version, "the `RELEASE`: a version, a minor, latest, or the path of a binary")
	cmd.Flags().DurationVar(&f.budget, "budget", 15*time.Minute, "stop after this long, and keep what there is")
	completeReleaseFlags(cmd, "argocd")
}

func (f *searchFlags) open(cmd *cobra.Command) (*session, error) {
	s, err := f.environmentFlags.open(cmd)
	switch {
	case err != nil:
		return nil, err
	case f.budget <= 0:
		return nil, exit.Usagef("--budget must be positive, such as 15m")
	case len(s.Kubernetes) != 1:
		return nil, exit.Usagef("--kubernetes: %s takes one version", cmd.Name())
	}
	one, err := resolveOne(cmd.Context(), s.tools, "argocd", f.argocd)
	s.Releases = []release.Release{one}
	return s, err
}

func newExploreCommand() *cobra.Command {
	var f exploreFlags
	cmd := &cobra.Command{
		Use:   "explore [CHECKOUT]",
		Short: "Search for sync bugs with generated edits",
		Long: `Make edits of Kubernetes objects from the cluster's schemas, commit them under many sync options and disturbances,
and check that each app converges on what a fresh deployment gives. Edits that plain apply does not deploy are left out.
Each cause of failures is shrunk, replayed, and saved as findings/NAME.yaml, with the text for a bug report beside it.

With a CHECKOUT, the edits start from your own objects and options, on a cluster where no container runs. It is only read.

Exit codes: 0 nothing new, 1 a new finding (with --ignore-known, any), 2 bad usage or input,
125 the harness could not run or judged nothing, 130 interrupted.`,
		Example: "  " + programName + " explore --argocd 3.4.3 --seed 1 --budget 15m --out found\n" +
			"  " + programName + " explore --argocd 3.4.3 --against 3.3.6 --out found\n" +
			"  " + programName + " explore examples/gitops --out /tmp/found",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE:              f.run,
	}
	f.checkout.register(cmd)
	f.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.out, "out", usualOut, "the `DIR` for the findings")
	flags.StringVar(&f.against, "against", "", "also play every edit on this `RELEASE`, report where the two differ, and try the upgrade between them")
	flags.Uint64Var(&f.seed, "seed", 0, "the `NUMBER` from which the edits follow (default a random one)")
	flags.IntVar(&f.batches, "batches", 0, "stop after `N` batches of up to 16 edits, if the budget lasts")
	flags.StringVar(&f.shard, "shard", "", "play part `i/n` of the batches")
	flags.BoolVar(&f.ignoreKnown, "ignore-known", false, "also save the findings that the catalogue knows, and exit 1 for them")
	completeReleaseFlags(cmd, "against")
	return cmd
}

func (f *exploreFlags) run(cmd *cobra.Command, args []string) error {
	options, err := f.prepare(cmd, args)
	if err != nil {
		return err
	}
	if err := explore.Prepare(f.out); err != nil {
		return err
	}
	result, failure := explore.Run(cmd.Context(), options)
	stdout, unsaved := cmd.OutOrStdout(), result.Save(f.out)
	result.Write(page.Terminal(stdout, page.TakesColour(stdout)), f.out)
	if unsaved == nil {
		fmt.Fprintln(stdout, "Wrote", page.OneLine(filepath.Join(f.out, explore.MarkdownFile)))
	}
	switch failure = errors.Join(failure, unsaved); {
	case failure == nil && result.ExitCode() == exit.Harness:
		return errors.New("no edit was judged; give a larger --budget")
	case failure == nil:
		return exit.Silently(result.ExitCode())
	case result.ExitCode() == exit.Unexpected:
		return exit.With(exit.Unexpected, failure)
	}
	return failure
}

func (f *exploreFlags) prepare(cmd *cobra.Command, args []string) (o explore.Options, err error) {
	s, err := f.open(cmd)
	if err != nil {
		return o, err
	}
	s.Seed, s.IgnoreKnown = f.seed, f.ignoreKnown
	o = explore.Options{Options: s.Options, Budget: f.budget, Batches: f.batches, Progress: timedLines(cmd)}
	if cmd.Flags().Changed("shard") {
		if o.Shard, err = parseShard(f.shard); err != nil {
			return o, err
		}
	}
	switch seeded := cmd.Flags().Changed("seed"); {
	case f.seed > maxSeed:
		return o, exit.Usagef("--seed must be at most %d", uint64(maxSeed))
	case cmd.Flags().Changed("batches") && (f.batches < 1 || o.Shard != nil && f.batches < o.Shard.Count):
		return o, exit.Usagef("--batches must be at least 1, and at least the number of shards")
	case !seeded && o.Shard != nil:
		return o, exit.Usagef("--shard needs a --seed, the same for every shard")
	case !seeded:
		o.Seed = rand.Uint64N(maxSeed)
		o.Command += fmt.Sprint(" --seed ", o.Seed)
	}
	if cmd.Flags().Changed("against") {
		other, err := resolveOne(cmd.Context(), s.tools, "against", f.against)
		if err != nil {
			return o, err
		}
		if o.Releases = append(o.Releases, other); release.Compare(o.Releases[0].Version, other.Version) != 0 {
			o.From = new(slices.MinFunc(o.Releases, func(a, b release.Release) int { return release.Compare(a.Version, b.Version) }))
		}
	}
	if len(args) == 1 {
		o.Checkout, err = f.readCheckout(cmd, s, args[0])
	} else if given := givenFlags(cmd, repositoryFlagNames...); len(given) > 0 {
		err = exit.Usagef("%s is about a checkout; name its folder, or leave the flag out", given[0])
	}
	return o, err
}

func (f *exploreFlags) readCheckout(cmd *cobra.Command, s *session, dir string) (*explore.Checkout, error) {
	if f.backend != "local" {
		return nil, deployment.ErrRealPods
	}
	f.checkout.Kubernetes = s.Kubernetes[0]
	repository, err := f.checkout.open(cmd, dir, s.tools)
	if err != nil {
		return nil, err
	}
	defer func() { _ = repository.Close() }()
	if err := checkPlaces(repository); err != nil {
		return nil, err
	}
	return starts.Of(repository), deployment.CheckOutput(repository, f.out)
}
