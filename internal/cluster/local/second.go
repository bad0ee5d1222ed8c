package local

import (
	"context"
	"fmt"

	"k8s.io/client-go/rest"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
)

func (c *cluster) Second(ctx context.Context) (backend.Second, error) {
	if err := c.Exclusively(ctx, c.ensureSecond); err != nil {
		return backend.Second{}, fmt.Errorf("start the second cluster: %w", err)
	}
	config := c.second.Load().config
	return backend.Second{Config: rest.CopyConfig(config), Server: config.Host}, nil
}

func (c *cluster) ensureSecond(ctx context.Context) error {
	if c.second.Load() != nil {
		return nil
	}
	api, err := c.newKubeAPI(backend.SecondName)
	if err != nil {
		return err
	}
	server := api.command(c.plane)
	server.args = append(server.args, backend.SecondFlags()...)
	if err := c.processes.run(ctx, server); err != nil {
		// Perhaps only this caller gave up, so the next one starts afresh.
		c.processes.kill(server.name)
		return err
	}
	c.second.Store(api)
	return nil
}
