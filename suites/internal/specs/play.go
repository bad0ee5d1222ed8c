package specs

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"
	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/gomega"
	"k8s.io/klog/v2"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/choice"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/render"
	"github.com/argocd-conformance/argocd-conformance/internal/run"
	"github.com/argocd-conformance/argocd-conformance/internal/run/progress"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain"
)

var (
	argocdFlag     = Flag("argocd", release.Default().Version, "the releases, with commas between")
	fromFlag       = Flag("upgrade-from", release.Measured()[0], "the release on which upgrades start")
	kubernetesFlag = Flag("kubernetes", release.DefaultKubernetes, "the versions of Kubernetes, with commas between")
	labelFlag      = Flag("label", "", "play only the scenarios with one of these labels, with commas between")
	featureFlag    = Flag("feature", "", "play only the variants of these features or areas, with commas between")
	outFlag        = Flag("out", "", "the folder for reports and evidence (default conformance-out/SUITE in the repository)")
)

// Flag declares a flag that an environment variable can set too, as `go test ./...` passes no flag to one package alone.
func Flag(name, fallback, usage string) *string {
	variable := "ARGOCD_CONFORMANCE_" + strings.ToUpper(strings.ReplaceAll(name, "-", "_"))
	return flag.String(name, cmp.Or(os.Getenv(variable), fallback), usage+"; also "+variable)
}

// outFolder relies on `go test` running a suite in the suite's own folder.
func outFolder(backend string) string {
	suite, err := os.Getwd()
	gomega.Expect(err).NotTo(gomega.HaveOccurred())
	return filepath.Join(cmp.Or(*outFlag, filepath.Join(suite, "../../conformance-out", filepath.Base(suite))), backend)
}

func play(ctx context.Context, backend string, cases []*scenario.Case) (*report.Report, error) {
	klog.SetLogger(ginkgo.GinkgoLogr)
	options, err := newOptions(ctx, backend)
	if err != nil {
		return nil, err
	}
	options.Cases = cases
	if *outFlag == "" {
		// The default folder is the suite's own, where the evidence of every run would pile up.
		if err := os.RemoveAll(options.Out); err != nil {
			return nil, err
		}
	}
	if err := render.Prepare(options.Out); err != nil {
		return nil, err
	}
	r, err := run.Run(ctx, options)
	if err != nil {
		return nil, err
	}
	ginkgo.AddReportEntry("report", filepath.Join(options.Out, render.HTMLFile))
	return r, render.WriteAll(options.Out, r)
}

func newOptions(ctx context.Context, backend string) (run.Options, error) {
	display := progress.New(ginkgo.GinkgoWriter)
	command := func(releases, kubernetes string, names ...string) string {
		return shellescape.QuoteCommand(slices.Concat([]string{"argocd-conformance", "run"}, names,
			[]string{"--argocd", releases, "--upgrade-from", *fromFlag, "--kubernetes", kubernetes, "--backend", backend}))
	}
	options := run.Options{
		Out: outFolder(backend), Timers: argocd.FastTimers(), Listener: display, Command: command(*argocdFlag, *kubernetesFlag),
		CommandFor: func(job run.Job) string { return command(job.Release.String(), job.Kubernetes, job.Case.Name) },
	}
	tools, err := toolchain.New(toolchain.Config{Progress: display.Note})
	if err != nil {
		return options, err
	}
	if options.Kubernetes, err = release.ParseKubernetesList(strings.Split(*kubernetesFlag, ",")); err != nil {
		return options, fmt.Errorf("-kubernetes: %w", err)
	}
	if options.Releases, err = tools.Resolve(ctx, strings.Split(*argocdFlag, ",")); err != nil {
		return options, fmt.Errorf("-argocd: %w", err)
	}
	from, err := tools.Resolve(ctx, []string{*fromFlag})
	if err != nil {
		return options, fmt.Errorf("-upgrade-from: %w", err)
	}
	options.From = &from[0]
	options.Backend, err = choice.New(backend, tools)
	return options, err
}
