package cli

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"

	"github.com/spf13/cobra"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
	"github.com/argocd-conformance/argocd-conformance/internal/run/compare"
)

type compareFlags struct {
	environmentFlags
	from, to  string
	argocd    string
	accept    []string
	selection selection
}

func newCompareCommand() *cobra.Command {
	var f compareFlags
	cmd := &cobra.Command{
		Use:   "compare --from A --to B [NAME | NAME/VARIANT | PATH]...",
		Short: "Tell what changes from one release to another",
		Long: `Play scenarios on A, on B and across an upgrade from A to B, and list what B breaks,
changes on purpose, fixes and shares with A.

A and B are two Argo CD releases, two Kubernetes versions, or two saved reports.
The exit code is 1 if anything is worse on B than on A, even where that is known: it fails
where it passed, at an earlier step, with another symptom, or always where it was flaky.`,
		Example: "  " + programName + " compare --from 3.3.6 --to 3.4.3 --accept missing-yet-healthy\n" +
			"  " + programName + " compare --from 1.33.4 --to 1.34.3 --argocd 3.1.9\n" +
			"  " + programName + " compare --from monday/report.json --to tuesday/report.json",
		ValidArgsFunction: completeScenarios,
		RunE:              f.run,
	}
	f.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.from, "from", "", "`A`, what you have")
	flags.StringVar(&f.to, "to", "", "`B`, what you would move to")
	flags.StringVar(&f.argocd, "argocd", release.Default().Version, "the `RELEASE` on which two Kubernetes versions are compared")
	flags.StringSliceVar(&f.accept, "accept", nil, "a scenario or variant `NAME` that B may break; may be repeated")
	f.selection.register(cmd, "play")
	cobra.CheckErr(errors.Join(cmd.MarkFlagRequired("from"), cmd.MarkFlagRequired("to")))
	completeReleaseFlags(cmd, "from", "to", "argocd")
	return cmd
}

// kubernetesName matches no Argo CD release, as the last of those to start with 1 was 1.8.
var kubernetesName = regexp.MustCompile(`^v?1\.[2-9]\d(\.\d+)?$`)

func isReport(name string) bool {
	info, err := os.Stat(name)
	return filepath.Ext(name) == ".json" || err == nil && info.IsDir() && !looksLikeVersion(name)
}

var looksLikeVersion = regexp.MustCompile(`^v?\d+\.\d+`).MatchString

func (f *compareFlags) run(cmd *cobra.Command, args []string) error {
	switch {
	case isReport(f.from) != isReport(f.to), kubernetesName.MatchString(f.from) != kubernetesName.MatchString(f.to):
		return exit.Usagef("--from and --to must be of one kind: two releases, two Kubernetes versions or two reports")
	case isReport(f.from) && (len(args) > 0 || f.selection.given()):
		return exit.Usagef("saved reports are compared whole; leave the scenarios out")
	case isReport(f.from):
		return f.compareSaved(cmd)
	}
	s, err := f.open(cmd)
	if err != nil {
		return err
	}
	if s.Cases, s.Uncovered, err = f.selection.cases(cmd, args); err != nil {
		return err
	}
	sides := f.releaseSides
	if kubernetesName.MatchString(f.from) {
		sides = f.kubernetesSides
	}
	from, to, err := sides(s)
	if err != nil {
		return err
	}
	if from == to {
		return exit.Usagef("--from and --to are the same, so there is nothing to compare")
	}
	r, err := s.play()
	if err != nil {
		return err
	}
	unsaved := save(cmd, s.Out, r)
	comparison, err := compare.Within(r, from, to, f.accept)
	if err != nil {
		return errors.Join(err, unsaved)
	}
	comparison.Terminal(cmd.OutOrStdout(), page.TakesColour(cmd.OutOrStdout()))
	if unsaved == nil {
		unsaved = comparison.Save(s.Out)
	}
	return conclude(cmd, s.Out, comparison.ExitCode(), unsaved)
}

func (f *compareFlags) releaseSides(s *session) (from, to compare.Side, err error) {
	if s.cmd.Flags().Changed("argocd") {
		return from, to, exit.Usagef("--from and --to name the releases already; leave --argocd out")
	}
	older, fromErr := resolveOne(s.cmd.Context(), s.tools, "from", f.from)
	newer, toErr := resolveOne(s.cmd.Context(), s.tools, "to", f.to)
	s.Releases, s.From = []release.Release{older, newer}, &older
	return compare.Side{ArgoCD: older.String()}, compare.Side{ArgoCD: newer.String()}, errors.Join(fromErr, toErr)
}

func (f *compareFlags) kubernetesSides(s *session) (from, to compare.Side, err error) {
	if s.cmd.Flags().Changed("kubernetes") {
		return from, to, exit.Usagef("--from and --to name the Kubernetes versions already; leave --kubernetes out")
	}
	if s.Kubernetes, err = release.ParseKubernetesList([]string{f.from, f.to}); err != nil {
		return from, to, err
	}
	only, err := resolveOne(s.cmd.Context(), s.tools, "argocd", f.argocd)
	s.Releases = []release.Release{only}
	return compare.Side{Kubernetes: s.Kubernetes[0]}, compare.Side{Kubernetes: s.Kubernetes[len(s.Kubernetes)-1]}, err
}

func (f *compareFlags) compareSaved(cmd *cobra.Command) error {
	from, fromErr := report.Load(f.from)
	to, toErr := report.Load(f.to)
	if err := errors.Join(fromErr, toErr); err != nil {
		return err
	}
	comparison, err := compare.Reports(from, to, f.accept)
	if err != nil {
		return err
	}
	comparison.Terminal(cmd.OutOrStdout(), page.TakesColour(cmd.OutOrStdout()))
	if cmd.Flags().Changed("out") {
		if err := comparison.Save(f.out); err != nil {
			return err
		}
	}
	return exit.Silently(comparison.ExitCode())
}
