package repo

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"helm.sh/helm/v3/pkg/chart/loader"
	"helm.sh/helm/v3/pkg/ignore"
)

// chartReader stands in for Helm's own loader, which follows links out of the checkout.
type chartReader struct {
	checkout *Checkout
	dir      string
	rules    *ignore.Rules
	files    ChartFiles
	size     int
}

func readChart(checkout *Checkout, dir string) (ChartFiles, error) {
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
