package shrink

import (
	"encoding/json"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/run"
	"github.com/argocd-conformance/argocd-conformance/internal/run/player"
)

func failed(g *WithT, step, sync, message string, paths ...string) failure {
	status := object{"sync": object{"status": sync}}
	if message != "" {
		status["conditions"] = []object{{"type": "ComparisonError", "message": message}}
	}
	ending := run.Ending{Result: report.Result{Step: step}, Failure: &player.Failure{App: &argocd.Application{}}}
	g.Expect(json.Unmarshal([]byte(asJSON(object{"status": status})), ending.Failure.App)).To(Succeed())
	for _, path := range paths {
		ending.Diff = append(ending.Diff, argocd.FieldDiff{Resource: "Deployment/api", Path: path})
	}
	return failureOf(ending)
}

func TestAnotherFailureIsNotTakenForTheSame(t *testing.T) {
	g := NewWithT(t)
	drift := failed(g, "settled", "OutOfSync", "", ".spec.ports[3].protocol", ".spec.replicas")
	g.Expect(drift.shownBy(failed(g, "settled", "OutOfSync", "", ".spec.ports[0].protocol"))).To(BeTrue())
	g.Expect(drift.shownBy(failed(g, "settled", "OutOfSync", "", ".spec.selector"))).To(BeFalse())
	g.Expect(drift.shownBy(failed(g, "installed", "OutOfSync", "", ".spec.replicas"))).To(BeFalse())
	g.Expect(drift.shownBy(failed(g, "settled", "Synced", ""))).To(BeFalse())
	g.Expect(drift.shownBy(failureOf(run.Ending{}))).To(BeFalse())

	refused := failed(g, "settled", "Unknown", `Deployment "api" in case-12: ports[1].name: Duplicate value`)
	g.Expect(refused.shownBy(failed(g, "settled", "Unknown", `Deployment "web" in case-13: ports[0].name: Duplicate value`))).To(BeTrue())
	g.Expect(refused.shownBy(failed(g, "settled", "Unknown", `Deployment "api" in case-13: selector: Required value`))).To(BeFalse())
}

func TestPlaysThatFailAtDifferentStepsAreNotSteady(t *testing.T) {
	g := NewWithT(t)
	_, isSteady := steady([]failure{failed(g, "one", "Synced", ""), failed(g, "two", "Synced", "")})
	g.Expect(isSteady).To(BeFalse())
}
