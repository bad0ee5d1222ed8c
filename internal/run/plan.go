package run

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"slices"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario/feature"
)

// Job is one case on one release and one Kubernetes version. It has one result.
type Job struct {
	Case       *scenario.Case
	Release    release.Release
	Kubernetes string
	// From is the release on which an upgrade starts. It is zero for other cases, and where there is none.
	From release.Release
}

// absent returns those of a job's features that its release does not have.
func (o Options) absent(job Job) feature.Inventory {
	absent := o.Inventory.Named(job.Case.Features...).AbsentFrom(job.Release.Version)
	// A control still serves its other features, and a known entry may say what a release does without the feature.
	saysWhatHappens := func(known scenario.Known) bool {
		return known.Cause == "change" && known.ArgoCD != nil && known.ArgoCD.Contains(job.Release.Version)
	}
	servesOthers := job.Case.Control && len(absent) < len(job.Case.Features)
	// One that asks AWS cannot do without the stand-in.
	if servesOthers && !job.Case.AsksAWS() || slices.ContainsFunc(job.Case.Known, saysWhatHappens) {
		return nil
	}
	return absent
}

// awsStandIn has the releases that heed AWS_ENDPOINT_URL.
var awsStandIn = release.Span{Since: "3.4.0"}

// whySkipped is empty for a job that is to be played.
func (o Options) whySkipped(job Job) string {
	if absent := o.absent(job); len(absent) > 0 {
		return "this release does not have " + absent.Describe()
	}
	if o.Guest != nil {
		return o.Guest.WhySkipped(job.Case)
	}
	if first := cmp.Or(job.From, job.Release).Version; !awsStandIn.Contains(first) && job.Case.AsksAWS() {
		return fmt.Sprintf("Argo CD %s would call the real AWS; the harness can stand in for it %s", first, awsStandIn.Words())
	}
	if job.Case.Upgrades() && job.From == (release.Release{}) {
		return "there is no older release to upgrade from; add one to --argocd, or name one with --upgrade-from"
	}
	return ""
}

// plan lists the run's jobs in an order that does not depend on how they were named.
func (o Options) plan() []Job {
	releases := slices.SortedStableFunc(slices.Values(o.Releases), func(a, b release.Release) int {
		return cmp.Or(release.Compare(a.Version, b.Version), cmp.Compare(a.Binary, b.Binary))
	})
	cases := slices.SortedFunc(slices.Values(o.Cases), func(a, b *scenario.Case) int { return cmp.Compare(a.Name, b.Name) })
	var jobs []Job
	for _, kubernetes := range slices.SortedFunc(slices.Values(o.Kubernetes), release.Compare) {
		for _, r := range releases {
			for _, c := range cases {
				job := Job{Case: c, Release: r, Kubernetes: kubernetes}
				if from := *cmp.Or(o.From, &releases[0]); c.Upgrades() && precedes(from, r) {
					job.From = from
				}
				jobs = append(jobs, job)
			}
		}
	}
	return jobs
}

// precedes allows a user's binary to follow the release that it reports, since it may be built from a later commit.
func precedes(from, to release.Release) bool {
	order := release.Compare(from.Version, to.Version)
	return order < 0 || order == 0 && from != to && to.Binary != ""
}

// shard deals the jobs out in turn, so that every part gets as many of each release, give or take one.
func (o Options) shard(jobs []Job) ([]Job, *report.Shard) {
	if o.Shard == nil {
		return jobs, nil
	}
	digest := sha256.New()
	fmt.Fprintln(digest, o.Backend.Name(), o.Install, o.Timers.Name, o.IgnoreKnown)
	var mine []Job
	for i, job := range jobs {
		fmt.Fprintln(digest, job.Case.Name, job.Case.Digest, job.Release.Version, job.From.Version, job.Kubernetes)
		if i%o.Shard.Count == o.Shard.Index-1 {
			mine = append(mine, job)
		}
	}
	return mine, &report.Shard{Index: o.Shard.Index, Count: o.Shard.Count, Plan: hex.EncodeToString(digest.Sum(nil)[:8])}
}

// DescribeVisit writes what the run of a Guest would do.
func (o Options) DescribeVisit(w io.Writer) error {
	o, err := o.withCatalogue()
	if err != nil {
		return err
	}
	jobs, _ := o.shard(o.plan())
	o.Guest.Describe(w, lists.Map(jobs, func(job Job) *scenario.Case { return job.Case }), func(c *scenario.Case) string {
		return o.whySkipped(Job{Case: c, Release: o.Releases[0]})
	})
	return nil
}
