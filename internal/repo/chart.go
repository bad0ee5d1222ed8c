package repo

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"helm.sh/helm/v3/pkg/chart"
	"helm.sh/helm/v3/pkg/chart/loader"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/remote"
)

const (
	chartFile    = "Chart.yaml"
	maxChartSize = 100 << 20
	// maxChartDepth ends a circle of links, or of charts that depend on each other.
	maxChartDepth = 20
)

// ChartFiles are the files of a chart, named from its top.
type ChartFiles []*loader.BufferedFile

func (files ChartFiles) under(folder string) ChartFiles {
	return lists.Map(files, func(f *loader.BufferedFile) *loader.BufferedFile {
		return &loader.BufferedFile{Name: path.Join(folder, f.Name), Data: f.Data}
	})
}

// chartBuild stands in for 'helm dependency build'.
type chartBuild struct {
	repository *Repository
	// opened is told of each chart that is read from a folder, and of its aliases.
	opened func(checkout *Checkout, dir, name string)
	// remotes counts the charts that came from elsewhere.
	remotes int
	// missing is the first dependency that could not be had, and substitute the first chart of another version than was asked for.
	missing    *Failure
	substitute string
}

// fromFolder returns a chart's own files, and those of the dependencies that its folder lacks.
func (b *chartBuild) fromFolder(ctx context.Context, checkout *Checkout, dir string, depth int) (own, added ChartFiles, err error) {
	if depth > maxChartDepth {
		return nil, nil, fmt.Errorf("the chart in %s depends on itself", dir)
	}
	if own, err = readChart(checkout, dir); err != nil {
		return nil, nil, err
	}
	loaded, err := loader.LoadFiles(own)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", dir, err)
	}
	b.opened(checkout, dir, loaded.Name())
	// Every dependency is tried, so that all the folders that the chart uses are noted as read.
	for _, dependency := range loaded.Metadata.Dependencies {
		if slices.ContainsFunc(loaded.Dependencies(), func(c *chart.Chart) bool { return c.Name() == dependency.Name }) {
			continue
		}
		files, failure := b.dependency(ctx, loaded, dependency, Position{Checkout: checkout, Path: dir}, depth)
		err = cmp.Or(err, failure)
		folder := path.Join("charts", normalizeName(dependency.Name+"-"+dependency.Version))
		if !slices.ContainsFunc(added, func(f *loader.BufferedFile) bool { return f.Name == path.Join(folder, chartFile) }) {
			added = append(added, files.under(folder)...)
		}
	}
	return own, added, err
}

func (b *chartBuild) dependency(ctx context.Context, parent *chart.Chart, dependency *chart.Dependency, at Position, depth int) (ChartFiles, error) {
	if folder, isLocal := strings.CutPrefix(dependency.Repository, "file://"); isLocal {
		folder = path.Join(at.Path, folder)
		b.opened(at.Checkout, folder, cmp.Or(dependency.Alias, dependency.Name))
		own, added, err := b.fromFolder(ctx, at.Checkout, folder, depth+1)
		return append(own, added...), err
	}
	if dependency.Repository == "" {
		return nil, fmt.Errorf("the dependency %s is not in %s/charts, and names no repository", dependency.Name, at.Path)
	}
	wanted := remote.Chart{RepoURL: dependency.Repository, Name: dependency.Name, Version: lockedVersion(parent, dependency)}
	files, err := b.fromElsewhere(ctx, wanted, depth+1)
	if err == nil {
		return files, nil
	}
	b.missing = cmp.Or(b.missing, asFailure("helm", err))
	// The values may turn the dependency off, so it fails only if it is rendered.
	return ChartFiles{
		{Name: chartFile, Data: fmt.Appendf(nil, "{apiVersion: v2, name: %q, version: %q}", wanted.Name, standInVersion(wanted))},
		{Name: "templates/missing.yaml", Data: fmt.Appendf(nil, "{{ fail %q }}", err.Error())},
	}, nil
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
