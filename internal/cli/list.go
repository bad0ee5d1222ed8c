package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

func newListCommand() *cobra.Command {
	var narrowed selection
	cmd := &cobra.Command{
		Use:               "list [NAME | NAME/VARIANT | PATH]...",
		Short:             "List scenarios and variants, with where each is known to fail",
		ValidArgsFunction: completeScenarios,
		RunE: func(cmd *cobra.Command, args []string) error {
			cases, _, err := narrowed.cases(cmd, args)
			if err != nil {
				return err
			}
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			fmt.Fprintln(table, "NAME\tKNOWN TO FAIL\tLABELS\tWANTED")
			for _, c := range cases {
				fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", c.Name, knownRanges(c), strings.Join(c.Labels, ","), page.OneLine(c.Summary))
			}
			return table.Flush()
		},
	}
	narrowed.register(cmd, "list")
	return cmd
}

func knownRanges(c *scenario.Case) string {
	entries := lists.Map(c.Known, func(known scenario.Known) string { return known.Cause + ": " + page.OneLine(known.Scope()) })
	return cmp.Or(strings.Join(entries, "; "), "-")
}

// completeScenarios offers the catalogue's scenarios, and their variants after a slash. A path falls to the shell.
func completeScenarios(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	cases, err := scenario.Catalogue()
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	var names []cobra.Completion
	for _, c := range cases {
		name := c.Scenario()
		if strings.Contains(typed, "/") {
			name = c.Name
		}
		if strings.HasPrefix(name, typed) {
			names = append(names, name)
		}
	}
	return slices.Compact(names), cobra.ShellCompDirectiveDefault
}
