package kind

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"helm.sh/helm/v3/pkg/chart"
	"helm.sh/helm/v3/pkg/chart/loader"
	"helm.sh/helm/v3/pkg/chartutil"
	"helm.sh/helm/v3/pkg/repo"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain"
)

// chartSource gives the chart at path, or else the one published for each release.
type chartSource struct {
	tools  *toolchain.Toolchain
	path   string
	values chartutil.Values
}

// chartLoader returns a fresh chart each time, because Helm changes the one that it is given.
type chartLoader func() (*chart.Chart, error)

func newChartSource(tools *toolchain.Toolchain, config Config) (chartSource, error) {
	if config.Chart != "" {
		if _, err := loader.Load(config.Chart); err != nil {
			return chartSource{}, exit.Usagef("--chart %s is not a chart (name the folder or .tgz of the %s chart): %w", config.Chart, release.ChartName, err)
		}
	}
	values, err := readValues(config.ValuesFiles)
	return chartSource{tools, config.Chart, values}, err
}

func (s chartSource) get(ctx context.Context, version string, options backend.Options) (*distribution, error) {
	load := chartLoader(func() (*chart.Chart, error) { return loader.Load(s.path) })
	if s.path == "" {
		archive, err := s.download(ctx, version)
		if err != nil {
			return nil, fmt.Errorf("get the chart for Argo CD %s (--chart names one to use instead): %w", version, err)
		}
		load = func() (*chart.Chart, error) { return loader.LoadArchive(bytes.NewReader(archive)) }
	}
	loaded, err := load()
	if err != nil {
		return nil, fmt.Errorf("load the chart for Argo CD %s: %w", version, err)
	}
	title := fmt.Sprintf("chart %s %s", loaded.Name(), loaded.Metadata.Version)
	if madeFor := strings.TrimPrefix(loaded.AppVersion(), "v"); madeFor != version {
		title += fmt.Sprintf(" (made for %s, with its CRDs and settings)", madeFor)
	}
	options.Progress(fmt.Sprintf("Argo CD %s comes from %s", version, title))

	helm := helmRelease{load, chartutil.MergeTables(requiredValues(version), s.values)}
	rendered, err := helm.render(ctx, options.Kubernetes)
	if err == nil {
		err = checkComplete(rendered)
	}
	if err != nil {
		return nil, exit.Usagef("%s gives no working Argo CD (check --chart and --values): %w", title, err)
	}
	return &distribution{objects: rendered, install: helm.install}, nil
}

// requiredValues win over the user's. They name the release, and keep it whole, on one node and away from their servers.
func requiredValues(version string) map[string]any {
	type table = map[string]any
	return table{
		"global":             table{"image": table{"tag": "v" + version}},
		"namespaceOverride":  "",
		"createClusterRoles": true,
		"crds":               table{"install": true},
		"controller":         table{"name": string(controller), "replicas": 1, "dynamicClusterDistribution": false},
		"repoServer":         table{"name": string(repoServer)},
		"applicationSet":     table{"name": string(applicationSets), "enabled": true, "replicas": 1, "allowAnyNamespace": true},
		"server":             table{"name": string(apiServer)},
		"redis":              table{"name": string(redis), "enabled": true},
		"redis-ha":           table{"enabled": false},
		"externalRedis":      table{"host": "", "existingSecret": ""},
	}
}

func (s chartSource) download(ctx context.Context, version string) ([]byte, error) {
	charts, err := s.tools.Charts(ctx)
	if err != nil {
		return nil, err
	}
	entry, found := chooseChart(charts, version)
	if !found {
		return nil, exit.Usagef("no chart is published for Argo CD %s: use --install %s", release.Minor(version), InstallManifests)
	}
	address, err := repo.ResolveReferenceURL(toolchain.ChartRepository, entry.URLs[0])
	if err != nil {
		return nil, err
	}
	archive, err := s.tools.Download(ctx, address)
	if err != nil {
		return nil, err
	}
	if sum := fmt.Sprintf("%x", sha256.Sum256(archive)); sum != entry.Digest {
		return nil, fmt.Errorf("%s has the checksum %s, not the index's %q, and was discarded: try again", address, sum, entry.Digest)
	}
	return archive, nil
}

// chooseChart returns the last chart made for a release. The chart follows only the newest minor, so a late patch
// gets the last chart of its minor.
func chooseChart(entries []toolchain.Chart, version string) (toolchain.Chart, bool) {
	madeFor := func(c toolchain.Chart) string { return strings.TrimPrefix(c.AppVersion, "v") }
	candidates := lists.Where(entries, func(c toolchain.Chart) bool {
		return len(c.URLs) > 0 && release.Minor(madeFor(c)) == release.Minor(version)
	})
	if len(candidates) == 0 {
		return toolchain.Chart{}, false
	}
	if exact := lists.Where(candidates, func(c toolchain.Chart) bool { return madeFor(c) == version }); len(exact) > 0 {
		candidates = exact
	}
	return slices.MaxFunc(candidates, func(a, b toolchain.Chart) int { return release.Compare(a.Version, b.Version) }), true
}
