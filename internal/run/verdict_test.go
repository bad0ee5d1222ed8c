package run

import (
	"errors"
	"fmt"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/run/player"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

func concluded(step string, known *scenario.Known, err error) report.Result {
	result := report.Result{Step: step}
	conclude(&result, known, err)
	return result
}

var (
	knownAtHeld = &scenario.Known{Cause: "defect", FailsAt: "held"}
	failure     = &player.Failure{Wanted: "7", Seen: "it went 7, 2"}

	passed         = concluded("", nil, nil)
	failedAtHeld   = concluded("held", nil, failure)
	failedAtQuiet  = concluded("quiet", knownAtHeld, failure)
	failedAsKnown  = concluded("held", knownAtHeld, fmt.Errorf("wrapped: %w", &player.Failure{AsKnown: true}))
	anotherSymptom = concluded("held", knownAtHeld, failure)
	surprise       = concluded("", knownAtHeld, nil)
	broke          = concluded("held", knownAtHeld, errors.New("the controller died"))
)

func ended(outcome report.Outcome, verdict report.Verdict, message string) OmegaMatcher {
	return And(HaveField("Outcome", outcome), HaveField("Verdict", verdict), HaveField("Message", ContainSubstring(message)))
}

func TestVerdicts(t *testing.T) {
	g := NewWithT(t)
	g.Expect(passed).To(ended(report.Pass, report.OK, ""))
	g.Expect(failedAtHeld).To(ended(report.Fail, report.UnexpectedFailure, "wanted 7; it went 7, 2"))
	g.Expect(failedAsKnown).To(ended(report.Fail, report.KnownFailure, ""))
	g.Expect(failedAtQuiet).To(ended(report.Fail, report.UnexpectedFailure, "it went 7, 2"))
	g.Expect(anotherSymptom).To(ended(report.Fail, report.UnexpectedFailure, "with another symptom"))
	g.Expect(surprise).To(ended(report.Pass, report.UnexpectedPass, `"held" is known to fail`))
	g.Expect(broke).To(ended(report.Error, report.Inconclusive, "the controller died"))
}

func TestAKnownRaceMayBeWonOrLostButNotFailOtherwise(t *testing.T) {
	g := NewWithT(t)
	race := &scenario.Known{Cause: "defect", FailsAt: "held", Sometimes: true}
	won, lost, other := concluded("", race, nil), concluded("held", race, &player.Failure{AsKnown: true}), concluded("held", race, failure)
	g.Expect(won.Verdict).To(Equal(report.OK))
	g.Expect(other.Verdict).To(Equal(report.UnexpectedFailure))
	g.Expect(combine([]report.Result{won, lost}).Verdict).To(Equal(report.KnownFailure))
	g.Expect(combine([]report.Result{won, lost, other}).Verdict).To(Equal(report.Flaky))
}

func TestRoundsThatDifferAreNeverSmoothedOver(t *testing.T) {
	g := NewWithT(t)
	judged := []report.Result{passed, failedAtHeld, failedAtQuiet, failedAsKnown}
	for i, one := range judged {
		for j, other := range judged {
			want := report.Flaky
			if i == j {
				want = one.Verdict
			}
			g.Expect(combine([]report.Result{one, other, one})).To(And(
				HaveField("Verdict", want), HaveField("Runs", []report.Outcome{one.Outcome, other.Outcome, one.Outcome})))
		}
	}
	g.Expect(combine([]report.Result{passed, failedAtHeld, passed})).To(ended(report.Fail, report.Flaky, "of 3 runs, 1 failed at held, 2 passed"))
	g.Expect(combine([]report.Result{failedAsKnown, surprise}).Verdict).To(Equal(report.Flaky))
	g.Expect(combine([]report.Result{passed, broke, passed})).To(ended(report.Error, report.Inconclusive, "the controller died"))
	g.Expect(combine([]report.Result{broke, failedAtHeld}).Verdict).To(Equal(report.UnexpectedFailure))
}
