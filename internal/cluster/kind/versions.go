package kind

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/exit"
)

var versionPattern = regexp.MustCompile(`\bv?(\d+\.\d+\.\d+(?:-rc\d+)?)`)

// readVersions asks the programs in the pods, once for each distribution.
func (i *installation) readVersions(ctx context.Context, wanted release.Release) error {
	g := i.current
	if err := g.asking.do(ctx, "versions", func() error { return i.askVersions(ctx, wanted) }); err != nil {
		return err
	}
	info := g.versions
	info.Namespace, info.Method = i.namespace, i.cluster.config.Install
	i.info.Store(&info)
	return nil
}

func (i *installation) askVersions(ctx context.Context, wanted release.Release) error {
	g := i.current
	group, ctx := errgroup.WithContext(ctx)
	ask := func(version *string, c component, script string) {
		group.Go(func() error {
			const exec = `kubectl --kubeconfig=/etc/kubernetes/admin.conf exec --namespace "$1" "$2" --container "$3" -- sh -c "$4"`
			pod := g.pods[c]
			printed, err := i.cluster.node.shell(ctx, exec, i.namespace, pod.Name, pod.Spec.Containers[0].Name, script)
			if err != nil {
				return fmt.Errorf("ask %s for a version: %w", pod.Name, err)
			}
			*version = strings.TrimPrefix(versionPattern.FindString(printed), "v")
			return nil
		})
	}
	ask(&g.versions.Version, controller, "argocd version --client --short")
	ask(&g.versions.Helm, repoServer, "helm version --short 2>/dev/null || :")
	ask(&g.versions.Kustomize, repoServer, "kustomize version 2>/dev/null || :")
	if err := group.Wait(); err != nil {
		return err
	}
	if g.versions.Version != wanted.Version {
		return exit.Usagef("the controller's image %s holds Argo CD %q, not %s: correct the image in the manifests or values",
			g.pods[controller].Spec.Containers[0].Image, g.versions.Version, wanted.Version)
	}
	return nil
}
