package repo

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// What a patch adds is ours, so only the lines that it quotes can give a Secret away.
var quotedLine = regexp.MustCompile(`(?m)^[ -].*\n`)

// addDiff shows the most context that holds no Secret's value.
func (p *Patch) addDiff(at Position, before, after string, redact func(string) string) error {
	edits := udiff.Lines(before, after)
	for context := udiff.DefaultContextLines; context >= 0; context-- {
		hunks := bareHunks(before, edits)
		if context > 0 {
			unified, err := udiff.ToUnified("", "", before, edits, context)
			if err != nil {
				return err
			}
			hunks = strings.TrimPrefix(unified, "--- \n+++ \n")
		}
		if quoted := strings.Join(quotedLine.FindAllString(hunks, -1), ""); quoted == redact(quoted) {
			p.Diff += fmt.Sprintf("--- %s\n+++ %s\n%s", diffName("a/"+at.Path), diffName("b/"+at.Path), hunks)
			p.Bare = p.Bare || context == 0
			return nil
		}
	}
	return fmt.Errorf("%s: a line to be changed holds a Secret's value", at)
}

// bareHunks stands in for the library, whose headers git refuses where there is no context.
func bareHunks(before string, edits []udiff.Edit) string {
	var hunks strings.Builder
	shift := 0
	for _, edit := range edits {
		var body strings.Builder
		removed, added := writeLines(&body, "-", before[edit.Start:edit.End]), writeLines(&body, "+", edit.New)
		// An empty range is named by the line before it.
		line := strings.Count(before[:edit.Start], "\n")
		fmt.Fprintf(&hunks, "@@ -%d,%d +%d,%d @@\n%s", line+min(removed, 1), removed, line+shift+min(added, 1), added, body.String())
		shift += added - removed
	}
	return hunks.String()
}

func writeLines(out *strings.Builder, sign, text string) (count int) {
	for line := range strings.Lines(text) {
		count++
		if out.WriteString(sign + line); !strings.HasSuffix(line, "\n") {
			out.WriteString("\n\\ No newline at end of file\n")
		}
	}
	return count
}

func diffName(name string) string {
	if strings.ContainsAny(name, "\"\\\t\n") {
		return fmt.Sprintf("%q", name)
	}
	return name
}
