package cli

import (
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/argocd-conformance/argocd-conformance/internal/toolchain/buildinfo"
)

func newVersionCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "version",
		Short:             "Print the suite's version",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprintln(cmd.OutOrStdout(), versionLine())
			return err
		},
	}
}

func versionLine() string {
	return fmt.Sprintf("%s %s (%s/%s, %s)", programName, buildinfo.Version(), runtime.GOOS, runtime.GOARCH, runtime.Version())
}
