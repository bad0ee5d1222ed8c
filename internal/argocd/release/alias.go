package release

import (
	"errors"
	"slices"

	"github.com/argocd-conformance/argocd-conformance/internal/exit"
)

// Alias is a name whose meaning moves as upstream publishes: a minor such as 3.4, latest, supported or next.
type Alias string

const (
	latest    Alias = "latest"
	supported Alias = "supported"
	next      Alias = "next"

	supportedMinors = 3
)

// NamedAliases lists the aliases that are words.
func NamedAliases() []string { return []string{string(latest), string(supported), string(next)} }

// ParseAlias reports whether name is an alias.
func ParseAlias(name string) (Alias, bool) {
	if match := minorPattern.FindStringSubmatch(name); match != nil {
		return Alias(match[1]), true
	}
	return Alias(name), slices.Contains(NamedAliases(), name)
}

// Select returns, oldest first, the releases that the alias stands for among the published versions.
func (a Alias) Select(published []string) ([]Release, error) {
	all := slices.SortedFunc(slices.Values(published), Compare)
	stable := newestOfEachMinor(slices.DeleteFunc(slices.Clone(all), IsCandidate))
	if len(stable) == 0 {
		return nil, errors.New("upstream's list holds no release")
	}
	switch a {
	case latest:
		return stable[len(stable)-1:], nil
	case supported:
		return stable[max(0, len(stable)-supportedMinors):], nil
	case next:
		return []Release{{Version: all[len(all)-1]}}, nil
	}
	// A minor that has only candidates so far stands for the newest of them.
	for _, r := range slices.Concat(stable, newestOfEachMinor(all)) {
		if Minor(r.Version) == string(a) {
			return []Release{r}, nil
		}
	}
	return nil, exit.Usagef("Argo CD has no %s release: the latest is %s", a, stable[len(stable)-1])
}

func newestOfEachMinor(sorted []string) []Release {
	var newest []Release
	for i, version := range sorted {
		if i == len(sorted)-1 || Minor(sorted[i+1]) != Minor(version) {
			newest = append(newest, Release{Version: version})
		}
	}
	return newest
}
