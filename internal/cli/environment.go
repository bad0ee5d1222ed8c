package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/choice"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/existing"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/kind"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/local"
	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/run"
	"github.com/argocd-conformance/argocd-conformance/internal/run/progress"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain"
)

const maxRepeat = 1000

// environmentFlags are shared by the commands that play scenarios.
type environmentFlags struct {
	backend    string
	kubernetes []string
	timers     string
	timeout    time.Duration
	repeat     int
	out        string
	manifests  string
	kind       kind.Config
}

// kindFlags mean nothing to the local backend.
var kindFlags = []string{"install", "chart", "values", "node-image", "harness-address"}

func (f *environmentFlags) register(cmd *cobra.Command) {
	f.registerCluster(cmd)
	cmd.Flags().IntVar(&f.repeat, "repeat", 1, "play each variant `N` times, and report it as flaky if its outcome varies")
	cmd.Flags().StringVar(&f.out, "out", usualOut, "the `DIR` for the report and the evidence")
}

// registerCluster leaves out the flags that are about a report.
func (f *environmentFlags) registerCluster(cmd *cobra.Command) {
	f.repeat = 1
	flags := cmd.Flags()
	flags.StringVar(&f.backend, "backend", choice.Default(), "local (processes, simulated pods) or kind (Docker, real pods)")
	flags.StringSliceVar(&f.kubernetes, "kubernetes", []string{release.DefaultKubernetes}, "the `VERSIONS` of Kubernetes")
	flags.StringVar(&f.timers, "timers", "fast", "fast, or stock for Argo CD's own pace")
	flags.DurationVar(&f.timeout, "timeout", 0, "the deadline of each step (default 2m, or 30m on stock timers)")
	registerManifests(flags, &f.manifests)
	flags.StringVar(&f.kind.Install, "install", kind.InstallManifests, "kind: install Argo CD from its manifests or with helm")
	flags.StringVar(&f.kind.Chart, "chart", "", "kind: the `PATH` of the argo-cd chart, in place of the published one")
	flags.StringArrayVar(&f.kind.ValuesFiles, "values", nil, "kind: a `FILE` of values for the chart; may be repeated")
	flags.StringVar(&f.kind.NodeImage, "node-image", os.Getenv(kind.NodeImageVariable), "kind: the node's `IMAGE`")
	flags.StringVar(&f.kind.HarnessAddress, "harness-address", "", "kind: the `HOST` by which the node reaches this machine")
	completeWith(cmd, "backend", backendsOf(cmd)...)
	completeWith(cmd, "timers", "fast", "stock")
	completeWith(cmd, "install", kind.InstallManifests, kind.InstallHelm)
}

func backendsOf(cmd *cobra.Command) []string {
	if cmd.Name() == "run" {
		return []string{"local", "kind", existing.Name}
	}
	return []string{"local", "kind"}
}

func registerManifests(flags *pflag.FlagSet, dir *string) {
	flags.StringVar(dir, "manifests", "", "a `DIR` that holds vVERSION/install.yaml, in place of downloads (default $"+toolchain.ManifestsVariable+")")
}

func completeWith(cmd *cobra.Command, flag string, choices ...string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)))
}

// session holds what a command needs to play scenarios.
type session struct {
	run.Options
	cmd     *cobra.Command
	tools   *toolchain.Toolchain
	display *progress.Display
}

// open checks the flags. It starts nothing.
func (f *environmentFlags) open(cmd *cobra.Command) (s *session, err error) {
	s = &session{cmd: cmd, display: progress.New(cmd.ErrOrStderr())}
	s.Options = run.Options{
		Out: f.out, Deadline: f.timeout, Repeat: f.repeat, Listener: s.display, Install: f.kind.Install,
		Command: commandLine(cmd), CommandFor: func(job run.Job) string { return commandFor(cmd, job) },
	}
	if f.timeout < 0 || f.timeout == 0 && cmd.Flags().Changed("timeout") {
		return nil, exit.Usagef("--timeout must be positive, such as 5m")
	}
	if f.repeat < 1 || f.repeat > maxRepeat {
		return nil, exit.Usagef("--repeat must be from 1 to %d", maxRepeat)
	}
	switch f.timers {
	case "fast":
		s.Timers = argocd.FastTimers()
	case "stock":
		s.Timers = argocd.StockTimers()
	default:
		return nil, exit.Usagef("--timers: %q is not a set of timers; give fast or stock", f.timers)
	}
	if s.Kubernetes, err = release.ParseKubernetesList(f.kubernetes); err != nil {
		return nil, exit.Usagef("--kubernetes: %w", err)
	}
	if s.tools, err = toolchain.New(toolchain.Config{Progress: s.display.Note, ManifestsDir: f.manifests}); err != nil {
		return nil, err
	}
	// The command that can visit an existing installation opens that backend itself, once it knows its cases.
	if f.backend == existing.Name && slices.Contains(backendsOf(cmd), existing.Name) {
		return s, nil
	}
	s.Backend, err = f.newBackend(cmd.Flags(), s.tools)
	return s, err
}

func (f *environmentFlags) newBackend(flags *pflag.FlagSet, tools *toolchain.Toolchain) (backend.Backend, error) {
	switch {
	case f.backend == "kind":
		return kind.New(tools, f.kind)
	case f.backend == existing.Name:
		return nil, exit.Usagef("--backend: only run can play on an existing cluster, since this command installs Argo CD itself; give local or kind")
	case f.backend != "local":
		return nil, exit.Usagef("--backend: %q is not a backend; give local or kind, or for run existing", f.backend)
	case !local.Supported():
		return nil, exit.Usagef("the local backend runs only on Linux; give --backend kind")
	}
	if i := slices.IndexFunc(kindFlags, flags.Changed); i >= 0 {
		return nil, exit.Usagef("--%s is for kind; add --backend kind, or leave it out", kindFlags[i])
	}
	return local.New(tools), nil
}

// resolve returns the releases that a flag names.
func resolve(ctx context.Context, tools *toolchain.Toolchain, flag string, names ...string) ([]release.Release, error) {
	if len(names) == 0 {
		return nil, exit.Usagef("--%s names no release; give one such as %s", flag, release.Default())
	}
	releases, err := tools.Resolve(ctx, names)
	if err != nil {
		return nil, fmt.Errorf("--%s: %w", flag, err)
	}
	return releases, nil
}

func resolveOne(ctx context.Context, tools *toolchain.Toolchain, flag, name string) (release.Release, error) {
	releases, err := resolve(ctx, tools, flag, name)
	if err != nil {
		return release.Release{}, err
	}
	if len(releases) != 1 {
		return release.Release{}, exit.Usagef("--%s: %q names %d releases; name one", flag, name, len(releases))
	}
	return releases[0], nil
}
