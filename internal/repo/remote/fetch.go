package remote

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"helm.sh/helm/v3/pkg/chart/loader"
	"helm.sh/helm/v3/pkg/registry"
	"helm.sh/helm/v3/pkg/repo"
	"oras.land/oras-go/v2/registry/remote/auth"

	"github.com/argocd-conformance/argocd-conformance/internal/toolchain/workspace"
)

// maxDownload leaves room for the largest public indexes.
const maxDownload = 256 << 20

func (c *Charts) fetch(ctx context.Context, chart Chart) (archive []byte, err error) {
	switch {
	case strings.HasPrefix(chart.RepoURL, "@") || strings.HasPrefix(chart.RepoURL, "alias:"):
		return nil, errors.New("its repository is named by an alias")
	case strings.HasPrefix(chart.RepoURL, "http://") || strings.HasPrefix(chart.RepoURL, "https://"):
		archive, err = c.fromIndex(ctx, chart)
	default:
		archive, err = c.fromRegistry(chart)
	}
	if err == nil {
		// A page that asks for a login must not be cached as the chart.
		_, err = loader.LoadArchiveFiles(bytes.NewReader(archive))
	}
	return archive, err
}

func (c *Charts) fromIndex(ctx context.Context, chart Chart) ([]byte, error) {
	index, err := c.indexes.get(chart.RepoURL, func() (*repo.IndexFile, error) { return c.downloadIndex(ctx, chart.RepoURL) })
	if err != nil {
		return nil, err
	}
	entry, err := index.Get(chart.Name, chart.Version)
	if err != nil || len(entry.URLs) == 0 {
		return nil, errors.New("the repository has no such version")
	}
	address, err := repo.ResolveReferenceURL(chart.RepoURL, entry.URLs[0])
	if err != nil {
		return nil, err
	}
	if strings.HasPrefix(address, "oci://") {
		return c.fromRegistry(Chart{RepoURL: strings.TrimSuffix(address, ":"+entry.Version), Version: entry.Version})
	}
	return c.download(ctx, chart.RepoURL, address)
}

func (c *Charts) downloadIndex(ctx context.Context, repoURL string) (*repo.IndexFile, error) {
	data, err := c.download(ctx, repoURL, strings.TrimSuffix(repoURL, "/")+"/index.yaml")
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

// download gives a repository's login only to that repository's own host, wherever its index points.
func (c *Charts) download(ctx context.Context, repoURL, address string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	if own, err := url.Parse(repoURL); err == nil && own.Scheme == request.URL.Scheme && own.Host == request.URL.Host {
		address = repoURL
	}
	login := c.Access.loginFor(address)
	if login["password"] != "" {
		request.SetBasicAuth(login["username"], login["password"])
	}
	client, err := c.Access.client(login)
	if err != nil {
		return nil, err
	}
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the server answers %s", response.Status)
	}
	return io.ReadAll(http.MaxBytesReader(nil, response.Body, maxDownload))
}

func (c *Charts) fromRegistry(chart Chart) ([]byte, error) {
	reference := strings.TrimPrefix(chart.Address(), "oci://")
	host, _, _ := strings.Cut(reference, "/")
	login := c.Access.loginFor(reference)
	transport, err := c.Access.client(login)
	if err != nil {
		return nil, err
	}
	credential := auth.StaticCredential(host, auth.Credential{Username: login["username"], Password: login["password"]})
	options := []registry.ClientOption{
		registry.ClientOptCredentialsFile(os.DevNull), registry.ClientOptAuthorizer(auth.Client{Client: transport, Credential: credential}),
	}
	if login["insecureOCIForceHttp"] == "true" {
		options = append(options, registry.ClientOptPlainHTTP())
	}
	client, err := registry.NewClient(options...)
	if err != nil {
		return nil, err
	}
	version := chart.Version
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
