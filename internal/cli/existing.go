package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/existing"
	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/run/guest"
)

const usualParallel = 10

var (
	targetFlagNames = []string{"context", "kubeconfig", "argocd-namespace"}
	// guestFlagNames mean nothing to the other backends.
	guestFlagNames = slices.Concat(targetFlagNames, []string{"parallel", "dry-run"})
	// creationFlags choose what an existing cluster has already.
	creationFlags = []string{"kubernetes", "timers", "upgrade-from", "install", "chart", "values", "node-image"}
)

// registerTarget adds the flags that name an existing installation. Purpose says what its cluster is for.
func registerTarget(cmd *cobra.Command, target *existing.Target, purpose string) {
	flags := cmd.Flags()
	flags.StringVar(&target.Context, "context", "", "the `NAME` of the kubeconfig's context "+purpose)
	flags.StringVar(&target.Kubeconfig, "kubeconfig", "", "with --context: the `FILE` that has it (default $KUBECONFIG, or ~/.kube/config)")
	flags.StringVar(&target.Namespace, "argocd-namespace", "", "with --context: Argo CD's `NAMESPACE` (default the one that has argocd-cm)")
}

// namesTarget is true if any of those flags was given, even an empty one.
func namesTarget(cmd *cobra.Command) bool {
	return slices.ContainsFunc(targetFlagNames, cmd.Flags().Changed)
}

type guestFlags struct {
	target   existing.Target
	parallel int
	dryRun   bool
}

func (f *guestFlags) register(cmd *cobra.Command) {
	registerTarget(cmd, &f.target, "in which --backend existing plays")
	cmd.Flags().IntVar(&f.parallel, "parallel", usualParallel, "existing: play at most `N` variants at once")
	cmd.Flags().BoolVar(&f.dryRun, "dry-run", false, "existing: print what would be made and the permissions needed, and make nothing")
	cmd.Flag("backend").Usage = "local (processes, simulated pods), kind (Docker, real pods) or existing (the Argo CD of --context)"
	cmd.Flag("harness-address").Usage = "kind, existing: the `HOST` by which the cluster reaches this machine"
}

// join reads the installation, and fits the session to it. It makes nothing.
func (f *runFlags) join(s *session) (err error) {
	ctx, flags := s.cmd.Context(), s.cmd.Flags()
	if i := slices.IndexFunc(creationFlags, flags.Changed); i >= 0 {
		return exit.Usagef("--%s is for a cluster that the run creates, and an existing one is taken as it is; leave it out", creationFlags[i])
	}
	if f.guest.parallel < 1 {
		return exit.Usagef("--parallel must be 1 or more")
	}
	options := existing.Options{HarnessAddress: f.kind.HarnessAddress, Parallel: f.guest.parallel}
	if flags.Changed("argocd") {
		if options.Release, err = release.ParseVersion(strings.Join(f.argocd, ",")); err != nil {
			return exit.Usagef("--argocd: an existing installation is of one release: %w", err)
		}
	}
	host, err := existing.Open(ctx, s.tools, f.guest.target, options)
	if err != nil {
		return err
	}
	s.Backend, s.Install, s.Timers, s.Deadline = host, "", host.Timers, cmp.Or(s.Deadline, guest.Deadline)
	s.Releases, s.Kubernetes = []release.Release{host.Release}, []string{host.Kubernetes}
	if s.Guest, err = guest.New(ctx, host, s.Cases); err != nil {
		return err
	}
	if f.guest.dryRun {
		if err := s.DescribeVisit(s.cmd.OutOrStdout()); err != nil {
			return err
		}
	}
	if err := host.Require(ctx, s.Guest.Permissions); err != nil {
		return err
	}
	if !f.guest.dryRun {
		s.display.Note(fmt.Sprintf("visiting Argo CD %s in the namespace %s, on Kubernetes %s", host.Release, host.Namespace, host.Kubernetes))
	}
	return nil
}
