package lint

import (
	"fmt"
	"io"

	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
)

// Print writes each finding in the form that editors and CI systems link to its line.
func (r *Result) Print(w io.Writer, colour bool) {
	out := page.Terminal(w, colour)
	for _, finding := range r.Findings {
		tone := page.Bad
		if finding.Severity == Warning {
			tone = page.Expected
		}
		out.Entry(tone, fmt.Sprintf("%s: %s: %s [%s]", finding.Position, finding.Severity, finding.Message, finding.Rule))
		out.Fact("apps", page.SomeOf(finding.Apps))
		out.Fact("fix", finding.Advice)
		if finding.Variant != "" {
			out.Code("see", "argocd-conformance run "+finding.Variant)
		}
	}
	if len(r.Unchecked) > 0 {
		out.Entry(page.Expected, fmt.Sprintf("Not checked (%d)", len(r.Unchecked)))
	}
	for _, unchecked := range r.Unchecked {
		out.Item(page.OneLine(unchecked.String()))
	}
	out.Paragraph(r.tone(), r.summary())
}

func (r *Result) tone() page.Tone {
	switch {
	case r.Err() != nil:
		return page.Bad
	case len(r.Findings) > 0 || len(r.Unchecked) > 0:
		return page.Expected
	}
	return page.Good
}

func (r *Result) summary() string {
	text := page.Count(r.Count(Error), "error") + ", " + page.Count(r.Count(Warning), "warning")
	if r.Suppressed > 0 {
		text += fmt.Sprintf(", %d suppressed", r.Suppressed)
	}
	text += fmt.Sprintf(". Rendered %d of %s", r.Rendered, page.Count(r.Apps, "Application"))
	if r.Bundles > 0 {
		text += fmt.Sprintf(", and %s that none points to", page.Count(r.Bundles, "folder"))
	}
	return text + "."
}
