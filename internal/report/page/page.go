// Package page lays out plain text for a terminal or as Markdown.
// Callers pass text as it came from users and clusters, and it is all made harmless here.
package page

import (
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/argocd-conformance/argocd-conformance/internal/redact"
)

// Tone is how much a piece of text should stand out.
type Tone int

// The tones.
const (
	Plain Tone = iota
	Good
	Expected
	Bad
	Faint
)

// Cell is one cell of a table.
type Cell struct {
	Text string
	Tone Tone
	// Linked leads to the heading of the same text, where the format has links.
	Linked bool
}

// Writer is a page being written from top to bottom. Fact, Code and Link leave out an empty value.
type Writer interface {
	// Title names the page. A terminal needs none.
	Title(text string)
	// Heading starts a section.
	Heading(text string)
	// Paragraph stands alone.
	Paragraph(tone Tone, text string)
	// Item is one of a list.
	Item(text string)
	// Entry starts a subject, which the facts after it describe.
	Entry(tone Tone, text string)
	// Fact is a labelled value, which may have several lines.
	Fact(label, value string)
	// Code is a fact to be copied, such as a command.
	Code(label, value string)
	// Link is a fact that is followed only if it is a web address.
	Link(label, address string)
	// Patch is a unified diff.
	Patch(text string)
	// Table has a heading of one or more lines for each column.
	Table(headings [][]string, rows [][]Cell)
}

// Visible spells out the characters that would steer a terminal or reorder text. Lines and tabs are kept.
// Secrets are hidden first, as they could not be recognised once the text is escaped or laid out.
func Visible(text string) string {
	var out strings.Builder
	for _, char := range strings.ReplaceAll(redact.Text(text), "\r\n", "\n") {
		if char != '\n' && char != '\t' && unicode.In(char, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(char), "'"))
		} else {
			out.WriteRune(char)
		}
	}
	return out.String()
}

var lineBreaks = strings.NewReplacer("\n", " ", "\t", " ")

// OneLine is Visible on a single line.
func OneLine(text string) string {
	return lineBreaks.Replace(strings.TrimSpace(Visible(text)))
}

// Clip shortens text to a number of characters, and marks the cut. Secrets are hidden first, so that none is cut in half.
func Clip(text string, limit int) string {
	text = redact.Text(text)
	if utf8.RuneCountInString(text) <= limit {
		return text
	}
	return fmt.Sprintf("%.*s…", limit-1, text)
}

// Count is a number with its noun, which takes an "s" in the plural.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// SomeOf lists the first few names and counts the rest.
func SomeOf(names []string) string {
	const most = 8
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
}

// IsWebAddress is true for an address that is safe to offer as a link.
func IsWebAddress(address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && (parsed.Scheme == "https" || parsed.Scheme == "http") && parsed.Host != "" &&
		!strings.ContainsAny(address, " <>\\`") && address == Visible(address)
}
