package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
)

// repositoryFlags are shared by the commands that read a user's checkout.
type repositoryFlags struct {
	apps     string
	repos    []string
	settings []string
	offline  bool
	// kubernetes is the version that charts are told of. Only the commands that start a cluster set it.
	kubernetes string
}

func (f *repositoryFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.apps, "apps", "", "take the Applications from this `FILE`, the output of 'kubectl get applications -o yaml'")
	flags.StringArrayVar(&f.repos, "repo", nil, "read a repoURL from a local checkout, given as `URL=PATH` (repeatable)")
	flags.StringArrayVar(&f.settings, "settings", nil, "a `FILE` with your argocd-cm or argocd-cmd-params-cm (repeatable)")
	flags.BoolVar(&f.offline, "offline", false, "contact no remote repository or chart")
}

// open reads the checkout. The caller closes it.
func (f *repositoryFlags) open(ctx context.Context, dir string) (*repo.Repository, error) {
	options := repo.Options{Dir: dir, AppsFile: f.apps, SettingsFiles: f.settings, Offline: f.offline, Kubernetes: f.kubernetes}
	for _, mapping := range f.repos {
		url, path, _ := strings.Cut(mapping, "=")
		if url == "" || path == "" {
			return nil, exit.Usagef("--repo takes URL=PATH, such as https://git.example.com/team/charts.git=../charts")
		}
		options.Repos = append(options.Repos, repo.Mapping{URL: url, Path: path})
	}
	return untilInterrupted(ctx, func() (*repo.Repository, error) { return repo.Open(ctx, options) })
}
