package kind

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/toolchain/workspace"
)

// engineFile is written into a workspace before its cluster is created, and names the engine that holds it.
const engineFile = "kind-engine"

func clusterName(w *workspace.Workspace) string { return "argocd-conformance-" + w.Name }

// DeleteAbandoned deletes the cluster of a workspace that workspace.Abandoned returned, and says whether there was one.
// It needs no engine for a workspace that never had a cluster. After an error the workspace must be kept.
func DeleteAbandoned(ctx context.Context, w *workspace.Workspace) (deleted bool, err error) {
	name, err := os.ReadFile(filepath.Join(w.Dir, engineFile))
	if errors.Is(err, os.ErrNotExist) || err == nil && len(name) == 0 {
		return false, nil
	} else if err != nil {
		return false, err
	}
	return engine(name).deleteCluster(ctx, clusterName(w))
}

// deleteCluster does what kind's own Delete does, but heeds a context and opens no kubeconfig.
func (e engine) deleteCluster(ctx context.Context, name string) (deleted bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, 2*engineLimit)
	defer cancel()
	nodes, err := e.output(ctx, "ps", "--all", "--quiet", "--filter", "label=io.x-k8s.kind.cluster="+name)
	if err == nil && nodes != "" {
		_, err = e.output(ctx, append([]string{"rm", "--force", "--volumes"}, strings.Fields(nodes)...)...)
	}
	if err != nil {
		return false, fmt.Errorf("delete the kind cluster %s (once %s works, `argocd-conformance clean` will): %w", name, e, err)
	}
	return nodes != "", nil
}
