package timeline

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// apiServer serves Applications. Lists show what the test has stored, and the test drives each watch.
type apiServer struct {
	*WithT
	ctx      context.Context
	recorder *Recorder
	objects  dynamic.ResourceInterface
	stored   chan string
	watches  chan stream
	// refusing answers every new watch with an error.
	refusing atomic.Bool
	refused  atomic.Int32
}

// stream is one watch request. Closing lines drops it.
type stream struct {
	from  string
	lines chan string
}

func serve(t *testing.T) *apiServer {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	s := &apiServer{WithT: NewWithT(t), ctx: ctx, recorder: NewRecorder(ctx), stored: make(chan string, 1), watches: make(chan stream, 10)}
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	s.objects = dynamic.NewForConfigOrDie(&rest.Config{Host: server.URL, QPS: -1}).Resource(argocd.Applications).Namespace("argocd")
	return s
}

func (s *apiServer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	if r.URL.Query().Get("watch") == "" {
		fmt.Fprint(w, <-s.stored)
		return
	}
	if s.refusing.Load() {
		s.refused.Add(1)
		w.WriteHeader(http.StatusServiceUnavailable)
		return
	}
	opened := stream{r.URL.Query().Get("resourceVersion"), make(chan string, 10)}
	s.watches <- opened
	for {
		w.(http.Flusher).Flush()
		select {
		case line, open := <-opened.lines:
			if !open {
				return
			}
			fmt.Fprintln(w, line)
		case <-r.Context().Done():
			return
		}
	}
}

func application(name string, version int) string {
	return fmt.Sprintf(`{"apiVersion": "argoproj.io/v1alpha1", "kind": "Application", "metadata": {"name": %q, "resourceVersion": "%d"}}`, name, version)
}

// store sets the answer to the next list.
func (s *apiServer) store(version int, items ...string) {
	s.stored <- fmt.Sprintf(`{"apiVersion": "v1", "kind": "List", "metadata": {"resourceVersion": "%d"}, "items": [%s]}`, version, strings.Join(items, ","))
}

func (s *apiServer) scope(name string, own bool) Scope {
	return Scope{Key: Key{Ref: scenario.ApplicationRef(name), Namespace: "argocd"}, Objects: s.objects, Own: own}
}

func (s *apiServer) watch(scope Scope, version int, items ...string) stream {
	s.store(version, items...)
	s.Expect(s.recorder.Watch(s.ctx, scope)).To(Succeed())
	return s.watchFrom(version)
}

func (s *apiServer) watchFrom(version int) (next stream) {
	s.Eventually(s.ctx, s.watches).Should(Receive(&next))
	s.Expect(next.from).To(Equal(strconv.Itoa(version)))
	return next
}

func (w stream) send(change, object string) {
	w.lines <- fmt.Sprintf(`{"type": %q, "object": %s}`, change, object)
}

func (s *apiServer) await(version uint64) {
	s.Expect(s.recorder.Await(s.ctx, func(event Event) bool { return event.Version == version })).To(BeNumerically(">", 0))
}

func (s *apiServer) versionsOf(name string) (versions []uint64) {
	events, _ := s.recorder.Events()
	for _, event := range events {
		if event.Key.Name == name {
			versions = append(versions, event.Version)
		}
	}
	return versions
}

// expectBehind shows that CatchUp does not return while the watch lacks something that a list has.
func (s *apiServer) expectBehind(version int, items ...string) {
	s.store(version, items...)
	ctx, cancel := context.WithTimeout(s.ctx, 300*time.Millisecond)
	defer cancel()
	s.Expect(s.recorder.CatchUp(ctx)).Error().To(MatchError(context.DeadlineExceeded))
	select {
	case <-s.stored:
	default:
	}
}

func TestAWatchThatDropsResumesWithoutAGap(t *testing.T) {
	t.Parallel()
	s := serve(t)
	first := s.watch(s.scope("", false), 10, application("a", 7))
	first.send("MODIFIED", application("a", 11))
	first.send("BOOKMARK", application("", 15))
	close(first.lines)

	second := s.watchFrom(15)
	s.expectBehind(17, application("a", 17))
	second.send("MODIFIED", application("a", 16))
	second.send("MODIFIED", application("a", 17))
	s.store(17, application("a", 17))
	s.Expect(s.recorder.CatchUp(s.ctx)).Error().To(Succeed())
	s.Expect(s.versionsOf("a")).To(Equal([]uint64{7, 11, 16, 17}))
}

func TestCatchUpWaitsForAWatchThatIsDownThoughListsShowNoChange(t *testing.T) {
	t.Parallel()
	s := serve(t)
	first := s.watch(s.scope("", false), 10)
	s.refusing.Store(true)
	close(first.lines)
	s.Eventually(s.ctx, s.refused.Load).ShouldNot(BeZero())
	s.expectBehind(12)

	s.refusing.Store(false)
	second := s.watchFrom(10)
	second.send("ADDED", application("fleeting", 11))
	second.send("DELETED", application("fleeting", 12))
	s.await(12)
	s.store(12)
	s.Expect(s.recorder.CatchUp(s.ctx)).Error().To(Succeed())
	s.Expect(s.versionsOf("fleeting")).To(Equal([]uint64{11, 12}))
}

