package bisect

import (
	"errors"
	"math/bits"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/reporttest"
)

// play takes each release for a letter that says how the variant fares on it.
func play(releases []rune) ([]report.Result, error) {
	passes, known := reporttest.Passed("x", ""), reporttest.Known("x", "", "defect")
	fares := map[rune]report.Result{
		'p': passes,
		'f': reporttest.With(known, func(r *report.Result) { r.Verdict = report.Flaky }),
		'k': known,
		'o': reporttest.With(known, func(r *report.Result) { r.Verdict = report.UnexpectedFailure }),
		'e': reporttest.With(known, func(r *report.Result) { r.Verdict, r.Step = report.UnexpectedFailure, "synced" }),
	}
	var results []report.Result
	for _, release := range releases {
		result, judged := fares[release]
		if !judged {
			return nil, errNoCluster
		}
		results = append(results, result)
	}
	return results, nil
}

var errNoCluster = errors.New("no cluster")

func TestEveryChangeIsFoundInALogarithmicNumberOfRuns(t *testing.T) {
	for length := 2; length <= 70; length++ {
		for change := 1; change < length; change++ {
			runs := 0
			found, err := Search([]rune(strings.Repeat("p", change)+strings.Repeat("k", length-change)), func(releases []rune) ([]report.Result, error) {
				runs += len(releases)
				return play(releases)
			})
			if most := 2 + bits.Len(uint(length-2)); found != change || err != nil || runs > most {
				t.Fatalf("the change at %d of %d was found at %d in %d runs, of %d allowed: %v", change, length, found, runs, most, err)
			}
		}
	}
}

func TestTheChangeThatIsFound(t *testing.T) {
	for releases, want := range map[string]int{
		"kkkee": 3, // an earlier step
		"ffkkk": 2, // flaky, then always
		"koooo": 1, // another symptom
		"kpppe": 4, // a fix on the way is not the regression
		"pkkke": 1, // the first failure, not the worst
		"ekkkp": 4, // the fix, not the first improvement
		"eekkk": 2, // a later step
	} {
		NewWithT(t).Expect(Search([]rune(releases), play)).To(Equal(want), releases)
	}
}

func TestEndsThatAgreeAreToldSo(t *testing.T) {
	for _, releases := range []string{"pkp", "kpk", "epe"} {
		NewWithT(t).Expect(Search([]rune(releases), play)).Error().To(MatchError(ErrEndsAgree))
	}
}

func TestARunWithoutAnOutcomeEndsTheSearch(t *testing.T) {
	NewWithT(t).Expect(Search([]rune("p?k"), play)).Error().To(MatchError(errNoCluster))
}
