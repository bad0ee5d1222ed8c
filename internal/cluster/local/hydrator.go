package local

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/gofrs/flock"
)

// commitSocket is where every commit server hands credentials to Git. No setting moves it, and each server takes it from the last.
const commitSocket = "/tmp/commit-server-ask-pass.sock"

// commitServerCommand waits until no other installation on this machine has a commit server.
func (i *installation) commitServerCommand(ctx context.Context, g *generation) (command, error) {
	turn := flock.New(commitSocket+".lock", flock.SetPermissions(0o644))
	if _, err := turn.TryLockContext(ctx, 100*time.Millisecond); err != nil {
		return command{}, fmt.Errorf("wait for another commit server on this machine to end: %w", err)
	}
	i.closers = append(i.closers, func() {
		_ = os.Remove(commitSocket)
		_ = turn.Close()
	})
	return g.component(commitServer, i.commitPort,
		"--address="+loopback, "--port="+i.commitPort.String(), "--metrics-address="+loopback, "--metrics-port=0"), nil
}
