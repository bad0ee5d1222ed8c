package kind

import (
	"context"
	"errors"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
)

func (c *cluster) Second(context.Context) (backend.Second, error) {
	return backend.Second{}, errors.New("the kind backend has no second cluster")
}

func (i *installation) Restart(context.Context, backend.Component) error {
	return errors.New("the kind backend cannot restart one component")
}
