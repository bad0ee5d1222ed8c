package repo

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"helm.sh/helm/v3/pkg/chart"
	"helm.sh/helm/v3/pkg/chart/loader"
	"helm.sh/helm/v3/pkg/chartutil"
	"helm.sh/helm/v3/pkg/engine"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/redact"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/remote"
)

type helmOptions struct {
	ReleaseName             string         `json:"releaseName"`
	Namespace               string         `json:"namespace"`
	KubeVersion             string         `json:"kubeVersion"`
	APIVersions             []string       `json:"apiVersions"`
	ValueFiles              []string       `json:"valueFiles"`
	IgnoreMissingValueFiles bool           `json:"ignoreMissingValueFiles"`
	Values                  string         `json:"values"`
	ValuesObject            map[string]any `json:"valuesObject"`
	SkipCrds                bool           `json:"skipCrds"`
	Parameters              []struct {
		Name        string `json:"name"`
		Value       string `json:"value"`
		ForceString bool   `json:"forceString"`
	} `json:"parameters"`
	FileParameters []struct {
		Name string `json:"name"`
		Path string `json:"path"`
	} `json:"fileParameters"`
}

// helmRun is one rendering of a chart.
type helmRun struct {
	request
	repository *Repository
	options    helmOptions
	files      ChartFiles
	chart      *chart.Chart
	// folders gives the checkout's folder for each chart that has one, by its metadata's name.
	folders map[string]string
	inputs  []*file
	// namedAt stands for every template that is not in the checkout.
	namedAt Position
	Rendering
}

func (r *Repository) renderHelm(ctx context.Context, req request) Rendering {
	run := &helmRun{request: req, repository: r, folders: map[string]string{}}
	run.options = *cmp.Or(req.Source.Helm, &helmOptions{})
	build := &chartBuild{repository: r, opened: run.noteFolder}
	loadErr := run.load(ctx, build)
	// The values are read even so: they show which files and repositories the app uses.
	values, err := run.values()
	if err = cmp.Or(loadErr, err); err == nil {
		err = run.render(ctx, values)
	}
	if err != nil {
		run.Failure = cmp.Or(build.missing, asFailure("helm", err))
	}
	if build.substitute != "" {
		run.OtherVersion, run.Failure = true, run.Failure.doubtful("%s; put the right version there", build.substitute)
	}
	if run.Failure != nil {
		run.noteSettings(values)
		run.noteDeclaredApps(req)
		run.declaresApps = run.declaresApps || strings.Contains(fmt.Sprint(values), "kind:Application")
	}
	return run.Rendering
}

func (h *helmRun) load(ctx context.Context, build *chartBuild) (err error) {
	var added ChartFiles
	if h.checkout == nil {
		h.namedAt = h.owner.Position
		h.files, err = build.fromElsewhere(ctx, remote.Chart{RepoURL: h.Source.RepoURL, Name: h.Source.Chart, Version: h.Source.TargetRevision}, 0)
	} else {
		h.namedAt = Position{h.checkout, path.Join(h.Source.Path, chartFile), 1}
		h.read = append(h.read, Position{Checkout: h.checkout, Path: h.Source.Path})
		h.files, added, err = build.fromFolder(ctx, h.checkout, h.Source.Path, 0)
	}
	if err != nil {
		return err
	}
	if h.checkout != nil && build.remotes > 0 {
		h.checkout.supply(h.Source.Path, added)
	} else if h.supplyTo != "" {
		h.home.supply(h.supplyTo, h.files)
	}
	h.files = append(h.files, added...)
	h.chart, err = loader.LoadFiles(h.files)
	return err
}

func (h *helmRun) noteFolder(checkout *Checkout, dir, name string) {
	if checkout != h.checkout || h.folders[name] == dir {
		return
	}
	h.folders[name], h.read = dir, append(h.read, Position{Checkout: checkout, Path: dir})
	if values := path.Join(dir, "values.yaml"); checkout.exists(values) {
		h.inputs = slices.Insert(h.inputs, 0, checkout.parsed(values))
	}
}

func (h *helmRun) render(ctx context.Context, values map[string]any) error {
	redact.LearnPasswords([]any{values, h.chart.Values})
	if h.chart.Metadata.Type == "library" {
		return nil
	}
	texts, err := bounded(ctx, func() (map[string]string, error) {
		texts, err := h.execute(values, nil)
		if err != nil {
			// The user's cluster may well have the kinds that the chart insists on.
			if again, stillErr := h.execute(values, h.files.askedAPIs()); stillErr == nil {
				return again, nil
			}
		}
		return texts, err
	})
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		if base := path.Base(name); base != "NOTES.txt" && !strings.HasPrefix(base, "_") {
			h.addObjects(name, texts[name])
		}
	}
	return nil
}

// askedAPI finds the API versions for which a template asks the cluster.
var askedAPI = regexp.MustCompile(`APIVersions\.Has\s+"([^"]+\.[^"]+/[^"]+)"`)

func (files ChartFiles) askedAPIs() (versions []string) {
	for _, f := range files {
		for _, found := range askedAPI.FindAllSubmatch(f.Data, -1) {
			versions = append(versions, string(found[1]))
		}
	}
	return versions
}

func (h *helmRun) execute(values map[string]any, moreAPIs []string) (map[string]string, error) {
	// Helm changes a chart as it settles the dependencies.
	chart, err := loader.LoadFiles(h.files)
	if err != nil {
		return nil, err
	}
	if err := chartutil.ProcessDependenciesWithMerge(chart, values); err != nil {
		return nil, err
	}
	capabilities := chartutil.DefaultCapabilities.Copy()
	version, err := chartutil.ParseKubeVersion(cmp.Or(h.options.KubeVersion, h.repository.Options.Kubernetes))
	if err != nil {
		return nil, fmt.Errorf("kubeVersion: %w", err)
	}
	capabilities.KubeVersion = *version
	capabilities.APIVersions = slices.Concat(capabilities.APIVersions, builtInKinds(), h.options.APIVersions, moreAPIs)
	release := chartutil.ReleaseOptions{
		Name:      cmp.Or(h.options.ReleaseName, h.AppName, chart.Name()),
		Namespace: cmp.Or(h.options.Namespace, h.Namespace, "default"),
		Revision:  1,
		IsInstall: true,
	}
	// A schema can refer to any URL or file, so it is not applied.
	top, err := chartutil.ToRenderValuesWithSchemaValidation(chart, values, release, capabilities, true)
	if err != nil {
		return nil, err
	}
	texts, err := engine.Render(chart, top)
	if err != nil || h.options.SkipCrds {
		return texts, err
	}
	for _, crd := range chart.CRDObjects() {
		texts[crd.Filename] = string(crd.File.Data)
	}
	return texts, nil
}

// builtInKinds lists group/version/Kind as a cluster tells them to Helm. Left out are the kinds of the beta
// versions that Kubernetes has dropped, which charts would otherwise choose.
var builtInKinds = sync.OnceValue(func() []string {
	var kinds []string
	for kind := range scheme.Scheme.AllKnownTypes() {
		if !strings.Contains(kind.Version, "alpha") && !strings.Contains(kind.Version, "beta") {
			kinds = append(kinds, kind.GroupVersion().String(), kind.GroupVersion().String()+"/"+kind.Kind)
		}
	}
	for _, kind := range []string{"", "/" + KindApplication, "/" + KindApplicationSet, "/" + KindAppProject} {
		kinds = append(kinds, argocd.Applications.GroupVersion().String()+kind)
	}
	return lists.Sorted(kinds, []string{"apiextensions.k8s.io/v1", "apiregistration.k8s.io/v1"})
})
