package repo

import (
	"context"
	"errors"
	"fmt"
	"io"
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

var errOffline = errors.New("offline")

// chartStore fetches each remote chart once, anonymously. It reads none of the user's Helm or Docker settings.
type chartStore struct {
	offline  bool
	scratch  *workspace.Workspace
	archives memo[[]byte]
	indexes  memo[*repo.IndexFile]
}

// memo keeps failures too, so that a server that does not answer is waited for once.
type memo[T any] map[string]func() (T, error)

func (m *memo[T]) get(key string, compute func() (T, error)) (T, error) {
	if *m == nil {
		*m = memo[T]{}
	}
	if _, known := (*m)[key]; !known {
		(*m)[key] = sync.OnceValues(compute)
	}
	return (*m)[key]()
}

func (s *chartStore) get(ctx context.Context, repoURL, name, version string) ([]byte, error) {
	if s.offline {
		return nil, errOffline
	}
	if strings.HasPrefix(repoURL, "@") || strings.HasPrefix(repoURL, "alias:") {
		return nil, errors.New("its repository is named by an alias; write the URL")
	}
	if s.scratch == nil {
		var err error
		if s.scratch, err = workspace.New(); err != nil {
			return nil, err
		}
	}
	return s.archives.get(repoURL+" "+name+" "+version, func() ([]byte, error) {
		if strings.HasPrefix(repoURL, "http://") || strings.HasPrefix(repoURL, "https://") {
			return s.fromIndex(ctx, repoURL, name, version)
		}
		reference := strings.TrimSuffix(strings.TrimSuffix(strings.TrimPrefix(repoURL, "oci://"), "/")+"/"+name, "/")
		return bounded(ctx, func() ([]byte, error) { return s.fromRegistry(reference, version) })
	})
}

func (s *chartStore) fromIndex(ctx context.Context, repoURL, name, version string) ([]byte, error) {
	index, err := s.indexes.get(repoURL, func() (*repo.IndexFile, error) {
		data, err := download(ctx, strings.TrimSuffix(repoURL, "/")+"/index.yaml")
		if err != nil {
			return nil, err
		}
		saved := filepath.Join(s.scratch.Dir, "index.yaml")
		if err := os.WriteFile(saved, data, 0o600); err != nil {
			return nil, err
		}
		index, err := repo.LoadIndexFile(saved)
		if err != nil {
			return nil, errors.New("its index.yaml is not the index of a chart repository")
		}
		return index, nil
	})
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
	if reference, ok := strings.CutPrefix(address, "oci://"); ok {
		return bounded(ctx, func() ([]byte, error) {
			return s.fromRegistry(strings.TrimSuffix(reference, ":"+entry.Version), entry.Version)
		})
	}
	return download(ctx, address)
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

func (s *chartStore) fromRegistry(reference, version string) ([]byte, error) {
	client, err := registry.NewClient(
		registry.ClientOptWriter(io.Discard),
		registry.ClientOptCredentialsFile(filepath.Join(s.scratch.Dir, "no-credentials.json")),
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

func (s *chartStore) close() error {
	if s.scratch == nil {
		return nil
	}
	return s.scratch.Remove()
}
