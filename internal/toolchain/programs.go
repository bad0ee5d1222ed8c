package toolchain

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/exit"
)

const (
	manifestFile = "install.yaml"
	// oldestDownload is the first minor whose releases have a cli_checksums.txt.
	oldestDownload     = "2.7"
	kubernetesReleases = "https://kubernetes.io/releases/"
	argocdReleases     = "https://github.com/argoproj/argo-cd/releases"
)

// ControlPlane is the programs of a Kubernetes control plane.
type ControlPlane struct{ APIServer, ControllerManager, Etcd Program }

// ControlPlane returns the control plane of a Kubernetes version.
func (t *Toolchain) ControlPlane(ctx context.Context, kubernetes string) (ControlPlane, error) {
	version, err := release.ParseKubernetes(kubernetes)
	if err != nil {
		return ControlPlane{}, err
	}
	servers, err := t.obtain(ctx, kubernetesBundle("kubernetes-server", version, "kube-apiserver", "kube-controller-manager"))
	if err != nil {
		return ControlPlane{}, explainUnpublished(err, "Kubernetes "+version, kubernetesReleases)
	}
	etcd, err := t.obtain(ctx, etcdBundle())
	if err != nil {
		return ControlPlane{}, err
	}
	return ControlPlane{
		APIServer:         servers.program("kube-apiserver"),
		ControllerManager: servers.program("kube-controller-manager"),
		Etcd:              etcd.program("etcd"),
	}, nil
}

// Kubectl returns the kubectl of a Kubernetes version.
func (t *Toolchain) Kubectl(ctx context.Context, kubernetes string) (Program, error) {
	version, err := release.ParseKubernetes(kubernetes)
	if err != nil {
		return Program{}, err
	}
	client, err := t.obtain(ctx, kubernetesBundle("kubernetes-client", version, "kubectl"))
	if err != nil {
		return Program{}, explainUnpublished(err, "Kubernetes "+version, kubernetesReleases)
	}
	return client.program("kubectl"), nil
}

// ArgoCD returns the binary that holds every component of a release.
func (t *Toolchain) ArgoCD(ctx context.Context, r release.Release) (Program, error) {
	if r.Binary != "" {
		return Program{Path: r.Binary, Version: r.Version}, nil
	}
	version, err := release.ParseVersion(r.Version)
	if err != nil {
		return Program{}, err
	}
	if release.Compare(release.Minor(version), oldestDownload) < 0 {
		return Program{}, exit.Usagef("releases of Argo CD before %s are not fetched: give the path of an argocd %s binary", oldestDownload, version)
	}
	argocd, err := t.obtain(ctx, argocdBundle(version))
	if err != nil {
		return Program{}, explainUnpublished(err, "Argo CD "+version, argocdReleases)
	}
	return argocd.program("argocd"), nil
}

// Manifests returns a release's install.yaml.
func (t *Toolchain) Manifests(ctx context.Context, argocdVersion string) ([]byte, error) {
	version, err := release.ParseVersion(argocdVersion)
	if err != nil {
		return nil, err
	}
	manifests, err := t.obtain(ctx, manifestsBundle(version))
	if err != nil {
		return nil, explainUnpublished(err, "Argo CD "+version, argocdReleases)
	}
	return os.ReadFile(filepath.Join(manifests.dir, manifestFile))
}

// Redis returns a redis-server. Redis publishes no binaries, so ErrUnavailable is to be expected.
func (t *Toolchain) Redis(ctx context.Context) (Program, error) {
	redis, err := t.obtain(ctx, redisBundle())
	if err == nil {
		return redis.program(redisServer), nil
	}
	path, pathErr := exec.LookPath(redisServer)
	if !errors.Is(err, ErrUnavailable) || pathErr != nil {
		return Program{}, err
	}
	version, pathErr := reportedVersion(ctx, redisVersionPattern, path, "--version")
	if pathErr != nil {
		return Program{}, errors.Join(err, pathErr)
	}
	return Program{Path: path, Version: version}, nil
}

// Renderers returns the Helm and Kustomize nearest to those in a release's image.
func (t *Toolchain) Renderers(ctx context.Context, argocdVersion string) (helm, kustomize Program, err error) {
	shipped := release.RenderersOf(argocdVersion)
	var helmEntry, kustomizeEntry entry
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		helmEntry, err = t.obtain(ctx, helmBundle(shipped.Helm))
		return err
	})
	group.Go(func() (err error) {
		kustomizeEntry, err = t.obtain(ctx, kustomizeBundle(shipped.Kustomize))
		return err
	})
	if err := group.Wait(); err != nil {
		return Program{}, Program{}, err
	}
	return helmEntry.program("helm"), kustomizeEntry.program("kustomize"), nil
}

// explainUnpublished turns a 404 for a version that the user named into an error of usage.
func explainUnpublished(err error, what, list string) error {
	if missing, ok := errors.AsType[notFoundError](err); ok {
		return exit.Usagef("%s is not a published release (%w): choose one from %s", what, missing, list)
	}
	return err
}
