package repo

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
	"helm.sh/helm/v3/pkg/strvals"

	"github.com/argocd-conformance/argocd-conformance/internal/redact"
)

// values merges what the Application passes, in Helm's order.
func (h *helmRun) values() (map[string]any, error) {
	values := map[string]any{}
	for _, name := range h.options.ValueFiles {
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
		h.inputs = append(h.inputs, &file{at: h.owner.Position, text: h.owner.source().text, documents: []*yaml.Node{h.owner.node}})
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

// expand fills in the variables of Argo CD's build environment that are known without a cluster.
func (h *helmRun) expand(text string) string {
	known := map[string]string{
		"ARGOCD_APP_NAME": h.AppName, "ARGOCD_APP_NAMESPACE": h.Namespace, "ARGOCD_APP_SOURCE_PATH": h.Source.Path,
		"ARGOCD_APP_SOURCE_REPO_URL": h.Source.RepoURL, "ARGOCD_APP_SOURCE_TARGET_REVISION": h.Source.TargetRevision,
	}
	return buildVariable.ReplaceAllStringFunc(text, func(variable string) string {
		return cmp.Or(known[strings.Trim(variable, "${}")], variable)
	})
}

var (
	buildVariable   = regexp.MustCompile(`\$\{ARGOCD_\w+\}|\$ARGOCD_\w+`)
	errNoSuchValues = errors.New("does not exist")
)

func (h *helmRun) valuesFile(name string) (*file, error) {
	name = h.expand(name)
	checkout, inner := h.checkout, path.Join(h.Source.Path, name)
	ref, rest, _ := strings.Cut(name, "/")
	switch {
	case strings.Contains(name, "://"):
		return nil, failf(NeedsNetwork, "the values at %s are remote, and only Argo CD itself fetches those", redact.WithoutCredentials(name))
	case ref == "$checkout" && h.home != nil:
		checkout, inner = h.home, rest
	case strings.HasPrefix(ref, "$"):
		repoURL, ok := h.Refs[ref]
		if !ok {
			return nil, fmt.Errorf("no source has the ref that %s names", name)
		}
		inner = path.Clean(rest)
		checkout = h.repository.resolveOrAssume(repoURL, func(c *Checkout) bool { return c.exists(inner) })
		if checkout == nil {
			return nil, unmapped(repoURL)
		}
	case checkout == nil:
		return h.packedFile(name)
	case path.IsAbs(name):
		inner = path.Clean(name[1:])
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
	for _, packed := range h.chart.Raw {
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
