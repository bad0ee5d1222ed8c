package check

import (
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
	return Hopeless(read[scenario.Conditions](wanted), known, s.window, s.window.Start, argocd.FastTimers())
}

func (s *story) heals(times int) *story {
	for range times {
		s.status(healing).status(succeeded)
	}
	return s
}

func TestSymptoms(t *testing.T) {
	const wantSynced, twoReplicas = "app: {sync: Synced}", "resources: {ref: Deployment/api, path: .spec.replicas, equals: 2}"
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
		"a sync that gave up":        {drifted().status(syncing).status(gaveUp), wantSynced, "", "the sync gave up"},
		"a failure with a retry":     {drifted().status(syncing).status("status: {operationState: {phase: Failed}}"), wantSynced, "", ""},
		"a failure that is wanted":   {drifted().status(syncing).status(gaveUp), "app: {operation: Failed, health: Degraded}", "", ""},
		"an earlier step's failure":  {drifted().status(syncing).status(gaveUp).open(), wantSynced, "", ""},
		"an older commit's failure":  {drifted().status(syncing).status(gaveUp).commit("second"), wantSynced, "", ""},
		"Unknown":                    {drifted().status("status: {sync: {status: Unknown}}"), wantSynced, "", "Argo CD cannot compare the app"},
		"the known symptom":          {drifted(), sevenReplicas, twoReplicas, "the known symptom stayed"},
		"that during a sync":         {drifted().status(syncing), sevenReplicas, twoReplicas, ""},
		"that during a rollout":      {drifted().status("status: {health: {status: Progressing}}"), sevenReplicas, twoReplicas, ""},
		"that before a comparison":   {drifted().commit("second"), sevenReplicas, twoReplicas, ""},
		"another symptom":            {drifted().replicas(3), sevenReplicas, twoReplicas, ""},
	} {
		var reason string
		if symptom := must(c.story.detector(c.wanted, c.matching).Next(c.story.events)); symptom != nil {
			reason = symptom.Reason
		}
		if reason != c.reason {
			t.Errorf("%s: the symptom is %q, not %q", name, reason, c.reason)
		}
	}
}

func TestASymptomThatGoesAwayStartsAnew(t *testing.T) {
	g, s := NewWithT(t), begin().open().status(outOfSync)
	detector := s.detector("app: {sync: Synced}", "app: {sync: OutOfSync}")
	first := must(detector.Next(s.events))
	g.Expect(first.Ripe).To(Equal(s.events[len(s.events)-1].At + grace))
	g.Expect(detector.Next(s.mark(timeline.Refreshed).events)).To(BeIdenticalTo(first))
	g.Expect(first.Lasts()).To(BeTrue())

	second := must(detector.Next(s.status(synced).status(outOfSync).events))
	g.Expect(first.Lasts()).To(BeFalse())
	g.Expect(second.Ripe).To(BeNumerically(">", first.Ripe))
}

func TestAnyActivityEndsAStandstill(t *testing.T) {
	g, s := NewWithT(t), begin().open()
	detector := Standstill(s.window, argocd.FastTimers())
	still := must(detector.Next(s.events))
	g.Expect(detector.Next(s.status("status: {reconciledAt: later}").events)).To(BeIdenticalTo(still))
	g.Expect(detector.Next(s.replicas(3).events)).NotTo(BeIdenticalTo(still))
	g.Expect(detector.Next(s.status(syncing).events)).To(BeNil())
}

func TestPatienceOutlastsTheBackOffOfSelfHeal(t *testing.T) {
	for attempts, pause := range map[string]time.Duration{"0": 5 * time.Second, "3": 18 * time.Second, "5": 162 * time.Second, "99": 5 * time.Minute} {
		s := begin().status(outOfSync, "spec: {syncPolicy: {automated: {selfHeal: true}}}",
			"status: {operationState: {operation: {sync: {autoHealAttemptsCount: "+attempts+"}}}}")
		app := &timeline.App{Application: s.events[len(s.events)-1].App}
		NewWithT(t).Expect(Patience(app, argocd.StockTimers())).To(Equal(pause + grace))
	}
}
