package rehearse

import (
	"fmt"
	"slices"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/deployment"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
)

var api = argocd.Resource{Group: "apps", Kind: "Deployment", Namespace: "shop", Name: "api"}

func apiDeployment(metadata, image string) string {
	return fmt.Sprintf(`{"metadata":{%s},"spec":{"template":{"spec":{"containers":[{"image":%q}]}}}}`, metadata, image)
}

// change alters what a phase ends with: one Deployment, Synced and at rest.
type change func(*observation, *argocd.ManagedResource)

func phase(changes ...change) *observation {
	o := &observation{State: deployment.State{Application: &argocd.Application{}}}
	o.Application.Status.Sync.Status = argocd.Synced
	resource := argocd.ManagedResource{
		Group: api.Group, Kind: api.Kind, Namespace: api.Namespace, Name: api.Name,
		Target: apiDeployment(`"name":"api"`, "one"), Live: apiDeployment(`"uid":"first"`, "one"),
	}
	for _, change := range changes {
		change(o, &resource)
	}
	o.take([]argocd.ManagedResource{resource})
	return o
}

func isUnknown(o *observation, _ *argocd.ManagedResource) {
	o.Application.Status.Sync.Status, o.trouble = argocd.Unknown, "no such chart"
}

func isAbsent(_ *observation, r *argocd.ManagedResource) { r.Live = "null" }

func gaveUp(o *observation, _ *argocd.ManagedResource) {
	o.Application.Status.OperationState, o.trouble = &argocd.OperationState{Phase: argocd.Failed}, "field is immutable"
}

func drifts(name string) change {
	return func(o *observation, _ *argocd.ManagedResource) {
		o.Application.Status.Resources = append(o.Application.Status.Resources, argocd.Resource{Kind: api.Kind, Name: name, Status: argocd.OutOfSync})
	}
}

func driftsIn(namespace, other string) change {
	return func(o *observation, _ *argocd.ManagedResource) {
		o.Application.Status.Resources = []argocd.Resource{
			{Kind: "Service", Namespace: namespace, Name: "api", Status: argocd.OutOfSync}, {Kind: "Service", Namespace: other, Name: "api", Status: argocd.Synced},
		}
	}
}

func syncs(operation deployment.Operation) change {
	return func(o *observation, _ *argocd.ManagedResource) { o.Operations = append(o.Operations, operation) }
}

func heals(refs ...string) change {
	return syncs(deployment.Operation{Automated: true, Resources: refs})
}

func runsHook(name string) change {
	return syncs(deployment.Operation{Automated: true, Hooks: []string{name}})
}

func loops(o *observation, _ *argocd.ManagedResource) {
	o.Looping = true
	o.Operations = append(o.Operations, slices.Repeat([]deployment.Operation{{Automated: true, Resources: []string{"Deployment/api"}}}, deployment.LoopLength)...)
}

func renders(metadata, image string) change {
	return func(_ *observation, r *argocd.ManagedResource) { r.Target = apiDeployment(metadata, image) }
}

func runs(uid, image string) change {
	return func(_ *observation, r *argocd.ManagedResource) { r.Live = apiDeployment(`"uid":"`+uid+`"`, image) }
}

func named(name string) change {
	return func(_ *observation, r *argocd.ManagedResource) { r.Name = name }
}

func historyOf(control, upgraded []change) history {
	return history{
		baseline: phase(), control: phase(control...), upgraded: phase(upgraded...),
		prunableBefore: []argocd.Resource{api}, prunableAfter: []argocd.Resource{api}, trackingLabel: "instance",
	}
}

func concluded(h history) report.Result {
	result := report.Result{From: "A", ArgoCD: "B", Verdict: report.Inconclusive}
	conclude(&result, deployment.App{Name: "shop"}, h)
	return result
}

