package local

import (
	"context"
	"net"
	"os"
	"path/filepath"
)

const pluginServer = "argocd-cmp-server"

// pluginSockets is in the memory folder, since a socket's path must be short.
func (i *installation) pluginSockets() string {
	return filepath.Join(i.cluster.memoryDir, i.name+"-plugins")
}

// pluginCommands returns, for each config management plugin, what would be a sidecar of the repo-server.
func (i *installation) pluginCommands(g *generation) (commands []command, err error) {
	if err := os.MkdirAll(i.pluginSockets(), 0o700); err != nil {
		return nil, err
	}
	for name, config := range g.Settings.Plugins {
		dir := filepath.Join(g.dir, "plugins", name)
		if err := writeFiles(map[string]string{filepath.Join(dir, "plugin.yaml"): config}); err != nil {
			return nil, err
		}
		server := g.component(pluginServer, 0, "--config-dir-path="+dir)
		// A server empties its work folder as it starts.
		server.env = append(server.env, "ARGOCD_CMP_WORKDIR="+dir)
		server.ready = func(ctx context.Context) error {
			connection, err := new(net.Dialer).DialContext(ctx, "unix", filepath.Join(i.pluginSockets(), name+".sock"))
			if err != nil {
				return err
			}
			return connection.Close()
		}
		commands = append(commands, server)
	}
	return commands, nil
}
