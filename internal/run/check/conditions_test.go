package check

import (
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/kube/jq"
	"github.com/argocd-conformance/argocd-conformance/internal/run/timeline"
)

// expectHolds judges a story's last position, as both kinds of check do.
func expectHolds(t *testing.T, s *story, conditions string, holds bool) {
	t.Helper()
	s.window.Start = len(s.prove().events)
	if met, broken := s.meets(conditions), s.breaks(conditions); met != holds || broken == holds {
		t.Errorf("%s: met is %t and broken %t, but it should hold: %t", conditions, met, broken, holds)
	}
}

func TestEachAppConditionHoldsAndFails(t *testing.T) {
	failing := func() *story {
		return begin().status("status: {history: [{id: 4}]}").open().status(syncing).status(succeeded, "status: {history: [{id: 5}]}").
			status(syncing).status(gaveUp, outOfSync, `status: {health: {status: Degraded}, conditions: [{type: SyncError, message: field is immutable}]}`)
	}
	for holding, failed := range map[string]string{
		"sync: OutOfSync":                         "sync: Synced",
		"sync: [Unknown, OutOfSync]":              "sync: [Unknown, Synced]",
		"health: Degraded":                        "health: Healthy",
		"operation: Failed":                       "operation: Succeeded",
		"condition: SyncError":                    "condition: ComparisonError",
		"message: is immut":                       "message: forbidden",
		"newOperations: 2":                        "newOperations: 0",
		"newOperations: {atLeast: 2}":             "newOperations: {atLeast: 3}",
		"newOperations: {atMost: 2}":              "newOperations: {atMost: 1}",
		"newHistory: 1":                           "newHistory: 0",
		"sync: OutOfSync, health: Degraded":       "sync: OutOfSync, health: Healthy",
		"operation: Failed, condition: SyncError": "operation: None, condition: SyncError",
	} {
		expectHolds(t, failing(), "app: {"+holding+"}", true)
		expectHolds(t, failing(), "app: {"+failed+"}", false)
		expectHolds(t, failing().deleteApp(), "app: {"+holding+"}", false)
	}
}

func TestAPendingSyncHidesTheOneBefore(t *testing.T) {
	expectHolds(t, begin().status("operation: {sync: {}}"), "app: {operation: Succeeded}", false)
	expectHolds(t, begin().status("operation: {sync: {}}"), "app: {operation: Pending}", true)
}

func TestASelfHealIsAnOperationWithoutHistory(t *testing.T) {
	s := begin().open().status(healing).status(succeeded)
	expectHolds(t, s, "app: {newHistory: 0}", true)
	expectHolds(t, s, "app: {newOperations: 0}", false)
}

func workloads() *story {
	return begin().
		put("Deployment/api", "{metadata: {uid: old}, spec: {replicas: 2, paused: false}}").put("Pod/a", "spec: {node: x}").step("before").
		put("Deployment/api", "{metadata: {uid: old}, spec: {replicas: 7, paused: false, image: 'api:2', size: '3'}}").
		put("Pod/a", "{metadata: {labels: {app: api}}, spec: {node: x, containers: [{name: one}, {name: two, env: [{value: leaked}]}]}}").
		put("Pod/b", "{metadata: {labels: {app: cache}}, spec: {node: y, containers: [{name: one}]}}").
		put("Pod/gone", "spec: {}").remove("Pod/gone").
		watch("Pod", "away").putIn("away", "Pod/far", "spec: {}").
		watch("ClusterRole/reader", "").putIn("", "ClusterRole/reader", "rules: []").watch("ClusterRole/writer", "")
}

