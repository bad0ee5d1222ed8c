package compare

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/report"
)

// Class says how a variant fares from A to B. Worse sorts first.
type Class int

// The classes.
const (
	Broken Class = iota
	Changed
	Unjudged
	Both
	Fixed
	Skipped
	same
)

// Entry is one variant that does not simply pass on both sides.
type Entry struct {
	Scenario string
	// Where names the column, if a side has several.
	Where string
	Class Class
	// Regression is true for what passes on A and fails on B, on purpose or not, and for a failed upgrade in place.
	Regression bool
	Accepted   bool
	// Cause is that of the known failure, and empty for a failure that is not known.
	Cause string
	// Lead says on which side Sentence is true.
	Lead, Sentence        string
	Link, Advice, Command string
}

func (e Entry) blocks() bool { return e.Regression && !e.Accepted }

const onPurpose = "change"

func worstFirst(a, b Entry) int {
	last := func(condition bool) int {
		if condition {
			return 1
		}
		return 0
	}
	// What nobody has explained comes first.
	causes := map[string]int{"defect": 1, "pitfall": 2, onPurpose: 3}
	return cmp.Or(
		cmp.Compare(a.Class, b.Class),
		cmp.Compare(last(!a.Regression), last(!b.Regression)),
		cmp.Compare(last(a.Accepted), last(b.Accepted)),
		cmp.Compare(causes[a.Cause], causes[b.Cause]),
		cmp.Compare(a.Scenario, b.Scenario),
	)
}

// state is all of a result that a comparison needs.
type state int

const (
	absent state = iota
	unfinished
	passes
	fails
)

func stateOf(result *report.Result) state {
	switch {
	case result == nil || result.Status() == report.StatusSkipped:
		return absent
	case result.Outcome == report.Fail || result.Verdict == report.Flaky:
		return fails
	case result.Outcome == report.Pass && !result.Status().Unfinished():
		return passes
	}
	return unfinished
}

func (c *Comparison) judge(p pair) Entry {
	entry := c.classify(p)
	entry.Scenario, entry.Where = p.scenario, p.where
	return entry
}

func (c *Comparison) classify(p pair) Entry {
	a, b := stateOf(p.a), stateOf(p.b)
	// An upgrade in place has no counterpart on the release that it starts from.
	upgrade := p.crosses || a == absent && p.b != nil && p.b.From != ""
	switch {
	case b == unfinished:
		return missing(Unjudged, c.To, p.b)
	case upgrade && b == passes:
		return Entry{Class: same}
	case upgrade && b == fails:
		entry := failure(Broken, "now", p.b)
		entry.Regression = true
		entry.Sentence = fmt.Sprintf("After an upgrade in place from %s: %s", p.b.From, entry.Sentence)
		return entry
	case a == unfinished, a == absent && b == fails:
		return missing(Unjudged, c.From, p.a)
	case b == absent && (p.b == nil && a != absent || a == passes && p.a.From == ""):
		return missing(Unjudged, c.To, p.b)
	case b == absent:
		return missing(Skipped, c.To, p.b)
	case a == absent:
		return missing(Skipped, c.From, p.a)
	case a == passes && b == passes:
		return Entry{Class: same}
	case a == fails && b == fails:
		entry := failure(Both, "still", p.b)
		if p.a.Step != p.b.Step {
			entry.Sentence += fmt.Sprintf(" (On %s it fails at another step, %s.)", c.From, p.a.Step)
		}
		return entry
	}
	entry := failure(Broken, "now", p.b)
	if entry.Regression = b == fails; !entry.Regression {
		entry = failure(Fixed, "was", p.a)
	}
	if entry.Cause == onPurpose {
		entry.Class = Changed
	}
	return entry
}

// failure takes the known symptom and advice only where the result failed as was known.
func failure(class Class, lead string, result *report.Result) Entry {
	entry := Entry{Class: class, Lead: lead}
	if known := result.AsKnown(); known != nil {
		entry.Cause, entry.Sentence, entry.Advice, entry.Link = known.Cause, known.Symptom, known.Advice, known.Link
	}
	if entry.Sentence == "" {
		entry.Sentence = observed(result)
	}
	if entry.Link == "" && len(result.Links) > 0 {
		entry.Link = result.Links[0]
	}
	if class == Broken || entry.Cause == "" {
		entry.Command = result.Command
	}
	return entry
}

func observed(result *report.Result) string {
	sentence := "It fails"
	if result.Verdict == report.Flaky {
		sentence = "It fails in some runs"
	}
	if result.Step != "" {
		sentence += " at step " + result.Step
	}
	if message := firstLine(result.Message); message != "" {
		sentence += ": " + strings.TrimSuffix(message, ".")
	}
	return sentence + "."
}

func missing(class Class, side string, result *report.Result) Entry {
	entry := Entry{Class: class, Lead: "why", Sentence: side + " has no result for it."}
	if result == nil {
		return entry
	}
	what := map[report.Outcome]string{report.Skipped: "It was skipped", report.NotRun: "It was not run"}[result.Outcome]
	entry.Sentence = cmp.Or(what, "The harness failed") + " on " + side
	if message := firstLine(result.Message); message != "" {
		entry.Sentence += ": " + strings.TrimSuffix(message, ".")
	}
	entry.Sentence += "."
	return entry
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return line
}
