package cli

import (
	"errors"

	"github.com/spf13/cobra"
)

func newCleanCommand() *cobra.Command {
	return &cobra.Command{Use: "clean", Hidden: true, RunE: func(*cobra.Command, []string) error { return errors.New("not built yet") }}
}
