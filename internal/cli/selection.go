package cli

import (
	"github.com/spf13/cobra"

	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario/feature"
)

// selection holds the flags that narrow the scenarios which a command's arguments name.
type selection struct{ labels, features []string }

func (s *selection) register(cmd *cobra.Command, verb string) {
	cmd.Flags().StringSliceVar(&s.labels, "label", nil, verb+" only scenarios with one of these `LABELS`")
	cmd.Flags().StringSliceVar(&s.features, "feature", nil, verb+" only the variants and controls of these `FEATURES`: names, areas, or globs of either")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("feature", completeFeatures))
}

func (s selection) given() bool { return len(s.labels)+len(s.features) > 0 }

// cases also returns the features that were asked for and that no scenario can cover. A signal ends it at once.
func (s selection) cases(cmd *cobra.Command, args []string) ([]*scenario.Case, feature.Inventory, error) {
	if cmd.Flags().Changed("feature") && len(s.features) == 0 {
		return nil, nil, exit.Usagef("--feature is empty; name a feature, or leave the flag out to select all")
	}
	cases, err := untilInterrupted(cmd.Context(), func() ([]*scenario.Case, error) { return scenario.Select(args, s.labels) })
	if err != nil {
		return nil, nil, err
	}
	return scenario.WithFeatures(cases, s.features)
}
