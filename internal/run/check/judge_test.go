package check

import (
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/run/timeline"
)

const sevenReplicas = "resources: {ref: Deployment/api, path: .spec.replicas, equals: 7}"

func TestAStatusOfTheCommitBeforeMeetsNothing(t *testing.T) {
	for _, conditions := range []string{"app: {sync: Synced}", "resources: {ref: Application, path: .status.sync.status, equals: Synced}"} {
		g, s := NewWithT(t), begin().commit("second").open()
		g.Expect(s.meets(conditions)).To(BeFalse(), conditions)
		judge := s.judge(conditions)
		g.Expect(judge.Met(s.events)).To(BeFalse())
		g.Expect(judge.Seen(s.events)).To(Equal("the app was not compared with the latest commit"))
		g.Expect(s.sees("second", outOfSync).meets(conditions)).To(BeFalse())
		g.Expect(s.status(synced).meets(conditions)).To(BeTrue())
	}
}

func TestAnAppOnAnotherRevisionIsNotTiedToTheHead(t *testing.T) {
	s := begin().status("spec: {source: {targetRevision: v1}}").commit("second").open()
	NewWithT(t).Expect(s.meets("app: {sync: Synced}")).To(BeTrue())
}

func TestUnknownCountsOnceTheCommitIsConfirmed(t *testing.T) {
	g, s := NewWithT(t), begin().status("status: {sync: {status: Unknown, revision: main}}").mark(timeline.Confirmed).commit("second").open()
	g.Expect(s.meets("app: {sync: Unknown}")).To(BeFalse())
	g.Expect(s.mark(timeline.Confirmed).meets("app: {sync: Unknown}")).To(BeTrue())
}

func TestAStatusFromBeforeALiveChangeNeedsProof(t *testing.T) {
	g, s := NewWithT(t), begin().mark(timeline.Disturbed).replicas(1).open()
	judge := s.judge("app: {sync: Synced}")
	g.Expect(judge.Met(s.events)).To(BeFalse())
	g.Expect(judge.AwaitsProof()).To(BeTrue())
	g.Expect(judge.Met(s.mark(timeline.Settled).events)).To(BeTrue())

	reacting := begin().mark(timeline.Disturbed).replicas(1).open().status(outOfSync).status(synced)
	g.Expect(reacting.meets("app: {sync: Synced}")).To(BeTrue())
}

func TestConditionsMustHoldAtOnce(t *testing.T) {
	g, s := NewWithT(t), begin().replicas(2).open().status(outOfSync).replicas(7, 2).status(synced)
	const both = "{app: {sync: Synced}, " + sevenReplicas + "}"
	g.Expect(s.meets(both)).To(BeFalse())
	g.Expect(s.replicas(7).meets(both)).To(BeTrue())
}

func TestADipIsSeenAndTold(t *testing.T) {
	g, s := NewWithT(t), begin().replicas(2, 7).open().replicas(7, 2, 4, 7)
	judge := s.judge("{app: {sync: Synced}, " + sevenReplicas + "}")
	g.Expect(judge.Broken(s.events)).To(BeTrue())
	g.Expect(judge.Wanted()).To(Equal("sync Synced, Deployment/api .spec.replicas equal to 7"))
	g.Expect(judge.Seen(s.events)).To(Equal("Deployment/api .spec.replicas went 7, 2, 4, 7"))
}

func TestAnObjectThatIsReplacedBreaksAHold(t *testing.T) {
	NewWithT(t).Expect(begin().replicas(7).open().remove("Deployment/api").replicas(7).breaks(sevenReplicas)).To(BeTrue())
}

func TestASlowWatchNeitherBreaksAHoldNorHidesADip(t *testing.T) {
	// The Deployment reached 7 before the app was Synced, but its watch said so later.
	late := func() *story {
		s := begin().replicas(2, 7).status(synced)
		n := len(s.events)
		s.events[n-2], s.events[n-1] = s.events[n-1], s.events[n-2]
		s.window.Start, s.window.CountFrom = n-1, n-1
		return s
	}
	g := NewWithT(t)
	g.Expect(late().breaks(sevenReplicas)).To(BeFalse())
	g.Expect(late().replicas(2, 7).breaks(sevenReplicas)).To(BeTrue())
}

func TestTheValuesOfASecretAreNotTold(t *testing.T) {
	g, s := NewWithT(t), begin().watch("Secret", namespace).put("Secret/key", "{metadata: {uid: u}, data: {token: hunter2}}").open()
	for _, path := range []string{".data.token", ".metadata.uid, .data.token", ".data.token | tonumber", ".data.token[]"} {
		judge := s.judge("resources: {ref: Secret/key, path: '" + path + "', equals: other}")
		g.Expect(judge.Broken(s.events)).To(BeTrue())
		g.Expect(judge.Seen(s.events)).To(And(ContainSubstring("Secret/key"), Not(ContainSubstring("hunter2"))))
	}
}
