package cli

import (
	"errors"
	"fmt"
	"log"
	"os"
	"time"

	"al.essio.dev/pkg/shellescape"
	"github.com/spf13/cobra"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/local"
	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/deployment"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
	"github.com/argocd-conformance/argocd-conformance/internal/report/render"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain"
)

const usualOut = "conformance-out"

// checkoutFlags are shared by the commands that deploy a user's checkout.
type checkoutFlags struct {
	repositoryFlags
	backend   string
	out       string
	manifests string
	// releaseFlags are the command's own flags that each name one release.
	releaseFlags []string
}

func (f *checkoutFlags) register(cmd *cobra.Command) {
	f.repositoryFlags.register(cmd)
	flags := cmd.Flags()
	flags.StringArrayVar(&f.plugins, "plugin", nil, "run a config management plugin on this machine, given as `NAME=PROGRAM` (repeatable)")
	flags.StringVar(&f.backend, "backend", "local", "only local is accepted, as it runs no container")
	flags.StringVar(&f.Kubernetes, "kubernetes", release.DefaultKubernetes, "the `VERSION` of Kubernetes")
	registerManifests(flags, &f.manifests)
	flags.StringVar(&f.out, "out", "", "the `DIR` for the report, outside the checkout (default "+usualOut+", or a temporary folder if that is inside)")
}

func (f *checkoutFlags) requireRelease(cmd *cobra.Command, flag, usage string) {
	cmd.Flags().String(flag, "", usage)
	cobra.CheckErr(cmd.MarkFlagRequired(flag))
	f.releaseFlags = append(f.releaseFlags, flag)
}

// checkoutSession is what such a command needs to start a cluster.
type checkoutSession struct {
	repository *repo.Repository
	backend    backend.Backend
	// releases has one entry for each of the release flags.
	releases []release.Release
	// command repeats the run.
	command  string
	progress func(string)
}

// run checks all input, calls work, and then saves and prints its report, which may be nil or partial after a failure.
func (f *checkoutFlags) run(cmd *cobra.Command, dir string, work func(checkoutSession) (*report.Report, error)) error {
	s, err := f.prepare(cmd, dir)
	if err != nil {
		return err
	}
	defer func() { _ = s.repository.Close() }()
	if err := f.prepareOutput(s.repository); err != nil {
		return err
	}
	r, failure := work(s)
	if r == nil {
		return failure
	}
	r.Warnings = append(r.Warnings, f.installed.Warnings...)
	if runs, given := f.installed.Version, s.releases[0].Version; runs != "" && runs != given {
		r.Warnings = append(r.Warnings, fmt.Sprintf("--%s is %s, but the image of the installed controller is tagged %s", f.releaseFlags[0], given, runs))
	}
	stdout, unsaved := cmd.OutOrStdout(), save(cmd, f.out, r)
	render.Terminal(stdout, r, page.TakesColour(stdout))
	concluded := conclude(cmd, f.out, r.ExitCode(), unsaved)
	switch {
	case failure == nil:
		return concluded
	case r.ExitCode() == exit.Unexpected:
		return exit.With(exit.Unexpected, errors.Join(failure, unsaved))
	}
	return errors.Join(failure, unsaved)
}

func (f *checkoutFlags) prepare(cmd *cobra.Command, dir string) (s checkoutSession, err error) {
	switch {
	case f.backend == "kind" || f.backend == "local" && !local.Supported():
		return s, deployment.ErrRealPods
	case f.backend != "local":
		return s, exit.Usagef("--backend: %q is not a backend; %s runs on local", f.backend, cmd.Name())
	}
	if f.Kubernetes, err = release.ParseKubernetes(f.Kubernetes); err != nil {
		return s, exit.Usagef("--kubernetes: %w", err)
	}
	s.progress = timedLines(cmd)
	tools, err := toolchain.New(toolchain.Config{Progress: s.progress, ManifestsDir: f.manifests})
	if err != nil {
		return s, err
	}
	s.backend = local.New(tools)
	words := []string{programName, cmd.Name(), dir}
	for _, flag := range f.releaseFlags {
		one, err := resolveOne(cmd.Context(), tools, flag, cmd.Flag(flag).Value.String())
		if err != nil {
			return s, err
		}
		s.releases = append(s.releases, one)
		words = append(words, "--"+flag, one.String())
	}
	s.command = shellescape.QuoteCommand(append(words, givenFlags(cmd,
		append(repositoryFlagNames, "plugin", "kubernetes", "accept", "accept-file", "min-coverage")...)...))
	s.repository, err = f.open(cmd, dir, tools)
	return s, err
}

// checkPlaces refuses a checkout without apps, and one in which a cluster's files would lie.
func checkPlaces(repository *repo.Repository) error {
	if err := deployment.CheckRepository(repository); err != nil {
		return err
	}
	if deployment.CheckOutput(repository, os.TempDir()) != nil {
		return exit.Usagef("the temporary folder %s lies inside the checkout, which is never written; set TMPDIR to one outside it", os.TempDir())
	}
	return nil
}

// prepareOutput chooses a folder if the user named none.
func (f *checkoutFlags) prepareOutput(repository *repo.Repository) (err error) {
	if err := checkPlaces(repository); err != nil {
		return err
	}
	if f.out == "" {
		f.out = usualOut
		if deployment.CheckOutput(repository, f.out) != nil {
			f.out, err = os.MkdirTemp("", usualOut+"-")
			return err
		}
	}
	if err := deployment.CheckOutput(repository, f.out); err != nil {
		return err
	}
	return render.Prepare(f.out)
}

// timedLines prints progress with the seconds since the call. The logger keeps concurrent lines apart.
func timedLines(cmd *cobra.Command) func(string) {
	lines, start := log.New(cmd.ErrOrStderr(), "", 0), time.Now()
	return func(message string) {
		lines.Printf("%4.0fs  %s", time.Since(start).Seconds(), page.OneLine(message))
	}
}