func TestFindings(t *testing.T) {
	const image = ".spec.template.spec.containers[0].image"
	with := func(changes ...change) []change { return changes }
	random := func(value string) []change {
		return with(renders(`"name":"api"`, value), runs("first", value), heals("Deployment/api"))
	}
	setFails := func(o *observation, _ *argocd.ManagedResource) { o.SetError = "no such key" }
	fired := map[string]bool{}
	for name, c := range map[string]struct {
		control, upgraded []change
		adjust            func(*history)
		verdict           report.Verdict
		// want holds each finding's origin, kind and a part of its message.
		want [][3]string
	}{
		"nothing happens": {verdict: report.OK},
		"only the tracking marks change": {
			control:  with(renders(`"name":"api","labels":{"instance":"shop"}`, "one")),
			upgraded: with(renders(`"name":"api","annotations":{"argocd.argoproj.io/tracking-id":"x"}`, "one")), verdict: report.OK,
		},
		"the harness's own sync is not unasked": {upgraded: with(syncs(deployment.Operation{Hooks: []string{"Job/migrate"}})), verdict: report.OK},
		"goes Unknown": {
			control: with(loops), upgraded: with(isUnknown), verdict: report.UnexpectedFailure,
			want: [][3]string{{"upgrade", "unknown", "B cannot compare it: no such chart"}, {"existing", "looping", ""}},
		},
		"goes OutOfSync on a further object": {
			control: with(drifts("old")), upgraded: with(drifts("old"), drifts("api")), verdict: report.UnexpectedFailure,
			want: [][3]string{{"upgrade", "out-of-sync", "B: Deployment/api."}, {"existing", "out-of-sync", "Deployment/old"}},
		},
		"starts looping": {
			upgraded: with(loops, drifts("api")), verdict: report.UnexpectedFailure, want: [][3]string{{"upgrade", "looping", "Deployment/api"}},
		},
		"loops under both, and is caught Synced once": {
			control: with(loops), upgraded: with(loops, drifts("api")), verdict: report.KnownFailure, want: [][3]string{{"existing", "looping", ""}},
		},
		"a loop hides no other sync": {
			control: with(loops), upgraded: with(heals("Deployment/api", "Service/api"), loops), verdict: report.UnexpectedFailure,
			want: [][3]string{{"upgrade", "synced-unasked", "in Git: Service/api."}, {"existing", "looping", ""}},
		},
		"a loop is cured, by one last sync": {
			control: with(loops), upgraded: with(heals("Deployment/api")), verdict: report.OK, want: [][3]string{{"cured", "looping", "no longer"}},
		},
		"a loop that only stops is not cured": {
			control: with(loops), upgraded: with(drifts("api")), verdict: report.KnownFailure, want: [][3]string{{"existing", "looping", ""}},
		},
		"Unknown is cured, and the first sync is not blamed": {
			control: with(isUnknown, isAbsent), upgraded: with(runsHook("Job/migrate"), drifts("api")), verdict: report.OK, want: [][3]string{{"cured", "unknown", "no such chart"}},
		},
		"a sync fails": {upgraded: with(gaveUp), verdict: report.UnexpectedFailure, want: [][3]string{{"upgrade", "sync-failed", "immutable"}}},
		"a sync never ends": {
			upgraded: with(func(o *observation, _ *argocd.ManagedResource) { o.Stalled = "waiting for a hook" }),
			verdict:  report.UnexpectedFailure, want: [][3]string{{"upgrade", "sync-failed", "terminated: waiting for a hook"}},
		},
		"a sync had failed already": {control: with(gaveUp), upgraded: with(gaveUp), verdict: report.KnownFailure, want: [][3]string{{"existing", "sync-failed", ""}}},
		"runs hooks": {
			upgraded: with(runsHook("Job/migrate")), verdict: report.UnexpectedFailure,
			want: [][3]string{{"upgrade", "synced-unasked", "the whole app"}, {"upgrade", "ran-hooks", "Job/migrate"}},
		},
		"runs a hook of a generated name on any restart": {
			control: with(runsHook("Job/migrate-0a1b2c3-presync-1700000001")), upgraded: with(runsHook("Job/migrate-0a1b2c3-presync-1700000042")),
			verdict: report.KnownFailure, want: [][3]string{{"existing", "synced-unasked", ""}, {"existing", "ran-hooks", ""}},
		},
		"renders differently, and so replaces pods": {
			upgraded: random("two"), verdict: report.UnexpectedFailure,
			want: [][3]string{{"upgrade", "synced-unasked", ""}, {"upgrade", "replaced-pods", image}, {"upgrade", "rendered-differently", image}},
		},
		"recreates a workload": {upgraded: with(runs("second", "one")), verdict: report.UnexpectedFailure, want: [][3]string{{"upgrade", "replaced-pods", recreated}}},
		"a random value is not the upgrade's": {
			control: random("two"), upgraded: random("three"), verdict: report.KnownFailure,
			want: [][3]string{{"existing", "synced-unasked", ""}, {"existing", "replaced-pods", image}, {"existing", "rendered-differently", image}},
		},
		"a random value hides no other field": {
			control: with(renders(`"name":"api"`, "two")), upgraded: with(renders(`"name":"api","labels":{"new":"x"}`, "three")), verdict: report.UnexpectedFailure,
			want: [][3]string{{"upgrade", "rendered-differently", "differently: Deployment/api (.metadata.labels)."}, {"existing", "rendered-differently", image}},
		},
		"a random value that the control drew again is not the upgrade's": {
			upgraded: random("two"), adjust: func(h *history) { h.varying = []argocd.FieldDiff{{Resource: "Deployment/api", Path: image}} }, verdict: report.KnownFailure,
			want: [][3]string{{"existing", "synced-unasked", ""}, {"existing", "replaced-pods", image}, {"existing", "rendered-differently", image}},
		},
		"a guess about settings excuses only what rests on it": {
			upgraded: with(gaveUp), adjust: func(h *history) { h.guessed, h.prunableAfter = true, []argocd.Resource{} }, verdict: report.UnexpectedFailure,
			want: [][3]string{{"upgrade", "sync-failed", ""}, {"assumed", "prune-hazard", ""}},
		},
		"a label that tracking no longer overwrites rests on the guess too": {
			upgraded: with(renders(`"name":"api","labels":{"instance":"own"}`, "one"), heals("Deployment/api"), runsHook("Job/migrate"), drifts("other")),
			adjust:   func(h *history) { h.guessed = true }, verdict: report.UnexpectedFailure,
			want: [][3]string{{"upgrade", "out-of-sync", "Deployment/other"}, {"assumed", "synced-unasked", "Deployment/api"}, {"assumed", "ran-hooks", "Job/migrate"}},
		},
		"an object's namesake in another namespace does not excuse it": {
			control: with(driftsIn("first", "second")), upgraded: with(driftsIn("second", "first")), verdict: report.UnexpectedFailure,
			want: [][3]string{{"upgrade", "out-of-sync", "Service/second/api"}, {"cured", "out-of-sync", "Service/first/api"}},
		},
		"a random name is not the upgrade's": {
			control: with(named("api-x")), upgraded: with(named("api-y")), verdict: report.KnownFailure, want: [][3]string{{"existing", "rendered-differently", "Deployment/*"}},
		},
		"an object is no longer managed": {
			upgraded: with(func(_ *observation, r *argocd.ManagedResource) { r.Target = "null" }),
			verdict:  report.UnexpectedFailure, want: [][3]string{{"upgrade", "rendered-differently", vanished}},
		},
		"would no longer prune": {
			adjust:  func(h *history) { h.prunableAfter = []argocd.Resource{} },
			verdict: report.UnexpectedFailure, want: [][3]string{{"upgrade", "prune-hazard", "Deployment/api"}},
		},
		"neither would prune": {adjust: func(h *history) { h.prunableBefore, h.prunableAfter = []argocd.Resource{}, []argocd.Resource{} }, verdict: report.OK},
		"its set fails":       {upgraded: with(setFails), verdict: report.UnexpectedFailure, want: [][3]string{{"upgrade", "generator-failed", "no such key"}}},
		"its set deletes it":  {adjust: func(h *history) { h.upgraded.Withdrawn = true }, verdict: report.UnexpectedFailure, want: [][3]string{{"upgrade", "removed", ""}}},
		"only B creates it":   {adjust: func(h *history) { h.baseline, h.control = nil, nil }, verdict: report.UnexpectedFailure, want: [][3]string{{"upgrade", "added", ""}}},
	} {
		t.Run(name, func(t *testing.T) {
			g, h := NewWithT(t), historyOf(c.control, c.upgraded)
			if c.adjust != nil {
				c.adjust(&h)
			}
			result := concluded(h)
			g.Expect(result.Findings).To(HaveLen(len(c.want)))
			for i, finding := range result.Findings {
				g.Expect([]string{string(finding.Origin), finding.Kind}).To(Equal(c.want[i][:2]))
				g.Expect(finding.Message).To(And(Not(BeEmpty()), ContainSubstring(c.want[i][2])))
				fired[finding.Kind] = true
			}
			g.Expect(result.Verdict).To(Equal(c.verdict))
		})
	}
	for _, words := range wordings {
		NewWithT(t).Expect(fired).To(HaveKey(string(words.kind)))
	}
}

func TestWhatWasNotRehearsedOrNotProvedNeverPasses(t *testing.T) {
	unrendered, refused := []change{isUnknown, isAbsent}, []change{gaveUp, isAbsent}
	uncompared, unprobed := historyOf(nil, nil), historyOf(nil, nil)
	uncompared.upgraded.unproved, unprobed.prunableAfter = "no comparison", nil
	for name, c := range map[string]struct {
		history
		outcome report.Outcome
		message string
	}{
		"it cannot render":        {historyOf(unrendered, unrendered), report.Skipped, "no such chart"},
		"nothing of it deployed":  {historyOf(refused, refused), report.Skipped, "field is immutable"},
		"B left no comparison":    {uncompared, report.Error, "no comparison"},
		"B did not say of prunes": {unprobed, report.Error, "would prune is not known"},
	} {
		t.Run(name, func(t *testing.T) {
			g, result := NewWithT(t), concluded(c.history)
			g.Expect(result).To(And(HaveField("Outcome", c.outcome), HaveField("Message", ContainSubstring(c.message))))
			g.Expect((&report.Report{Results: []report.Result{result}}).ExitCode()).To(BeEquivalentTo(125))
		})
	}
}
