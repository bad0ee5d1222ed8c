package gitserver

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
)

// mirroredIndex lists the same charts as index.yaml, at the server's other port.
const mirroredIndex = "mirrored/index.yaml"

// Chart is a packed Helm chart, with what an index says of it.
type Chart struct {
	APIVersion string   `json:"apiVersion"`
	Name       string   `json:"name"`
	Version    string   `json:"version"`
	URLs       []string `json:"urls"`
	archive    []byte
}

// PackCharts packs each folder that has a Chart.yaml, and is not inside another such folder.
func PackCharts(files map[string]File) ([]Chart, error) {
	var folders []string
	for name := range files {
		if folder, base := path.Split(name); base == "Chart.yaml" {
			folders = append(folders, folder)
		}
	}
	if len(folders) == 0 {
		return nil, errors.New("the Helm repository has no chart; add a Chart.yaml")
	}
	var charts []Chart
	for _, folder := range lists.Sorted(folders) {
		if slices.ContainsFunc(folders, func(outer string) bool { return outer != folder && strings.HasPrefix(folder, outer) }) {
			continue
		}
		chart, err := pack(files, folder)
		if err != nil {
			return nil, fmt.Errorf("%sChart.yaml: %w", folder, err)
		}
		charts = append(charts, chart)
	}
	return charts, nil
}

func pack(files map[string]File, folder string) (chart Chart, err error) {
	if err := yaml.Unmarshal(files[folder+"Chart.yaml"].Data, &chart); err != nil {
		return Chart{}, err
	}
	if chart.Name == "" || chart.Version == "" {
		return Chart{}, errors.New("it needs a name and a version")
	}
	chart.URLs = []string{chart.Name + "-" + chart.Version + ".tgz"}
	chart.archive, err = tarball(files, folder, chart.Name+"/")
	return chart, err
}

// tarball packs the files of one folder under the name of another.
func tarball(files map[string]File, folder, renamed string) (_ []byte, err error) {
	var packed bytes.Buffer
	compressor := gzip.NewWriter(&packed)
	archive := tar.NewWriter(compressor)
	for _, name := range lists.Keys(files) {
		inner, inside := strings.CutPrefix(name, folder)
		switch file := files[name]; {
		case !inside || file.Submodule:
		case file.Symlink:
			err = errors.Join(err, archive.WriteHeader(&tar.Header{Name: renamed + inner, Typeflag: tar.TypeSymlink, Linkname: string(file.Data)}))
		default:
			headerErr := archive.WriteHeader(&tar.Header{Name: renamed + inner, Mode: 0o644, Size: int64(len(file.Data))})
			_, dataErr := archive.Write(file.Data)
			err = errors.Join(err, headerErr, dataErr)
		}
	}
	err = errors.Join(err, archive.Close(), compressor.Close())
	return packed.Bytes(), err
}

// Publish makes the repository a Helm repository and a registry that have these charts, beside those published before.
func (r *Repo) Publish(charts []Chart) (err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, chart := range charts {
		r.charts[chart.URLs[0]] = chart
		err = errors.Join(err, r.images.addChart(chart))
	}
	return err
}

func (r *Repo) serveCharts(w http.ResponseWriter, request *http.Request, name string) error {
	r.mu.Lock()
	charts := maps.Clone(r.charts)
	r.mu.Unlock()
	body := charts[name].archive
	if (name == "index.yaml" || name == mirroredIndex) && len(charts) > 0 {
		entries := map[string][]Chart{}
		for _, file := range lists.Keys(charts) {
			chart := charts[file]
			if name == mirroredIndex {
				chart.URLs = []string{r.server.mirrorURL + strings.TrimPrefix(r.URL, r.server.baseURL) + "/" + file}
			}
			entries[chart.Name] = append(entries[chart.Name], chart)
		}
		var err error
		if body, err = yaml.Marshal(map[string]any{"apiVersion": "v1", "entries": entries}); err != nil {
			return err
		}
	}
	if body == nil {
		http.NotFound(w, request)
		return nil
	}
	_, err := w.Write(body)
	return err
}
