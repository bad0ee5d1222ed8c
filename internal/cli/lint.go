package cli

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/lint"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain"
)

func newLintCommand() *cobra.Command {
	var input repositoryFlags
	var stuckFor time.Duration
	var argocd string
	cmd := &cobra.Command{
		Use:   "lint DIR",
		Short: "Find harmful sync set-ups in a GitOps checkout, without a cluster",
		Long: `Lint renders the Applications of a checkout and reports each set-up that the catalogue shows to be harmful,
with its file and line. Given exported Applications, it also lists those that are stuck.

It exits with 1 on a finding that is more than a warning.`,
		Example: "  " + programName + " lint .\n  " + programName + " lint . --apps <(kubectl get applications -A -o yaml) --stuck-for 30m",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if stuckFor < 0 {
				return exit.Usagef("--stuck-for cannot be negative; write it like 30m or 2h")
			}
			tools, err := toolchain.New(toolchain.Config{})
			if err != nil {
				return err
			}
			judged, err := resolveOne(cmd.Context(), tools, "argocd", argocd)
			if err != nil {
				return err
			}
			result, err := untilInterrupted(cmd.Context(), func() (*lint.Result, error) {
				repository, err := input.open(cmd, args[0], tools)
				if err != nil {
					return nil, err
				}
				defer func() { _ = repository.Close() }()
				return lint.Run(repository, lint.Options{ArgoCD: judged.Version, StuckFor: stuckFor, Now: time.Now()}), nil
			})
			if err != nil {
				return err
			}
			result.Print(cmd.OutOrStdout(), page.TakesColour(cmd.OutOrStdout()))
			return result.Err()
		},
	}
	input.register(cmd)
	cmd.Flags().StringVar(&argocd, "argocd", release.Default().Version, "the `RELEASE` to judge for")
	completeReleaseFlags(cmd, "argocd")
	cmd.Flags().DurationVar(&stuckFor, "stuck-for", time.Hour, "list an exported Application that has been stuck for longer than this")
	return cmd
}
