package progress

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/report/reporttest"
	"github.com/argocd-conformance/argocd-conformance/internal/run"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

func job(name string) run.Job {
	return run.Job{Case: &scenario.Case{Heading: scenario.Heading{Name: name}}, Release: release.Release{Version: "3.4.3"}}
}

func TestALogGetsAPlainLineForEachResult(t *testing.T) {
	t.Setenv("NO_COLOR", "1")
	var log strings.Builder
	d, good := New(&log), job("good")
	d.Planned(2)
	d.Note("two\nlines \x1b[2J")
	d.Stepped(good, "install")
	d.Finished(good, reporttest.Passed("good", "3.4.3"))
	d.Freeze()
	g := NewWithT(t)
	g.Expect(log.String()).To(MatchRegexp(`^two lines.*\n\[1/2\] .*good.*\n$`))
	g.Expect(log.String()).NotTo(ContainSubstring("\x1b"))
}

func TestATerminalKeepsOnlyWhatCallsForALook(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := NewWithT(t)
		var screen strings.Builder
		written := func() string {
			synctest.Wait()
			defer screen.Reset()
			return screen.String()
		}
		d, good, bad := New(&screen), job("good"), job("bad")
		d.size = func() (int, int) { return 40, 24 }
		d.Stepped(good, "install")
		d.Stepped(bad, strings.Repeat("long-", 20))
		d.Planned(2)
		block := strings.Split(strings.TrimSpace(written()), "\n")
		g.Expect(block).To(HaveExactElements("0 of 2 done, 2 running, 0s", HaveSuffix("good: install"), MatchRegexp(`^.{20,39}$`)))

		d.Finished(good, reporttest.Passed("good", "3.4.3"))
		g.Expect(written()).To(BeEmpty())
		d.Finished(bad, reporttest.Failed("bad", "3.4.3"))
		g.Expect(written()).To(And(HavePrefix("\r\x1b[3A\x1b[J[2/2] "), ContainSubstring("bad")))

		d.Freeze()
		time.Sleep(time.Minute)
		g.Expect(written()).To(BeEmpty())
	})
}
