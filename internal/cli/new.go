package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario/scaffold"
	"github.com/argocd-conformance/argocd-conformance/scenarios"
)

func newNewCommand() *cobra.Command {
	var from []string
	cmd := &cobra.Command{
		Use:   "new NAME [--from FILE...]",
		Short: "Write a scenario that runs as it is",
		Long: `Write NAME.yaml, a commented scenario that runs as it is, and beside it a JSON Schema for editors.

With --from, build it from a pasted Application and manifests. It then asserts that they sync and stay quiet.`,
		Example: "  " + programName + " new my-bug\n  " + programName + " new my-bug --from application.yaml manifests.yaml",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(from) == 0 && len(args) > 1 {
				return exit.Usagef("give one name; files to build from go after --from")
			}
			return writeScenario(cmd, strings.TrimSuffix(args[0], ".yaml"), append(from, args[1:]...))
		},
	}
	cmd.Flags().StringArrayVar(&from, "from", nil, "a `FILE` with an Application, manifests or both (- is standard input)")
	return cmd
}

func writeScenario(cmd *cobra.Command, name string, from []string) error {
	if !scenario.IsName(name) {
		return exit.Usagef("%q cannot name a scenario; use up to 63 lower-case letters, digits and hyphens", name)
	}
	text, notes := scaffold.Starter(name), []string(nil)
	if len(from) > 0 {
		pastes, err := untilInterrupted(cmd.Context(), func() ([]scaffold.Paste, error) { return readPastes(cmd, from) })
		if err == nil {
			text, notes, err = scaffold.FromPastes(name, pastes)
		}
		if err != nil {
			return exit.With(exit.Usage, err)
		}
	}
	file := name + ".yaml"
	if err := createFile(file, text); errors.Is(err, fs.ErrExist) {
		return exit.Usagef("%s exists already; choose another name, or remove it", file)
	} else if err != nil {
		return err
	}
	if err := createFile(scenarios.SchemaFile, scenarios.Schema); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	for _, note := range notes {
		fmt.Fprintln(cmd.ErrOrStderr(), "note:", note)
	}
	fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s. Play it with:\n  %s run %s\n", file, programName, file)
	return nil
}

func readPastes(cmd *cobra.Command, files []string) ([]scaffold.Paste, error) {
	var pastes []scaffold.Paste
	for _, name := range files {
		data, err := readInput(cmd, name, scenario.MaxFileBytes+1)
		if len(data) > scenario.MaxFileBytes {
			err = fmt.Errorf("%s is larger than %d MiB; write a scenario that commits it with `from`", name, scenario.MaxFileBytes>>20)
		}
		if err != nil {
			return nil, fmt.Errorf("--from: %w", err)
		}
		pastes = append(pastes, scaffold.Paste{Name: name, Data: data})
	}
	return pastes, nil
}

// readInput reads up to limit bytes of a file, or of standard input for "-".
func readInput(cmd *cobra.Command, name string, limit int64) ([]byte, error) {
	if name == "-" {
		return io.ReadAll(io.LimitReader(cmd.InOrStdin(), limit))
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, limit))
}

// createFile never writes over a file, and leaves no part of one.
func createFile(name string, content []byte) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(name))
	}
	return nil
}
