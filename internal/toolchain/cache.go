package toolchain

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

const partialSuffix = ".partial"

// Cached describes one entry of the cache.
type Cached struct {
	Name, Version, Source string
	Bytes                 int64
	// Damage is nil for a sound entry.
	Damage error
}

// CacheDir is the folder that holds the cache.
func (t *Toolchain) CacheDir() string { return t.cacheDir }

// Cached checks and lists what the cache holds for this platform.
func (t *Toolchain) Cached() ([]Cached, error) {
	folders, err := os.ReadDir(t.entriesDir())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, t.cacheError(err)
	}
	var all []Cached
	for _, folder := range folders {
		if !folder.IsDir() || strings.HasSuffix(folder.Name(), partialSuffix) {
			continue
		}
		e, err := openEntry(filepath.Join(t.entriesDir(), folder.Name()))
		if err != nil {
			all = append(all, Cached{Name: folder.Name(), Damage: err})
			continue
		}
		cached := Cached{Name: e.Name, Version: e.Version, Source: e.Source}
		for _, file := range e.Files {
			cached.Bytes += file.Stamp.Size
		}
		all = append(all, cached)
	}
	return all, nil
}

// EmptyCache removes every cached program, and nothing else in the folder. It refuses while a run uses them.
func (t *Toolchain) EmptyCache() error {
	if _, err := os.Stat(t.programsDir()); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	lock := flock.New(t.inUse.Path())
	free, err := lock.TryLock()
	if err != nil {
		return t.cacheError(err)
	}
	if !free {
		return fmt.Errorf("a run is using the cache in %s: try again when it has ended", t.cacheDir)
	}
	defer func() { _ = lock.Close() }()
	// The folder may be one that the user keeps other things in, so only what bears our names goes.
	platforms, err := fs.Glob(os.DirFS(t.programsDir()), "*-*/*.lock")
	for _, name := range platforms {
		dir := filepath.Join(t.programsDir(), strings.TrimSuffix(name, ".lock"))
		err = errors.Join(err, os.RemoveAll(dir), os.RemoveAll(dir+partialSuffix), os.Remove(dir+".lock"))
	}
	return err
}

func (t *Toolchain) markInUse(ctx context.Context) error {
	// A cache that cannot be written may still be read, and nobody can empty that one.
	if err := os.MkdirAll(t.cacheDir, 0o755); err == nil {
		_, _ = t.inUse.TryRLockContext(ctx, lockRetry)
	}
	return ctx.Err()
}

func (t *Toolchain) programsDir() string { return filepath.Join(t.cacheDir, "programs") }

func (t *Toolchain) entriesDir() string { return filepath.Join(t.programsDir(), platform) }

func (t *Toolchain) cacheError(err error) error {
	return fmt.Errorf("use the cache in %s (set %s to use another folder): %w", t.cacheDir, CacheVariable, err)
}
