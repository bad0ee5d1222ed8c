package cli

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/local"
	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain"
)

// condition is how one thing that a run needs was found.
type condition string

const (
	conditionOK condition = "ok"
	// conditionNote still lets the default backend run.
	conditionNote   condition = "note"
	conditionBroken condition = "FAIL"
)

// checkup prints each finding as soon as it is known.
type checkup struct {
	out    io.Writer
	tools  *toolchain.Toolchain
	broken bool
	// releases and kubernetes are empty where nothing is to be fetched.
	releases   []release.Release
	kubernetes []string
}

func (c *checkup) found(state condition, subject, detail string) {
	const indent = "\n                      "
	c.broken = c.broken || state == conditionBroken
	fmt.Fprintf(c.out, "%-4s  %-14s  %s\n", state, subject, strings.ReplaceAll(detail, "\n", indent))
}

// require notes something without which no run can work.
func (c *checkup) require(subject, detail string, err error) {
	if err != nil {
		c.found(conditionBroken, subject, err.Error())
		return
	}
	c.found(conditionOK, subject, detail)
}

func newDoctorCommand() *cobra.Command {
	var argocd, kubernetes []string
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check that this machine can run the suite",
		Long: `Check that this machine can run the suite, and say how to mend what is missing.
It exits with 125 if the default backend cannot run.

With --argocd or --kubernetes it also fetches the local backend's programs,
so that later runs of those versions need no network.`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			tools, err := toolchainWithProgress(cmd)
			if err != nil {
				return err
			}
			c := &checkup{out: cmd.OutOrStdout(), tools: tools}
			if cmd.Flags().Changed("argocd") || cmd.Flags().Changed("kubernetes") {
				if err := c.want(cmd.Context(), argocd, kubernetes); err != nil {
					return err
				}
			}
			return c.run(cmd.Context())
		},
	}
	cmd.Flags().StringSliceVar(&argocd, "argocd", []string{release.Default().Version}, "fetch the programs for these Argo CD `RELEASES`")
	cmd.Flags().StringSliceVar(&kubernetes, "kubernetes", []string{release.DefaultKubernetes}, "fetch the programs for these Kubernetes `VERSIONS`")
	completeReleaseFlags(cmd, "argocd")
	return cmd
}

func (c *checkup) run(ctx context.Context) error {
	fmt.Fprintf(c.out, "%s\n\n", versionLine())
	c.checkGit()
	c.checkScratch()
	c.checkBackends(ctx)
	if len(c.kubernetes) > 0 {
		c.fetch(ctx)
	}
	c.checkCache()
	if c.broken {
		return exit.Silently(exit.Harness)
	}
	return nil
}

func (c *checkup) want(ctx context.Context, argocd, kubernetes []string) (err error) {
	if !local.Supported() {
		return exit.Usagef("--argocd and --kubernetes fetch the local backend's programs, and it needs Linux: leave them out")
	}
	if c.kubernetes, err = release.ParseKubernetesList(kubernetes); err != nil {
		return err
	}
	c.releases, err = c.tools.Resolve(ctx, argocd)
	return err
}
