package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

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

// stageFlags are shared by the commands that deploy a user's checkout.
type stageFlags struct {
	repositoryFlags
	backend string
	out     string
	cmd     *cobra.Command
}

func (f *stageFlags) register(cmd *cobra.Command) {
	f.cmd = cmd
	f.repositoryFlags.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.backend, "backend", "local", "only local is accepted, as it runs no container")
	flags.StringVar(&f.kubernetes, "kubernetes", release.DefaultKubernetes, "the `VERSION` of Kubernetes")
	flags.StringVar(&f.out, "out", "", "the `DIR` for the report, outside the checkout (default "+usualOut+", or a temporary folder if that is inside)")
}

// checkoutSession is what such a command needs before it starts a cluster. The caller closes the repository.
type checkoutSession struct {
	repository *repo.Repository
	backend    backend.Backend
	// releases has one entry for each flag that was named.
	releases   []release.Release
	kubernetes string
	out        string
	progress   func(string)
}

// prepare checks all input. Each of releaseFlags must name one release.
func (f *stageFlags) prepare(cmd *cobra.Command, dir string, releaseFlags ...string) (*checkoutSession, error) {
	switch {
	case f.backend == "kind" || f.backend == "local" && !local.Supported():
		return nil, deployment.ErrRealPods
	case f.backend != "local":
		return nil, exit.Usagef("--backend: %q is not a backend; %s runs on local", f.backend, cmd.Name())
	}
	var err error
	if f.kubernetes, err = release.ParseKubernetes(f.kubernetes); err != nil {
		return nil, exit.Usagef("--kubernetes: %w", err)
	}
	s := &checkoutSession{kubernetes: f.kubernetes, out: f.out, progress: timedLines(cmd)}
	tools, err := toolchain.New(toolchain.Config{Progress: s.progress})
	if err != nil {
		return nil, err
	}
	s.backend = local.New(tools)
	for _, flag := range releaseFlags {
		one, err := resolveOne(cmd.Context(), tools, flag, cmd.Flag(flag).Value.String())
		if err != nil {
			return nil, err
		}
		s.releases = append(s.releases, one)
	}
	if s.repository, err = f.open(cmd.Context(), dir); err != nil {
		return nil, err
	}
	if err := s.prepareOutput(); err != nil {
		return nil, errors.Join(err, s.repository.Close())
	}
	return s, nil
}

func resolveOne(ctx context.Context, tools *toolchain.Toolchain, flag, name string) (release.Release, error) {
	releases, err := tools.Resolve(ctx, []string{name})
	if err != nil {
		return release.Release{}, fmt.Errorf("--%s: %w", flag, err)
	}
	if len(releases) != 1 {
		return release.Release{}, exit.Usagef("--%s: %q names %d releases; name one", flag, name, len(releases))
	}
	return releases[0], nil
}

func (s *checkoutSession) prepareOutput() (err error) {
	if err := deployment.CheckRepository(s.repository); err != nil {
		return err
	}
	// The cluster's files go there too.
	if deployment.CheckOutput(s.repository, os.TempDir()) != nil {
		return exit.Usagef("the temporary folder %s lies inside the checkout, which is never written; set TMPDIR to one outside it", os.TempDir())
	}
	if s.out == "" {
		s.out = usualOut
		if deployment.CheckOutput(s.repository, s.out) != nil {
			s.out, err = os.MkdirTemp("", usualOut+"-")
			return err
		}
	}
	if err := deployment.CheckOutput(s.repository, s.out); err != nil {
		return err
	}
	return render.Prepare(s.out)
}

// arguments spells the flags again, for a command that repeats the run.
func (f *stageFlags) arguments() []string {
	return givenFlags(f.cmd, "apps", "repo", "settings", "offline", "kubernetes")
}

// finish writes and prints a report, which may be nil or partial after a failure, and gives the command's error.
func (s *checkoutSession) finish(cmd *cobra.Command, r *report.Report, failure error) error {
	if r == nil {
		return failure
	}
	stdout, unsaved := cmd.OutOrStdout(), save(cmd, s.out, r)
	render.Terminal(stdout, r, page.TakesColour(stdout))
	concluded := conclude(cmd, s.out, r.ExitCode(), unsaved)
	switch {
	case failure == nil:
		return concluded
	case r.ExitCode() == exit.Unexpected:
		return exit.With(exit.Unexpected, errors.Join(failure, unsaved))
	}
	return errors.Join(failure, unsaved)
}

// timedLines prints progress with the seconds since the call.
func timedLines(cmd *cobra.Command) func(string) {
	var mu sync.Mutex
	start := time.Now()
	return func(message string) {
		mu.Lock()
		defer mu.Unlock()
		fmt.Fprintf(cmd.ErrOrStderr(), "%4.0fs  %s\n", time.Since(start).Seconds(), page.OneLine(message))
	}
}
