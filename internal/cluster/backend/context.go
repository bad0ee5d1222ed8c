package backend

import "context"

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
