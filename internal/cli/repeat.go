package cli

import (
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/run"
)

// commandLine spells a command again, for a shell.
func commandLine(cmd *cobra.Command) string {
	words := slices.Concat([]string{programName, cmd.Name()}, cmd.Flags().Args(), givenFlags(cmd, func(string) bool { return true }))
	return shellescape.QuoteCommand(words)
}

// commandFor returns the command that repeats one result alone.
func commandFor(cmd *cobra.Command, job run.Job) string {
	words := []string{programName, "run"}
	if job.Case.Path != "" {
		words = append(words, job.Case.Path)
	}
	words = append(words, job.Case.Name, "--argocd", job.Release.String(), "--kubernetes", job.Kubernetes)
	if job.From != (release.Release{}) {
		words = append(words, "--upgrade-from", job.From.String())
	}
	carried := slices.Concat(kindFlags, []string{"backend", "timers", "timeout", "repeat", "ignore-known"})
	return shellescape.QuoteCommand(append(words, givenFlags(cmd, func(name string) bool { return slices.Contains(carried, name) })...))
}

func givenFlags(cmd *cobra.Command, wanted func(name string) bool) []string {
	var words []string
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if !wanted(flag.Name) {
			return
		}
		values := []string{flag.Value.String()}
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			values = list.GetSlice()
		}
		if flag.Value.Type() == "stringSlice" {
			values = []string{strings.Join(values, ",")}
		}
		for _, value := range values {
			switch {
			case flag.NoOptDefVal == "":
				words = append(words, "--"+flag.Name, value)
			case value == flag.NoOptDefVal:
				words = append(words, "--"+flag.Name)
			default:
				words = append(words, "--"+flag.Name+"="+value)
			}
		}
	})
	return words
}
