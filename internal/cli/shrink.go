package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/explore"
	"github.com/argocd-conformance/argocd-conformance/internal/explore/shrink"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
	"github.com/argocd-conformance/argocd-conformance/internal/report/render"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

type shrinkFlags struct {
	searchFlags
	against, upgradeFrom string
}

func newShrinkCommand() *cobra.Command {
	var f shrinkFlags
	cmd := &cobra.Command{
		Use:   "shrink FILE [NAME/VARIANT]",
		Short: "Make a failing scenario small",
		Long: `Cut objects, fields, files, options and steps out of a scenario for as long as it fails in the same way.
Save the rest as findings/NAME.yaml, with the text for a bug report beside it. No file is ever overwritten.

Exit codes: 0 saved, 2 bad usage or input (a scenario that passes is one), 125 the harness could not run, 130 interrupted.`,
		Example: "  " + programName + " shrink my-bug.yaml --argocd 3.4.3\n" +
			"  " + programName + " shrink my-bug.yaml --argocd 3.4.3 --against 3.3.6",
		Args: cobra.RangeArgs(1, 2),
		RunE: f.run,
	}
	f.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.out, "out", usualOut, "the `DIR` for the small scenario")
	flags.StringVar(&f.against, "against", "", "a `RELEASE` on which the scenario passes, and must go on passing")
	flags.StringVar(&f.upgradeFrom, "upgrade-from", "", "the `RELEASE` on which an upgrade starts")
	completeReleaseFlags(cmd, "against", "upgrade-from")
	return cmd
}

func (f *shrinkFlags) run(cmd *cobra.Command, args []string) error {
	options, err := f.prepare(cmd, args)
	if err != nil {
		return err
	}
	if err := render.Prepare(f.out); err != nil {
		return err
	}
	result, failure := shrink.Run(cmd.Context(), options)
	if result == nil {
		return failure
	}
	stem := freeStem(filepath.Join(f.out, explore.FindingsFolder, result.Name))
	if err := errors.Join(render.WriteFile(stem+".yaml", result.Scenario), render.WriteFile(stem+".md", result.BugReport)); err != nil {
		return errors.Join(failure, err)
	}
	stdout := cmd.OutOrStdout()
	fmt.Fprintf(stdout, "%s\n", page.Visible(string(result.Scenario)))
	if !result.Finished {
		fmt.Fprintln(stdout, "The run ended before all was tried. To go on, shrink this file.")
	}
	fmt.Fprintf(stdout, "Wrote %s.yaml, and the text for a bug report as %[1]s.md\n", page.OneLine(stem))
	return failure
}

// freeStem returns a path that no scenario or bug report has yet, without its extension.
func freeStem(wanted string) string {
	taken := func(path string) bool {
		_, err := os.Lstat(path)
		return err == nil
	}
	stem := wanted
	for n := 2; taken(stem+".yaml") || taken(stem+".md"); n++ {
		stem = fmt.Sprint(wanted, "-", n)
	}
	return stem
}

func (f *shrinkFlags) prepare(cmd *cobra.Command, args []string) (o shrink.Options, err error) {
	s, err := f.open(cmd)
	if err != nil {
		return o, err
	}
	if s.Cases, _, err = (selection{}).cases(cmd, args); err != nil {
		return o, err
	}
	if len(s.Cases) != 1 {
		names := lists.Map(s.Cases, func(c *scenario.Case) string { return c.Name })
		return o, exit.Usagef("%s has %s; name the one that fails after it: %s", strings.Join(args, " "), page.Count(len(names), "variant"), page.SomeOf(names))
	}
	if cmd.Flags().Changed("against") {
		other, err := resolveOne(cmd.Context(), s.tools, "against", f.against)
		if err != nil {
			return o, err
		}
		s.Releases = append(s.Releases, other)
	}
	if s.Cases[0].Upgrades() != (f.upgradeFrom != "") {
		return o, exit.Usagef("give --upgrade-from for a scenario with an upgrade step, and for no other")
	}
	if f.upgradeFrom != "" {
		from, err := resolveOne(cmd.Context(), s.tools, "upgrade-from", f.upgradeFrom)
		if err != nil {
			return o, err
		}
		s.From = &from
	}
	return shrink.Options{Options: s.Options, Budget: f.budget, Progress: timedLines(cmd)}, nil
}
