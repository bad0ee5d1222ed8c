package repo

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"helm.sh/helm/v3/pkg/getter"
	"helm.sh/helm/v3/pkg/registry"
	"helm.sh/helm/v3/pkg/repo"
	"oras.land/oras-go/v2/registry/remote/auth"

	"github.com/argocd-conformance/argocd-conformance/internal/toolchain/workspace"
)

const downloadTimeout = time.Minute

// chartStore fetches each remote chart once, anonymously. It reads none of the user's Helm or Docker settings.
type chartStore struct {
	archives memo[[]byte]
	indexes  memo[*repo.IndexFile]
}

func newChartStore() chartStore { return chartStore{memo[[]byte]{}, memo[*repo.IndexFile]{}} }

// memo keeps failures too, so that a server that does not answer is waited for once.
type memo[T any] map[string]func() (T, error)

func (m memo[T]) get(key string, compute func() (T, error)) (T, error) {
	if m[key] == nil {
		m[key] = sync.OnceValues(compute)
	}
	return m[key]()
}

func (s chartStore) get(ctx context.Context, repoURL, name, version string) ([]byte, error) {
	if strings.HasPrefix(repoURL, "@") || strings.HasPrefix(repoURL, "alias:") {
		return nil, errors.New("its repository is named by an alias; write the URL")
	}
	return s.archives.get(repoURL+" "+name+" "+version, func() ([]byte, error) {
		if strings.HasPrefix(repoURL, "http://") || strings.HasPrefix(repoURL, "https://") {
			return s.fromIndex(ctx, repoURL, name, version)
		}
		return bounded(ctx, func() ([]byte, error) { return fromRegistry(chartAddress(repoURL, name), version) })
	})
}

// chartAddress allows for a repoURL that names the chart itself, and so comes without a name.
func chartAddress(repoURL, name string) string {
	return strings.TrimSuffix(strings.TrimSuffix(repoURL, "/")+"/"+name, "/")
}

func (s chartStore) fromIndex(ctx context.Context, repoURL, name, version string) ([]byte, error) {
	index, err := s.indexes.get(repoURL, func() (*repo.IndexFile, error) { return downloadIndex(ctx, repoURL) })
	if err != nil {
		return nil, err
	}
	entry, err := index.Get(name, version)
	if err != nil || len(entry.URLs) == 0 {
		return nil, fmt.Errorf("the repository has no version %q of it", version)
	}
	address, err := repo.ResolveReferenceURL(repoURL, entry.URLs[0])
	if err != nil {
		return nil, err
	}
	if strings.HasPrefix(address, "oci://") {
		address = strings.TrimSuffix(address, ":"+entry.Version)
		return bounded(ctx, func() ([]byte, error) { return fromRegistry(address, entry.Version) })
	}
	return download(ctx, address)
}

func downloadIndex(ctx context.Context, repoURL string) (*repo.IndexFile, error) {
	data, err := download(ctx, strings.TrimSuffix(repoURL, "/")+"/index.yaml")
	if err != nil {
		return nil, err
	}
	// Helm checks and sorts an index only as it reads it from a file.
	scratch, err := workspace.New()
	if err != nil {
		return nil, err
	}
	defer func() { _ = scratch.Remove() }()
	saved := filepath.Join(scratch.Dir, "index.yaml")
	if err := os.WriteFile(saved, data, 0o600); err != nil {
		return nil, err
	}
	index, err := repo.LoadIndexFile(saved)
	if err != nil {
		return nil, errors.New("its index.yaml is not the index of a chart repository")
	}
	return index, nil
}

func download(ctx context.Context, address string) ([]byte, error) {
	return bounded(ctx, func() ([]byte, error) {
		client, err := getter.NewHTTPGetter(getter.WithTimeout(downloadTimeout))
		if err != nil {
			return nil, err
		}
		body, err := client.Get(address)
		if err != nil {
			return nil, err
		}
		return body.Bytes(), nil
	})
}

func fromRegistry(address, version string) ([]byte, error) {
	reference := strings.TrimPrefix(address, "oci://")
	client, err := registry.NewClient(
		registry.ClientOptCredentialsFile(os.DevNull),
		registry.ClientOptAuthorizer(auth.Client{Client: &http.Client{Timeout: downloadTimeout}}),
	)
	if err != nil {
		return nil, err
	}
	if version == "" || strings.ContainsAny(version, "*^~<>= ") || strings.HasSuffix(version, ".x") {
		tags, err := client.Tags(reference)
		if err != nil {
			return nil, err
		}
		if version, err = registry.GetTagMatchingVersionOrConstraint(tags, version); err != nil {
			return nil, err
		}
	}
	pulled, err := client.Pull(reference + ":" + version)
	if err != nil {
		return nil, err
	}
	return pulled.Chart.Data, nil
}
