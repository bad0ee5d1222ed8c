package report_test

import (
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/reporttest"
)

func TestWhichResultIsWorse(t *testing.T) {
	ok, late, known := passed("a", "3.4.3"), failed("a", "3.4.3"), reporttest.Known("a", "3.4.3", "defect")
	at := func(step string) report.Result {
		return reporttest.With(late, func(r *report.Result) { r.Step = step })
	}
	flaky := func(result report.Result, runs ...report.Outcome) report.Result {
		result.Verdict, result.Runs = report.Flaky, runs
		return result
	}
	early, sometimes := at("synced"), flaky(late, report.Pass, report.Fail)
	otherSymptom := reporttest.With(known, func(r *report.Result) { r.Verdict = report.UnexpectedFailure })
	// A run tells of the pass, as the more surprising of the two.
	knownOrPassing := flaky(reporttest.With(known, func(r *report.Result) { r.Outcome = report.Pass }), report.Pass, report.Fail)
	for name, test := range map[string]struct {
		a, b           report.Result
		aWorse, bWorse bool
	}{
		"two passes":                      {ok, ok, false, false},
		"a failure":                       {ok, known, false, true},
		"a failure in some runs":          {ok, knownOrPassing, false, true},
		"the same failure":                {late, late, false, false},
		"an earlier step":                 {known, early, false, true},
		"flaky, then always":              {sometimes, late, false, true},
		"known in some runs, then in all": {knownOrPassing, known, false, true},
		"flaky on both":                   {sometimes, flaky(late, report.Fail, report.Fail, report.Pass), false, false},
		"flaky, then never passing":       {sometimes, flaky(late, report.Fail, report.Fail), false, true},
		"flaky late, then always early":   {sometimes, early, false, true},
		"flaky late, then flaky early":    {sometimes, flaky(early, report.Pass, report.Fail), false, true},
		"flaky early, then always late":   {flaky(early, report.Pass, report.Fail), late, true, true},
		"another symptom":                 {known, otherSymptom, false, true},
		"another symptom in some runs":    {known, flaky(known, report.Fail, report.Fail), false, true},
		"beyond the known range":          {known, late, false, false},
		"steps that cannot be ordered":    {late, at("renamed"), true, true},
	} {
		g := NewWithT(t)
		g.Expect(test.a.WorseThan(test.b)).To(Equal(test.aWorse), "%s: is the first worse?", name)
		g.Expect(test.b.WorseThan(test.a)).To(Equal(test.bWorse), "%s: is the second worse?", name)
	}
}
