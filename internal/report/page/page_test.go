package page

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

func TestVisibleSpellsOutWhatWouldSteerATerminal(t *testing.T) {
	NewWithT(t).Expect(Visible("é\x1b[2J\r\n\tb\rc\u202e\u009b\xff")).To(Equal("é" + `\x1b[2J` + "\n\tb" + `\rc\u202e\u009b` + "\ufffd"))
}

func TestMarkdownEscapesWhatStartsABlock(t *testing.T) {
	for text, want := range map[string]string{
		"# one":        `\# one`,
		"- one":        `\- one`,
		"1. one":       `1\. one`,
		"3.4.3 is out": "3.4.3 is out",
		"    code":     "code",
		"one\n===":     "one ===",
	} {
		var out strings.Builder
		Markdown(&out).Paragraph(Plain, text)
		NewWithT(t).Expect(out.String()).To(Equal(want + "\n"))
	}
}

func TestTextCannotCloseItsCodeBlock(t *testing.T) {
	var out strings.Builder
	Markdown(&out).Patch("a\n````\n<b>\n")
	NewWithT(t).Expect(out.String()).To(Equal("`````diff\na\n````\n<b>\n`````\n"))
}

func TestOnlyWebAddressesAreLinks(t *testing.T) {
	for address, want := range map[string]bool{
		"https://example.com/a?b=c#d": true,
		"javascript:alert(1)":         false,
		"file:///etc/hosts":           false,
		"//example.com":               false,
		"https://example.com/><b>":    false,
		"https://example.com/\u202e":  false,
	} {
		NewWithT(t).Expect(IsWebAddress(address)).To(Equal(want), address)
	}
}

func TestColourDoesNotShiftATablesColumns(t *testing.T) {
	var out strings.Builder
	Terminal(&out, true).Table([][]string{{"name"}, {"a", "more"}, {"b"}}, [][]Cell{{{Text: "é"}, {Text: "ok", Tone: Good}, {Text: "x"}}})
	NewWithT(t).Expect(out.String()).To(Equal("name  a     b\n      more\né     \x1b[32mok\x1b[0m    x\n"))
}
