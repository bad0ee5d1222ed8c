package repo

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"helm.sh/helm/v3/pkg/chart"
	"helm.sh/helm/v3/pkg/chart/loader"
	"helm.sh/helm/v3/pkg/ignore"

	"github.com/argocd-conformance/argocd-conformance/internal/redact"
)

const (
	chartFile    = "Chart.yaml"
	maxChartSize = 100 << 20
	// maxChartDepth ends a circle of links, or of charts that depend on each other.
	maxChartDepth = 20
)

// loadChart stands in for Helm's own loader, which follows links out of the checkout, and for 'helm dependency build'.
func (h *helmRun) loadChart(ctx context.Context, dir string, depth int) (*chart.Chart, error) {
	if depth > maxChartDepth {
		return nil, fmt.Errorf("the chart in %s depends on itself", dir)
	}
	h.read = append(h.read, Position{Checkout: h.checkout, Path: dir})
	files, err := readChart(h.checkout, dir)
	if err != nil {
		return nil, err
	}
	loaded, err := loader.LoadFiles(files)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", dir, err)
	}
	h.folders[loaded.Name()] = dir
	if values := path.Join(dir, "values.yaml"); h.checkout.exists(values) {
		h.inputs = slices.Insert(h.inputs, 0, h.checkout.parsed(values))
	}
	// Every dependency is tried, so that all the folders that the chart uses are noted as read.
	for _, dependency := range loaded.Metadata.Dependencies {
		err = cmp.Or(err, h.addDependency(ctx, loaded, dependency, dir, depth))
	}
	if err != nil {
		return nil, err
	}
	return loaded, nil
}

func (h *helmRun) addDependency(ctx context.Context, parent *chart.Chart, dependency *chart.Dependency, dir string, depth int) error {
	if slices.ContainsFunc(parent.Dependencies(), func(c *chart.Chart) bool { return c.Name() == dependency.Name }) {
		return nil
	}
	var loaded *chart.Chart
	var err error
	switch folder, isLocal := strings.CutPrefix(dependency.Repository, "file://"); {
	case isLocal:
		loaded, err = h.loadChart(ctx, path.Join(dir, folder), depth+1)
		if dependency.Alias != "" {
			h.folders[dependency.Alias] = path.Join(dir, folder)
		}
	case dependency.Repository == "":
		err = fmt.Errorf("the dependency %s is not in %s/charts, and names no repository", dependency.Name, dir)
	default:
		loaded, err = h.fetch(ctx, dependency.Repository, dependency.Name, lockedVersion(parent, dependency))
	}
	if err == nil {
		parent.AddDependency(loaded)
	}
	return err
}

func lockedVersion(parent *chart.Chart, dependency *chart.Dependency) string {
	if parent.Lock != nil {
		for _, locked := range parent.Lock.Dependencies {
			if locked != nil && locked.Name == dependency.Name && locked.Repository == dependency.Repository {
				return locked.Version
			}
		}
	}
	return dependency.Version
}

func (h *helmRun) fetch(ctx context.Context, repoURL, name, version string) (*chart.Chart, error) {
	described := redact.WithoutCredentials(chartAddress(repoURL, name))
	if h.repository.Options.Offline {
		return nil, failf(NeedsNetwork, "the chart %s is remote, and --offline is set", described)
	}
	archive, err := h.repository.charts.get(ctx, repoURL, name, version)
	if err != nil {
		return nil, failf(NeedsNetwork, "the chart %s could not be fetched: %v", described, err)
	}
	return loader.LoadArchive(bytes.NewReader(archive))
}

type chartReader struct {
	checkout *Checkout
	dir      string
	rules    *ignore.Rules
	files    []*loader.BufferedFile
	size     int
}

func readChart(checkout *Checkout, dir string) ([]*loader.BufferedFile, error) {
	reader := &chartReader{checkout: checkout, dir: dir, rules: ignore.Empty()}
	if data, err := checkout.ReadFile(path.Join(dir, ignore.HelmIgnore)); err == nil {
		if reader.rules, err = ignore.Parse(bytes.NewReader(data)); err != nil {
			return nil, fmt.Errorf("%s: %w", path.Join(dir, ignore.HelmIgnore), err)
		}
	}
	reader.rules.AddDefaults()
	err := reader.readFolder(".")
	return reader.files, err
}

func (c *chartReader) readFolder(folder string) error {
	if strings.Count(folder, "/") > maxChartDepth {
		return fmt.Errorf("%s: links lead in a circle", c.dir)
	}
	if !fs.ValidPath(c.dir) {
		return fmt.Errorf("%s %w", c.dir, errOutside)
	}
	entries, err := fs.ReadDir(c.checkout.FS(), path.Join(c.dir, folder))
	if err != nil {
		return fmt.Errorf("%s: %w", path.Join(c.dir, folder), plainPathError(err))
	}
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		info, err := c.checkout.root.Stat(path.Join(c.dir, name))
		switch {
		case err != nil:
			err = fmt.Errorf("%s: %w", path.Join(c.dir, name), plainPathError(err))
		case entry.Name() == ".git" || c.rules.Ignore(name, info):
		case info.IsDir():
			err = c.readFolder(name)
		default:
			err = c.readFile(name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *chartReader) readFile(name string) error {
	whole := path.Join(c.dir, name)
	data, err := c.checkout.ReadFile(whole)
	if err != nil {
		return fmt.Errorf("%s: %w", whole, err)
	}
	c.size += len(data)
	if c.size > maxChartSize {
		return fmt.Errorf("the chart in %s is larger than the limit of %d MiB", c.dir, maxChartSize>>20)
	}
	if isManifestName(name) || path.Ext(name) == ".tpl" {
		parsed := c.checkout.parsed(whole)
		// Helm's own parser has no limits, and its errors quote the values.
		if base := path.Base(name); (base == "values.yaml" || base == chartFile) && !strings.Contains(name, "templates/") && len(parsed.problems) > 0 {
			return failf(Broken, "%s", parsed.problems[0])
		}
		if parsed.text != "" {
			data = []byte(parsed.text)
		}
	}
	c.files = append(c.files, &loader.BufferedFile{Name: name, Data: data})
	return nil
}
