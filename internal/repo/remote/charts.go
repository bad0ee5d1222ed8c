// Package remote fetches Helm charts, and keeps them between runs. It reads none of the user's Helm or Docker settings.
package remote

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/Masterminds/semver/v3"
	"github.com/google/renameio/v2"
	"helm.sh/helm/v3/pkg/repo"
)

// ErrOffline is the answer for a chart that is not in the cache, where nothing may be fetched.
var ErrOffline = errors.New("offline")

// Chart names a chart as a source or a dependency does.
type Chart struct {
	RepoURL string
	// Name is empty where RepoURL names the chart itself.
	Name string
	// Version may be a range, or empty for the latest.
	Version string
}

// Address is the repository's URL with the chart's name.
func (c Chart) Address() string {
	return strings.TrimSuffix(strings.TrimSuffix(c.RepoURL, "/")+"/"+c.Name, "/")
}

// IsExact is true if the version can mean only one archive.
func (c Chart) IsExact() bool {
	_, err := semver.StrictNewVersion(strings.TrimPrefix(c.Version, "v"))
	return err == nil
}

// Charts fetches each chart once. It is safe for concurrent use.
type Charts struct {
	// Cache is the folder for archives. Without one, none is kept.
	Cache   string
	Offline bool
	Access  Access

	archives memo[Chart, []byte]
	indexes  memo[string, *repo.IndexFile]
}

// memo keeps failures too, so that a server that does not answer is waited for once.
type memo[K comparable, V any] struct{ known sync.Map }

func (m *memo[K, V]) get(key K, compute func() (V, error)) (V, error) {
	once, _ := m.known.LoadOrStore(key, sync.OnceValues(compute))
	return once.(func() (V, error))()
}

// Archive returns a packed chart. A range is resolved anew in each run that is not offline.
func (c *Charts) Archive(ctx context.Context, chart Chart) ([]byte, error) {
	return c.archives.get(chart, func() ([]byte, error) {
		cached := filepath.Join(c.Cache, fmt.Sprintf("%x.tgz", sha256.Sum256([]byte(chart.Address()+" "+chart.Version))))
		if c.Cache != "" && (c.Offline || chart.IsExact()) {
			if archive, err := os.ReadFile(cached); err == nil {
				return archive, nil
			}
		}
		if c.Offline {
			return nil, ErrOffline
		}
		archive, err := c.fetch(ctx, chart)
		// A chart may be private. A cache that cannot be written only costs the next run a download.
		if err == nil && c.Cache != "" && os.MkdirAll(c.Cache, 0o700) == nil {
			_ = renameio.WriteFile(cached, archive, 0o600, renameio.WithTempDir(c.Cache))
		}
		return archive, err
	})
}
