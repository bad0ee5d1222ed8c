package local

import (
	"context"
	"fmt"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
)

func (i *installation) Restart(ctx context.Context, component backend.Component) error {
	err := i.Exclusively(ctx, func(ctx context.Context) error {
		g := i.current.Load()
		var next command
		switch component {
		case backend.Controller:
			next = i.controllerCommand(g)
			i.killController(ctx)
		case backend.RepoServer:
			next = i.repoServerCommand(g)
			i.processes.kill(repoServer)
		default:
			return backend.ErrNoSuchComponent
		}
		err := g.emptyScratch(next.name)
		if err == nil {
			err = i.processes.run(ctx, next)
		}
		if err != nil && i.Open().Err() == nil {
			// Without the component, every Application would look quiet.
			i.Fail(fmt.Errorf("no %s runs after a failed restart: %w", component, backend.Explained(ctx, err)))
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("restart %s: %w", component, err)
	}
	return nil
}
