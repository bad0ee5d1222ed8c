package shrink

import (
	"bytes"

	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
	"github.com/argocd-conformance/argocd-conformance/internal/report/render"
)

// BugReport returns Markdown to paste into an issue, about a scenario that has failed.
func BugReport(title string, scenario []byte, failed report.Result, simulated []string) []byte {
	r := report.New(report.ModeRun, "")
	r.Results, r.Simulated = []report.Result{failed}, simulated
	var text bytes.Buffer
	page.Markdown(&text).Title(title)
	render.IssueBlock(&text, r)
	page.Markdown(&text).Code(failed.Scenario+".yaml", string(scenario))
	return text.Bytes()
}
