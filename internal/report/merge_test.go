package report_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"pgregory.net/rapid"

	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/reporttest"
)

var (
	run      = reporttest.Run
	passed   = reporttest.Passed
	failed   = reporttest.Failed
	unjudged = reporttest.Unjudged
)

func shard(index, count int, plan string, results ...report.Result) *report.Report {
	part := run(results...)
	part.Shard = &report.Shard{Index: index, Count: count, Plan: plan}
	return part
}

func merge(g Gomega, parts ...*report.Report) *report.Report {
	merged, err := report.Merge(parts)
	g.Expect(err).NotTo(HaveOccurred())
	return merged
}

func TestShardsMergeIntoTheWholeRun(t *testing.T) {
	var whole []report.Result
	for _, scenario := range []string{"a", "a/b", "a-b"} {
		for _, release := range []string{"3.9.0", "3.10.0-rc2", "3.10.0-rc10", "3.10.0"} {
			whole = append(whole, passed(scenario, release))
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		g := NewWithT(t)
		parts := make([]*report.Report, rapid.IntRange(1, 5).Draw(t, "shards"))
		for i := range parts {
			parts[i] = shard(i+1, len(parts), "plan")
		}
		for _, result := range rapid.Permutation(whole).Draw(t, "results") {
			part := parts[rapid.IntRange(0, len(parts)-1).Draw(t, "shard")]
			part.Results = append(part.Results, result)
		}
		merged := merge(g, rapid.Permutation(parts).Draw(t, "parts")...)
		g.Expect(merged.Results).To(Equal(whole))
		g.Expect(merged.ExitCode()).To(Equal(exit.OK))
	})
}

func TestAMergeWithAPartAmissIsIncomplete(t *testing.T) {
	a, b := passed("a", "3.4.3"), passed("b", "3.4.3")
	interrupted := run(b)
	interrupted.Interrupted = true
	for want, parts := range map[string][]*report.Report{
		"shard 2/3 is missing":           {shard(1, 3, "p", a), shard(3, 3, "p", b)},
		"shard 1/2 was given 2 times":    {shard(1, 2, "p", a), shard(1, 2, "p", a), shard(2, 2, "p", b)},
		"shard 1/2 of plan q is missing": {shard(1, 2, "p", a), shard(2, 2, "q", b)},
		"a run was interrupted":          {run(a), interrupted},
	} {
		t.Run(want, func(t *testing.T) {
			g := NewWithT(t)
			merged := merge(g, parts...)
			g.Expect(merged.Incomplete).To(ContainElement(ContainSubstring(want)))
			g.Expect(merged.ExitCode()).To(Equal(exit.Harness))
			g.Expect(merge(g, merged).ExitCode()).To(Equal(exit.Harness), "merging again must not mend it")
		})
	}
}

func TestARerunNeverHidesAFailure(t *testing.T) {
	g := NewWithT(t)
	pass := run(passed("a", "3.4.3"))
	g.Expect(merge(g, run(failed("a", "3.4.3")), pass).Results).To(ConsistOf(
		And(HaveField("Verdict", report.Flaky), HaveField("Runs", []report.Outcome{report.Fail, report.Pass}))))
	g.Expect(merge(g, pass, run(unjudged("a", "3.4.3", report.Error))).Results).To(ConsistOf(HaveField("Outcome", report.Error)))
	lostRace := failed("a", "3.4.3")
	lostRace.Verdict, lostRace.Known = report.KnownFailure, &report.Known{Sometimes: true}
	g.Expect(merge(g, pass, run(lostRace)).Results).To(ConsistOf(HaveField("Verdict", report.KnownFailure)))
}

func TestCellsKeepColumnsOfTheirOwn(t *testing.T) {
	g := NewWithT(t)
	cell := func(install, timers string) *report.Report {
		part := run(reporttest.With(passed("a", "3.4.3"), func(r *report.Result) { r.Backend, r.Timers = "kind", timers }))
		part.Environments = []report.Environment{{ArgoCD: "3.4.3", Backend: "kind", Install: install}}
		return part
	}
	merged := merge(g, cell("manifests", "stock"), cell("helm", "fast"), cell("manifests", "fast"))
	g.Expect(report.Labels(report.Columns(merged.Results))).To(Equal([][]string{
		{"3.4.3", "helm", "fast timers"}, {"3.4.3", "manifests", "fast timers"}, {"3.4.3", "manifests", "stock timers"},
	}))
	g.Expect(merged.Warnings).To(BeEmpty())
}

