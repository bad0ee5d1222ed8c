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
			tools, err := talkativeToolchain(cmd)
			if err != nil {
				return err
			}
			var wanted wantedPrograms
			if len(argocd)+len(kubernetes) > 0 {
				if wanted, err = resolveWanted(cmd.Context(), tools, argocd, kubernetes); err != nil {
					return err
				}
			}
			c := &checkup{out: cmd.OutOrStdout(), tools: tools}
			return c.run(cmd.Context(), wanted)
		},
	}
	cmd.Flags().StringSliceVar(&argocd, "argocd", nil, "fetch the programs for these Argo CD `RELEASES`")
	cmd.Flags().StringSliceVar(&kubernetes, "kubernetes", nil, "fetch the programs for these Kubernetes `VERSIONS`")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("argocd", completeReleases))
	return cmd
}

func (c *checkup) run(ctx context.Context, wanted wantedPrograms) error {
	fmt.Fprintf(c.out, "%s\n\n", versionLine())
	c.checkGit(ctx)
	c.checkScratch()
	c.checkBackends(ctx)
	if len(wanted.releases) > 0 {
		c.fetch(ctx, wanted)
	}
	c.checkCache()
	if c.broken {
		return exit.Silently(exit.Harness)
	}
	return nil
}

// wantedPrograms is empty where nothing is to be fetched.
type wantedPrograms struct {
	releases   []release.Release
	kubernetes []string
}

func resolveWanted(ctx context.Context, tools *toolchain.Toolchain, argocd, kubernetes []string) (wanted wantedPrograms, err error) {
	if !local.Supported() {
		return wanted, exit.Usagef("--argocd and --kubernetes fetch the local backend's programs, and it needs Linux: leave them out")
	}
	if len(argocd) == 0 {
		argocd = []string{release.Default().Version}
	}
	if len(kubernetes) == 0 {
		kubernetes = []string{release.DefaultKubernetes}
	}
	for _, name := range kubernetes {
		version, err := release.ParseKubernetes(name)
		if err != nil {
			return wanted, err
		}
		wanted.kubernetes = append(wanted.kubernetes, version)
	}
	wanted.releases, err = tools.Resolve(ctx, argocd)
	return wanted, err
}
