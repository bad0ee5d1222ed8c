package deployment

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"

	"github.com/argocd-conformance/argocd-conformance/internal/report"
)

// SaveEvidence writes a file about an app into the report's folder, and lists it in the app's result.
// Without content it only removes an earlier run's file, which would pass for this one's.
func SaveEvidence(out string, result *report.Result, name string, content []byte) error {
	// The cluster has accepted the app's name, and a label adds only a path within the checkout.
	artifact := path.Join(report.EvidenceFolder, result.Scenario, name)
	file := filepath.Join(out, artifact)
	if len(content) == 0 {
		_ = os.Remove(file)
		return nil
	}
	if err := cmp.Or(os.MkdirAll(filepath.Dir(file), 0o777), os.WriteFile(file, content, 0o666)); err != nil {
		return fmt.Errorf("save %s: %w", artifact, err)
	}
	result.Artifacts = append(result.Artifacts, artifact)
	return nil
}
