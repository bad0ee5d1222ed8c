package cluster

import (
	"context"
	"fmt"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
)

// RuleOutOutage returns nil if what went wrong with some apps cannot be the harness's fault: every process is up,
// its Git server answered every request for their sources, and a canary syncs.
// It never reads what Argo CD says, since a user's chart can fail with any words.
func (i *Installation) RuleOutOutage(ctx context.Context, apps ...*argocd.Application) error {
	for _, app := range apps {
		for _, source := range app.Sources() {
			if err := i.Cluster.Git.Unanswered(source.RepoURL); err != nil {
				return fmt.Errorf("an outage kept Argo CD from its work: %w", err)
			}
		}
	}
	return i.Prove(ctx)
}