func TestExitCode(t *testing.T) {
	ok, known := passed("a", "3.4.3"), reporttest.Known("b", "3.4.3", "defect")
	verdict := func(result report.Result, verdict report.Verdict) report.Result {
		result.Verdict = verdict
		return result
	}
	interrupted := run(failed("a", "3.4.3"))
	interrupted.Interrupted = true
	for name, test := range map[string]struct {
		*report.Report
		want exit.Code
	}{
		"ok, known and skipped":   {run(ok, known, unjudged("c", "3.4.3", report.Skipped)), 0},
		"a failure over an error": {run(unjudged("c", "3.4.3", report.Error), failed("a", "3.4.3")), 1},
		"an unexpected pass":      {run(verdict(ok, report.UnexpectedPass)), 1},
		"flaky":                   {run(verdict(ok, report.Flaky)), 1},
		"an error":                {run(ok, unjudged("c", "3.4.3", report.Error)), 125},
		"one not run":             {run(ok, unjudged("c", "3.4.3", report.NotRun)), 125},
		"all skipped":             {run(unjudged("c", "3.4.3", report.Skipped)), 125},
		"no results":              {run(), 125},
		"a failure called ok":     {run(verdict(known, report.OK)), 125},
		"interrupted":             {interrupted, 130},
	} {
		NewWithT(t).Expect(test.ExitCode()).To(Equal(test.want), name)
	}
}

func TestGatheringEvidenceReadsNothingOutsideTheReportsFolder(t *testing.T) {
	g := NewWithT(t)
	outside, out := filepath.Dir(saved(t, "private")), t.TempDir()
	part := run(passed("a", "3.4.3"))
	part.Dir = filepath.Join(outside, "part")
	evidence := filepath.Join(part.Dir, "evidence", "a")
	g.Expect(os.MkdirAll(evidence, 0o700)).To(Succeed())
	g.Expect(os.WriteFile(filepath.Join(evidence, "diff.txt"), []byte("kept"), 0o600)).To(Succeed())
	g.Expect(os.Symlink(filepath.Join(outside, report.FileName), filepath.Join(evidence, "link"))).To(Succeed())
	g.Expect(os.Symlink(outside, filepath.Join(evidence, "folder"))).To(Succeed())
	part.Results[0].Artifacts = []string{
		"evidence/a/diff.txt", "evidence/a/link", "evidence/a/folder/report.json", "../report.json", filepath.Join(outside, report.FileName),
	}

	gathered, err := part.GatherEvidence(out)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(gathered.Results[0].Artifacts).To(HaveLen(1))
	kept := filepath.Join(out, gathered.Results[0].Artifacts[0])
	g.Expect(os.ReadFile(kept)).To(BeEquivalentTo("kept"))
	g.Expect(os.ReadDir(filepath.Dir(kept))).To(HaveLen(1))
	g.Expect(gathered.Warnings).To(ConsistOf(HavePrefix("4 files of evidence could not be read")))
}

func TestOnlyPartsThatBringSomethingCountAsExpected(t *testing.T) {
	a, b := passed("a", "3.4.3"), passed("b", "3.4.3")
	rerun := func(results ...report.Result) *report.Report {
		part := run(results...)
		part.Started = part.Started.Add(time.Hour)
		return part
	}
	installed := func(install string) *report.Report {
		part := run(a)
		part.Environments = []report.Environment{{Backend: a.Backend, Install: install}}
		return part
	}
	for name, test := range map[string]struct {
		parts []*report.Report
		want  exit.Code
	}{
		"two runs of one cell":   {[]*report.Report{run(a, b), rerun(a, b)}, 125},
		"a rerun of one variant": {[]*report.Report{rerun(b), run(a, b)}, 125},
		"two releases":           {[]*report.Report{run(a), run(passed("a", "3.3.6"))}, 0},
		"two selections":         {[]*report.Report{run(a), run(b)}, 0},
		"two ways of installing": {[]*report.Report{installed("helm"), installed("manifests")}, 0},
		"both cells and a rerun": {[]*report.Report{run(a), run(b), rerun(b)}, 0},
	} {
		g := NewWithT(t)
		merged := merge(g, test.parts...)
		merged.ExpectParts(test.parts, 2)
		g.Expect(merged.ExitCode()).To(Equal(test.want), name)
	}
}

func TestAMatrixThatIsTooLargeIsRefused(t *testing.T) {
	var together, upgrades []report.Result
	var apart []*report.Report
	for i := range 600 {
		release := fmt.Sprint("3.4.", i)
		result := passed(fmt.Sprint("s", i), release)
		together, apart = append(together, result), append(apart, run(result))
		upgrades = append(upgrades, passed("a", release), reporttest.With(passed("b", "3.4.0"), func(r *report.Result) { r.From = release }))
	}
	for _, parts := range [][]*report.Report{{run(together...)}, apart, {run(upgrades...)}} {
		_, err := report.Merge(parts)
		NewWithT(t).Expect(err).To(And(MatchError(ContainSubstring("600 columns, more than the limit")), WithTransform(exit.CodeOf, Equal(exit.Usage))))
	}
}

func TestARerunNeverHidesAnEarlierFailure(t *testing.T) {
	g := NewWithT(t)
	late := failed("a", "3.4.3")
	early := reporttest.With(late, func(r *report.Result) { r.Step = "synced" })
	g.Expect(merge(g, run(late), run(early)).Results).To(ConsistOf(early))
	g.Expect(merge(g, run(early), run(late)).Results).To(ConsistOf(early))
}
