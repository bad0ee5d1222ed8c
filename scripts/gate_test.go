package scripts_test

import (
	"fmt"
	"testing"

	. "github.com/onsi/gomega"
)

const pinFile = "argo cd/Chart.yaml"

func (r runner) gate(code int, env ...string) (stderr string) {
	r.t.Helper()
	for _, name := range []string{"calls", "outputs", "summary"} {
		r.write(name, "")
	}
	job := []string{"GATE_OUT=out", "GITHUB_OUTPUT=outputs", "GITHUB_STEP_SUMMARY=summary", "GITHUB_TOKEN=secret"}
	_, stderr = r.expect(code, append(job, env...), r.script("gate"))
	return stderr
}

// bumpChart commits one version of the chart, and leaves another checked out.
func (r runner) bumpChart(from, to string) {
	r.write(pinFile, "dependencies: [{name: argo-cd, version: "+from+"}]")
	r.expect(0, []string{"GIT_CONFIG_GLOBAL=/dev/null"}, "sh", "-c",
		`git init -q && git add "$0" && git -c user.name=test -c user.email=test@example.com commit -qm pin`, pinFile)
	r.write(pinFile, "dependencies: [{name: argo-cd, version: "+to+"}]")
}

func TestGateReadsBothReleasesFromTheBumpedFile(t *testing.T) {
	r := newRunner(t)
	r.bumpChart("9.4.0", "9.5.0")
	r.gate(0, "GATE_FILE="+pinFile, "GATE_BASE=HEAD")
	r.Expect(r.read("outputs")).To(Equal("from=3.3.6\nto=3.4.3\n"))
	r.Expect(r.read("calls")).To(Equal("[compare][--from][3.3.6][--to][3.4.3][--out][out/compare]\n" +
		"[rehearse][--from][3.3.6][--to][3.4.3][--out][out/rehearse][--][.]\n"))
	r.Expect(r.read("summary")).To(MatchRegexp("(?s)page of compare.*page of rehearse"))
}

func TestGatePassesAChartBumpThatKeepsTheRelease(t *testing.T) {
	r := newRunner(t)
	r.bumpChart("9.4.0", "9.4.1")
	r.gate(0, "GATE_FILE="+pinFile, "GATE_BASE=HEAD")
	r.Expect(r.read("calls")).To(BeEmpty())
	r.Expect(r.read("summary")).To(ContainSubstring("does not change"))
}

func TestGateKeepsInputsAsText(t *testing.T) {
	r := newRunner(t)
	r.gate(0, "GATE_FROM=3.3.6", "GATE_TO=3.4", "GATE_ACCEPT=a/b, c\r\n*\n", "GATE_DIRECTORY=-my $(echo apps)",
		"GATE_COMPARE_ARGUMENTS=one; echo two", "GATE_MIN_COVERAGE=90", "GATE_REHEARSE_ARGUMENTS=--apps=my apps.yaml\r\n\n  --offline\n")
	r.Expect(r.read("calls")).To(Equal(
		"[compare][--from][3.3.6][--to][3.4.7][--out][out/compare][--accept=a/b][--accept=c][--accept=*][one; echo two]\n" +
			"[rehearse][--from][3.3.6][--to][3.4.7][--out][out/rehearse][--min-coverage=90][--apps=my apps.yaml][--offline][--][-my $(echo apps)]\n"))

	r.gate(0, "GATE_FROM=3.3.6", "GATE_TO=3.4.3", "GATE_DIRECTORY=")
	r.Expect(r.read("calls")).NotTo(ContainSubstring("rehearse"))
}

func TestGateRunsBothAndEndsWithTheWorstCode(t *testing.T) {
	r := newRunner(t)
	for _, c := range []struct{ compare, rehearse, want int }{{1, 0, 1}, {0, 1, 1}, {125, 1, 1}, {1, 125, 1}, {2, 0, 2}, {1, 130, 130}, {0, 125, 125}} {
		r.gate(c.want, "GATE_FROM=3.3.6", "GATE_TO=3.4.3", fmt.Sprint("COMPARE_CODE=", c.compare), fmt.Sprint("REHEARSE_CODE=", c.rehearse))
		r.Expect(r.read("calls")).To(ContainSubstring("[rehearse]"))
	}
	r.Expect(r.read("summary")).To(HaveSuffix("rehearse: exit code 125\n\nNo report was written: see the log.\n"))
}

func TestGateNeverPassesWhatItCannotRead(t *testing.T) {
	r := newRunner(t)
	r.bumpChart("9.4.0", "9.5.0")
	for want, env := range map[string][]string{
		"both 'from' and 'to'":   {"GATE_FROM=3.3.6"},
		"set 'base'":             {"GATE_FILE=" + pinFile},
		"fetch-depth: 0":         {"GATE_FILE=" + pinFile, "GATE_BASE=0123456789abcdef"},
		"no such file":           {"GATE_FILE=missing.yaml", "GATE_BASE=HEAD"},
		"pins no exact version":  {"GATE_FILE=bin/argocd-conformance", "GATE_BASE=HEAD"},
		"stand for one release":  {"GATE_FROM=3.3.6", "GATE_TO=supported"},
		"not an Argo CD release": {"GATE_FROM=3.3.6", "GATE_TO=3.4.3\nother=output"},
	} {
		r.Expect(r.gate(2, env...)).To(ContainSubstring(want))
		r.Expect(r.read("calls") + r.read("outputs")).To(BeEmpty())
	}
}
