package report

import "slices"

// Standing is what a report says of one feature in one column. Worse sorts first.
type Standing int

// The standings.
const (
	// Fails has a variant or a control that failed unexpectedly, or is flaky.
	Fails Standing = iota
	// NewPass has a variant that passed although it is known to fail.
	NewPass
	// FallsShort has a known failure that is no pitfall.
	FallsShort
	// NotJudged has no variant or control that passed or failed.
	NotJudged
	// PartlyPlayed has nothing against it, but was not judged whole.
	PartlyPlayed
	// NotCovered has no variant that can be played on the release.
	NotCovered
	// NotInRelease came after the release, or was removed by then.
	NotInRelease
	// Holds was judged whole, and nothing failed but known pitfalls.
	Holds
)

// Pitfall is the cause of a failure that comes of a harmful set-up, and not of a feature that falls short.
const Pitfall = "pitfall"

// Standing judges the feature by those of one column's results that name it.
func (f Feature) Standing(column Column, results []Result) Standing {
	// Where the feature is lacking, a control was played for the sake of its other features.
	judgedVariant := func(result Result) bool { return result.Judged() && !result.Control }
	if !f.Contains(column.ArgoCD) && !slices.ContainsFunc(results, judgedVariant) {
		return NotInRelease
	}
	standing := f.extent(results)
	for _, result := range results {
		switch status := result.Status(); {
		case status == StatusUnexpectedPass:
			standing = min(standing, NewPass)
		case status.Unexpected():
			standing = Fails
		case status == StatusKnownFailure && (result.Known == nil || result.Known.Cause != Pitfall):
			standing = min(standing, FallsShort)
		}
	}
	return standing
}

// extent is the standing if nothing speaks against the feature: it says how much of it was judged.
func (f Feature) extent(results []Result) Standing {
	reported := map[string]bool{}
	var judged, open, variantPassed, controlPassed bool
	for _, result := range results {
		reported[result.Scenario] = true
		judged = judged || result.Judged()
		// A variant that also needs a feature which the release lacks can never be played there, so it is not waited for.
		open = open || result.Status().Unfinished() || result.Status() == StatusSkipped && len(result.Absent) == 0
		if result.Status() == StatusOK {
			variantPassed, controlPassed = variantPassed || !result.Control, controlPassed || result.Control
		}
	}
	unreported := func(name string) bool { return !reported[name] }
	open = open || slices.ContainsFunc(f.Variants, unreported) || slices.ContainsFunc(f.Controls, unreported)
	switch {
	case !judged && open:
		return NotJudged
	case !judged:
		return NotCovered
	case open || !variantPassed || !controlPassed && len(f.Controls) > 0:
		return PartlyPlayed
	}
	return Holds
}
