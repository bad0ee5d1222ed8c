package check

import (
	"fmt"
	"slices"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/run/timeline"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

const sevenReplicas = "resources: {ref: Deployment/api, path: .spec.replicas, equals: 7}"

func TestAStatusOfTheCommitBeforeMeetsNothing(t *testing.T) {
	for _, conditions := range []string{"app: {sync: Synced}", "resources: {ref: Application, path: .status.sync.status, equals: Synced}"} {
		g, s := NewWithT(t), begin().commit("second").open()
		g.Expect(s.meets(conditions)).To(BeFalse(), conditions)
		judge := s.judge(conditions)
		g.Expect(judge.Met(s.events)).To(BeFalse())
		g.Expect(judge.Observed(s.events)).To(Equal("the app was not compared with the latest commit"))
		g.Expect(s.sees("second", outOfSync).meets(conditions)).To(BeFalse())
		g.Expect(s.status(synced).meets(conditions)).To(BeTrue())
	}
}

func TestAnAppOnAnotherRevisionOrOnLocalManifestsIsNotTiedToTheHead(t *testing.T) {
	for _, patch := range []string{"spec: {source: {targetRevision: 0123abc}}", "status: {operationState: {operation: {sync: {manifests: [local]}}}}"} {
		s := begin().status(patch).prove().commit("second").open()
		NewWithT(t).Expect(s.meets("app: {sync: Synced}")).To(BeTrue(), patch)
	}
}

func TestUnknownCountsOnceTheCommitIsConfirmed(t *testing.T) {
	g, s := NewWithT(t), begin().status("status: {sync: {status: Unknown, revision: main}}").mark(timeline.Confirmed).commit("second").open()
	judge := s.judge("app: {sync: Unknown}")
	g.Expect(judge.Met(s.events)).To(BeFalse())
	g.Expect(judge.AwaitsProof()).To(BeTrue())
	g.Expect(s.mark(timeline.Confirmed).meets("app: {sync: Unknown}")).To(BeTrue())
}

func TestAStatusCountsOnlyOnceItHasSeenTheLatestChange(t *testing.T) {
	const progressing = "status: {health: {status: Progressing}}"
	edited := func() *story { return begin().mark(timeline.Changed).replicas(1).open() }
	deployed := func() *story { return begin().commit("second").open().status(syncing).sees("second", outOfSync) }
	for name, c := range map[string]struct {
		story      *story
		conditions string
		met        bool
	}{
		"Synced from before an edit":            {edited(), "sync: Synced", false},
		"the same, proved":                      {edited().prove(), "sync: Synced", true},
		"a proof that a write overtook":         {edited().mark(timeline.Proving).replicas(3).mark(timeline.Proved), "sync: Synced", false},
		"a proof beside a report of progress":   {edited().mark(timeline.Proving).put("Deployment/api", "{spec: {replicas: 1}, status: {ready: 1}}").mark(timeline.Proved), "sync: Synced", true},
		"Synced again, but not proved":          {edited().status(outOfSync).status(synced), "sync: Synced", false},
		"OutOfSync in answer to an edit":        {edited().status(outOfSync).status(synced), "sync: OutOfSync", true},
		"OutOfSync after two edits":             {edited().mark(timeline.Changed).status(outOfSync), "sync: OutOfSync", false},
		"the sync from before an edit":          {edited(), "operation: Succeeded", false},
		"a sync since the edit":                 {edited().status(healing).status(succeeded), "operation: Succeeded", true},
		"OutOfSync from before the sync's end":  {deployed().status(succeeded), "sync: OutOfSync, operation: Succeeded", false},
		"Healthy from before the sync's writes": {deployed().prove(), "health: Healthy", false},
		"Healthy from before its last write":    {deployed().replicas(1).status(succeeded, synced).replicas(2), "health: Healthy", false},
		"a brief rollout":                       {deployed().replicas(1).status(succeeded, synced).status(progressing).status(synced), "sync: Synced, health: Progressing", true},
	} {
		if met := c.story.meets("app: {" + c.conditions + "}"); met != c.met {
			t.Errorf("%s: met is %t", name, met)
		}
	}
}

func TestAnObjectsStatusCountsOnlyForItsOwnGeneration(t *testing.T) {
	const ready, object = "resources: {ref: Deployment/api, path: .status.ready, equals: 2}", "{metadata: {generation: 2}, status: {ready: 2, observedGeneration: %d}}"
	g, s := NewWithT(t), begin().put("Deployment/api", fmt.Sprintf(object, 1)).open()
	g.Expect(s.meets(ready)).To(BeFalse())
	g.Expect(s.put("Deployment/api", fmt.Sprintf(object, 2)).meets(ready)).To(BeTrue())
}

func TestALeftoverBreaksAHoldOnlyOnceItIsProved(t *testing.T) {
	g, s := NewWithT(t), begin().mark(timeline.Changed).replicas(1).open()
	judge := s.judge("app: {sync: OutOfSync}")
	g.Expect(judge.Broken(s.events)).To(BeFalse())
	g.Expect(judge.AwaitsProof()).To(BeTrue())
	g.Expect(judge.Broken(s.prove().events)).To(BeTrue())

	flickering := begin().mark(timeline.Changed).replicas(1).open().status(outOfSync).replicas(2).status(synced).status(outOfSync)
	g.Expect(flickering.breaks("app: {sync: OutOfSync}")).To(BeTrue())
}

func TestAKnownSymptomMustBelongToWhatFailed(t *testing.T) {
	const api, behind = "resources: {ref: Deployment/api", "status: {resources: [{kind: Deployment, namespace: home, name: api, status: OutOfSync}]}"
	const misspelt = "resources: {ref: Deployment/apy, path: .spec.replicas, equals: 7}"
	for _, c := range []struct {
		status, failed, symptom string
		belongs                 bool
	}{
		{synced, sevenReplicas, api + ", path: .spec.replicas, equals: 2}", true},
		{synced, sevenReplicas, api + ", path: .spec, equals: {replicas: 2}}", true},
		{synced, sevenReplicas, api + ", absent: true}", true},
		{synced, sevenReplicas, api + "}", false},
		{synced, sevenReplicas, api + ", path: .spec.replica, absent: true}", false},
		{synced, sevenReplicas, "app: {sync: Synced}", false},
		{synced, sevenReplicas, "app: {health: Degraded}", false},
		{behind, sevenReplicas, "app: {operation: Failed}", true},
		{behind, misspelt, "app: {operation: Failed}", false},
		{synced, misspelt, api + ", path: .spec.replicas, equals: 2}", false},
		{synced, "app: {health: Degraded}", "app: {health: Healthy}", true},
		{synced, "app: {health: Degraded}", "app: {sync: Synced}", false},
		{synced, "app: {health: Degraded}", api + ", path: .status.ready, absent: true}", true},
		{synced, "app: {health: Degraded}", api + ", path: .spec.replicas, equals: 2}", false},
		{synced, "app: {sync: Synced, health: Degraded}", "app: {sync: Synced}", false},
	} {
		s := begin().replicas(2).status(c.status).prove().open()
		judge := s.judge(c.failed)
		if must(judge.Met(s.events)) || judge.Belongs(read[scenario.Conditions](c.symptom)) != c.belongs {
			t.Errorf("%s belongs to a failure of %s: want %t", c.symptom, c.failed, c.belongs)
		}
	}
}

func TestConditionsMustHoldAtOnce(t *testing.T) {
	g, s := NewWithT(t), begin().replicas(2).open().status(outOfSync).replicas(7, 2).status(synced)
	const both = "{app: {sync: Synced}, " + sevenReplicas + "}"
	g.Expect(s.meets(both)).To(BeFalse())
	g.Expect(s.replicas(7).prove().meets(both)).To(BeTrue())
}

func TestADipIsSeenAndTold(t *testing.T) {
	g, s := NewWithT(t), begin().replicas(2, 7).open().replicas(7, 2, 4, 7)
	judge := s.judge("{app: {sync: Synced}, " + sevenReplicas + "}")
	g.Expect(judge.Broken(s.events)).To(BeTrue())
	g.Expect(judge.Wanted()).To(Equal("sync Synced, Deployment/api .spec.replicas equal to 7"))
	g.Expect(judge.Observed(s.events)).To(Equal("Deployment/api .spec.replicas went 7, 2, 4, 7"))
}

func TestAnObjectThatIsReplacedBreaksAHold(t *testing.T) {
	NewWithT(t).Expect(begin().replicas(7).open().remove("Deployment/api").replicas(7).breaks(sevenReplicas)).To(BeTrue())
}

func TestADecisionIsTakenBackIfAnEventIsPutInBeforeIt(t *testing.T) {
	g, s := NewWithT(t), begin().replicas(2, 7).status(synced).open()
	judge := s.judge(sevenReplicas)
	late := len(s.events) - 2
	g.Expect(judge.Broken(slices.Delete(slices.Clone(s.events), late, late+1))).To(BeTrue())
	g.Expect(judge.Broken(s.events)).To(BeFalse())
}

func TestTheValuesOfASecretAreNotTold(t *testing.T) {
	g, s := NewWithT(t), begin().watch("Secret", namespace).put("Secret/key", "{metadata: {uid: u}, data: {token: hunter2}}").open()
	for _, path := range []string{".data.token", ".metadata.uid, .data.token", ".data.token | tonumber", ".data.token[]"} {
		judge := s.judge("resources: {ref: Secret/key, path: '" + path + "', equals: other}")
		g.Expect(judge.Broken(s.events)).To(BeTrue())
		g.Expect(judge.Observed(s.events)).To(And(ContainSubstring("Secret/key"), Not(ContainSubstring("hunter2"))))
	}
}

func TestAChangeOfTheSpecEndsAProof(t *testing.T) {
	g, s := NewWithT(t), begin().status("spec: {source: {path: other}}").open()
	g.Expect(s.meets("app: {sync: Synced}")).To(BeFalse())
	g.Expect(s.prove().meets("app: {sync: Synced}")).To(BeTrue())
}
