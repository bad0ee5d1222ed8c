// Package kind runs Argo CD as pods in a kind cluster, installed from a release's manifests or its Helm chart.
package kind

import (
	"cmp"
	"context"
	"errors"

	"github.com/argocd-conformance/argocd-conformance/internal/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain"
)

const manifestsFile = "install.yaml"

type kindBackend struct{ config Config }

// New checks the configuration, and touches neither the network nor a container engine.
func New(_ *toolchain.Toolchain, config Config) (backend.Backend, error) {
	config.Install = cmp.Or(config.Install, InstallManifests)
	if err := config.check(); err != nil {
		return nil, err
	}
	if _, err := readValues(config.ValuesFiles); err != nil {
		return nil, err
	}
	return &kindBackend{config}, nil
}

func (*kindBackend) Name() string { return "kind" }

func (*kindBackend) Start(context.Context, backend.Options) (backend.Cluster, error) {
	return nil, errors.New("not built yet")
}
