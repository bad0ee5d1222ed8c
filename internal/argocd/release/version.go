package release

import (
	"regexp"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
)

const number = `(?:0|[1-9]\d{0,8})`

var (
	minorPattern      = regexp.MustCompile(`^v?(` + number + `\.` + number + `)$`)
	argocdPattern     = regexp.MustCompile(`^v?(` + number + `\.` + number + `\.` + number + `(?:-rc` + number + `)?)(?:\+[0-9A-Za-z.-]+)?$`)
	kubernetesPattern = regexp.MustCompile(`^v?(1\.` + number + `\.` + number + `(?:-(?:alpha|beta|rc)\.` + number + `)?)$`)
	candidatePattern  = regexp.MustCompile(`-rc(\d)`)
)

// ParseVersion returns an exact Argo CD version without its "v" and build suffix.
func ParseVersion(name string) (string, error) {
	match := argocdPattern.FindStringSubmatch(name)
	if match == nil {
		return "", exit.Usagef("%q is not an Argo CD version: write it like 3.4.3 or 3.5.0-rc1", name)
	}
	return match[1], nil
}

// knownKubernetes has a patch of each minor that kind has a node image for. Up to the default, conda-forge builds it too.
func knownKubernetes() []string {
	return []string{"1.29.4", "1.30.3", "1.31.4", "1.32.3", "1.33.4", DefaultKubernetes, "1.35.8", "1.36.4", "1.37.0"}
}

// ParseKubernetes returns an exact Kubernetes version without its "v". A minor stands for a patch that both backends can get.
func ParseKubernetes(name string) (string, error) {
	name = strings.TrimSpace(name)
	if match := kubernetesPattern.FindStringSubmatch(name); match != nil {
		return match[1], nil
	}
	match := minorPattern.FindStringSubmatch(name)
	if match == nil || !strings.HasPrefix(match[1], "1.") {
		return "", exit.Usagef("%q is not a Kubernetes version: write it like %s or %s", name, DefaultKubernetes, Minor(DefaultKubernetes))
	}
	known := knownKubernetes()
	if i := slices.IndexFunc(known, func(version string) bool { return Minor(version) == match[1] }); i >= 0 {
		return known[i], nil
	}
	return "", exit.Usagef("no patch of Kubernetes %s is known here: name one in full, such as %[1]s.0", match[1])
}

// ParseKubernetesList is ParseKubernetes for one name or more. It drops repeats.
func ParseKubernetesList(names []string) ([]string, error) {
	if len(names) == 0 {
		return nil, exit.Usagef("no version is named; give one such as %s", DefaultKubernetes)
	}
	var versions []string
	for _, name := range names {
		version, err := ParseKubernetes(name)
		if err != nil {
			return nil, err
		}
		versions = append(versions, version)
	}
	return lists.Distinct(versions), nil
}

// Compare orders versions, oldest first: rc2, rc10, then the release. What is no version comes before all that are.
func Compare(a, b string) int {
	first, second := parse(a), parse(b)
	switch {
	case first != nil && second != nil:
		return first.Compare(second)
	case first != nil:
		return 1
	case second != nil:
		return -1
	default:
		return strings.Compare(a, b)
	}
}

// parse sets a candidate's number apart, or semantic versioning would order it as text.
func parse(version string) *semver.Version {
	parsed, err := semver.NewVersion(candidatePattern.ReplaceAllString(version, "-rc.$1"))
	if err != nil {
		return nil
	}
	return parsed
}

// Minor returns 3.4 for 3.4.3.
func Minor(version string) string {
	major, rest, _ := strings.Cut(version, ".")
	minor, _, _ := strings.Cut(rest, ".")
	return major + "." + minor
}

// IsCandidate is true of a version that comes before its release, such as 3.5.0-rc1.
func IsCandidate(version string) bool { return strings.Contains(version, "-") }
