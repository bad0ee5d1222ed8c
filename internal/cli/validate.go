package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

func newValidateCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "validate [PATH]...",
		Short: "Check scenario files without a cluster",
		Long:  "Check scenario files, or folders of them, without a cluster. Without a path, check the built-in catalogue.",
		RunE: func(cmd *cobra.Command, paths []string) error {
			load := scenario.LoadPath
			if len(paths) == 0 {
				paths, load = []string{"the catalogue"}, func(string) ([]*scenario.Case, error) { return scenario.Catalogue() }
			}
			var faults []error
			for _, path := range paths {
				cases, err := untilInterrupted(cmd.Context(), func() ([]*scenario.Case, error) { return load(path) })
				if cmd.Context().Err() != nil {
					return cmd.Context().Err()
				}
				faults = append(faults, err)
				if err == nil {
					fmt.Fprintf(cmd.OutOrStdout(), "%s: valid, %s\n", page.OneLine(path), page.Count(len(cases), "variant"))
				}
			}
			return exit.With(exit.Usage, errors.Join(faults...))
		},
	}
}
