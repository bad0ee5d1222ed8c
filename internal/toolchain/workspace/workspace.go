// Package workspace gives each cluster a private folder, and finds those whose owner has died.
package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"syscall"

	"github.com/gofrs/flock"
)

const (
	lockName   = "owner.lock"
	memoryBase = "/dev/shm"
)

// Workspace is a folder whose lock is held for as long as its owner lives.
type Workspace struct {
	// Name is unique on this machine and fit to be part of a cluster's name.
	Name string
	Dir  string
	lock *flock.Flock
}

// New creates a workspace.
func New() (*Workspace, error) {
	root, unlock, err := lockRoot()
	if err != nil {
		return nil, err
	}
	defer unlock()
	dir, err := os.MkdirTemp(root, "w")
	if err != nil {
		return nil, fmt.Errorf("create a scratch folder (set TMPDIR to use another place): %w", err)
	}
	w := at(dir)
	if err := w.lock.Lock(); err != nil {
		return nil, errors.Join(err, os.Remove(dir))
	}
	return w, nil
}

// Abandoned returns, now owned by the caller, the workspaces that no living process holds.
func Abandoned() ([]*Workspace, error) {
	root, unlock, err := lockRoot()
	if err != nil {
		return nil, err
	}
	defer unlock()
	entries, err := os.ReadDir(root)
	if err != nil {
		return nil, err
	}
	var abandoned []*Workspace
	for _, entry := range entries {
		if !entry.IsDir() {
			continue
		}
		w := at(filepath.Join(root, entry.Name()))
		if free, err := w.lock.TryLock(); err == nil && free {
			abandoned = append(abandoned, w)
		}
	}
	return abandoned, nil
}

// MemoryDir returns a folder in memory-backed storage where there is any, else one inside Dir.
func (w *Workspace) MemoryDir() (string, error) {
	if err := ensurePrivate(w.memoryPath()); err == nil {
		return w.memoryPath(), nil
	}
	dir := filepath.Join(w.Dir, "memory")
	return dir, os.MkdirAll(dir, 0o700)
}

// Remove deletes the workspace with its memory folder.
func (w *Workspace) Remove() error {
	// Otherwise Abandoned could take the folder once its lock file is gone. The files go even if this fails.
	if unlock, err := lockFolder(filepath.Dir(w.Dir)); err == nil {
		defer unlock()
	}
	return errors.Join(RemoveTree(w.memoryPath()), RemoveTree(w.Dir), w.Abandon())
}

// RemoveTree is os.RemoveAll for folders that their owner may not enter, as Argo CD's repo-server leaves its checkouts.
func RemoveTree(dir string) error {
	if os.RemoveAll(dir) == nil {
		return nil
	}
	// Whatever fails here, the removal that follows reports.
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	return os.RemoveAll(dir)
}

// Abandon gives the workspace up but keeps its files, so that a later clean-up finds it.
func (w *Workspace) Abandon() error { return w.lock.Close() }

func (w *Workspace) memoryPath() string { return filepath.Join(memoryBase, rootName()+"-"+w.Name) }

func at(dir string) *Workspace {
	return &Workspace{Name: filepath.Base(dir), Dir: dir, lock: flock.New(filepath.Join(dir, lockName))}
}

func rootName() string { return "argocd-conformance-" + strconv.Itoa(os.Getuid()) }

// lockRoot keeps Abandoned from seeing a new folder before its owner has locked it.
func lockRoot() (root string, unlock func(), err error) {
	root, err = filepath.Abs(filepath.Join(os.TempDir(), rootName()))
	if err == nil {
		err = ensurePrivate(root)
	}
	if err != nil {
		return "", nil, fmt.Errorf("create a scratch folder (set TMPDIR to use another place): %w", err)
	}
	unlock, err = lockFolder(root)
	return root, unlock, err
}

func lockFolder(dir string) (unlock func(), err error) {
	lock := flock.New(filepath.Join(dir, lockName))
	if err := lock.Lock(); err != nil {
		return nil, err
	}
	return func() { _ = lock.Close() }, nil
}

// ensurePrivate refuses a folder that someone else made first in a shared place.
func ensurePrivate(dir string) error {
	if err := os.Mkdir(dir, 0o700); err != nil && !errors.Is(err, os.ErrExist) {
		return err
	}
	info, err := os.Lstat(dir)
	if err != nil {
		return err
	}
	if stat, ok := info.Sys().(*syscall.Stat_t); !info.IsDir() || !ok || int(stat.Uid) != os.Getuid() {
		return fmt.Errorf("%s is not a folder of yours", dir)
	}
	return nil
}
