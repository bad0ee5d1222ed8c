package repo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
)

// parameters is what a generator gives for one Application. Without goTemplate, its keys are looked up joined with dots.
type parameters = map[string]any

type generator struct {
	List *struct {
		Elements     []parameters `json:"elements"`
		ElementsYAML string       `json:"elementsYaml"`
	} `json:"list"`
	Git      *gitGenerator `json:"git"`
	Clusters *struct {
		Selector metav1.LabelSelector `json:"selector"`
		Values   map[string]string    `json:"values"`
	} `json:"clusters"`
	Matrix *struct {
		Generators []map[string]any `json:"generators"`
	} `json:"matrix"`
	Merge *struct {
		Generators []map[string]any `json:"generators"`
		MergeKeys  []string         `json:"mergeKeys"`
	} `json:"merge"`
	Selector *metav1.LabelSelector `json:"selector"`
}

// expander turns one ApplicationSet into Applications, as its controller would.
type expander struct {
	repository *Repository
	// run fills in a Go template, within the time that the whole set has.
	run func(fill func() (string, error)) (string, error)

	GoTemplate        bool             `json:"goTemplate"`
	GoTemplateOptions []string         `json:"goTemplateOptions"`
	Generators        []map[string]any `json:"generators"`
	Template          map[string]any   `json:"template"`
	TemplatePatch     string           `json:"templatePatch"`
}

// expand renders a set, whose objects are its Applications.
func (r *Repository) expand(ctx context.Context, set *Object) Rendering {
	ctx, cancel := context.WithTimeoutCause(ctx, maxRenderTime, errTooSlow)
	defer cancel()
	e := &expander{repository: r, run: func(fill func() (string, error)) (string, error) { return bounded(ctx, fill) }}
	if err := convert(set.Object["spec"], e); err != nil {
		return Rendering{Failure: failf(Broken, "spec.%v", err)}
	}
	var result Rendering
	for _, written := range e.Generators {
		all, err := e.generate(written)
		for _, params := range all {
			app, appErr := e.application(set, written, params)
			err = cmp.Or(err, appErr)
			if appErr == nil {
				result.Objects = append(result.Objects, app)
			}
		}
		if err != nil {
			result.fail(asFailure("generator", err))
		}
	}
	return result
}

func (e *expander) generate(written map[string]any) ([]parameters, error) {
	var g generator
	if err := convert(written, &g); err != nil {
		return nil, err
	}
	all, err := e.unfiltered(g, written)
	if err != nil || g.Selector == nil {
		return all, err
	}
	selector, err := metav1.LabelSelectorAsSelector(g.Selector)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(all, func(params parameters) bool { return !selector.Matches(labels.Set(flatten(params))) }), nil
}

func (e *expander) unfiltered(g generator, written map[string]any) ([]parameters, error) {
	switch {
	case g.List != nil:
		var more []parameters
		if decodeText(g.List.ElementsYAML, &more) != nil {
			return nil, errors.New("elementsYaml is not a list of mappings")
		}
		return append(g.List.Elements, more...), nil
	case g.Git != nil:
		return e.fromGit(g.Git)
	case g.Clusters != nil && g.Clusters.Selector.Size() == 0:
		cluster := parameters{"name": "in-cluster", "nameNormalized": "in-cluster", "server": argocd.InCluster, "project": ""}
		return []parameters{cluster}, e.addValues(cluster, g.Clusters.Values)
	case g.Clusters != nil:
		return nil, failf(Unsupported, "its cluster generator selects by labels that only the real installation knows; give its apps with --context NAME, --live FILE or --apps FILE")
	case g.Matrix != nil:
		return e.matrix(g.Matrix.Generators)
	case g.Merge != nil:
		return e.merge(g.Merge.Generators, g.Merge.MergeKeys)
	}
	return nil, failf(Unsupported, "its %s generator asks a service or a cluster; give its apps with --context NAME, --live FILE or --apps FILE", strings.Join(slices.Sorted(maps.Keys(written)), ", "))
}

func (e *expander) matrix(generators []map[string]any) ([]parameters, error) {
	if len(generators) != 2 {
		return nil, errors.New("a matrix takes two generators")
	}
	outer, err := e.generate(generators[0])
	if err != nil {
		return nil, err
	}
	var all []parameters
	for _, first := range outer {
		// The second generator's own values and template are filled in later, with its parameters.
		filled, err := e.fill(generators[1], first, "values", "template")
		if err != nil {
			return nil, err
		}
		inner, err := e.generate(filled.(map[string]any))
		if err != nil {
			return nil, err
		}
		for _, second := range inner {
			if err := e.checkCombination(first, second); err != nil {
				return nil, err
			}
			all = append(all, mergeValues(second, first))
		}
		if len(all) > maxApps {
			return nil, fmt.Errorf("the matrix gives more than the limit of %d Applications", maxApps)
		}
	}
	return all, nil
}

func (e *expander) checkCombination(first, second parameters) error {
	ours, theirs := flatten(first), flatten(second)
	for _, key := range lists.Keys(ours) {
		if other, both := theirs[key]; both && other != ours[key] && !e.GoTemplate {
			return fmt.Errorf("the matrix has the duplicate key %s with different values; set pathParamPrefix, or rename one", key)
		}
	}
	return nil
}

func (e *expander) merge(generators []map[string]any, keys []string) ([]parameters, error) {
	if len(generators) < 2 || len(keys) == 0 {
		return nil, errors.New("a merge takes mergeKeys, and two generators or more")
	}
	var base []parameters
	positions := map[string]int{}
	for i, written := range generators {
		all, err := e.generate(written)
		if err != nil {
			return nil, err
		}
		seen := map[string]bool{}
		for _, params := range all {
			id := e.mergeID(params, keys)
			if seen[id] {
				return nil, fmt.Errorf("a generator of the merge gives one value of %s twice", strings.Join(keys, ", "))
			}
			seen[id] = true
			if at, known := positions[id]; known {
				base[at] = mergeValues(base[at], params)
			} else if i == 0 {
				positions[id], base = len(base), append(base, params)
			}
		}
	}
	return base, nil
}

// mergeID follows the controller, which looks no deeper than the top level for the keys of a Go template.
func (e *expander) mergeID(params parameters, keys []string) string {
	flat := flatten(params)
	return asJSON(lists.Map(keys, func(key string) any {
		if e.GoTemplate {
			return params[key]
		}
		return flat[key]
	}))
}

func (e *expander) addValues(params parameters, values map[string]string) error {
	filled := parameters{}
	for key, value := range values {
		var err error
		if filled[key], err = e.fillText(value, params); err != nil {
			return err
		}
	}
	if len(filled) > 0 {
		params["values"] = filled
	}
	return nil
}

var notInName = regexp.MustCompile(`[^-a-z0-9.]`)

func normalizeName(name string) string {
	return strings.Trim(notInName.ReplaceAllString(strings.ToLower(name), "-"), "-.")
}
