package backend

import (
	"context"
	"sync"
)

// Life records the two ways in which a cluster or an installation ends: by a fault, or on request.
type Life struct {
	// Fail ends Alive, and Shut ends Open.
	Fail, Shut  context.CancelCauseFunc
	alive, open context.Context
	// Changing is held while programs start or stop.
	Changing sync.Mutex
}

// NewLife returns the life of a cluster.
func NewLife() *Life {
	return (&Life{alive: context.Background(), open: context.Background()}).Child()
}

// Child returns a life that also ends when l does, as that of an installation ends with its cluster's.
func (l *Life) Child() *Life {
	child := &Life{}
	child.alive, child.Fail = context.WithCancelCause(l.alive)
	child.open, child.Shut = context.WithCancelCause(l.open)
	return child
}

// Alive is cancelled by a fault.
func (l *Life) Alive() context.Context { return l.alive }

// Open is cancelled by Close or Stop.
func (l *Life) Open() context.Context { return l.open }

// Exclusively runs one change at a time, and breaks it off when the life ends.
func (l *Life) Exclusively(ctx context.Context, change func(context.Context) error) error {
	l.Changing.Lock()
	defer l.Changing.Unlock()
	ctx, cancel := Within(ctx, l.alive, l.open)
	defer cancel()
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return Explained(ctx, change(ctx))
}

// Within returns a context that also ends, with the same cause, when any of bounds does.
func Within(ctx context.Context, bounds ...context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	for _, bound := range bounds {
		if bound.Err() != nil {
			cancel(context.Cause(bound))
		}
		stop := context.AfterFunc(bound, func() { cancel(context.Cause(bound)) })
		context.AfterFunc(ctx, func() { stop() })
	}
	return ctx, func() { cancel(nil) }
}

// Explained prefers the reason why ctx ended, such as a dead server's log, to the error that this led to.
func Explained(ctx context.Context, err error) error {
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}
