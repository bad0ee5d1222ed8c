package run

import (
	"context"
	"slices"
	"sync"
)

// claims keeps apart the cases that use the same names. Names are taken all at once, so there is no deadlock.
type claims struct {
	mu sync.Mutex
	// held maps a name to a channel that is closed when it is given back.
	held map[string]chan struct{}
}

func (c *claims) take(ctx context.Context, names []string) (giveBack func(), err error) {
	for {
		busy, mine := c.try(names)
		if busy == nil {
			return func() {
				c.mu.Lock()
				defer c.mu.Unlock()
				for _, name := range names {
					delete(c.held, name)
				}
				close(mine)
			}, nil
		}
		select {
		case <-busy:
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}

func (c *claims) try(names []string) (busy, mine chan struct{}) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if i := slices.IndexFunc(names, func(name string) bool { return c.held[name] != nil }); i >= 0 {
		return c.held[names[i]], nil
	}
	if c.held == nil {
		c.held = map[string]chan struct{}{}
	}
	mine = make(chan struct{})
	for _, name := range names {
		c.held[name] = mine
	}
	return nil, mine
}
