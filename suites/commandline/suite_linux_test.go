package commandline

import (
	"fmt"
	"testing"

	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/suites/internal/drive"
)

func TestCommandLine(t *testing.T) { drive.RunSuite(t, "Command line") }

// verdicts gives each result of a report in a line.
func verdicts(r *report.Report) []string {
	var lines []string
	for _, result := range r.Results {
		lines = append(lines, fmt.Sprintf("%s on %s: %s", result.Scenario, result.ArgoCD, result.Verdict))
	}
	return lines
}
