package scenarios_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain"
	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
)

const (
	manifestsVariable = "ARGOCD_CONFORMANCE_MANIFESTS"
	// besideTheCheckout is where scripts/with-offline-kind looks too.
	besideTheCheckout = "../../shared/argocd-manifests"
)

// manifests returns a release's install.yaml from where the kind backend would get it.
func manifests(t *testing.T, version string) []byte {
	g, dir := NewWithT(t), os.Getenv(manifestsVariable)
	if _, err := os.Stat(besideTheCheckout); dir == "" && err == nil {
		dir = besideTheCheckout
	}
	if dir == "" {
		tools, err := toolchain.New(toolchain.Config{})
		g.Expect(err).NotTo(HaveOccurred())
		content, err := tools.Manifests(t.Context(), version)
		g.Expect(err).NotTo(HaveOccurred(), "without a network, name a folder of manifests in "+manifestsVariable)
		return content
	}
	for _, folder := range []string{"v" + version, version} {
		path := filepath.Join(dir, folder, "install.yaml")
		if content, err := os.ReadFile(path); err == nil {
			return content
		}
		if packed, err := os.ReadFile(path + ".gz"); err == nil {
			reader, err := gzip.NewReader(bytes.NewReader(packed))
			g.Expect(err).NotTo(HaveOccurred())
			content, err := io.ReadAll(reader)
			g.Expect(err).NotTo(HaveOccurred())
			return content
		}
	}
	t.Fatalf("%s has no manifests for Argo CD %s: save that release's manifests/install.yaml as v%[2]s/install.yaml there", dir, version)
	return nil
}

// crds maps each field of a release's CRDs, as Kind.path, to the names of the fields within it. Lists are passed through.
type crds map[string][]string

func readCRDs(t *testing.T, version string) crds {
	g := NewWithT(t)
	documents, err := yamlfile.Parse("the manifests of "+version, manifests(t, version))
	g.Expect(err).NotTo(HaveOccurred())
	fields := crds{}
	for _, document := range documents {
		if object := yamlfile.Value(document); within(object, "kind") == "CustomResourceDefinition" {
			for _, served := range within(object, "spec", "versions").([]any) {
				fields.add(within(object, "spec", "names", "kind").(string), within(served, "schema", "openAPIV3Schema"))
			}
		}
	}
	g.Expect(lists.Keys(fields)).To(ContainElements("Application.spec.source.path", "AppProject.spec.sourceRepos", "ApplicationSet.spec.generators.list"))
	return fields
}

func (c crds) add(path string, schema any) {
	if items := within(schema, "items"); items != nil {
		schema = items
	}
	properties, _ := within(schema, "properties").(map[string]any)
	c[path] = lists.Keys(properties)
	for name, inner := range properties {
		c.add(path+"."+name, inner)
	}
}

func within(value any, keys ...string) any {
	for _, key := range keys {
		object, _ := value.(map[string]any)
		value = object[key]
	}
	return value
}
