package page

import (
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
)

type markdown struct {
	w       io.Writer
	started bool
	inList  bool
}

// Markdown returns a Writer of GitHub's Markdown.
func Markdown(w io.Writer) Writer { return &markdown{w: w} }

var (
	inlineMarkup = regexp.MustCompile("[\\\\`*_\\[\\]<>|&~#$]")
	listMarker   = regexp.MustCompile(`^(\d*)([-+=]|[.)]( |$))`)
	backticks    = regexp.MustCompile("`+")
	plainHeading = regexp.MustCompile(`^[A-Za-z0-9 ,:'()/-]+$`)
	notInAnchor  = regexp.MustCompile(`[^a-z0-9-]`)
)

func escape(text string) string {
	return inlineMarkup.ReplaceAllString(OneLine(text), `\$0`)
}

// escapeBlock is for text that starts a line, where more has a meaning.
func escapeBlock(text string) string {
	return listMarker.ReplaceAllString(escape(text), `$1\$2`)
}

func emphasise(tone Tone, escaped string) string {
	if tone == Bad && escaped != "" {
		return "**" + escaped + "**"
	}
	return escaped
}

// fenced puts text in a code block that nothing in the text can close.
// The block must stand outside any list, as not every renderer honours a fence inside one.
func fenced(language, text string) string {
	text = strings.TrimSuffix(Visible(text), "\n")
	fence := "```"
	for _, run := range backticks.FindAllString(text, -1) {
		if len(run) >= len(fence) {
			fence = run + "`"
		}
	}
	return fence + language + "\n" + text + "\n" + fence
}

func (m *markdown) block(text string) {
	if m.started {
		fmt.Fprintln(m.w)
	}
	m.started, m.inList = true, false
	fmt.Fprintln(m.w, text)
}

func (m *markdown) item(text string) {
	text = "- " + text
	if m.inList {
		fmt.Fprintln(m.w, text)
		return
	}
	m.block(text)
	m.inList = true
}

func (m *markdown) Title(text string) { m.block("# " + escape(text)) }

func (m *markdown) Heading(text string) { m.block("## " + escape(text)) }

func (m *markdown) Paragraph(tone Tone, text string) { m.block(emphasise(tone, escapeBlock(text))) }

func (m *markdown) Item(text string) {
	first, rest, more := strings.Cut(strings.TrimSpace(text), "\n")
	m.item(escapeBlock(first))
	if more {
		m.block(fenced("text", rest))
	}
}

func (m *markdown) Entry(_ Tone, text string) { m.block("### " + escape(text)) }

func (m *markdown) Fact(label, value string) {
	switch value = strings.TrimSpace(value); {
	case strings.Contains(value, "\n"):
		m.Code(label, value)
	case value != "":
		m.item(escapeBlock(label) + ": " + escape(value))
	}
}

func (m *markdown) Code(label, value string) {
	if value != "" {
		m.item(escapeBlock(label) + ":")
		m.block(fenced("text", value))
	}
}

func (m *markdown) Link(label, address string) {
	if !IsWebAddress(address) {
		m.Fact(label, address)
		return
	}
	m.item(escapeBlock(label) + ": <" + address + ">")
}

func (m *markdown) Patch(text string) {
	if text != "" {
		m.block(fenced("diff", text))
	}
}

func (m *markdown) Table(headings [][]string, rows [][]Cell) {
	var table strings.Builder
	for _, heading := range headings {
		parts := lists.Map(lists.Where(heading, func(part string) bool { return part != "" }), escape)
		table.WriteString("| " + strings.Join(parts, "<br>") + " ")
	}
	table.WriteString("|\n" + strings.Repeat("|---", len(headings)) + "|")
	for _, row := range rows {
		table.WriteString("\n")
		for _, cell := range row {
			table.WriteString("| " + emphasise(cell.Tone, cell.markdown()) + " ")
		}
		table.WriteString("|")
	}
	m.block(table.String())
}

// markdown links only a heading whose anchor on GitHub is certain.
func (c Cell) markdown() string {
	text := escape(c.Text)
	if !c.Linked || !plainHeading.MatchString(text) {
		return text
	}
	return "[" + text + "](#" + notInAnchor.ReplaceAllString(strings.ReplaceAll(strings.ToLower(text), " ", "-"), "") + ")"
}
