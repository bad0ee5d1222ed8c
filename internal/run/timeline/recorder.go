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
	// whole is a version up to which every watch has been shown to have delivered everything.
	whole uint64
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

// Mark adds a mark, and returns its ID.
func (r *Recorder) Mark(mark Mark) int {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.insert(Event{Mark: &mark})
	return len(r.events)
}

// Await returns the ID of the first event that done accepts.
func (r *Recorder) Await(ctx context.Context, done func(Event) bool) (id int, err error) {
	err = r.until(ctx, func() bool {
		i := slices.IndexFunc(r.events, done)
		if i >= 0 {
			id = r.events[i].ID
		}
		return i >= 0
	})
	return id, err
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
		r.insert(event)
	}
}

func (r *Recorder) insert(event Event) {
	event.ID, event.At, event.order = len(r.events)+1, r.Now(), event.Version
	if event.Mark != nil || event.Found {
		event.order = max(event.Version, r.highest())
	}
	i := len(r.events)
	for i > 0 && r.events[i-1].order > event.order {
		i--
	}
	if i < len(r.events) {
		// Readers keep the order that they were given.
		r.events = slices.Clip(r.events)
	}
	r.events = slices.Insert(r.events, i, event)
	r.announce()
}

func (r *Recorder) highest() uint64 {
	if len(r.events) == 0 {
		return 0
	}
	return r.events[len(r.events)-1].order
}

func (r *Recorder) announce() {
	close(r.changed)
	r.changed = make(chan struct{})
}
