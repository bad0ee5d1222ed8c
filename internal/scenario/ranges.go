package scenario

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/Masterminds/semver/v3"
)

// Range is a set of versions, such as ">=3.1.0 <3.3.2 || 3.4.x". A candidate counts as its release.
type Range struct {
	source      string
	constraints *semver.Constraints
}

var (
	versionInRange   = regexp.MustCompile(`\d+(\.\d+){0,2}`)
	candidateInRange = regexp.MustCompile(`\d-[0-9A-Za-z]`)
)

// UnmarshalText refuses a range that holds no version.
func (r *Range) UnmarshalText(text []byte) error {
	const example = `write one such as ">=3.1.0 <3.3.2"`
	constraints, err := semver.NewConstraint(string(text))
	if err != nil {
		return fmt.Errorf("%q is not a range of versions; %s", text, example)
	}
	if candidateInRange.Match(text) {
		return fmt.Errorf("%q names a candidate, which counts as its release; %s", text, example)
	}
	*r = Range{string(text), constraints}
	if !r.Overlaps(nil) {
		return fmt.Errorf("no version is in the range %q; %s, and join alternatives with ||", text, example)
	}
	return nil
}

// MarshalText returns the range as it was written.
func (r Range) MarshalText() ([]byte, error) { return []byte(r.source), nil }

// Contains is true for any version if the range is nil.
func (r *Range) Contains(version string) bool {
	if r == nil {
		return true
	}
	parsed, err := semver.NewVersion(version)
	return err == nil && r.constraints.Check(semver.New(parsed.Major(), parsed.Minor(), parsed.Patch(), "", ""))
}

// Overlaps is true if some version is in both ranges. The lowest such version is a bound of one of them.
func (r *Range) Overlaps(other *Range) bool {
	return slices.ContainsFunc(slices.Concat(r.lowerBounds(), other.lowerBounds()), func(version semver.Version) bool {
		return r.Contains(version.String()) && other.Contains(version.String())
	})
}

// lowerBounds returns every version at which a stretch of the range could begin.
func (r *Range) lowerBounds() []semver.Version {
	bounds := []semver.Version{*semver.New(0, 0, 0, "", "")}
	if r == nil {
		return bounds
	}
	for _, text := range versionInRange.FindAllString(r.source, -1) {
		if v, err := semver.NewVersion(text); err == nil {
			bounds = append(bounds, *v,
				*semver.New(v.Major(), v.Minor(), v.Patch()+1, "", ""),
				*semver.New(v.Major(), v.Minor()+1, 0, "", ""),
				*semver.New(v.Major()+1, 0, 0, "", ""))
		}
	}
	return bounds
}
