package kind

import (
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain"
	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
)

const manifestsFile = "install.yaml"

// manifestSource gives each release's own install.yaml, from dir or else from upstream.
type manifestSource struct {
	tools *toolchain.Toolchain
	dir   string
}

func (s manifestSource) get(ctx context.Context, version string, _ backend.Options) (*distribution, error) {
	if s.dir == "" {
		content, err := s.tools.Manifests(ctx, version)
		if err != nil {
			return nil, fmt.Errorf("get the manifests of Argo CD %s (--manifests names a folder to use instead): %w", version, err)
		}
		return fromManifests("the downloaded manifests of Argo CD "+version, content)
	}
	for _, folder := range []string{"v" + version, version} {
		for _, name := range []string{manifestsFile, manifestsFile + ".gz"} {
			path := filepath.Join(s.dir, folder, name)
			content, err := readManifests(path)
			if errors.Is(err, os.ErrNotExist) {
				continue
			} else if err != nil {
				return nil, exit.Usagef("read %s: %w", path, err)
			}
			found, err := fromManifests(path, content)
			return found, exit.With(exit.Usage, err)
		}
	}
	return nil, exit.Usagef("%s has no manifests for Argo CD %s: save that release's manifests/%s as %s",
		s.dir, version, manifestsFile, filepath.Join(s.dir, "v"+version, manifestsFile))
}

func readManifests(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	var reader io.Reader = file
	if filepath.Ext(path) == ".gz" {
		if reader, err = gzip.NewReader(file); err != nil {
			return nil, err
		}
	}
	return io.ReadAll(io.LimitReader(reader, yamlfile.MaxBytes+1))
}

func fromManifests(origin string, content []byte) (*distribution, error) {
	published, err := parseObjects(origin, content)
	if err != nil {
		return nil, fmt.Errorf("%w; it should be the release's manifests/%s", err, manifestsFile)
	}
	if err := checkComplete(published); err != nil {
		return nil, fmt.Errorf("%s: %w; it should be the release's manifests/%s", origin, err, manifestsFile)
	}
	return &distribution{objects: published, install: func(ctx context.Context, c *cluster, p plan) error {
		adapted, err := p.adapt(published)
		if err != nil {
			return err
		}
		others, workloads := adapted.split()
		if err := c.apply(ctx, others); err != nil {
			return err
		}
		return c.apply(ctx, workloads)
	}}, nil
}
