package check

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/argocd-conformance/argocd-conformance/internal/run/timeline"
)

// The properties run on one seed unless -rapid.seed gives another.
func init() {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "500", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
}

// moment is what is true at a position, worked out without the code under test.
type moment struct {
	replicas, operations, history int
	synced, current, busy         bool
	// proved is true while nothing has been written since a proof.
	proved bool
}

const deleted = -1

// generate returns a story and the moment at each position of its window.
func generate(t *rapid.T) (*story, []moment) {
	s, head := begin().status("status: {resources: []}").replicas(2), "first"
	proving := false
	now := moment{replicas: 2, synced: true, current: true}
	lastID := -1
	event := func() {
		switch rapid.IntRange(0, 7).Draw(t, "event") {
		case 0:
			now.replicas = rapid.IntRange(1, 3).Draw(t, "replicas")
			s.replicas(now.replicas)
		case 1:
			now.replicas = deleted
			s.remove("Deployment/api")
		case 2:
			head, now.current = fmt.Sprint("commit", len(s.events)), false
			s.commit(head)
		case 3:
			now.synced, now.current = rapid.Bool().Draw(t, "synced"), true
			s.sees(head, map[bool]string{true: "status: {sync: {status: Synced}}", false: outOfSync}[now.synced])
		case 4:
			if now.busy = !now.busy; now.busy {
				now.operations++
				s.status(syncing)
			} else if rapid.Bool().Draw(t, "full") {
				now.history, lastID = now.history+1, lastID+1
				now.proved, proving = false, false
				s.status(succeeded, fmt.Sprintf("status: {history: [{id: %d}]}", lastID))
			} else {
				now.proved, proving = false, false
				s.status(succeeded)
			}
		case 5:
			s.putIn("away", "Deployment/api", "spec: {replicas: 2}")
		case 6:
			proving = true
			s.mark(timeline.Proving)
		case 7:
			now.proved = proving
			s.mark(timeline.Proved)
		}
	}
	for range rapid.IntRange(0, 8).Draw(t, "before") {
		event()
	}
	s.prove().open().step("start")
	now.operations, now.history, now.proved, proving = 0, 0, true, true
	moments := []moment{now}
	for range rapid.IntRange(0, 20).Draw(t, "during") {
		event()
		moments = append(moments, now)
	}
	return s, moments
}

// claim is some conditions with their meaning.
type claim struct {
	text  string
	onApp bool
	holds func(now, start moment) bool
}

func claims(t *rapid.T) claim {
	n := rapid.IntRange(0, 3).Draw(t, "n")
	onApp := func(text string, holds func(moment) bool) claim {
		return claim{"app: {" + text + "}", true, func(now, _ moment) bool { return holds(now) }}
	}
	onReplicas := func(text string, holds func(now, start int) bool) claim {
		return claim{"resources: {ref: Deployment/api, path: .spec.replicas, " + text + "}", false, func(now, start moment) bool {
			return now.replicas != deleted && holds(now.replicas, start.replicas)
		}}
	}
	app := rapid.SampledFrom([]claim{
		onApp("sync: Synced", func(m moment) bool { return m.synced }),
		onApp("operation: Succeeded", func(m moment) bool { return !m.busy }),
		onApp(fmt.Sprint("newOperations: ", n), func(m moment) bool { return m.operations == n }),
		onApp(fmt.Sprintf("newHistory: {atMost: %d}", n), func(m moment) bool { return m.history <= n }),
	}).Draw(t, "app")
	resource := rapid.SampledFrom([]claim{
		onReplicas(fmt.Sprint("equals: ", n), func(now, _ int) bool { return now == n }),
		onReplicas(fmt.Sprint("atLeast: ", n), func(now, _ int) bool { return now >= n }),
		onReplicas(fmt.Sprint("atMost: ", n), func(now, _ int) bool { return now <= n }),
		onReplicas("sameAs: start", func(now, start int) bool { return now == start }),
		onReplicas("changedSince: start", func(now, start int) bool { return now != start }),
		{"resources: {ref: Deployment, absent: true}", false, func(now, _ moment) bool { return now.replicas == deleted }},
	}).Draw(t, "resource")
	both := claim{app.text + "\n" + resource.text, true, func(now, start moment) bool { return app.holds(now, start) && resource.holds(now, start) }}
	return rapid.SampledFrom([]claim{app, resource, both}).Draw(t, "claim")
}

// decision feeds a judge the timeline in pieces, and returns the index in the window at which it decided, or -1.
func decision(t *rapid.T, s *story, judge *Judge, decide func([]timeline.Event) (bool, error)) int {
	for arrived := s.window.Start; ; arrived = rapid.IntRange(arrived+1, len(s.events)).Draw(t, "arrived") {
		if must(decide(s.events[:arrived])) {
			return judge.Moment() - s.window.Start
		}
		if arrived == len(s.events) {
			return -1
		}
	}
}

func TestEventuallyIsMetAtTheFirstMomentThatHolds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, moments := generate(t)
		c := claims(t)
		want := slices.IndexFunc(moments, func(m moment) bool {
			return c.holds(m, moments[0]) && (m.current || !c.onApp) && (m.proved || !strings.Contains(c.text, "sync: Synced"))
		})
		judge := s.judge(c.text)
		if got := decision(t, s, judge, judge.Met); got != want {
			t.Fatalf("%s was met at %d, not %d, of %+v", c.text, got, want, moments)
		}
	})
}

func TestConsistentlyBreaksAtTheFirstMomentThatDoesNot(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, moments := generate(t)
		c := claims(t)
		if !moments[0].current {
			t.Skip("the status is a leftover")
		}
		want := slices.IndexFunc(moments, func(m moment) bool { return !c.holds(m, moments[0]) })
		judge := s.judge(c.text)
		if got := decision(t, s, judge, judge.Broken); got != want {
			t.Fatalf("%s was broken at %d, not %d, of %+v", c.text, got, want, moments)
		}
	})
}
