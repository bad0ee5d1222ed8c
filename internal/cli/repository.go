package cli

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"al.essio.dev/pkg/shellescape"
	"github.com/spf13/cobra"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/existing"
	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain"
)

// repositoryFlags are shared by the commands that read a user's checkout.
type repositoryFlags struct {
	// Only the commands that start a cluster set Kubernetes and plugins.
	repo.Options
	repos, plugins []string
	target         existing.Target
	// installed is what --context has read.
	installed existing.Export
}

var repositoryFlagNames = append([]string{"root", "cluster", "apps", "live", "repo", "settings", "credentials", "offline"}, targetFlagNames...)

func (f *repositoryFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&f.Roots, "root", nil, "start only from this `PATH` in the checkout, or from the app or set of this name (repeatable)")
	flags.StringVar(&f.Cluster, "cluster", "", "take only the apps whose destination has this `NAME` or address")
	flags.StringVar(&f.AppsFile, "apps", "", "take the Applications in this `FILE`, and their children, in place of the checkout's")
	registerTarget(cmd, &f.target, "from which to read what is installed; nothing is written to it")
	flags.StringVar(&f.LiveFile, "live", "", "in place of --context, take what is installed from this `FILE`, the output of 'kubectl get applications,applicationsets,appprojects,configmaps -n argocd -o yaml'")
	flags.StringArrayVar(&f.repos, "repo", nil, "read a Git or chart repository from a local folder, given as `URL=PATH` (repeatable)")
	flags.StringArrayVar(&f.SettingsFiles, "settings", nil, "a `FILE` with Argo CD's ConfigMaps, or with your values for its chart (repeatable)")
	flags.StringArrayVar(&f.CredentialsFiles, "credentials", nil, "a `FILE` with Argo CD's Secrets for private repositories (repeatable)")
	flags.BoolVar(&f.Offline, "offline", false, "contact no remote repository, and take remote charts from the cache")
}

// open reads the checkout. The caller closes it.
func (f *repositoryFlags) open(cmd *cobra.Command, dir string, tools *toolchain.Toolchain) (*repo.Repository, error) {
	ctx, options := cmd.Context(), f.Options
	options.Dir, options.ChartCache, options.Plugins = dir, tools.ChartsDir(), map[string]string{}
	for _, mapping := range f.repos {
		url, path, _ := strings.Cut(mapping, "=")
		if url == "" || path == "" {
			return nil, exit.Usagef("--repo takes URL=PATH, such as https://git.example.com/team/charts.git=../charts")
		}
		options.Repos = append(options.Repos, repo.Mapping{URL: url, Path: path})
	}
	for _, plugin := range f.plugins {
		name, command, err := parsePlugin(plugin)
		if err != nil {
			return nil, err
		}
		if options.Plugins[name] != "" {
			return nil, exit.Usagef("--plugin: %s is given twice; keep one", name)
		}
		options.Plugins[name] = command
	}
	if namesTarget(cmd) {
		if err := f.readInstalled(cmd); err != nil {
			return nil, err
		}
		options.LiveFile, options.Live = "context:"+f.target.Context, f.installed.YAML
	}
	return untilInterrupted(ctx, func() (*repo.Repository, error) { return repo.Open(ctx, options) })
}

func (f *repositoryFlags) readInstalled(cmd *cobra.Command) (err error) {
	if f.LiveFile != "" {
		return exit.Usagef("--context and --live each say what is installed; keep one")
	}
	f.installed, err = existing.ReadExport(cmd.Context(), f.target)
	for _, warning := range f.installed.Warnings {
		fmt.Fprintln(cmd.ErrOrStderr(), "Warning:", page.OneLine(warning))
	}
	return err
}

var pluginFlag = regexp.MustCompile(`(?s)^(\w[\w.-]*)=\s*((\S+)(.*))$`)

// parsePlugin makes the program's path absolute. A plugin runs in the app's folder, where a relative one would
// mean a file of the checkout.
func parsePlugin(flag string) (name, command string, err error) {
	parts := pluginFlag.FindStringSubmatch(flag)
	if parts == nil {
		return "", "", exit.Usagef("--plugin takes NAME=PROGRAM, such as 'sops=./bin/render' or 'helm-in-kustomize=kustomize build --enable-helm'")
	}
	name, program, arguments := parts[1], parts[3], parts[4]
	if program == "helm" || program == "kustomize" {
		// Each release brings its own.
		return name, parts[2], nil
	}
	if _, err := exec.LookPath(parts[2]); err == nil {
		program, arguments = parts[2], ""
	}
	if program, err = exec.LookPath(program); err == nil {
		program, err = filepath.Abs(program)
	}
	if err != nil {
		return "", "", exit.Usagef("--plugin %s: %w; name a program on PATH, or the path of an executable file", name, err)
	}
	return name, shellescape.Quote(program) + arguments, nil
}
