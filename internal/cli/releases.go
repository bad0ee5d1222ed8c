package cli

import (
	"errors"

	"github.com/spf13/cobra"
)

func newReleasesCommand() *cobra.Command {
	return &cobra.Command{Use: "releases", Hidden: true, RunE: func(*cobra.Command, []string) error { return errors.New("not built yet") }}
}
