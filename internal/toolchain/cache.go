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
	"golang.org/x/sys/unix"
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

// CheckCache fails if a new program could not be stored in the cache, or not be run from there.
func (t *Toolchain) CheckCache() error {
	if err := os.MkdirAll(t.entriesDir(), 0o755); err != nil {
		return t.cacheError(err)
	}
	probe, err := os.CreateTemp(t.entriesDir(), "probe")
	if err != nil {
		return t.cacheError(err)
	}
	defer func() { _ = os.Remove(probe.Name()) }()
	if err := errors.Join(probe.Chmod(0o755), probe.Close()); err != nil {
		return t.cacheError(err)
	}
	if unix.Access(probe.Name(), unix.X_OK) != nil {
		return t.cacheError(errors.New("its file system does not let programs run"))
	}
	return nil
}

// EmptyCache removes this platform's programs and the charts, and nothing else in the folder. It refuses while a run uses them.
func (t *Toolchain) EmptyCache() error {
	if _, err := os.Stat(t.entriesDir()); errors.Is(err, fs.ErrNotExist) {
		return os.RemoveAll(t.ChartsDir())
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
	return errors.Join(os.RemoveAll(t.entriesDir()), os.RemoveAll(t.ChartsDir()))
}

func (t *Toolchain) markInUse(ctx context.Context) error {
	// A cache that cannot be written may still be read, and nobody can empty that one.
	if err := os.MkdirAll(t.cacheDir, 0o755); err == nil {
		_, _ = t.inUse.TryRLockContext(ctx, lockRetry)
	}
	return ctx.Err()
}

// ChartsDir is where the charts of users' apps are kept between runs.
func (t *Toolchain) ChartsDir() string { return filepath.Join(t.cacheDir, "charts") }

func (t *Toolchain) entriesDir() string { return filepath.Join(t.cacheDir, "programs", platform) }

func (t *Toolchain) entryDir(b bundle) string {
	return filepath.Join(t.entriesDir(), b.name+"-"+b.version)
}

func (t *Toolchain) hasFetched(b bundle) bool {
	_, err := os.Stat(t.entryDir(b))
	return err == nil
}

func (t *Toolchain) cacheError(err error) error {
	return fmt.Errorf("use the cache in %s (set %s to use another folder): %w", t.cacheDir, CacheVariable, err)
}
