package report

import (
	"fmt"
	"slices"
)

// Fails is true if the result failed in any of its runs.
func (r Result) Fails() bool { return r.Outcome == Fail || r.Verdict == Flaky }

func (r Result) failsAlways() bool {
	if len(r.Runs) == 0 {
		return r.Outcome == Fail && r.Verdict != Flaky
	}
	return r.Fails() && !slices.Contains(r.Runs, Pass)
}

// WorseThan is true if r shows a fault that other, a judged result of the same variant, does not.
// Each of two results can be worse than the other, as when one fails earlier and the other more often.
func (r Result) WorseThan(other Result) bool { return r.HowWorse(other) != "" }

// HowWorse says in a phrase how r is worse than other, and is empty if it is not.
func (r Result) HowWorse(other Result) string {
	switch {
	case !r.Fails():
		return ""
	case !other.Fails():
		return "fails instead of passing"
	case r.Step != other.Step && !r.getsPast(other):
		return fmt.Sprintf("fails at step %s instead of getting as far as %s", r.Step, other.Step)
	case r.failsAlways() && !other.failsAlways():
		return "fails in every run instead of in some"
	case r.Step == other.Step && r.hasAnotherSymptom() && other.AsKnown() != nil:
		return "fails with another symptom instead of the known one"
	}
	return ""
}

// getsPast is true if the step at which other fails comes before the one at which r fails.
// It is false if r has no such step: a failure that cannot be placed never counts as an improvement.
func (r Result) getsPast(other Result) bool {
	position := func(name string) int {
		return slices.IndexFunc(r.Steps, func(step StepRecord) bool { return step.Name == name })
	}
	return position(other.Step) >= 0 && position(other.Step) < position(r.Step)
}

// hasAnotherSymptom is true if the step is known to fail, but did not fail in the known way.
func (r Result) hasAnotherSymptom() bool {
	return r.Known != nil && r.Known.FailsAt == r.Step && r.failsAlways() && r.Verdict != KnownFailure
}
