// Package bisect finds the release at which a variant gets worse or better, in a logarithmic number of runs.
package bisect

import (
	"errors"

	"github.com/argocd-conformance/argocd-conformance/internal/report"
)

// ErrEndsAgree means that neither of the first and the last release is worse than the other.
var ErrEndsAgree = errors.New("both ends have the same outcome")

// Search returns the index of the first release that is worse than the oldest or, if the newest is the better end,
// of the first that is as good as the newest. There must be two releases or more.
// play is given the two ends together, and then one release at a time.
func Search[Release any](releases []Release, play func([]Release) ([]report.Result, error)) (int, error) {
	low, high := 0, len(releases)-1
	ends, err := play([]Release{releases[low], releases[high]})
	if err != nil {
		return 0, err
	}
	oldest, newest := ends[0], ends[1]
	changed := func(result report.Result) bool { return result.WorseThan(oldest) }
	if !changed(newest) {
		changed = func(result report.Result) bool { return !result.WorseThan(newest) }
	}
	if changed(oldest) {
		return 0, ErrEndsAgree
	}
	for high-low > 1 {
		middle := (low + high) / 2
		results, err := play(releases[middle : middle+1])
		if err != nil {
			return 0, err
		}
		if changed(results[0]) {
			high = middle
		} else {
			low = middle
		}
	}
	return high, nil
}