const expired = `{"apiVersion": "v1", "kind": "Status", "status": "Failure", "reason": "Expired", "code": 410, "message": "too old resource version"}`

func TestAWatchThatHasExpiredReadsWhatItMissed(t *testing.T) {
	t.Parallel()
	s := serve(t)
	s.watch(s.scope("a", true), 10, application("a", 7)).send("ERROR", expired)
	s.store(20, application("a", 7))
	second := s.watchFrom(20)

	second.send("ERROR", expired)
	s.store(23, application("a", 23))
	s.store(21, application("a", 21))
	s.store(22)
	s.store(23, application("a", 23))
	s.watchFrom(23)
	s.Expect(s.versionsOf("a")).To(Equal([]uint64{7, 21, 22, 23}))
}

func TestEventsStandInTheOrderOfTheirWrites(t *testing.T) {
	s := serve(t)
	slow, fast := s.watch(s.scope("a", false), 10), s.watch(s.scope("b", false), 10)
	fast.send("ADDED", application("b", 12))
	s.await(12)
	s.recorder.Mark(Mark{Kind: Acted})
	before, _ := s.recorder.Events()
	slow.send("ADDED", application("a", 11))
	s.await(11)
	after, _ := s.recorder.Events()
	s.Expect(after[2:]).To(HaveExactElements(HaveField("Key.Name", "a"), HaveField("Key.Name", "b"), HaveField("Mark.Kind", Acted)))
	s.Expect(before[2].Key.Name).To(Equal("b"), "what a reader holds is not changed")
}

func TestAWatchThatCannotResumeIsAnError(t *testing.T) {
	t.Parallel()
	s := serve(t)
	close(s.watch(s.scope("", false), 10, application("a", 7)).lines)
	s.watchFrom(10).send("ERROR", expired)
	s.store(11+longestGap, application("a", 7))

	s.Eventually(s.ctx, s.recorder.Intact().Done()).Should(BeClosed())
	gap := MatchError(And(ContainSubstring("without a gap"), ContainSubstring("too old resource version")))
	s.store(10, application("a", 7))
	s.Expect(s.recorder.CatchUp(s.ctx)).Error().To(gap, "even if nothing seems to have changed")
	_, err := s.recorder.Await(s.ctx, func(Event) bool { return true })
	s.Expect(err).To(gap)
}

func TestAnEventThatCannotBeReadIsAnError(t *testing.T) {
	s := serve(t)
	s.watch(s.scope("a", true), 10).send("ADDED", strings.Replace(application("a", 11), `"kind"`, `"status": {"sync": 5}, "kind"`, 1))
	s.Eventually(s.ctx, s.recorder.Intact().Done()).Should(BeClosed())
	var unreadable *json.UnmarshalTypeError
	s.Expect(context.Cause(s.recorder.Intact())).To(MatchError(func(err error) bool { return errors.As(err, &unreadable) }, "a fault of type"))
}

func TestCatchUpWaitsForCreationsAndDeletions(t *testing.T) {
	t.Parallel()
	s := serve(t)
	watch := s.watch(s.scope("", false), 10, application("a", 7))
	s.expectBehind(11, application("a", 7), application("b", 11))
	s.expectBehind(12)
	watch.send("DELETED", application("a", 12))
	s.store(12)
	s.Expect(s.recorder.CatchUp(s.ctx)).Error().To(Succeed())
}

func TestAWatchOnAllApplicationsTakesNoEventFromTheCasesOwn(t *testing.T) {
	s := serve(t)
	all, own := s.watch(s.scope("", false), 10), s.watch(s.scope("mine", true), 10)
	all.send("ADDED", application("mine", 11))
	all.send("ADDED", application("other", 12))
	s.await(12)
	own.send("ADDED", application("mine", 11))
	own.send("MODIFIED", application("mine", 13))
	s.await(13)

	events, _ := s.recorder.Events()
	for _, event := range events {
		s.Expect(event.App != nil).To(Equal(event.Key.Name == "mine"), "version %d", event.Version)
	}
	s.Expect(s.versionsOf("mine")).To(Equal([]uint64{11, 13}))
}

func TestALaterWatchOnAKindLeavesNoGapInThatOnAName(t *testing.T) {
	s := serve(t)
	one := s.watch(s.scope("a", false), 10, application("a", 7))
	s.watch(s.scope("", false), 12, application("a", 12))
	for version := 11; version <= 13; version++ {
		one.send("MODIFIED", application("a", version))
	}
	s.await(13)
	s.Expect(s.versionsOf("a")).To(Equal([]uint64{7, 11, 12, 13}))
}

func TestAWatchOnAKindCoversItsNames(t *testing.T) {
	s := serve(t)
	all := s.watch(s.scope("", false), 10, application("a", 7))
	s.store(12, application("a", 12))
	s.Expect(s.recorder.Watch(s.ctx, s.scope("a", false))).To(Succeed())
	for version := 11; version <= 13; version++ {
		all.send("MODIFIED", application("a", version))
	}
	s.await(13)
	s.Expect(s.versionsOf("a")).To(Equal([]uint64{7, 11, 12, 13}))
}