func TestEachResourceConditionHoldsAndFails(t *testing.T) {
	const api = "ref: Deployment/api, path: "
	for holding, failed := range map[string]string{
		"ref: Deployment/api":                        "ref: Deployment/other",
		"ref: Pod":                                   "ref: Pod/gone",
		"ref: Pod/gone, absent: true":                "ref: Pod/a, absent: true",
		"ref: Pod/far, namespace: away":              "ref: Pod/far",
		"ref: ClusterRole/reader":                    "ref: ClusterRole/writer",
		"ref: ClusterRole/writer, absent: true":      "ref: ClusterRole/reader, absent: true",
		"ref: Application":                           "ref: Application, absent: true",
		"ref: Pod, count: 2":                         "ref: Pod, count: 3",
		"ref: Pod, count: {atLeast: 2}":              "ref: Pod, count: {atMost: 1}",
		"ref: Pod, selector: app=api, count: 1":      "ref: Pod, selector: app=web",
		api + ".spec.replicas, equals: 7":            api + ".spec.replicas, equals: 2",
		api + ".spec.replicas, equals: 7.0":          api + ".spec.replicas, equals: '7'",
		api + ".spec.paused, equals: false":          api + ".spec.missing, equals: false",
		api + ".metadata, equals: {uid: old}":        api + ".metadata, equals: {}",
		api + ".spec.image, matches: ':2$'":          api + ".spec.image, matches: ':1$'",
		api + ".spec.replicas, matches: '.*'":        api + ".spec.missing, matches: '.*'",
		api + ".spec.replicas, atLeast: 7":           api + ".spec.replicas, atLeast: 7.5",
		api + ".spec.replicas, atMost: 7":            api + ".spec.replicas, atMost: 6",
		api + ".spec.size, atMost: 3":                api + ".spec.image, atMost: 3",
		api + ".spec.missing, absent: true":          api + ".spec.paused, absent: true",
		api + ".metadata.uid, sameAs: before":        api + ".spec.replicas, sameAs: before",
		api + ".spec.replicas, changedSince: before": api + ".metadata.uid, changedSince: before",
		api + ".spec.image, changedSince: before":    api + ".spec.missing, changedSince: before",

		"ref: Pod/a, path: .spec.node, sameAs: before":                        "ref: Pod, path: .spec.node, sameAs: before",
		"ref: Pod/b, path: .spec.node, changedSince: before":                  "ref: Pod, path: .spec.node, changedSince: before",
		"ref: Pod, path: '.spec.containers[0].name', equals: one":             "ref: Pod, path: '.spec.containers[].name', equals: one",
		"ref: Pod, count: 2, path: .spec.node, matches: x|y":                  "ref: Pod, count: 1, path: .spec.node, matches: x|y",
		"ref: Application, path: .status.sync.status, equals: Synced":         "ref: Application, path: .status.sync.status, equals: Unknown",
		"ref: Pod/b, path: '.spec.containers[].env[].value', absent: true":    "ref: Pod/a, path: '.spec.containers[].env[].value', absent: true",
		"ref: Pod/a, path: '.spec.containers[1].env[].value', equals: leaked": "ref: Pod/a, path: '.spec.containers[].env[].value', equals: leaked",
	} {
		expectHolds(t, workloads(), "resources: {"+holding+"}", true)
		expectHolds(t, workloads(), "resources: {"+failed+"}", false)
	}
}

func TestWhatWasNotSeenNeverPasses(t *testing.T) {
	for _, condition := range []string{
		"ref: Pod, selector: app=web, path: .spec.node, equals: x",
		"ref: Pod/gone, path: .spec.node, absent: true",
		"ref: Pod/a, path: empty, equals: x",
		"ref: Pod/a, path: .spec.node.deeper, absent: true",
		"ref: Pod/a, path: '.spec.containers[].env | map(.value)[]', absent: true",
		"ref: Pod/a, path: .spec.node, changedSince: never-kept",
		// No watch covers these.
		"ref: Job, absent: true",
		"ref: Job, count: 0",
		"ref: Deployment.other.io/api, absent: true",
		"ref: Deployment/api, namespace: away, absent: true",
		"ref: ClusterRole/admin, absent: true",
		"ref: ClusterRole, count: 1",
	} {
		expectHolds(t, workloads(), "resources: {"+condition+"}", false)
	}
}

func TestAnExpressionPastItsLimitIsAnErrorAndNoVerdict(t *testing.T) {
	g, s := NewWithT(t), workloads().open()
	const endless = "resources: {ref: Pod/a, path: repeat(1), equals: 1}"
	for _, decide := range []func(*Judge) (bool, error){
		func(j *Judge) (bool, error) { return j.Met(s.events) },
		func(j *Judge) (bool, error) { return j.Broken(s.events) },
	} {
		decided, err := decide(s.judge(endless))
		g.Expect(err).To(MatchError(jq.ErrLimit))
		g.Expect(decided).To(BeFalse())
	}
}

func TestAnOrderHoldsOnlyAsItHappened(t *testing.T) {
	for order, holds := range map[string]bool{
		"{ref: Pod/a}, {ref: Pod/b}":                                 true,
		"{ref: Pod/b}, {ref: Pod/a}":                                 false,
		"{ref: Pod/a}, {ref: Pod/a, absent: true}":                   true,
		"{ref: Pod/a, absent: true}, {ref: Pod/a}":                   false,
		"{ref: Pod/b}, {ref: Pod/a, absent: true}, {ref: Pod/c}":     false,
		"{ref: Pod/old}, {ref: Pod/b}":                               false,
		"{ref: Pod/b}, {ref: Pod/b, path: .spec.node, equals: x}":    false,
		"{ref: Job/never, absent: true}, {ref: Pod/a, absent: true}": false,
		"{ref: Pod/a}, {ref: Pod/b, cluster: second}":                false,
	} {
		// The action's own write is the moment at which it took effect.
		s := begin().put("Pod/old", "spec: {}").mark(timeline.Acted).put("Pod/a", "spec: {}").open().put("Pod/b", "spec: {node: x}").watch("Job", namespace).remove("Pod/a")
		// The check before may have ended after all of it.
		s.window.Start = len(s.events)
		if s.meets("order: ["+order+"]") != holds {
			t.Errorf("%s should hold: %t", order, holds)
		}
	}
}
