package compare

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
	"github.com/argocd-conformance/argocd-conformance/internal/report/render"
)

// FileName is what Save writes.
const FileName = "compare.md"

var classWords = [...]struct {
	heading, counted string
	tone             page.Tone
}{
	Broken:   {"What %s breaks", "broken", page.Bad},
	Changed:  {"What %s changes on purpose", "changed on purpose", page.Expected},
	Unjudged: {"What could not be judged", "not judged", page.Bad},
	Both:     {"What both have", "failing on both", page.Expected},
	Fixed:    {"What %s fixes", "fixed", page.Good},
	Skipped:  {"What was not compared", "not compared", page.Faint},
}

// Terminal prints the comparison, with the verdict last.
func (c *Comparison) Terminal(w io.Writer, colour bool) {
	out := page.Terminal(w, colour)
	c.writeEntries(out)
	c.writeVerdict(out)
}

// Save writes the comparison into a folder as Markdown, with the verdict first.
func (c *Comparison) Save(dir string) error {
	var content bytes.Buffer
	out := page.Markdown(&content)
	out.Title(fmt.Sprintf("From %s to %s", c.From, c.To))
	c.writeVerdict(out)
	c.writeEntries(out)
	return render.WriteFile(filepath.Join(dir, FileName), content.Bytes())
}

func (c *Comparison) writeEntries(out page.Writer) {
	for class, words := range classWords {
		entries := c.of(Class(class))
		if len(entries) == 0 {
			continue
		}
		out.Heading(fmt.Sprintf("%s (%d)", strings.Replace(words.heading, "%s", c.To, 1), len(entries)))
		if Class(class) == Unjudged || Class(class) == Skipped {
			writeByReason(out, entries)
			continue
		}
		for _, entry := range entries {
			writeEntry(out, words.tone, entry)
		}
	}
}

func writeEntry(out page.Writer, tone page.Tone, entry Entry) {
	notes := []string{entry.Where, cmp.Or(entry.Cause, "not a known failure")}
	if entry.Accepted {
		tone, notes = page.Expected, append(notes, "accepted")
	} else if entry.Regression {
		tone = page.Bad
	}
	out.Entry(tone, entry.Scenario+" ("+report.JoinLabel(notes)+")")
	out.Fact("features", entry.Features)
	out.Fact(entry.Lead, entry.Sentence)
	out.Link("link", entry.Link)
	out.Fact("advice", entry.Advice)
	out.Code("repeat", entry.Command)
}

// writeByReason says a reason once, since a cluster that will not start costs every result.
func writeByReason(out page.Writer, entries []Entry) {
	for _, alike := range lists.GroupBy(entries, func(entry Entry) string { return entry.Sentence }) {
		out.Item(page.SomeOf(lists.Map(alike, Entry.name)) + ": " + alike[0].Sentence)
	}
}

func (e Entry) name() string {
	if e.Where == "" {
		return e.Scenario
	}
	return e.Scenario + " (" + e.Where + ")"
}

func (c *Comparison) writeVerdict(out page.Writer) {
	var counts []string
	for class, words := range classWords {
		if n := c.count(Class(class)); n > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", n, words.counted))
		}
	}
	counts = append(counts, fmt.Sprintf("%d passing on both", c.Passing))
	blocking := lists.Map(lists.Where(c.Entries, Entry.blocks), func(entry Entry) string { return entry.Scenario })
	accepted := len(lists.Where(c.Entries, func(entry Entry) bool { return entry.Accepted }))

	tone, verdict := page.Good, "no regression"
	switch c.ExitCode() {
	case exit.Unexpected:
		tone, verdict = page.Bad, page.Count(len(blocking), "regression")
	case exit.Harness:
		tone, verdict = page.Bad, "incomplete, so a regression may have been missed"
	}
	if accepted > 0 {
		verdict += fmt.Sprintf(", besides %d accepted", accepted)
	}
	out.Paragraph(tone, fmt.Sprintf("From %s to %s: %s (%s).", c.From, c.To, verdict, strings.Join(counts, ", ")))
	if len(blocking) > 0 {
		out.Item("Regressions: " + page.SomeOf(blocking) + ". Waive one that does not concern you with --accept NAME.")
	}
	for _, gap := range c.Gaps {
		out.Item("Incomplete: " + gap)
	}
	for _, warning := range c.Warnings {
		out.Item("Warning: " + warning)
	}
}
