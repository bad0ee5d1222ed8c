package argocd

import (
	"context"
	"time"
)

const (
	reminderAnnotation = "argocd-conformance/reminder"
	firstReminder      = 3 * time.Second
)

// Remind touches an Application whose refresh or sync stays unanswered, ever more rarely, until stop is called.
// The controller writes the result of its own patch into its cache. That hides a request which arrived meanwhile,
// until the Application's next change or periodic comparison.
func (c *Client) Remind(ctx context.Context, name string) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	done := make(chan struct{})
	go func() {
		defer close(done)
		for pause := firstReminder; ; pause *= 2 {
			select {
			case <-time.After(pause):
			case <-ctx.Done():
				return
			}
			c.RemindOnce(ctx, name)
		}
	}()
	return func() {
		cancel()
		<-done
	}
}

// RemindOnce is one reminder. If it fails that costs only time, and whoever waits will meet a lasting fault too.
func (c *Client) RemindOnce(ctx context.Context, name string) {
	if app, err := c.Get(ctx, name); err == nil && (app.Refreshing() || app.Phase() == Pending) {
		version := app.Metadata.ResourceVersion
		_, _ = c.Patch(ctx, name, map[string]any{"metadata": map[string]any{
			"resourceVersion": version, "annotations": map[string]any{reminderAnnotation: version},
		}})
	}
}
