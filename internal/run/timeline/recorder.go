package timeline

import (
	"context"
	"slices"
	"sync"
	"time"
)

// Recorder holds a growing timeline. It is safe for concurrent use.
type Recorder struct {
	started time.Time
	// ctx bounds every watch. Its cause says why the timeline can no longer be trusted.
	ctx  context.Context
	fail context.CancelCauseFunc

	mu      sync.Mutex
	events  []Event
	changed chan struct{}
	latest  map[Key]Event
	scopes  []Scope
	links   map[Key]link
}

// NewRecorder records until ctx ends or Stop is called.
func NewRecorder(ctx context.Context) *Recorder {
	r := &Recorder{started: time.Now(), changed: make(chan struct{}), latest: map[Key]Event{}, links: map[Key]link{}}
	r.ctx, r.fail = context.WithCancelCause(ctx)
	return r
}

// Stop ends every watch.
func (r *Recorder) Stop() { r.fail(nil) }

// Intact ends, with the cause, when the timeline could have a gap.
func (r *Recorder) Intact() context.Context { return r.ctx }

// Now is the time on the timeline's own clock.
func (r *Recorder) Now() time.Duration { return time.Since(r.started) }

// Events returns the timeline so far, and a channel that is closed when there is more.
func (r *Recorder) Events() ([]Event, <-chan struct{}) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clip(r.events), r.changed
}

// Position is the length of the timeline.
func (r *Recorder) Position() int {
	events, _ := r.Events()
	return len(events)
}

// Mark adds a mark, and returns the position after it.
func (r *Recorder) Mark(mark Mark) int {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.append(Event{Mark: &mark})
	return len(r.events)
}

// Await returns the position after the first event that done accepts.
func (r *Recorder) Await(ctx context.Context, done func(Event) bool) (int, error) {
	position := 0
	err := r.until(ctx, func() bool {
		for position < len(r.events) {
			if position++; done(r.events[position-1]) {
				return true
			}
		}
		return false
	})
	return position, err
}

// until calls done, with the lock held, whenever the timeline has grown or a link has changed.
func (r *Recorder) until(ctx context.Context, done func() bool) error {
	for {
		r.mu.Lock()
		finished, changed := done(), r.changed
		r.mu.Unlock()
		if finished {
			return context.Cause(r.ctx)
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-r.ctx.Done():
			return context.Cause(r.ctx)
		}
	}
}

// record takes each version once. An object that is watched by name is left to that watch:
// a wider one could overtake it and leave a gap, and would not read it as one of the case's Applications.
func (r *Recorder) record(from Scope, event Event) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if from.Name == "" && slices.ContainsFunc(r.scopes, func(other Scope) bool { return other.Key == event.Key }) {
		return
	}
	if event.Version > r.latest[event.Key].Version {
		r.latest[event.Key] = event
		r.append(event)
	}
}

func (r *Recorder) append(event Event) {
	event.At = r.Now()
	r.events = append(r.events, event)
	r.announce()
}

func (r *Recorder) announce() {
	close(r.changed)
	r.changed = make(chan struct{})
}
