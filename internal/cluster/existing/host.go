package existing

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain"
)

// Options says how to visit.
type Options struct {
	// HarnessAddress is the host by which Argo CD reaches this machine. Without it, a pod relays Git.
	HarnessAddress string
	// Parallel is how many cases run at once.
	Parallel int
	// Release stands in where the installation does not say which it is.
	Release string
}

// Host is an installation that runs can visit. It is the backend.
type Host struct {
	*Connection
	*Installation
	Release    release.Release
	Kubernetes string
	Timers     argocd.Timers
	// Description is for the report.
	Description report.Installation
	// Taken holds, by kind, the names of other tenants' Applications, sets and projects. They must appear in no output.
	Taken map[string][]string

	options          Options
	listenIP         string
	cache            argocd.Cache
	cacheErr         error
	cachePermissions []Permission
}

// Open reads all that a run must know, and makes nothing. The host serves until ctx ends.
func Open(ctx context.Context, tools *toolchain.Toolchain, target Target, options Options) (h *Host, err error) {
	if err := backend.CheckHarnessAddress(options.HarnessAddress); err != nil {
		return nil, err
	}
	h = &Host{options: options, listenIP: listenIPFor(options.HarnessAddress)}
	if h.Connection, err = Connect(ctx, target); err != nil {
		return nil, err
	}
	if err := h.Require(ctx, h.readPermissions()); err != nil {
		return nil, err
	}
	if h.Installation, err = h.Read(ctx); err != nil {
		return nil, err
	}
	if err := cmp.Or(h.readVersions(ctx), h.readTaken(ctx)); err != nil {
		return nil, err
	}
	h.Timers = timersOf(h.Settings)
	if secret := h.passwordSecret(); secret != nil {
		h.cachePermissions = Allow(h.Namespace, "secrets", "get")
		h.cachePermissions[0].Name = secret.Name
	}
	if h.cache, err = h.reachCache(ctx); err != nil {
		h.cacheErr = fmt.Errorf("%w that can be read", argocd.ErrNoComparison)
		h.Warnings = append(h.Warnings, fmt.Sprintf("Argo CD's Redis cannot be read, so there are no diffs, and only a canary shows that a change was seen: %v", err))
	}
	return h, h.compareWithStock(ctx, tools)
}

// Name is that of the backend.
func (*Host) Name() string { return Name }

// RunsSets is false only where the ApplicationSet controller is seen to be missing.
func (h *Host) RunsSets() bool { return h.Image == "" || h.container(setController) != nil }

// kubernetesInText leaves out what a provider appends, as in 1.33.5-eks-113cf36.
var kubernetesInText = regexp.MustCompile(`\d+\.\d+\.\d+`)

func (h *Host) readVersions(ctx context.Context) error {
	kubernetes, err := h.Kube.ServerVersion()
	if err != nil {
		return err
	}
	reported := h.reportedVersion(ctx)
	given, said := h.options.Release, versionInText.FindString(reported)
	h.Kubernetes, h.Release.Version = kubernetesInText.FindString(kubernetes), cmp.Or(said, given, h.TaggedVersion())
	h.Description = report.Installation{ArgoCD: h.Release.Version, Reported: reported, Kubernetes: kubernetes}
	switch {
	case h.Release.Version == "":
		return exit.Usagef("no Argo CD that is ready in the namespace %s says which release it is; give the right --argocd-namespace, or name the release with --argocd", h.Namespace)
	case given != "" && given != h.Release.Version:
		return exit.Usagef("--argocd says %s, but the installation is %s; leave the flag out", given, said)
	}
	return nil
}

func (h *Host) readTaken(ctx context.Context) error {
	// Under tracking by label, an app that is called like Argo CD's own Helm release would take its objects for its own.
	h.Taken = map[string][]string{"Application": lists.FlatMap(h.pods, func(pod corev1.Pod) []string { return strings.Fields(pod.Labels["app.kubernetes.io/instance"]) })}
	for _, resource := range argoResources {
		found, err := h.argoObjects(resource).List(ctx, metav1.ListOptions{LabelSelector: "!" + backend.RunLabel})
		if apierrors.IsNotFound(err) {
			continue
		} else if err != nil {
			return fmt.Errorf("list the %s: %w", resource, err)
		}
		for _, object := range found.Items {
			h.Taken[object.GetKind()] = append(h.Taken[object.GetKind()], object.GetName())
		}
	}
	return nil
}

func (h *Host) compareWithStock(ctx context.Context, tools *toolchain.Toolchain) error {
	objects, err := backend.StockObjects(ctx, tools, h.Release)
	if errors.Is(err, toolchain.ErrUnavailable) {
		h.Warnings = append(h.Warnings, "the release's manifests could not be had, so every setting that is set is listed as differing from stock; give --manifests")
	} else if err != nil {
		return err
	}
	data := func(name string) map[string]string { return backend.ConfigMapData(objects, name) }
	h.Description.Settings = differences(h.Settings, argocd.Settings{Config: data(argocd.ConfigName), Params: data(argocd.ParamsName)})
	return nil
}
