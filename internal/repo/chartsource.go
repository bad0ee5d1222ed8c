package repo

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"
	"helm.sh/helm/v3/pkg/chart"
	"helm.sh/helm/v3/pkg/chart/loader"
	"sigs.k8s.io/yaml"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/redact"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/remote"
)

// Chart returns a chart of a chart repository with its dependencies: from the folder that --repo names, or else from
// the cache or the repository itself.
func (r *Repository) Chart(ctx context.Context, wanted remote.Chart) (ChartFiles, error) {
	build := &chartBuild{repository: r, opened: func(*Checkout, string, string) {}}
	return build.fromElsewhere(ctx, wanted, 0)
}

// remoteSchema finds a reference to another file. A relative one is remote too, since it is relative to the schema's $id.
var remoteSchema = regexp.MustCompile(`"\$ref"\s*:\s*"[^#]`)

func (b *chartBuild) fromElsewhere(ctx context.Context, wanted remote.Chart, depth int) (ChartFiles, error) {
	b.remotes++
	described := strings.TrimSpace(redact.WithoutCredentials(wanted.Address()) + " " + wanted.Version)
	files, err := b.obtain(ctx, wanted, described, depth)
	return slices.DeleteFunc(files, func(f *loader.BufferedFile) bool {
		unusable := b.repository.Options.Offline && path.Base(f.Name) == "values.schema.json" && remoteSchema.Match(f.Data)
		if unusable {
			b.repository.substitutes.LoadOrStore(described, "the schema of its values is left out, since Helm would fetch a part of it")
		}
		// Some charts are packed with their Git folder, which no commit of ours may hold.
		return unusable || slices.Contains(strings.Split(strings.ToLower(f.Name), "/"), ".git")
	}), err
}

func (b *chartBuild) obtain(ctx context.Context, wanted remote.Chart, described string, depth int) (ChartFiles, error) {
	if checkout := b.repository.Resolve(wanted.RepoURL); checkout != nil {
		return b.fromMapping(ctx, checkout, wanted, described, depth)
	}
	archive, err := bounded(ctx, func() ([]byte, error) { return b.repository.charts.Archive(ctx, wanted) })
	cure := "name a folder that has it with --repo " + redact.WithoutCredentials(wanted.RepoURL) + "=FOLDER"
	switch {
	case errors.Is(err, remote.ErrOffline):
		return nil, failf(NeedsChart, "the chart %s is not in the cache, and --offline is set; run once without that, or %s", described, cure)
	case err != nil:
		return nil, failf(NeedsChart, "the chart %s could not be fetched: %.200s; give its login with --credentials FILE, or %s", described, redact.Text(err.Error()), cure)
	}
	return loader.LoadArchiveFiles(bytes.NewReader(archive))
}

func (b *chartBuild) fromMapping(ctx context.Context, checkout *Checkout, wanted remote.Chart, described string, depth int) (ChartFiles, error) {
	versions := lists.Where(checkout.charts(), func(c listedChart) bool { return c.name == wanted.Name })
	if len(versions) == 0 {
		return nil, failf(NeedsChart, "the chart %s is not in %s, which --repo names for it; put its folder or its archive there", described, checkout.Dir)
	}
	constraint, err := semver.NewConstraint(cmp.Or(wanted.Version, ">=0.0.0-0"))
	fitting := slices.IndexFunc(versions, func(c listedChart) bool { return err == nil && constraint.Check(c.version) })
	chosen := versions[max(fitting, 0)]
	files, err := b.fromListing(ctx, checkout, chosen.path, depth)
	if err != nil || fitting >= 0 {
		return files, err
	}
	reason := fmt.Sprintf("%s has only version %s, which takes its place", checkout.Dir, chosen.version.Original())
	b.substitute = cmp.Or(b.substitute, "the chart "+described+": "+reason)
	b.repository.substitutes.Store(described, reason)
	return files.withVersion(standInVersion(wanted))
}

func (b *chartBuild) fromListing(ctx context.Context, checkout *Checkout, name string, depth int) (ChartFiles, error) {
	if checkout.isDir(name) {
		own, added, err := b.fromFolder(ctx, checkout, name, depth)
		return append(own, added...), err
	}
	return checkout.unpack(name)
}

func (c *Checkout) unpack(name string) (ChartFiles, error) {
	archive, err := c.ReadFile(name)
	if err != nil {
		return nil, err
	}
	return loader.LoadArchiveFiles(bytes.NewReader(archive))
}

// standInVersion is the lowest version that the usual ways to write a range take in.
func standInVersion(wanted remote.Chart) string {
	if wanted.IsExact() {
		return wanted.Version
	}
	lowest, _, _ := strings.Cut(strings.TrimLeft(wanted.Version, "^~>= "), " ")
	version, err := semver.NewVersion(strings.NewReplacer("x", "0", "X", "0", "*", "0", ",", "").Replace(lowest))
	if err != nil {
		return "0.0.0"
	}
	return version.String()
}

// withVersion relabels a chart, since Helm gives a dependency its alias and its condition only if the version fits.
func (files ChartFiles) withVersion(version string) (ChartFiles, error) {
	loaded, err := loader.LoadFiles(files)
	if err != nil {
		return nil, err
	}
	loaded.Metadata.Version = version
	data, err := yaml.Marshal(loaded.Metadata)
	others := lists.Where(files, func(f *loader.BufferedFile) bool { return f.Name != chartFile })
	return append(others, &loader.BufferedFile{Name: chartFile, Data: data}), err
}

// Substitutes yields each chart that is not used just as it was asked for, and says how.
func (r *Repository) Substitutes(yield func(chart, reason string) bool) {
	for described, reason := range r.substitutes.Range {
		if !yield(described.(string), reason.(string)) {
			return
		}
	}
}

// listedChart is a folder or an archive.
type listedChart struct {
	name, path string
	version    *semver.Version
}

// listCharts finds the charts at any depth, newest first.
func (c *Checkout) listCharts() (charts []listedChart) {
	c.holdsCharts.Store(true)
	c.walk(".", func(name string, entry fs.DirEntry, err error) error {
		var described []byte
		switch {
		case err != nil:
		case entry.IsDir():
			described, _ = c.ReadFile(path.Join(name, chartFile))
		case path.Ext(name) == ".tgz":
			files, _ := c.unpack(name)
			if i := slices.IndexFunc(files, func(f *loader.BufferedFile) bool { return f.Name == chartFile }); i >= 0 {
				described = files[i].Data
			}
		}
		var metadata chart.Metadata
		if decodeText(string(described), &metadata) == nil && metadata.Name != "" {
			version, _ := semver.NewVersion(metadata.Version)
			charts = append(charts, listedChart{metadata.Name, name, cmp.Or(version, &semver.Version{})})
		}
		return nil
	})
	slices.SortStableFunc(charts, func(a, b listedChart) int { return b.version.Compare(a.version) })
	return charts
}
