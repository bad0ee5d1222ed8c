package cli

import (
	"github.com/spf13/cobra"

	"github.com/argocd-conformance/argocd-conformance/internal/repo/deployment"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/diagnose"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
)

func newDiagnoseCommand() *cobra.Command {
	var flags checkoutFlags
	cmd := &cobra.Command{
		Use:   "diagnose DIR --argocd RELEASE",
		Short: "Find why your Applications will not stay Synced, and prove a fix",
		Long: `Deploy the Applications of a checkout on a throwaway cluster where no container runs, put their autoscalers
under load and change their Jobs' images. For each fault, name the fields that differ and who writes them,
try the candidate fixes, and print the narrowest that holds as a patch. A fix holds if the app goes quiet,
a live edit is caught, and commits that add, change and remove a field deploy. The scenario that showed it
is saved beside the patch, as evidence/APP/scenario.yaml, and 'run' replays it.

The checkout is only read. So is your cluster, and only if you give --context. Its Secrets are never used.
The exit code is 1 if a fault was found, and never 0 if nothing was diagnosed.`,
		Example:           "  " + programName + " diagnose examples/gitops --argocd 3.4.3 --out /tmp/diagnosis",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE: func(cmd *cobra.Command, args []string) error {
			return flags.run(cmd, args[0], func(s checkoutSession) (*report.Report, error) {
				return diagnose.Run(cmd.Context(), diagnose.Options{
					Options: deployment.Options{Repository: s.repository, Backend: s.backend, Kubernetes: flags.Kubernetes, Release: s.releases[0], Progress: s.progress},
					Out:     flags.out, Command: s.command,
				})
			})
		},
	}
	flags.requireRelease(cmd, "argocd", "the `RELEASE` that you run: a version, or the path of an argocd binary")
	flags.register(cmd)
	return cmd
}
