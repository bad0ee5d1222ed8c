package local

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"
)

const (
	// sharedMemory is where the controller keeps a kubeconfig and the manifests while it applies them, whatever TMPDIR says.
	sharedMemory = "/dev/shm"
	drainLimit   = 3 * time.Second
)

// authority is the API server's certificate with a comment, by which copies of this installation's kubeconfig are known.
func (i *installation) authority() []byte {
	return slices.Concat(i.cluster.config.CAData, []byte("# "+i.name+"\n"))
}

// drain lets the controller finish what it is applying, and so remove its files. Every new sync and comparison
// begins at the repo-server, so freezing that holds them back without an error on any Application.
func (i *installation) drain() {
	i.processes.freeze(repoServer)
	ctx, cancel := context.WithTimeout(i.Alive(), drainLimit)
	defer cancel()
	_ = poll(ctx, func(context.Context) error {
		if len(kubeconfigCopies(sharedMemory, i.authority())) > 0 {
			return errors.New("the controller is still applying")
		}
		return nil
	})
}

// kubeconfigCopies finds the numbered files in dir that name this certificate authority.
func kubeconfigCopies(dir string, authority []byte) []string {
	const largest = 16 << 10
	mark := base64.StdEncoding.AppendEncode(nil, authority)
	paths, _ := filepath.Glob(filepath.Join(dir, "[0-9]*"))
	return slices.DeleteFunc(paths, func(path string) bool {
		if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() || info.Size() > largest {
			return true
		}
		content, _ := os.ReadFile(path)
		return !bytes.Contains(content, mark)
	})
}
