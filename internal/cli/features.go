package cli

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
	"github.com/argocd-conformance/argocd-conformance/internal/report/render"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario/feature"
)

func newFeaturesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "features [FEATURE | AREA]...",
		Short: "List Argo CD's features, with their releases and variants",
		Long: `List the features that the suite knows, with the releases that have each and the variants that test it.
Features that you name are described in full. A name may be that of an area, or a glob.`,
		Example:           "  " + programName + " features\n  " + programName + " features '*prune*'",
		ValidArgsFunction: completeFeatures,
		RunE:              listFeatures,
	}
}

func listFeatures(cmd *cobra.Command, words []string) error {
	inventory, err := feature.BuiltIn()
	if err == nil && len(words) > 0 {
		inventory, err = inventory.Match(words)
	}
	if err != nil {
		return exit.With(exit.Usage, err)
	}
	cases, _, err := selection{}.cases(cmd, nil)
	if err != nil {
		return err
	}
	covered := scenario.Coverage(inventory, cases)
	if len(words) == 0 {
		return writeFeatureTable(cmd.OutOrStdout(), inventory, covered)
	}
	out := page.Terminal(cmd.OutOrStdout(), false)
	for _, f := range covered {
		render.Feature(out, f)
	}
	return nil
}

func writeFeatureTable(w io.Writer, inventory feature.Inventory, covered []report.Feature) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "NAME\tAREA\tRELEASES\tVARIANTS")
	for i, f := range covered {
		variants := cmp.Or(strings.Join(slices.Concat(f.Variants, f.Controls), ","), "not covered: "+page.OneLine(f.Uncovered))
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", f.Name, inventory[i].AreaName, f.Words(), variants)
	}
	return table.Flush()
}

func completeFeatures(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	inventory, err := feature.BuiltIn()
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	return lists.Where(inventory.Words(), func(word string) bool { return strings.HasPrefix(word, typed) }), cobra.ShellCompDirectiveNoFileComp
}
