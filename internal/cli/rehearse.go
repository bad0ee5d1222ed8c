package cli

import (
	"errors"

	"github.com/spf13/cobra"
)

func newRehearseCommand() *cobra.Command {
	return &cobra.Command{Use: "rehearse", Hidden: true, RunE: func(*cobra.Command, []string) error { return errors.New("not built yet") }}
}
