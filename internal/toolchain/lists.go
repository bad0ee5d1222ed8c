package toolchain

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"sigs.k8s.io/yaml"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
)

const (
	releaseListURL  = "https://" + githubAPIHost + "/repos/argoproj/argo-cd/releases"
	chartIndexURL   = "https://argoproj.github.io/argo-helm/index.yaml"
	releasesPerPage = 100
	maxReleasePages = 30
)

// publishedVersions reads every page, because the list is by date and old minors get late patches.
func (t *Toolchain) publishedVersions(ctx context.Context) ([]string, error) {
	t.progress("reading the list of Argo CD releases")
	var versions []string
	for page := 1; page <= maxReleasePages; page++ {
		data, err := t.Download(ctx, fmt.Sprintf("%s?per_page=%d&page=%d", releaseListURL, releasesPerPage, page))
		if err != nil {
			return nil, err
		}
		var listed []struct {
			Tag   string `json:"tag_name"`
			Draft bool   `json:"draft"`
		}
		if err := json.Unmarshal(data, &listed); err != nil {
			return nil, fmt.Errorf("%s did not answer with a list of releases: %w", releaseListURL, err)
		}
		before := len(versions)
		for _, item := range listed {
			if version, err := release.ParseVersion(item.Tag); err == nil && !item.Draft && !slices.Contains(versions, version) {
				versions = append(versions, version)
			}
		}
		// A mirror of plain files ignores the query, and gives the same page each time.
		if len(listed) < releasesPerPage || len(versions) == before {
			break
		}
	}
	return versions, nil
}

// chartAppVersions maps each version of the argo-cd chart to the release that it installs.
func (t *Toolchain) chartAppVersions(ctx context.Context) (map[string]string, error) {
	t.progress("reading the list of argo-cd charts")
	data, err := t.Download(ctx, chartIndexURL)
	if err != nil {
		return nil, err
	}
	var index struct {
		Entries map[string][]struct {
			Version    string `json:"version"`
			AppVersion string `json:"appVersion"`
		} `json:"entries"`
	}
	if err := yaml.Unmarshal(data, &index); err != nil {
		return nil, fmt.Errorf("%s is not a chart index: %w", chartIndexURL, err)
	}
	appVersions := map[string]string{}
	for _, chart := range index.Entries[release.ChartName] {
		appVersions[chart.Version] = chart.AppVersion
	}
	return appVersions, nil
}
