package lint

import (
	"fmt"
	"slices"

	"github.com/argocd-conformance/argocd-conformance/internal/repo"
)

// checkSharing finds the objects that two apps deploy to one cluster.
func (l *linter) checkSharing() {
	for _, shared := range repo.SharedObjects(l.repository.Apps) {
		finding := Finding{
			Rule: sharedObject, Severity: Error, Position: shared.Object.Position,
			Message: fmt.Sprintf("%s and %s both deploy %s; each sync takes it from the other", shared.First.Name(), shared.Second.Name(), shared.Object.Ref()),
			Advice:  "Keep it in one of the two apps.",
			Variant: "shared-resource-warning/shared",
		}
		// Apps that nothing ties together may be alternatives, of which only one is installed.
		if shared.First.Root.Position != shared.Second.Root.Position || slices.ContainsFunc([]*repo.App{shared.First, shared.Second}, isGuessed) {
			finding.Severity = Warning
			finding.Message += " (if both are installed)"
		}
		l.add(shared.First, finding)
		l.add(shared.Second, finding)
	}
}
