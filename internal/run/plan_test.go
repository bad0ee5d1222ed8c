package run

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario/feature"
)

// brokenBackend never has a cluster.
type brokenBackend struct{ backend.Backend }

func (brokenBackend) Name() string { return "broken" }

func (brokenBackend) Start(context.Context, backend.Options) (backend.Cluster, error) {
	return nil, errors.New("etcd would not start")
}

const upgrade = ", {name: upgrade, upgrade: {}}"

// newCase returns a case with further fields and steps, each written with a comma before it.
func newCase(name, fields, steps string) *scenario.Case {
	cases, err := scenario.Parse(name, fmt.Appendf(nil, `{apiVersion: argocd-conformance/v1, kind: Scenario, name: %s %s, steps: [
		{name: install, commit: {fixture: api}} %s, {name: synced, eventually: {app: {sync: Synced}}}]}`, name, fields, steps), nil)
	if err != nil {
		panic(err)
	}
	return cases[0]
}

func options(versions []string, cases ...*scenario.Case) Options {
	o := Options{Backend: brokenBackend{}, Cases: cases, Kubernetes: []string{"1.34.3"}, Timers: argocd.FastTimers()}
	for _, version := range versions {
		o.Releases = append(o.Releases, release.Release{Version: version})
	}
	return o
}

func sevenCases() Options {
	o := options([]string{"3.10.0", "2.12.3", "3.4.3"})
	for i := range 7 {
		o.Cases = append(o.Cases, newCase(fmt.Sprint("case-", i), "", ""))
	}
	o.Kubernetes = []string{"1.34.3", "1.29.4"}
	return o
}

func shardOf(o Options, index, count int) ([]Job, *report.Shard) {
	o.Shard = &report.Shard{Index: index, Count: count}
	return o.shard(o.plan())
}

func TestShardsAreWholeEvenAndRepeatable(t *testing.T) {
	g, o := NewWithT(t), sevenCases()
	reversed := o
	reversed.Cases, reversed.Releases, reversed.Kubernetes = slices.Clone(o.Cases), slices.Clone(o.Releases), slices.Clone(o.Kubernetes)
	slices.Reverse(reversed.Cases)
	slices.Reverse(reversed.Releases)
	slices.Reverse(reversed.Kubernetes)
	_, first := shardOf(o, 1, 1)
	for count := 1; count <= 9; count++ {
		dealt := map[Job]int{}
		for index := 1; index <= count; index++ {
			jobs, shard := shardOf(o, index, count)
			again, sameShard := shardOf(reversed, index, count)
			g.Expect(slices.Equal(jobs, again)).To(BeTrue())
			g.Expect([]string{shard.Plan, sameShard.Plan}).To(HaveEach(first.Plan))
			g.Expect(len(jobs)).To(BeElementOf(42/count, (42+count-1)/count))
			for _, job := range jobs {
				dealt[job]++
			}
		}
		g.Expect(dealt).To(And(HaveLen(42), HaveEach(1)))
	}
}

func TestShardsOfDifferentRunsHaveDifferentPlans(t *testing.T) {
	_, plain := shardOf(sevenCases(), 1, 2)
	for difference, change := range map[string]func(*Options){
		"cases":      func(o *Options) { o.Cases = o.Cases[1:] },
		"content":    func(o *Options) { o.Cases[0] = newCase("case-0", "", ", {name: sync, sync: {}}") },
		"releases":   func(o *Options) { o.Releases[0].Version = "3.10.1" },
		"Kubernetes": func(o *Options) { o.Kubernetes[0] = "1.34.4" },
		"timers":     func(o *Options) { o.Timers = argocd.StockTimers() },
		"known":      func(o *Options) { o.IgnoreKnown = true },
	} {
		o := sevenCases()
		change(&o)
		_, other := shardOf(o, 1, 2)
		NewWithT(t).Expect(other.Plan).NotTo(Equal(plain.Plan), difference)
	}
}

func TestAnUpgradeStartsOnAnOlderRelease(t *testing.T) {
	paths := func(o Options) (paths []string) {
		for _, job := range o.plan() {
			paths = append(paths, job.From.Version+">"+job.Release.String())
		}
		return paths
	}
	g, o := NewWithT(t), options([]string{"3.10.0", "3.5.0", "3.5.0-rc1"}, newCase("a", "", upgrade))
	g.Expect(paths(o)).To(Equal([]string{">3.5.0-rc1", "3.5.0-rc1>3.5.0", "3.5.0-rc1>3.10.0"}))
	o.From, o.Releases = &release.Release{Version: "3.5.0"}, append(o.Releases, release.Release{Version: "3.5.0", Binary: "/argocd"})
	g.Expect(paths(o)).To(Equal([]string{">3.5.0-rc1", ">3.5.0", "3.5.0>/argocd", "3.5.0>3.10.0"}))
}

