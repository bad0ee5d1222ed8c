package local

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"
)

const (
	// sharedMemory is where the controller keeps a kubeconfig while it syncs, and a manifest while it applies it, whatever TMPDIR says.
	sharedMemory = "/dev/shm"
	drainLimit   = 3 * time.Second
)

var errApplying = errors.New("the controller is still applying")

// authority is the API server's certificate with a comment, by which copies of this installation's kubeconfig are known.
func (i *installation) authority() []byte {
	return slices.Concat(i.cluster.config.CAData, []byte("# "+i.name+"\n"))
}

// drain lets the controller finish what it is applying, and then kills it. Every new sync and comparison
// begins at the repo-server, so freezing that holds them back without an error on any Application.
func (i *installation) drain() {
	i.processes.signal(repoServer, syscall.SIGSTOP)
	ctx, cancel := context.WithTimeout(i.Alive(), drainLimit)
	defer cancel()
	_ = poll(ctx, func(context.Context) error {
		if len(sharedFiles().kubeconfigs(i.authority())) > 0 {
			return errApplying
		}
		return nil
	})
	i.killController(ctx)
}

// killController may strike in mid-sync, but between two applies: a manifest does not say whose it is, so it could not be removed.
func (i *installation) killController(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, drainLimit)
	defer cancel()
	_ = poll(ctx, func(context.Context) error {
		i.processes.signal(applicationController, syscall.SIGSTOP)
		if i.mayBeApplying() {
			i.processes.signal(applicationController, syscall.SIGCONT)
			return errApplying
		}
		return nil
	})
	i.processes.kill(applicationController)
	sharedFiles().kubeconfigs(i.authority()).remove()
}

// mayBeApplying is true if a manifest was written during a sync that may be this controller's.
func (i *installation) mayBeApplying() bool {
	files := sharedFiles()
	for _, kubeconfig := range slices.Concat(files.kubeconfigs(i.authority()), i.cluster.secondKubeconfigs(files)) {
		if slices.ContainsFunc(files, func(f sharedFile) bool { return f.isManifest() && !f.written.Before(kubeconfig.written) }) {
			return true
		}
	}
	return false
}

// secondKubeconfigs may be any installation's, so they can be removed only when the cluster closes.
func (c *cluster) secondKubeconfigs(files sharedFileList) sharedFileList {
	if second := c.second.Load(); second != nil {
		return files.kubeconfigs(second.config.CAData)
	}
	return nil
}

// sharedFile is a file in shared memory that has a number for a name, as a controller's files do.
type sharedFile struct {
	path    string
	written time.Time
	// head is long enough for a whole kubeconfig.
	head []byte
}

// isManifest counts an empty file, which is about to be written.
func (f sharedFile) isManifest() bool { return len(f.head) == 0 || f.head[0] == '{' }

type sharedFileList []sharedFile

func sharedFiles() (files sharedFileList) {
	const headBytes = 16 << 10
	paths, _ := filepath.Glob(filepath.Join(sharedMemory, "[0-9]*"))
	for _, path := range paths {
		info, err := os.Lstat(path)
		if err != nil || !info.Mode().IsRegular() {
			continue
		}
		if head, err := readPart(path, 0, headBytes); err == nil {
			files = append(files, sharedFile{path, info.ModTime(), head})
		}
	}
	return files
}

// kubeconfigs returns those that name this certificate authority.
func (files sharedFileList) kubeconfigs(authority []byte) sharedFileList {
	mark := base64.StdEncoding.AppendEncode(nil, authority)
	return slices.DeleteFunc(slices.Clone(files), func(f sharedFile) bool { return !bytes.Contains(f.head, mark) })
}

func (files sharedFileList) remove() {
	for _, f := range files {
		_ = os.Remove(f.path)
	}
}
