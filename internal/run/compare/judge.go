package compare

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/render"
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
	// Regression is true for what is worse on B than on A, on purpose or not, and for a failed upgrade in place.
	Regression bool
	Accepted   bool
	// Cause is that of the known failure, and empty for a failure that is not known.
	Cause string
	// Lead is the label of Sentence: "now", "still" or "was".
	Lead, Sentence string
	// Features names what the variant tests.
	Features              string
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
	// A failure with no known cause comes first.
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
	case result.Fails():
		return fails
	case result.Outcome == report.Pass && !result.Status().Unfinished():
		return passes
	}
	return unfinished
}

func lacksFeature(result *report.Result) bool {
	return result != nil && result.Status() == report.StatusSkipped && len(result.Absent) > 0
}

// classify leaves it to the caller to name the entry.
func (c *Comparison) classify(p pair) Entry {
	a, b := stateOf(p.a), stateOf(p.b)
	// An upgrade in place has no counterpart on the release that it starts from.
	upgrade := p.upgrade || a == absent && p.b != nil && p.b.From != ""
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
	case lacksFeature(p.b) && a == passes:
		return Entry{Class: Changed, Cause: onPurpose, Lead: "now", Sentence: withMessage("It is skipped", p.b)}
	case lacksFeature(p.b):
		return missing(Skipped, c.To, p.b)
	case lacksFeature(p.a) && b == fails:
		// What A never had cannot have got worse, but whoever moves to B for it should know.
		return Entry{Class: Skipped, Sentence: fmt.Sprintf("%s On %s: %s", missing(Skipped, c.From, p.a).Sentence, c.To, failure(Skipped, "", p.b).Sentence)}
	case a == unfinished, a == absent && b == fails:
		return missing(Unjudged, c.From, p.a)
	case b == absent && (p.b == nil && a != absent || a == passes && p.a.From == ""):
		return missing(Unjudged, c.To, p.b)
	case b == absent:
		return missing(Skipped, c.To, p.b)
	case a == absent:
		return missing(Skipped, c.From, p.a)
	}
	return c.compareJudged(*p.a, *p.b)
}

func (c *Comparison) compareJudged(a, b report.Result) Entry {
	var entry Entry
	switch {
	case b.WorseThan(a):
		entry = failure(Broken, "now", &b)
		entry.Regression = true
		if a.Fails() {
			entry.Sentence += fmt.Sprintf(" (It fails on %s too, but now it %s.)", c.From, b.HowWorse(a))
		}
	case b.Fails():
		entry = failure(Both, "still", &b)
		if a.WorseThan(b) {
			entry.Sentence += fmt.Sprintf(" (It is worse on %s, where it %s.)", c.From, a.HowWorse(b))
		}
		return entry
	case a.Fails():
		entry = failure(Fixed, "was", &a)
	default:
		return Entry{Class: same}
	}
	if entry.Cause == onPurpose {
		entry.Class = Changed
	}
	return entry
}

// failure takes the known symptom and advice only where the result failed as was known.
func failure(class Class, lead string, result *report.Result) Entry {
	entry := Entry{Class: class, Lead: lead, Features: render.FeaturesOf(*result)}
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
	return withMessage(sentence, result)
}

func missing(class Class, side string, result *report.Result) Entry {
	if result == nil {
		return Entry{Class: class, Sentence: side + " has no result for it."}
	}
	what := map[report.Outcome]string{report.Skipped: "It was skipped", report.NotRun: "It was not run"}[result.Outcome]
	return Entry{Class: class, Sentence: withMessage(cmp.Or(what, "The harness failed")+" on "+side, result)}
}

// withMessage ends a sentence with the first line of the result's message.
func withMessage(sentence string, result *report.Result) string {
	if line, _, _ := strings.Cut(strings.TrimSpace(result.Message), "\n"); line != "" {
		sentence += ": " + strings.TrimSuffix(line, ".")
	}
	return sentence + "."
}
