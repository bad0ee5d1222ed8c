package toolchain

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/release"
)

const (
	etcdVersion  = "3.5.21"
	manifestFile = "install.yaml"
)

// ControlPlane is the programs of a Kubernetes control plane.
type ControlPlane struct{ APIServer, ControllerManager, Scheduler, Etcd Program }

// ControlPlane returns the control plane of a Kubernetes version.
func (t *Toolchain) ControlPlane(ctx context.Context, kubernetes string) (ControlPlane, error) {
	version, err := release.ParseKubernetes(kubernetes)
	if err != nil {
		return ControlPlane{}, err
	}
	servers, err := t.obtain(ctx, kubernetesBundle("kubernetes-server", version, "kube-apiserver", "kube-controller-manager", "kube-scheduler"))
	if err != nil {
		return ControlPlane{}, explainUnpublished(err, "Kubernetes "+version, "https://kubernetes.io/releases/")
	}
	etcd, err := t.obtain(ctx, etcdBundle())
	if err != nil {
		return ControlPlane{}, err
	}
	return ControlPlane{
		APIServer:         servers.program("kube-apiserver"),
		ControllerManager: servers.program("kube-controller-manager"),
		Scheduler:         servers.program("kube-scheduler"),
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
		return Program{}, explainUnpublished(err, "Kubernetes "+version, "https://kubernetes.io/releases/")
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
	manifests, err := t.obtain(ctx, bundle{name: "argocd-manifests", version: version, downloads: []download{{
		url:  "https://raw.githubusercontent.com/argoproj/argo-cd/v" + version + "/manifests/" + manifestFile,
		file: manifestFile,
	}}})
	if err != nil {
		return nil, explainUnpublished(err, "Argo CD "+version, argocdReleases)
	}
	return os.ReadFile(filepath.Join(manifests.dir, manifestFile))
}

// Redis returns a redis-server. Redis publishes no binaries, so ErrUnavailable is to be expected.
func (t *Toolchain) Redis(ctx context.Context) (Program, error) {
	const name = "redis-server"
	redis, err := t.obtain(ctx, bundle{name: name, version: "any", conda: condaPackage{
		name: name, constraints: []string{">=7"}, programs: []string{name}, needsLibraries: true,
	}})
	if err == nil {
		return redis.program(name), nil
	}
	path, pathErr := exec.LookPath(name)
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

// explainUnpublished makes it the user's mistake that upstream does not know a version which the user named.
func explainUnpublished(err error, what, list string) error {
	if missing, ok := errors.AsType[notFoundError](err); ok {
		return exit.Usagef("%s is not a published release (%w): choose one from %s", what, missing, list)
	}
	return err
}

const argocdReleases = "https://github.com/argoproj/argo-cd/releases"

func argocdBundle(version string) bundle {
	base := argocdReleases + "/download/v" + version + "/"
	b := bundle{name: "argocd", version: version, downloads: []download{
		{url: base + "argocd-" + platform, checksums: base + "cli_checksums.txt", file: "bin/argocd"},
	}}
	if !release.IsCandidate(version) {
		b.conda = condaPackage{name: "argocd-cli", constraints: []string{"==" + version}, programs: []string{"argocd"}}
	}
	return b
}

func kubernetesBundle(name, version string, programs ...string) bundle {
	b := bundle{name: name, version: version}
	if !release.IsCandidate(version) {
		b.conda = condaPackage{name: name, constraints: []string{"==" + version}, programs: programs}
	}
	if name == "kubernetes-server" && runtime.GOOS != "linux" {
		return b // Kubernetes publishes its servers for Linux alone.
	}
	for _, program := range programs {
		url := fmt.Sprintf("https://dl.k8s.io/release/v%s/bin/%s/%s/%s", version, runtime.GOOS, runtime.GOARCH, program)
		b.downloads = append(b.downloads, download{url: url, checksums: url + ".sha256", file: "bin/" + program})
	}
	return b
}

func etcdBundle() bundle {
	b := bundle{name: "etcd", version: etcdVersion,
		conda: condaPackage{name: "etcd", constraints: []string{">=3.4.16,<3.6"}, programs: []string{"etcd"}}}
	if runtime.GOOS == "linux" {
		base := "https://github.com/etcd-io/etcd/releases/download/v" + etcdVersion + "/"
		folder := "etcd-v" + etcdVersion + "-" + platform
		b.downloads = []download{{url: base + folder + ".tar.gz", checksums: base + "SHA256SUMS", member: folder + "/etcd", file: "bin/etcd"}}
	}
	return b
}

func helmBundle(version string) bundle {
	url := "https://get.helm.sh/helm-v" + version + "-" + platform + ".tar.gz"
	return bundle{
		name: "helm", version: version,
		conda:     condaPackage{name: "kubernetes-helm", constraints: exactOrSameMinor(version), programs: []string{"helm"}},
		downloads: []download{{url: url, checksums: url + ".sha256sum", member: platform + "/helm", file: "bin/helm"}},
	}
}

func kustomizeBundle(version string) bundle {
	base := "https://github.com/kubernetes-sigs/kustomize/releases/download/kustomize/v" + version + "/"
	url := fmt.Sprintf("%skustomize_v%s_%s_%s.tar.gz", base, version, runtime.GOOS, runtime.GOARCH)
	return bundle{
		name: "kustomize", version: version,
		conda:     condaPackage{name: "kustomize", constraints: exactOrSameMinor(version), programs: []string{"kustomize"}},
		downloads: []download{{url: url, checksums: base + "checksums.txt", member: "kustomize", file: "bin/kustomize"}},
	}
}

func exactOrSameMinor(version string) []string {
	return []string{"==" + version, "=" + release.Minor(version)}
}
