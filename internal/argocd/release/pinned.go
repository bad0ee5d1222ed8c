package release

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
)

// ChartName is the name of Argo CD's Helm chart.
const ChartName = "argo-cd"

const chartPrefix = "chart:"

var (
	chartPattern = regexp.MustCompile(`^` + chartPrefix + `v?(\d+\.\d+\.\d+(?:-[0-9A-Za-z.-]+)?)$`)
	// referencePattern finds the version in an image's name, a manifest's URL or a Kustomize base.
	referencePattern = regexp.MustCompile(`argoproj/(?:argocd:|argo-cd/(?:refs/tags/)?|argo-cd\b\S*[?&](?:ref|version)=)v(\d+\.\d+\.\d+(?:-rc\d+)?)`)
	commentPattern   = regexp.MustCompile(`(?m)(?:^|\s)#.*$`)
)

// ParseChart returns the version in a name such as chart:9.5.21, which stands for the release that the chart installs.
func ParseChart(name string) (version string, ok bool) {
	match := chartPattern.FindStringSubmatch(name)
	if match == nil {
		return "", false
	}
	return match[1], true
}

// PinnedIn returns the name of the one release that a file installs. An image or a manifest
// outranks a chart, because it overrides the chart's own.
func PinnedIn(content []byte) (string, error) {
	// What is not YAML, such as a Dockerfile, counts by its references alone.
	text, documents, faults := yamlfile.ParseEach("", content)
	var pins yamlPins
	for _, match := range referencePattern.FindAllStringSubmatch(commentPattern.ReplaceAllString(text, ""), -1) {
		pins.versions = append(pins.versions, match[1])
	}
	pins.walk(lists.Map(documents, yamlfile.Value))
	names := pins.versions
	if len(names) == 0 {
		names = pins.charts
	}
	slices.SortFunc(names, Compare)
	names = slices.Compact(names)
	switch len(names) {
	case 0:
		const nothing = "it pins no exact version of Argo CD's image, manifests or chart"
		if len(faults) > 0 {
			return "", fmt.Errorf("%s, or its YAML is at fault (line %d: %s)", nothing, faults[0].Line, faults[0].Message)
		}
		return "", errors.New(nothing)
	case 1:
		return names[0], nil
	default:
		return "", fmt.Errorf("it pins several releases of Argo CD (%s)", strings.Join(names, ", "))
	}
}

type yamlPins struct{ versions, charts []string }

func (p *yamlPins) walk(node any) {
	switch node := node.(type) {
	case []any:
		for _, item := range node {
			p.walk(item)
		}
	case map[string]any:
		fields := map[string]string{}
		for key, value := range node {
			fields[key], _ = value.(string)
			p.walk(value)
		}
		p.note(fields)
	}
}

// note takes the version from a mapping that names the image, the repository or the chart beside it.
func (p *yamlPins) note(fields map[string]string) {
	if fields["apiVersion"] != "" {
		return // The top of a Chart.yaml has the version of the user's own chart, which is often named argo-cd too.
	}
	isChart, isRelease := false, false
	for _, key := range []string{"name", "chart", "repository", "repoURL"} {
		value := strings.TrimSuffix(fields[key], ".git")
		switch {
		case strings.HasSuffix(value, "argoproj/argocd"), key == "repoURL" && strings.HasSuffix(value, "argoproj/argo-cd"):
			isRelease = true
		case value == ChartName, strings.HasSuffix(value, "/"+ChartName):
			isChart = true
		}
	}
	for _, key := range []string{"version", "targetRevision", "tag", "newTag"} {
		pinned, _, _ := strings.Cut(fields[key], "@")
		if version, err := ParseVersion(pinned); err == nil && isRelease {
			p.versions = append(p.versions, version)
		} else if version, ok := ParseChart(chartPrefix + pinned); ok && isChart {
			p.charts = append(p.charts, chartPrefix+version)
		}
	}
}
