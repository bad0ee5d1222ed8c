package timeline

import (
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

func TestASavedTimelineHoldsNoValueOfASecret(t *testing.T) {
	g := NewWithT(t)
	key := Key{Ref: scenario.Ref{Kind: "Secret", Name: "key"}}
	secret := scenario.Object{"kind": "Secret", "data": scenario.Object{"token": "hunter2"}, "metadata": scenario.Object{
		"annotations": scenario.Object{"kubectl.kubernetes.io/last-applied-configuration": "hunter2"},
	}}
	var saved strings.Builder
	g.Expect(Write(&saved, []Event{{Key: key, Object: secret}, {Key: key, At: time.Second}})).To(Succeed())
	g.Expect(saved.String()).To(Equal(`{"at":0,"ref":"Secret/key","object":{"data":{"token":"(hidden)"},"kind":"Secret","metadata":{"annotations":{}}}}
{"at":1,"ref":"Secret/key","deleted":true}
`))
	g.Expect(secret["data"]).To(HaveKeyWithValue("token", "hunter2"), "checks still read the event")
}

func TestAPlotShowsEveryChangeOfReplicasAndEachOperation(t *testing.T) {
	replicas := func(n int) Event {
		return Event{Key: Key{Ref: scenario.Ref{Kind: "Deployment", Name: "api"}}, Object: scenario.Object{"spec": scenario.Object{"replicas": n}}}
	}
	app := func(operation *argocd.Operation, phase string) Event {
		status := argocd.Status{OperationState: &argocd.OperationState{Phase: phase}}
		return Event{Key: Key{Ref: scenario.Ref{Name: "app"}}, App: &argocd.Application{Operation: operation, Status: status}}
	}
	events := []Event{replicas(7), app(&argocd.Operation{}, argocd.Running), replicas(2), replicas(2), app(nil, argocd.Failed), app(&argocd.Operation{}, argocd.Running)}
	for i := range events {
		events[i].At = time.Duration(i) * time.Second
	}
	g, plot := NewWithT(t), Plot(events, "app", 9*time.Second)
	g.Expect(plot.Replicas).To(Equal([]report.ReplicaSeries{{Ref: "Deployment/api", Points: []report.ReplicaPoint{{At: 0, Replicas: 7}, {At: 2, Replicas: 2}}}}))
	g.Expect(plot.Operations).To(Equal([]report.OperationSpan{{Start: 1, End: 4, Phase: argocd.Failed}, {Start: 5, End: 9, Phase: argocd.Running}}))
}
