package check

import (
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/run/timeline"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

func (s *story) detector(wanted, matching string) *Detector {
	var known *scenario.Conditions
	if matching != "" {
		known = new(read[scenario.Conditions](matching))
	}
	return Hopeless(read[scenario.Conditions](wanted), known, s.window, argocd.FastTimers())
}

func (s *story) heals(times int) *story {
	for range times {
		s.status(healing).status(succeeded)
	}
	return s
}

func TestSymptoms(t *testing.T) {
	const wantSynced, twoReplicas = "app: {sync: Synced}", "resources: {ref: Deployment/api, path: .spec.replicas, equals: 2}"
	const awaitsHook = "status: {operationState: {syncResult: {resources: [{kind: Job, namespace: home, name: hook, hookPhase: Running}]}}}"
	drifted := func() *story { return begin().replicas(2).open().status(outOfSync) }
	for name, c := range map[string]struct {
		story                    *story
		wanted, matching, reason string
	}{
		"OutOfSync alone":            {drifted(), wantSynced, "", ""},
		"running alone":              {drifted().status(syncing), wantSynced, "", ""},
		"one self-heal":              {drifted().heals(1), wantSynced, "", ""},
		"two futile self-heals":      {drifted().heals(2), wantSynced, "", "two self-heals changed nothing"},
		"self-heals that change it":  {drifted().heals(1).replicas(3).heals(1), wantSynced, "", ""},
		"self-heals that end Synced": {drifted().heals(2).status(synced), wantSynced, "", ""},
		"a fight":                    {drifted().heals(9).status(synced).status(outOfSync).heals(1), wantSynced, "", "ten self-heals did not end the drift"},
		"a shorter fight":            {drifted().heals(8).status(synced).status(outOfSync).heals(1), wantSynced, "", ""},
		"a sync that gave up":        {drifted().status(syncing).status(gaveUp), wantSynced, "", "the sync gave up"},
		"a failure with a retry":     {drifted().status(syncing).status("status: {operationState: {phase: Failed}}"), wantSynced, "", ""},
		"a failure that is wanted":   {drifted().status(syncing).status(gaveUp), "app: {operation: Failed, health: Degraded}", "", ""},
		"an earlier step's failure":  {drifted().status(syncing).status(gaveUp).open(), wantSynced, "", ""},
		"an older commit's failure":  {drifted().status(syncing).status(gaveUp).commit("second"), wantSynced, "", ""},
		"Unknown":                    {drifted().status("status: {sync: {status: Unknown}}"), wantSynced, "", "Argo CD cannot compare the app"},
		"the known symptom":          {drifted(), sevenReplicas, twoReplicas, "the known symptom stayed"},
		"that during a sync":         {drifted().status(syncing), sevenReplicas, twoReplicas, ""},
		"that during a rollout":      {drifted().status("status: {health: {status: Progressing}}"), sevenReplicas, twoReplicas, ""},
		"a symptom of a rollout":     {drifted().status("status: {health: {status: Progressing}}"), "app: {health: Healthy}", "app: {health: Progressing}", ""},
		"a hook that still runs":     {drifted().status(syncing, awaitsHook), wantSynced, "app: {operation: Running}", ""},
		"a hook that is gone":        {drifted().watch("Job", namespace).status(syncing, awaitsHook), wantSynced, "app: {operation: Running}", "the known symptom stayed"},
		"that before a comparison":   {drifted().commit("second"), sevenReplicas, twoReplicas, ""},
		"another symptom":            {drifted().replicas(3), sevenReplicas, twoReplicas, ""},
	} {
		var reason string
		if symptoms := must(c.story.detector(c.wanted, c.matching).Next(c.story.events)); len(symptoms) > 0 {
			reason = symptoms[0].Reason
		}
		if reason != c.reason {
			t.Errorf("%s: the symptom is %q, not %q", name, reason, c.reason)
		}
	}
}

func TestASymptomThatGoesAwayStartsAnew(t *testing.T) {
	g, s := NewWithT(t), begin().replicas(2).open().status(outOfSync)
	detector := s.detector("app: {sync: Synced}", "app: {sync: OutOfSync}")
	first := must(detector.Next(s.events))
	g.Expect(first).To(ConsistOf(HaveField("Ripe", s.events[len(s.events)-1].At+2*time.Second)))
	g.Expect(detector.Next(s.mark(timeline.Refreshed).events)).To(Equal(first))
	g.Expect(detector.Next(s.status(synced).status(outOfSync).events)).To(ConsistOf(HaveField("Ripe", BeNumerically(">", first[0].Ripe))))
}

func TestAnyActivityEndsAStandstill(t *testing.T) {
	g, s := NewWithT(t), begin().open()
	detector := Standstill(s.window, argocd.FastTimers())
	still := must(detector.Next(s.events))
	g.Expect(detector.Next(s.status("status: {reconciledAt: later}").events)).To(And(HaveLen(1), Equal(still)))
	g.Expect(detector.Next(s.replicas(3).events)).NotTo(Equal(still))
	g.Expect(detector.Next(s.status(syncing).events)).To(BeEmpty())
}

func TestAWaitEndsOnlyOnceNothingCanMove(t *testing.T) {
	const ready = "{metadata: {generation: 2}, spec: {replicas: 1}, status: {observedGeneration: 2, replicas: 1, readyReplicas: 1}}"
	for name, c := range map[string]struct {
		story *story
		still bool
	}{
		"nothing":                {begin(), true},
		"a ready Deployment":     {begin().put("Deployment/api", ready), true},
		"a finished Job":         {begin().put("Job/a", "status: {conditions: [{type: Failed, status: 'True'}]}"), true},
		"a sync":                 {begin().status(syncing), false},
		"a rollout":              {begin().status("status: {health: {status: Progressing}}"), false},
		"an unready Deployment":  {begin().put("Deployment/api", strings.Replace(ready, "readyReplicas: 1", "readyReplicas: 0", 1)), false},
		"an unseen spec":         {begin().put("Deployment/api", strings.Replace(ready, "{generation: 2}", "{generation: 3}", 1)), false},
		"a starting Pod":         {begin().put("Pod/a", "status: {phase: Pending}"), false},
		"a running Job":          {begin().put("Job/a", "status: {}"), false},
		"an autoscaler":          {begin().status("status: {resources: [{kind: HorizontalPodAutoscaler, name: api}]}"), false},
		"a deletion":             {begin().put("Secret/a", "metadata: {deletionTimestamp: '2026-01-01T00:00:00Z'}"), false},
		"an orphan":              {begin().put("Secret/owned", "metadata: {ownerReferences: [{name: a}]}"), false},
		"an owner that is there": {begin().put("Secret/a", "metadata: {uid: a1}").put("Secret/owned", "metadata: {ownerReferences: [{uid: a1}]}"), true},
	} {
		symptoms := must(c.story.open().detector("resources: {ref: Secret/owned, absent: true}", "").Next(c.story.events))
		if still := len(symptoms) > 0; still != c.still {
			t.Errorf("%s: the symptoms are %v", name, symptoms)
		}
	}
}
