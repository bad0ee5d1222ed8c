package toolchain

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/release"
)

const (
	releaseListURL  = "https://" + githubAPIHost + "/repos/argoproj/argo-cd/releases"
	releasesPerPage = 100
	maxReleasePages = 30
)

// Resolve turns names into releases, in the order given and without repeats. Only a name that
// moves, such as 3.4 or latest, needs the network.
func (t *Toolchain) Resolve(ctx context.Context, names []string) ([]release.Release, error) {
	// A mistake in any name is reported before time is spent on the others.
	for _, name := range names {
		if err := checkName(strings.TrimSpace(name)); err != nil {
			return nil, err
		}
	}
	published := sync.OnceValues(func() ([]string, error) { return t.publishedVersions(ctx) })
	var releases []release.Release
	for _, name := range names {
		found, err := resolveName(ctx, strings.TrimSpace(name), published)
		if err != nil {
			return nil, err
		}
		for _, r := range found {
			if !slices.Contains(releases, r) {
				releases = append(releases, r)
			}
		}
	}
	return releases, nil
}

func checkName(name string) error {
	if _, err := release.ParseVersion(name); err == nil || isPath(name) {
		return nil
	}
	if _, ok := release.ParseAlias(name); ok {
		return nil
	}
	if info, err := os.Stat(name); err == nil && !info.IsDir() {
		return exit.Usagef("%q is not an Argo CD release: to run the file of that name, write ./%s", name, name)
	}
	return exit.Usagef("%q is not an Argo CD release: name a version (3.4.3, 3.5.0-rc1), a minor (3.4), "+
		"latest, supported, next, or the path of a binary (./dist/argocd)", name)
}

func isPath(name string) bool { return strings.Contains(name, "/") && !strings.Contains(name, "://") }

func resolveName(ctx context.Context, name string, published func() ([]string, error)) ([]release.Release, error) {
	if isPath(name) {
		r, err := inspectBinary(ctx, name)
		return []release.Release{r}, exit.With(exit.Harness, err)
	}
	alias, ok := release.ParseAlias(name)
	if !ok {
		version, err := release.ParseVersion(name)
		return []release.Release{{Version: version}}, err
	}
	versions, err := published()
	if err != nil {
		return nil, fmt.Errorf("%q needs upstream's list of releases, while an exact version such as %s does not: %w", name, release.Default(), err)
	}
	return alias.Select(versions)
}

func inspectBinary(ctx context.Context, name string) (release.Release, error) {
	// A shell leaves the tilde alone after a comma or an equals sign.
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			name = filepath.Join(home, rest)
		}
	}
	path, err := filepath.Abs(name)
	if err != nil {
		return release.Release{}, err
	}
	if _, err := os.Stat(path); err != nil {
		return release.Release{}, fmt.Errorf("there is no argocd binary at %s (build it, or correct the path): %w", name, err)
	}
	version, err := reportedVersion(ctx, argocdVersionPattern, path, "version", "--client", "--short")
	if err != nil {
		return release.Release{}, fmt.Errorf("%s does not run as an argocd binary: %w", name, err)
	}
	return release.Release{Version: version, Binary: path}, nil
}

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
