package backendtest

import (
	"context"
	"testing"

	"github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/gitserver"
)

type object = map[string]any

// A source holds one folder, with one ConfigMap.
const folder, synced = "app", "synced"

// newSource makes a repository, and a namespace of the same name.
func newSource(ctx context.Context, t *testing.T, argo *cluster.Installation) (name, repoURL string) {
	g := gomega.NewWithT(t)
	name = argo.Cluster.UniqueName("shared")
	repo, err := argo.Cluster.Git.Create(name)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	manifest := gitserver.File{Data: []byte("apiVersion: v1\nkind: ConfigMap\nmetadata: {name: " + synced + "}\n")}
	g.Expect(repo.Commit(ctx, "Install", map[string]gitserver.File{folder + "/settings.yaml": manifest})).NotTo(gomega.BeEmpty())
	g.Expect(argo.Cluster.Kube.EnsureNamespace(ctx, name)).To(gomega.Succeed())
	return name, repo.URL
}

func appSpec(repoURL, path, server, namespace string) object {
	return object{
		"project": "default", "source": object{"repoURL": repoURL, "path": path},
		"destination": object{"server": server, "namespace": namespace},
		"syncPolicy":  object{"automated": object{}},
	}
}
