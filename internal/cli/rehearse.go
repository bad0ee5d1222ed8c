package cli

import (
	"slices"

	"al.essio.dev/pkg/shellescape"
	"github.com/spf13/cobra"

	"github.com/argocd-conformance/argocd-conformance/internal/repo/rehearse"
)

func newRehearseCommand() *cobra.Command {
	var flags stageFlags
	cmd := &cobra.Command{
		Use:   "rehearse DIR --from RELEASE --to RELEASE",
		Short: "Rehearse an upgrade of Argo CD on your own Applications",
		Long: `Deploy the Applications of a checkout on a throwaway cluster where no container runs, upgrade Argo CD
in place, and report what the upgrade did to each that a restart of the old release does not.

The checkout is only read, and your kubeconfig and cluster Secrets are never used.
The exit code is 1 if the upgrade made anything worse, and never 0 if nothing was rehearsed.`,
		Example:           "  " + programName + " rehearse examples/gitops --from 2.12.3 --to 3.4.3 --out /tmp/rehearsal",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE: func(cmd *cobra.Command, args []string) error {
			s, err := flags.prepare(cmd, args[0], "from", "to")
			if err != nil {
				return err
			}
			defer func() { _ = s.repository.Close() }()
			from, to := s.releases[0], s.releases[1]
			command := slices.Concat([]string{programName, "rehearse", args[0], "--from", from.String(), "--to", to.String()}, flags.arguments())
			r, err := rehearse.Run(cmd.Context(), rehearse.Options{
				Repository: s.repository, Backend: s.backend, Kubernetes: s.kubernetes, From: from, To: to,
				Out: s.out, Command: shellescape.QuoteCommand(command), Progress: s.progress,
			})
			return s.finish(cmd, r, err)
		},
	}
	cmd.Flags().String("from", "", "the `RELEASE` that you run now: a version, or the path of an argocd binary")
	cmd.Flags().String("to", "", "the `RELEASE` to upgrade to")
	_ = cmd.MarkFlagRequired("from")
	_ = cmd.MarkFlagRequired("to")
	flags.register(cmd)
	return cmd
}
