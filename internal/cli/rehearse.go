package cli

import (
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/rehearse"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
)

func newRehearseCommand() *cobra.Command {
	var flags checkoutFlags
	var accept []string
	var acceptFile, minCoverage string
	cmd := &cobra.Command{
		Use:   "rehearse DIR --from RELEASE --to RELEASE",
		Short: "Rehearse an upgrade of Argo CD on your own Applications",
		Long: `Deploy the Applications of a checkout on a throwaway cluster where no container runs, upgrade Argo CD
in place, and report what the upgrade did to each that a restart of the old release does not.

The checkout is only read. So is your cluster, and only if you give --context. Its Secrets are never used.
The exit code is 1 if the upgrade made anything worse, and never 0 if nothing was rehearsed.`,
		Example:           "  " + programName + " rehearse examples/gitops --from 2.12.3 --to 3.4.3 --out /tmp/rehearsal",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE: func(cmd *cobra.Command, args []string) error {
			percent, err := strconv.ParseFloat(strings.TrimSuffix(minCoverage, "%"), 64)
			if inRange := percent >= 0 && percent <= 100; err != nil || !inRange || percent > 0 && percent < 1 {
				return exit.Usagef("--min-coverage takes a percentage from 1 to 100, such as 90, or 0 for none")
			}
			accepted, err := rehearse.ReadAcceptances(accept, acceptFile)
			if err != nil {
				return err
			}
			return flags.run(cmd, args[0], func(s checkoutSession) (*report.Report, error) {
				return rehearse.Run(cmd.Context(), rehearse.Options{
					Repository: s.repository, Backend: s.backend, Kubernetes: flags.Kubernetes, From: s.releases[0], To: s.releases[1],
					Accept: accepted, MinCoverage: percent, Out: flags.out, Command: s.command, Progress: s.progress,
				})
			})
		},
	}
	flags.requireRelease(cmd, "from", "the `RELEASE` that you run now: a version, or the path of an argocd binary")
	flags.requireRelease(cmd, "to", "the `RELEASE` to upgrade to")
	flags.register(cmd)
	cmd.Flags().StringSliceVar(&accept, "accept", nil, "let findings pass, given as a `NAME`: a kind of finding, an app, or APP/KIND (repeatable)")
	cmd.Flags().StringVar(&acceptFile, "accept-file", "", "a `FILE` that lists such names, each with a reason")
	cmd.Flags().StringVar(&minCoverage, "min-coverage", "0", "exit with 125 if less than this `PERCENT` of the apps was rehearsed, or if their number is not known")
	return cmd
}
