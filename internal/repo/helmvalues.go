package repo

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"
	"helm.sh/helm/v3/pkg/strvals"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/redact"
)

// values merges what the Application passes, in Helm's order.
func (h *helmRun) values() (map[string]any, error) {
	values := map[string]any{}
	for _, name := range h.valueFiles() {
		f, err := h.valuesFile(name)
		if errors.Is(err, errNoSuchValues) && h.options.IgnoreMissingValueFiles {
			continue
		}
		if err != nil {
			return nil, err
		}
		more, failure := f.mapping()
		if failure != nil {
			return nil, failure
		}
		values = mergeValues(values, more)
		if f.at.Checkout != nil {
			h.inputs = append(h.inputs, f)
		}
	}
	inline := h.options.ValuesObject
	if inline == nil {
		var failure *Failure
		inline, failure = parseFile(Position{Path: "helm.values"}, []byte(h.options.Values)).mapping()
		if failure != nil {
			return nil, failure
		}
	}
	if h.owner != nil && h.owner.node != nil && h.options.ValuesObject != nil {
		own := *h.owner.source()
		own.documents = []*yaml.Node{h.owner.node}
		h.inputs = append(h.inputs, &own)
	}
	// Helm reads every number in a file as a float, and templates rely on that.
	var merged map[string]any
	if err := convert(mergeValues(values, inline), &merged); err != nil {
		return nil, err
	}
	return merged, h.setParameters(merged)
}

var bareComma = regexp.MustCompile(`([^\\]),`)

func (h *helmRun) setParameters(values map[string]any) error {
	for _, parameter := range h.options.Parameters {
		value, parse := h.expand(parameter.Value), strvals.ParseInto
		if !strings.HasPrefix(value, "{") || !strings.HasSuffix(value, "}") {
			value = bareComma.ReplaceAllString(value, `$1\,`)
		}
		if parameter.ForceString {
			parse = strvals.ParseIntoString
		}
		if parse(parameter.Name+"="+value, values) != nil {
			return fmt.Errorf("the parameter %s cannot be set", parameter.Name)
		}
	}
	for _, parameter := range h.options.FileParameters {
		f, err := h.valuesFile(parameter.Path)
		if err != nil {
			return err
		}
		if strvals.ParseIntoFile(parameter.Name+"=-", values, func([]rune) (any, error) { return f.text, nil }) != nil {
			return fmt.Errorf("the parameter %s cannot be set", parameter.Name)
		}
	}
	return nil
}

var errNoSuchValues = errors.New("does not exist")

// valueFiles puts the files that each pattern matches in its place, but for those that are named themselves.
func (h *helmRun) valueFiles() []string {
	return lists.Distinct(lists.FlatMap(h.options.ValueFiles, func(name string) []string {
		checkout, pattern, err := h.locateValues(name)
		if err != nil || checkout == nil || !strings.ContainsAny(name, "*?[") {
			return []string{name}
		}
		matches, _ := doublestar.Glob(checkout.FS(), pattern)
		if len(matches) == 0 {
			return []string{name}
		}
		// The part before the first wildcard is spelt as the user did.
		written, _ := doublestar.SplitPattern(name)
		fixed, _ := doublestar.SplitPattern(pattern)
		return lists.Where(lists.Map(matches, func(match string) string { return path.Join(written, strings.TrimPrefix(match, fixed+"/")) }),
			func(match string) bool { return !slices.Contains(h.options.ValueFiles, match) })
	}))
}

// locateValues returns no checkout for a file that comes with a remote chart.
func (h *helmRun) locateValues(name string) (checkout *Checkout, inner string, err error) {
	name = h.expand(name)
	checkout, inner = h.checkout, path.Join(h.Source.Path, name)
	ref, rest, _ := strings.Cut(name, "/")
	switch {
	case strings.Contains(name, "://"):
		return nil, "", failf(NeedsNetwork, "the values at %s are remote%s", redact.WithoutCredentials(name), onlyArgoCDFetches)
	case ref == "$checkout" && h.home != nil:
		checkout, inner = h.home, rest
	case strings.HasPrefix(ref, "$"):
		repoURL, ok := h.Refs[ref]
		if !ok {
			return nil, "", fmt.Errorf("no source has the ref that %s names", name)
		}
		inner = path.Clean(rest)
		checkout = h.repository.resolveOrAssume(repoURL, func(c *Checkout) bool { return c.exists(inner) })
		if checkout == nil {
			return nil, "", unmapped(repoURL)
		}
	case path.IsAbs(name):
		inner = path.Clean(name[1:])
	}
	return checkout, inner, nil
}

func (h *helmRun) valuesFile(name string) (*file, error) {
	checkout, inner, err := h.locateValues(name)
	if err != nil {
		return nil, err
	}
	if checkout == nil {
		return h.packedFile(h.expand(name))
	}
	if _, err := checkout.root.Lstat(inner); err != nil && !errors.Is(plainPathError(err), errOutside) {
		return nil, fmt.Errorf("the values file %s %w", name, errNoSuchValues)
	}
	h.read = append(h.read, Position{Checkout: checkout, Path: inner})
	return checkout.parsed(inner), nil
}

// packedFile finds values that come with a remote chart.
func (h *helmRun) packedFile(name string) (*file, error) {
	if h.chart == nil {
		return &file{}, nil
	}
	for _, packed := range h.files {
		if packed.Name == path.Clean(name) {
			return parseFile(Position{Path: name}, packed.Data), nil
		}
	}
	return nil, fmt.Errorf("the values file %s %w", name, errNoSuchValues)
}

// mergeValues returns a new mapping in which the keys of top win. Either mapping may be nil.
func mergeValues(base, top map[string]any) map[string]any {
	merged := map[string]any{}
	maps.Copy(merged, base)
	for key, value := range top {
		inner, isMap := value.(map[string]any)
		if under, wasMap := merged[key].(map[string]any); isMap && wasMap {
			value = mergeValues(under, inner)
		}
		merged[key] = value
	}
	return merged
}
