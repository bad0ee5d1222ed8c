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
	"helm.sh/helm/v3/pkg/chartutil"
	"helm.sh/helm/v3/pkg/engine"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/redact"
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
	if err := run.render(ctx); err != nil {
		run.Failure = asFailure("helm", err)
	}
	return run.Rendering
}

func (h *helmRun) render(ctx context.Context) (err error) {
	if h.checkout == nil {
		h.namedAt = h.owner.Position
		h.chart, err = h.fetch(ctx, h.Source.RepoURL, h.Source.Chart, h.Source.TargetRevision)
	} else {
		h.namedAt = Position{h.checkout, path.Join(h.Source.Path, chartFile), 1}
		h.chart, err = h.loadChart(ctx, h.Source.Path, 0)
	}
	// The values are read even so: they show which files and repositories the app uses.
	values, valuesErr := h.values()
	if err := cmp.Or(err, valuesErr); err != nil {
		return err
	}
	redact.LearnPasswords([]any{values, h.chart.Values})
	if h.chart.Metadata.Type == "library" {
		return nil
	}
	texts, err := bounded(ctx, func() (map[string]string, error) { return h.execute(values) })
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

func (h *helmRun) execute(values map[string]any) (map[string]string, error) {
	if err := chartutil.ProcessDependenciesWithMerge(h.chart, values); err != nil {
		return nil, err
	}
	capabilities := chartutil.DefaultCapabilities.Copy()
	version, err := chartutil.ParseKubeVersion(cmp.Or(h.options.KubeVersion, h.repository.Options.Kubernetes))
	if err != nil {
		return nil, fmt.Errorf("kubeVersion: %w", err)
	}
	capabilities.KubeVersion = *version
	capabilities.APIVersions = slices.Concat(builtInKinds(), h.options.APIVersions)
	release := chartutil.ReleaseOptions{
		Name:      cmp.Or(h.options.ReleaseName, h.AppName, h.chart.Name()),
		Namespace: cmp.Or(h.options.Namespace, h.Namespace, "default"),
		Revision:  1,
		IsInstall: true,
	}
	// A schema can refer to any URL or file, so it is not applied.
	top, err := chartutil.ToRenderValuesWithSchemaValidation(h.chart, values, release, capabilities, true)
	if err != nil {
		return nil, err
	}
	texts, err := engine.Render(h.chart, top)
	if err != nil || h.options.SkipCrds {
		return texts, err
	}
	for _, crd := range h.chart.CRDObjects() {
		texts[crd.Filename] = string(crd.File.Data)
	}
	return texts, nil
}

func (h *helmRun) addObjects(name, text string) {
	at, own := h.templatePosition(name)
	rendered := parseFile(at, []byte(text))
	if len(rendered.problems) > 0 && h.Failure == nil {
		problem := rendered.problems[0]
		h.Failure = failf(Broken, "helm: line %d of what %s renders: %s", problem.Position.Line, name, problem.Message)
	}
	ofKind := map[string]int{}
	for _, object := range rendered.objects {
		if slices.ContainsFunc(object.Options("helm.sh/hook"), func(hook string) bool { return strings.HasPrefix(hook, "test") }) {
			continue
		}
		object.Position, object.node, object.inputs, object.borrowed = at, nil, h.inputs, !own
		if own {
			object.Position.Line = templateStart(object.source().text, object.GetKind(), ofKind[object.GetKind()])
			ofKind[object.GetKind()]++
		}
		h.Objects = append(h.Objects, object)
	}
}

// templatePosition turns a name such as top/charts/inner/templates/a.yaml into a place in the checkout.
func (h *helmRun) templatePosition(name string) (at Position, own bool) {
	if h.checkout == nil {
		return h.namedAt, false
	}
	_, inner, _ := strings.Cut(name, "/")
	candidates := []string{path.Join(h.Source.Path, inner)}
	if i := strings.LastIndex(name, "/charts/"); i >= 0 {
		subchart, rest, _ := strings.Cut(name[i+len("/charts/"):], "/")
		if folder, ok := h.folders[subchart]; ok {
			candidates = append(candidates, path.Join(folder, rest))
		}
	}
	for _, candidate := range candidates {
		if h.checkout.exists(candidate) {
			return Position{h.checkout, candidate, 1}, true
		}
	}
	return h.namedAt, false
}

// templateStart returns the first line of the nth document of a kind, or of the last where a loop makes more.
func templateStart(text, kind string, nth int) int {
	found, start, number := 1, 0, 0
	for line := range strings.Lines(text) {
		number++
		switch {
		case strings.HasPrefix(line, "---"):
			start = 0
		case start == 0 && topLevelKey.MatchString(line):
			start = number
		}
		if value, ok := strings.CutPrefix(line, "kind:"); ok && strings.Trim(value, " \"'\n") == kind {
			if nth == 0 {
				return start
			}
			found, nth = start, nth-1
		}
	}
	return found
}

var topLevelKey = regexp.MustCompile(`^\w+:`)

// builtInKinds lists group/version/Kind as a cluster tells them to Helm. Left out are the beta versions
// that Kubernetes has dropped, which charts would otherwise choose.
var builtInKinds = sync.OnceValue(func() []string {
	var kinds []string
	for kind := range scheme.Scheme.AllKnownTypes() {
		if !strings.Contains(kind.Version, "alpha") && !strings.Contains(kind.Version, "beta") {
			kinds = append(kinds, kind.GroupVersion().String(), kind.GroupVersion().String()+"/"+kind.Kind)
		}
	}
	return lists.Sorted(kinds, []string{"apiextensions.k8s.io/v1", "apiregistration.k8s.io/v1"})
})
