package deployment

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
)

// CheckRepository refuses a checkout that has nothing to deploy.
func CheckRepository(repository *repo.Repository) error {
	if len(repository.Apps)+len(repository.AppSets) > 0 {
		return nil
	}
	var unread strings.Builder
	for _, bundle := range repository.Unclaimed {
		if bundle.MayHideApps() || bundle.Failure != nil && len(repository.BrokenRoots) == 0 && unread.Len() < maxExplanation {
			fmt.Fprintf(&unread, "\n  %s does not render: %s", bundle.Position, bundle.Failure.Message)
		}
	}
	for _, problem := range repository.Problems {
		fmt.Fprintf(&unread, "\n  %s", problem)
	}
	return exit.Usagef("%s holds no Application or ApplicationSet that can be read; if yours are kept elsewhere, "+
		"give them with --context NAME, --live FILE or --apps FILE%s", repository.Options.Dir, &unread)
}

// CheckOutput refuses an output folder inside a checkout, since a checkout is never written.
func CheckOutput(repository *repo.Repository, out string) error {
	dir, err := filepath.Abs(out)
	if err != nil {
		return err
	}
	for ; ; dir = filepath.Dir(dir) {
		if resolved, err := filepath.EvalSymlinks(dir); err == nil {
			dir = resolved
		}
		for _, checkout := range repository.Checkouts {
			if report.SameFolder(dir, checkout.Dir) {
				return exit.Usagef("the report would go to %s, inside %s, which is never written; name a folder outside it with --out", out, checkout.Dir)
			}
		}
		if dir == filepath.Dir(dir) {
			return nil
		}
	}
}
