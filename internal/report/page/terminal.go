package page

import (
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"

	"github.com/argocd-conformance/argocd-conformance/internal/redact"
)

const labelWidth = 9

type terminal struct {
	w       io.Writer
	colour  bool
	started bool
	// underHeading is true while a heading is the last thing written.
	underHeading bool
}

// Terminal returns a Writer of plain lines, in colour if asked.
func Terminal(w io.Writer, colour bool) Writer { return &terminal{w: w, colour: colour} }

// Screen returns the terminal that w writes to, unless that is none or cannot be steered.
func Screen(w io.Writer) (file *os.File, ok bool) {
	if redacting, ok := w.(redact.Writer); ok {
		w = redacting.To
	}
	file, ok = w.(*os.File)
	return file, ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// TakesColour is true for a terminal whose user has not turned colour off.
func TakesColour(w io.Writer) bool {
	_, ok := Screen(w)
	return ok && os.Getenv("NO_COLOR") == ""
}

// Paint gives one line of text the colour of its tone.
func Paint(tone Tone, text string, colour bool) string {
	return styled([...]string{Plain: "", Good: "32", Expected: "33", Bad: "1;31", Faint: "2"}[tone], text, colour)
}

func styled(style, text string, colour bool) string {
	if !colour || style == "" {
		return OneLine(text)
	}
	return "\x1b[" + style + "m" + OneLine(text) + "\x1b[0m"
}

func (t *terminal) line(text string) {
	t.started, t.underHeading = true, false
	fmt.Fprintln(t.w, text)
}

func (t *terminal) gap() {
	if t.started && !t.underHeading {
		t.line("")
	}
}

func (t *terminal) Title(string) {}

func (t *terminal) Heading(text string) {
	t.gap()
	t.line(styled("1", "== "+text, t.colour))
	t.underHeading = true
}

func (t *terminal) Paragraph(tone Tone, text string) {
	t.gap()
	t.line(Paint(tone, text, t.colour))
}

func (t *terminal) Item(text string) { t.hanging("  - ", text) }

func (t *terminal) Entry(tone Tone, text string) { t.Paragraph(tone, text) }

func (t *terminal) Fact(label, value string) {
	if value != "" {
		t.hanging(fmt.Sprintf("  %-*s ", labelWidth, OneLine(label)+":"), value)
	}
}

func (t *terminal) hanging(prefix, text string) {
	indent := strings.Repeat(" ", utf8.RuneCountInString(prefix))
	t.line(prefix + strings.ReplaceAll(strings.TrimSpace(Visible(text)), "\n", "\n"+indent))
}

func (t *terminal) Code(label, value string) { t.Fact(label, value) }

func (t *terminal) Link(label, address string) { t.Fact(label, address) }

// Patch is not indented, so that it can be copied and applied.
func (t *terminal) Patch(text string) {
	if text == "" {
		return
	}
	t.gap()
	for line := range strings.SplitSeq(strings.TrimSuffix(Visible(text), "\n"), "\n") {
		switch {
		case t.colour && strings.HasPrefix(line, "+"):
			line = "\x1b[32m" + line + "\x1b[0m"
		case t.colour && strings.HasPrefix(line, "-"):
			line = "\x1b[31m" + line + "\x1b[0m"
		}
		t.line(line)
	}
}

func (t *terminal) Table(headings [][]string, rows [][]Cell) {
	var lines [][]Cell
	for column, heading := range headings {
		for i, text := range heading {
			if i == len(lines) {
				lines = append(lines, make([]Cell, len(headings)))
			}
			lines[i][column].Text = text
		}
	}
	lines = append(lines, rows...)
	width := func(cell Cell) int { return utf8.RuneCountInString(OneLine(cell.Text)) }
	widths := make([]int, len(headings))
	for _, cells := range lines {
		for column, cell := range cells {
			widths[column] = max(widths[column], width(cell))
		}
	}
	t.gap()
	for _, cells := range lines {
		var line strings.Builder
		for column, cell := range cells {
			line.WriteString(Paint(cell.Tone, cell.Text, t.colour) + strings.Repeat(" ", widths[column]-width(cell)+2))
		}
		t.line(strings.TrimRight(line.String(), " "))
	}
}
