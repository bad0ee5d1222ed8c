package cli

import (
	"errors"

	"github.com/spf13/cobra"
)

func newDiagnoseCommand() *cobra.Command {
	return &cobra.Command{Use: "diagnose", Hidden: true, RunE: func(*cobra.Command, []string) error { return errors.New("not built yet") }}
}
