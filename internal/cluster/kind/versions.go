package kind

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/exit"
)

var versionPattern = regexp.MustCompile(`\bv?(\d+\.\d+\.\d+(?:-rc\d+)?)`)

// versions are what the programs in the pods say of themselves.
type versions struct{ argocd, helm, kustomize string }

func (i *installation) readVersions(ctx context.Context, wanted release.Release) error {
	g := i.current
	if err := g.asking.do(ctx, "versions", func() error { return i.askVersions(ctx, wanted) }); err != nil {
		return err
	}
	i.info.Store(&backend.ArgoCDInfo{
		Namespace: i.namespace, Method: i.cluster.config.Install,
		Version: g.versions.argocd, Helm: g.versions.helm, Kustomize: g.versions.kustomize,
	})
	return nil
}

func (i *installation) askVersions(ctx context.Context, wanted release.Release) error {
	g := i.current
	group, ctx := errgroup.WithContext(ctx)
	ask := func(version *string, c component, script string) {
		group.Go(func() (err error) {
			*version, err = i.askVersion(ctx, c, script)
			return err
		})
	}
	ask(&g.versions.argocd, controller, "argocd version --client --short")
	ask(&g.versions.helm, repoServer, "helm version --short 2>/dev/null || :")
	ask(&g.versions.kustomize, repoServer, "kustomize version 2>/dev/null || :")
	if err := group.Wait(); err != nil {
		return err
	}
	if g.versions.argocd != wanted.Version {
		return exit.Usagef("the controller's image %s holds Argo CD %q, not %s: correct the image in the manifests or values",
			g.pods[controller].Spec.Containers[0].Image, g.versions.argocd, wanted.Version)
	}
	return nil
}

func (i *installation) askVersion(ctx context.Context, c component, script string) (string, error) {
	pod := i.current.pods[c]
	const exec = `kubectl --kubeconfig=/etc/kubernetes/admin.conf exec --namespace "$1" "$2" --container "$3" -- sh -c "$4"`
	printed, err := i.cluster.node.shell(ctx, exec, i.namespace, pod.Name, pod.Spec.Containers[0].Name, script)
	if err != nil {
		return "", fmt.Errorf("ask %s for a version: %w", pod.Name, err)
	}
	return strings.TrimPrefix(versionPattern.FindString(printed), "v"), nil
}
