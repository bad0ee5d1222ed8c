package gitserver

import (
	"encoding/json"
	"errors"
	"net/http"
	"regexp"
	"strconv"

	"github.com/opencontainers/go-digest"
	"github.com/opencontainers/image-spec/specs-go"
	oci "github.com/opencontainers/image-spec/specs-go/v1"
	"oras.land/oras-go/v2/content"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
)

// registryRoot is what a client of an OCI registry puts before every path.
const registryRoot = "/v2"

// registryRequest follows a repository's name. A chart is an image below that, and a Git tag one of that very name.
var registryRequest = regexp.MustCompile(`^(?:(.+)/)?(manifests|blobs|tags)/([^/]+)$`)

// registry holds a repository's images, each of one layer.
type registry struct {
	blobs map[digest.Digest][]byte
	// tags gives the manifest of each tag of each image.
	tags map[string]map[string]digest.Digest
}

func (r *registry) addChart(chart Chart) error {
	config, err := json.Marshal(chart)
	return errors.Join(err, r.add(chart.Name, chart.Version,
		r.blob("application/vnd.cncf.helm.config.v1+json", config), r.blob("application/vnd.cncf.helm.chart.content.v1.tar+gzip", chart.archive)))
}

func (r *registry) addFiles(tag string, files map[string]File) error {
	layer, err := tarball(files, "", "")
	return errors.Join(err, r.add("", tag, r.blob(oci.MediaTypeEmptyJSON, []byte("{}")), r.blob(oci.MediaTypeImageLayerGzip, layer)))
}

func (r *registry) add(image, tag string, config, layer oci.Descriptor) error {
	manifest, err := json.Marshal(oci.Manifest{
		Versioned: specs.Versioned{SchemaVersion: 2}, MediaType: oci.MediaTypeImageManifest, Config: config, Layers: []oci.Descriptor{layer},
	})
	if r.tags[image] == nil {
		r.tags[image] = map[string]digest.Digest{}
	}
	r.tags[image][tag] = r.blob(oci.MediaTypeImageManifest, manifest).Digest
	return err
}

func (r *registry) blob(mediaType string, data []byte) oci.Descriptor {
	described := content.NewDescriptorFromBytes(mediaType, data)
	r.blobs[described.Digest] = data
	return described
}

// find returns the answer to a request, and nil if there is none.
func (r *registry) find(path string) (body []byte, mediaType string) {
	parts := registryRequest.FindStringSubmatch(path)
	if parts == nil || r.tags[parts[1]] == nil {
		return nil, ""
	}
	tags, kind, name := r.tags[parts[1]], parts[2], parts[3]
	switch {
	case kind == "tags":
		body, _ = json.Marshal(map[string][]string{"tags": lists.Keys(tags)})
		return body, "application/json"
	case kind == "blobs":
		return r.blobs[digest.Digest(name)], "application/octet-stream"
	case tags[name] != "":
		return r.blobs[tags[name]], oci.MediaTypeImageManifest
	}
	return r.blobs[digest.Digest(name)], oci.MediaTypeImageManifest
}

func (r *Repo) serveImages(w http.ResponseWriter, request *http.Request, path string) error {
	r.mu.Lock()
	body, mediaType := r.images.find(path)
	r.mu.Unlock()
	if body == nil {
		http.NotFound(w, request)
		return nil
	}
	w.Header().Set("Content-Type", mediaType)
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	w.Header().Set("Docker-Content-Digest", digest.FromBytes(body).String())
	_, err := w.Write(body)
	return err
}