func TestWhatWasNotPlayedIsNeverAPass(t *testing.T) {
	g, o := NewWithT(t), options([]string{"3.4.3"}, newCase("a", "", ""), newCase("b", "", upgrade))
	o.Out, o.Repeat = t.TempDir(), 2
	skipped := ended(report.Skipped, report.Inconclusive, "no older release")
	g.Expect(Run(t.Context(), o)).To(HaveField("Results", ConsistOf(ended(report.Error, report.Inconclusive, "etcd would not start"), skipped)))

	interrupted, cancel := context.WithCancel(t.Context())
	cancel()
	g.Expect(Run(interrupted, o)).To(And(HaveField("Interrupted", true), HaveField("Results", ContainElement(ended(report.NotRun, report.Inconclusive, "")))))

	o.Shard = &report.Shard{Index: 3, Count: 3}
	_, err := Run(t.Context(), o)
	g.Expect(exit.CodeOf(err)).To(Equal(exit.Usage))
}

func TestACaseIsSkippedOnAReleaseWithoutItsFeature(t *testing.T) {
	g, o := NewWithT(t), options([]string{"2.12.3", "3.1.0-rc1", "3.4.3"}, newCase("a", "", ""))
	o.Out, o.Cases[0].Features = t.TempDir(), []string{"old", "new"}
	o.Inventory = feature.Inventory{
		{Name: "old", Span: release.Span{Since: "1.0.0", Removed: "3.4.0"}},
		{Name: "new", Span: release.Span{Since: "3.1.0"}},
	}
	r, err := Run(t.Context(), o)
	g.Expect(r, err).To(HaveField("Results", HaveExactElements(
		And(ended(report.Skipped, report.Inconclusive, "does not have new (since 3.1.0)"), HaveField("Absent", ConsistOf("new"))),
		And(ended(report.Error, report.Inconclusive, "etcd would not start"), HaveField("Absent", BeEmpty())),
		And(ended(report.Skipped, report.Inconclusive, "old (since 1.0.0, removed in 3.4.0)"), HaveField("Absent", ConsistOf("old"))),
	)))
	g.Expect(r.Results).To(HaveEach(HaveField("Features", ConsistOf("old", "new"))))

	o.Releases = o.Releases[:1]
	g.Expect(Run(t.Context(), o)).To(HaveField("ExitCode()", exit.Harness), "nothing was judged")

	oldest := o.plan()[0]
	oldest.Case.Control = true
	g.Expect(o.whySkipped(oldest)).To(BeEmpty(), "a control still serves its other feature")
	oldest.Case.Features = []string{"new"}
	g.Expect(o.whySkipped(oldest)).NotTo(BeEmpty())
}

func TestNoReleaseIsLeftToCallTheRealAWS(t *testing.T) {
	const set = `, {name: set, apply: {manifests: [{apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, metadata: {name: asks},
		spec: {generators: [{scmProvider: {awsCodeCommit: {}}}], template: {metadata: {name: found}, spec: {}}}}]}}`
	g, o := NewWithT(t), options([]string{"3.3.6", "3.4.3"}, newCase("asks", "", set), newCase("plain", "", ""), newCase("upgrades", "", set+upgrade))
	refused := Equal("Argo CD 3.3.6 would call the real AWS; the harness can stand in for it since 3.4.0")
	g.Expect(lists.Map(o.plan(), o.whySkipped)).To(HaveExactElements(refused, BeEmpty(), refused, BeEmpty(), BeEmpty(), refused))

	control := o.plan()[0]
	control.Case.Control, control.Case.Features = true, []string{"codecommit", "endpoint"}
	o.Inventory = feature.Inventory{{Name: "codecommit"}, {Name: "endpoint", Span: awsStandIn}}
	g.Expect(o.absent(control).Names()).To(ConsistOf("endpoint"), "so a report does not wait for the control")
}

func TestAReportHasTheFeaturesThatTheRunNames(t *testing.T) {
	of := func(name, feature string, control bool) *scenario.Case {
		c := newCase(name, "", "")
		c.Features, c.Control = []string{feature}, control
		return c
	}
	g, catalogue := NewWithT(t), []*scenario.Case{of("a-on", "a", false), of("a-off", "a", true), of("b-on", "b", false)}
	o := options([]string{"3.4.3"}, catalogue[0], of("mine", "a", false))
	o.Catalogue, o.Inventory = catalogue, feature.Inventory{{Name: "a"}, {Name: "b"}, {Name: "c", Uncovered: "It needs a cloud."}}
	a := report.Feature{Name: "a", Variants: []string{"a-on", "mine"}, Controls: []string{"a-off"}}
	g.Expect(o.features()).To(ConsistOf(a))
	o.Uncovered = o.Inventory[2:]
	g.Expect(o.features()).To(HaveExactElements(a, HaveField("Name", "c")))

	o.Out, o.Cases, o.Uncovered, o.Shard = t.TempDir(), catalogue, nil, &report.Shard{Index: 1, Count: 3}
	g.Expect(Run(t.Context(), o)).To(And(HaveField("Results", HaveLen(1)), HaveField("Features", HaveLen(3))))
	g.Expect(Run(t.Context(), options([]string{"3.4.3"}, newCase("plain", "", upgrade)))).To(HaveField("Features", BeEmpty()))
}
