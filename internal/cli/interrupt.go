package cli

import (
	"context"
	"time"
)

// cleanUpTime is enough for work that heeds its context to remove a scratch folder.
const cleanUpTime = 200 * time.Millisecond

// untilInterrupted stops waiting for work when ctx ends, since a template, an expression or a pipe can take any time.
// It is for reading a command's input, after which the process ends.
func untilInterrupted[T any](ctx context.Context, work func() (T, error)) (none T, _ error) {
	var result T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
	}
	select {
	case err := <-done:
		return result, err
	case <-time.After(cleanUpTime):
		return none, ctx.Err()
	}
}
