package cli

import (
	"os"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/existing"
	"github.com/argocd-conformance/argocd-conformance/internal/run"
)

// commandLine spells a command again, for a shell.
func commandLine(cmd *cobra.Command) string {
	words := []string{programName, cmd.Name()}
	for _, argument := range cmd.Flags().Args() {
		words = append(words, escapeDash(argument))
	}
	return shellescape.QuoteCommand(append(words, givenFlags(cmd)...))
}

// commandFor returns the command that repeats one result alone.
func commandFor(cmd *cobra.Command, job run.Job) string {
	words := []string{programName, "run"}
	if job.Case.Path == "" {
		words = append(words, job.Case.Name)
	} else {
		words = append(words, escapeDash(job.Case.Path), escapeName(job.Case.Name))
	}
	carried := slices.Concat(kindFlags, []string{"backend", "manifests", "timers", "timeout", "repeat", "ignore-known"})
	if cmd.Flag("backend").Value.String() == existing.Name {
		return shellescape.QuoteCommand(append(words, givenFlags(cmd, slices.Concat(carried, targetFlagNames, []string{"argocd"})...)...))
	}
	words = append(words, "--argocd", job.Release.String(), "--kubernetes", job.Kubernetes)
	if job.From != (release.Release{}) {
		words = append(words, "--upgrade-from", job.From.String())
	}
	return shellescape.QuoteCommand(append(words, givenFlags(cmd, carried...)...))
}

// escapeDash keeps a path from being read as a flag.
func escapeDash(path string) string {
	if strings.HasPrefix(path, "-") {
		return "./" + path
	}
	return path
}

// escapeName spells a name as a glob that matches only itself, if run would take the name for a file or folder.
func escapeName(name string) string {
	if _, err := os.Stat(name); err != nil {
		return name
	}
	return "[" + name[:1] + "]" + name[1:]
}

// givenFlags spells again the flags that the user gave: all of them, or only those named.
func givenFlags(cmd *cobra.Command, only ...string) []string {
	var words []string
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if len(only) > 0 && !slices.Contains(only, flag.Name) {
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
