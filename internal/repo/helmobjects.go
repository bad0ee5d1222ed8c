package repo

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

func (h *helmRun) addObjects(name, text string) {
	at, own := h.templatePosition(name)
	rendered := parseFile(at, []byte(text))
	if len(rendered.problems) > 0 && h.Failure == nil {
		problem := rendered.problems[0]
		h.Failure = failf(Broken, "helm: line %d of what %s renders: %s", problem.Position.Line, name, problem.Message)
	}
	ofKind, starts := map[string]int{}, map[string][]int{}
	if own {
		starts = templateStarts(h.checkout.parsed(at.Path).text)
	}
	for _, object := range rendered.objects {
		if slices.ContainsFunc(object.Options("helm.sh/hook"), func(hook string) bool { return strings.HasPrefix(hook, "test") }) {
			continue
		}
		object.Position, object.node, object.inputs, object.borrowed = at, nil, h.inputs, !own
		if lines := starts[object.GetKind()]; len(lines) > 0 {
			// A loop makes more objects than the template has documents.
			object.Position.Line = lines[min(ofKind[object.GetKind()], len(lines)-1)]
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

// templateStarts returns, by kind, the first line of each document.
func templateStarts(text string) map[string][]int {
	starts, start, number := map[string][]int{}, 0, 0
	for line := range strings.Lines(text) {
		number++
		switch {
		case strings.HasPrefix(line, "---"):
			start = 0
		case start == 0 && topLevelKey.MatchString(line):
			start = number
		}
		if value, ok := strings.CutPrefix(line, "kind:"); ok {
			kind := strings.Trim(value, " \"'\n")
			starts[kind] = append(starts[kind], start)
		}
	}
	return starts
}

var topLevelKey = regexp.MustCompile(`^\w+:`)
