package cluster

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"strings"

	"k8s.io/client-go/dynamic"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/gitserver"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
)

// Installation is a running Argo CD in a cluster.
type Installation struct {
	backend.ArgoCD
	Cluster *Cluster
	Apps    *argocd.Client
	// Second is nil until AddSecond.
	Second *Second
	// Clouds is nil but after InstallWithClouds.
	Clouds *gitserver.Repo
	canary canary
	// running ends with Stop.
	running context.Context
	stopped context.CancelFunc
}

// trusted makes an installation trust the Git server. The key "harness" is for scenarios, which do not know the host.
func (c *Cluster) trusted(install backend.Install) backend.Install {
	certificates := map[string]string{"harness": c.Git.Certificate}
	maps.Copy(certificates, install.Certificates)
	certificates[c.Info().HarnessHost] = c.Git.Certificate + certificates[c.Info().HarnessHost]
	install.Certificates, install.KnownHosts = certificates, c.Git.KnownHosts+install.KnownHosts
	if install.Signatures {
		install.Keyring = c.Git.Keyring
	}
	return install
}

// Install starts Argo CD, or joins the one that is there.
func (c *Cluster) Install(ctx context.Context, install backend.Install) (*Installation, error) {
	running, err := c.StartArgoCD(ctx, c.trusted(install))
	if err != nil {
		return nil, err
	}
	apps := argocd.NewClient(c.Kube.Dynamic, running.Info().Namespace)
	apps.SetRelease(install.Release.Version)
	i := &Installation{
		ArgoCD: running, Cluster: c, Apps: apps,
		canary: canary{turn: make(chan struct{}, 1), onSecond: install.Settings.Config["cluster.inClusterEnabled"] == "false"},
	}
	i.running, i.stopped = context.WithCancel(running.Alive())
	if c.Info().Visit != nil {
		err = i.proveHost(ctx)
	}
	return i, err
}

// InstallWithClouds also gives the ApplicationSet controller a web server of the harness in place of the clouds' own.
func (c *Cluster) InstallWithClouds(ctx context.Context, install backend.Install) (*Installation, error) {
	clouds, err := c.Git.Create("clouds-" + strings.ToLower(rand.Text()))
	if err != nil {
		return nil, err
	}
	install.SetEnv = clouds.CloudVariables()
	i, err := c.Install(ctx, install)
	if err == nil {
		i.Clouds = clouds
	}
	return i, err
}

// Replace is the backend's, and keeps the trust in the Git server.
func (i *Installation) Replace(ctx context.Context, install backend.Install) error {
	i.Apps.SetRelease(install.Release.Version)
	if i.Clouds != nil {
		install.SetEnv = i.Clouds.CloudVariables()
	}
	return i.ArgoCD.Replace(ctx, i.Cluster.trusted(install))
}

// Stop is the backend's.
func (i *Installation) Stop(ctx context.Context) error {
	i.stopped()
	return i.ArgoCD.Stop(ctx)
}

// RetireSet is that of package argocd, for as long as there is a controller to wait for.
func (i *Installation) RetireSet(ctx context.Context, sets dynamic.ResourceInterface, name string) {
	ctx, cancel := backend.Within(ctx, i.running)
	defer cancel()
	argocd.RetireSet(ctx, sets, name)
}

// Environment describes what runs now, for a report.
func (i *Installation) Environment() report.Environment {
	info := i.Info()
	crds := report.OwnCRDs
	if info.StandInCRDs {
		crds = report.StandInCRDs
	} else if i.Cluster.Info().Visit != nil {
		crds = ""
	}
	return report.Environment{
		ArgoCD: info.Version, Kubernetes: i.Cluster.Info().Kubernetes, Backend: i.Cluster.Backend,
		Install: info.Method, Helm: info.Helm, Kustomize: info.Kustomize, Build: info.Build, CRDs: crds,
	}
}

// ErrEventRefused is Argo CD's own answer, and no fault of the harness.
var ErrEventRefused = errors.New("the ApplicationSet controller refused the event")

// NotifySets sends the ApplicationSet controller an event, as a Git provider would, and returns once that is queued.
func (i *Installation) NotifySets(ctx context.Context, headers map[string]string, event []byte) error {
	address, err := i.SetWebhook(ctx)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://"+address+"/api/webhook", bytes.NewReader(event))
	if err != nil {
		return err
	}
	for name, value := range headers {
		request.Header.Set(name, value)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if answer, _ := io.ReadAll(response.Body); response.StatusCode != http.StatusOK {
		return fmt.Errorf("%w: %s", ErrEventRefused, bytes.TrimSpace(answer))
	}
	return nil
}

// ManagedResources returns the controller's latest comparison of each object of an Application.
func (i *Installation) ManagedResources(ctx context.Context, app string) ([]argocd.ManagedResource, error) {
	cache, err := i.Cache(ctx)
	if err != nil {
		return nil, err
	}
	return cache.ManagedResources(ctx, app)
}

// Diff returns the controller's own field-level diff of an Application.
func (i *Installation) Diff(ctx context.Context, app string) ([]argocd.FieldDiff, error) {
	resources, err := i.ManagedResources(ctx, app)
	return lists.FlatMap(resources, argocd.ManagedResource.Diff), err
}
