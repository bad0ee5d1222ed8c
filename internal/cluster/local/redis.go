package local

import (
	"context"
	"fmt"
	"path/filepath"
	"time"

	"github.com/alicebob/miniredis/v2"
	k8swait "k8s.io/apimachinery/pkg/util/wait"
)

func (i *installation) startRedis(ctx context.Context, g *generation) error {
	if i.cluster.redis.Path == "" {
		stop, err := startMiniredis(i.redisPort, i.password)
		if err == nil {
			i.closers = append(i.closers, stop)
		}
		return err
	}
	// The password goes in a file, because anybody can read a command line.
	config := filepath.Join(g.dir, "redis.conf")
	settings := fmt.Sprintf("bind %s\nport %d\nrequirepass %s\nsave \"\"\nappendonly no\n", loopback, i.redisPort, i.password)
	if err := writeFiles(map[string]string{config: settings}); err != nil {
		return err
	}
	return i.processes.run(ctx, command{name: "redis-server", path: i.cluster.redis.Path, args: []string{config}, ready: i.redisPort.accepts})
}

func startMiniredis(p port, password string) (stop func(), err error) {
	server := miniredis.NewMiniRedis()
	server.RequireAuth(password)
	if err := server.StartAddr(p.address()); err != nil {
		return nil, fmt.Errorf("start miniredis: %w", err)
	}
	// Its keys expire only when told that time has passed, and Argo CD finds new commits by the expiry of a key.
	stopped, last := make(chan struct{}), time.Now()
	go k8swait.Until(func() {
		now := time.Now()
		server.FastForward(now.Sub(last))
		last = now
	}, 250*time.Millisecond, stopped)
	return func() {
		close(stopped)
		server.Close()
	}, nil
}
