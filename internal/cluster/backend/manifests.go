package backend

import (
	"context"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain"
	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
)

// ParseObjects reads the objects that install Argo CD. Origin names them in errors.
func ParseObjects(origin string, content []byte) ([]*unstructured.Unstructured, error) {
	documents, err := yamlfile.Parse(origin, content)
	var parsed []*unstructured.Unstructured
	for _, document := range documents {
		fields, _ := yamlfile.Unstructured(document).(map[string]any)
		switch o := (&unstructured.Unstructured{Object: fields}); {
		case o.IsList():
			parsed = append(parsed, lists.Map(kube.Mappings(fields, "items"), func(item map[string]any) *unstructured.Unstructured {
				return &unstructured.Unstructured{Object: item}
			})...)
		case o.GetKind() == "":
			return nil, yamlfile.Position{File: origin, Line: document.Line}.Errorf("the document has no kind")
		default:
			parsed = append(parsed, o)
		}
	}
	return parsed, err
}

// CheckDefinitions fails if the objects lack a CRD that every sync needs.
func CheckDefinitions(objects []*unstructured.Unstructured) error {
	for _, name := range []string{"applications.argoproj.io", "appprojects.argoproj.io"} {
		if !slices.ContainsFunc(objects, func(o *unstructured.Unstructured) bool { return o.GetKind() == definitionKind && o.GetName() == name }) {
			return fmt.Errorf("the %s %s is missing", definitionKind, name)
		}
	}
	return nil
}

// ParseManifests returns the objects of a release's install.yaml, if check finds them fit.
func ParseManifests(m toolchain.Manifests, check func([]*unstructured.Unstructured) error) ([]*unstructured.Unstructured, error) {
	objects, err := ParseObjects(m.Path, m.Content)
	if err == nil {
		if err = check(objects); err == nil {
			return objects, nil
		}
		err = fmt.Errorf("%s: %w", m.Path, err)
	}
	if m.Downloaded {
		return nil, fmt.Errorf("%w; remove this download with `argocd-conformance clean --cache`", err)
	}
	return nil, exit.Usagef("%w; it should be the release's manifests/%s", err, toolchain.ManifestsFile)
}

// manifestsLimit keeps a firewall that drops packets from holding up a run that can do without the download.
const manifestsLimit = 20 * time.Second

// StockObjects returns the objects of a release's manifests, or toolchain.ErrUnavailable.
func StockObjects(ctx context.Context, tools *toolchain.Toolchain, r release.Release) ([]*unstructured.Unstructured, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, manifestsLimit, toolchain.ErrUnavailable)
	defer cancel()
	manifests, err := tools.Manifests(ctx, r)
	if err != nil {
		return nil, Explained(ctx, err)
	}
	return ParseManifests(manifests, CheckDefinitions)
}

// ConfigMapData is nil if the objects have no ConfigMap of that name.
func ConfigMapData(objects []*unstructured.Unstructured, name string) (data map[string]string) {
	for _, o := range objects {
		if o.GetKind() == "ConfigMap" && o.GetName() == name {
			data, _, _ = unstructured.NestedStringMap(o.Object, "data")
		}
	}
	return data
}
