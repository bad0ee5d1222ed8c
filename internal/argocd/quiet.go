package argocd

import (
	"cmp"
	"time"
)

const (
	// autoscalerPeriod is how often the HPA controller acts in the clusters that we create.
	autoscalerPeriod = time.Second
	// grace is added to every pause, because Argo CD's own timers count whole seconds.
	grace = time.Second
	// deletionPause is far beyond the time that the controller takes between two parts of a deletion.
	deletionPause  = 5 * time.Second
	stockWaveDelay = 2 * time.Second
)

// QuietTime is how long nothing must happen to an app before that means anything: longer than the longest pause of
// whatever could act on it. An app is quiet once a comparison after that time starts no sync. It may be nil.
func (t Timers) QuietTime(app *Application) time.Duration {
	pause := *cmp.Or(t.Autoscaler, new(autoscalerPeriod))
	if app == nil {
		return pause + grace
	}
	if automated := app.Spec.SyncPolicy.Automated; automated != nil && automated.SelfHeal {
		pause = max(pause, *cmp.Or(t.SelfHeal, new(cmp.Or(t.BackOff, new(StockBackOff())).pause(app))))
	}
	if app.Busy() {
		pause = max(pause, *cmp.Or(t.WaveDelay, new(stockWaveDelay))+grace, retryPause(app))
	}
	if app.Deleting() {
		pause = max(pause, deletionPause)
	}
	return pause + grace
}

// pause covers both old and newer releases.
func (b BackOff) pause(app *Application) time.Duration {
	state := app.Status.OperationState
	if state == nil || app.Status.Sync.Status == Synced {
		return max(b.Fixed, b.First)
	}
	return max(b.Fixed, backOff(b.First, b.Factor, b.Longest, state.Operation.Sync.SelfHealAttempts-1))
}

func retryPause(app *Application) time.Duration {
	const first, factor, longest = 5 * time.Second, 2, 3 * time.Minute
	state := app.Status.OperationState
	if state == nil || state.RetryCount == 0 {
		return 0
	}
	own := state.Operation.Retry.Backoff
	return backOff(durationOr(own.Duration, first), cmp.Or(own.Factor, factor), durationOr(own.MaxDuration, longest), state.RetryCount)
}

func backOff(pause time.Duration, factor int, longest time.Duration, times int) time.Duration {
	for ; times > 0 && pause < longest; times-- {
		pause *= time.Duration(factor)
	}
	return min(pause, longest)
}

// durationOr reads a duration as Argo CD does: a bare number means seconds.
func durationOr(text string, fallback time.Duration) time.Duration {
	withUnit, _ := time.ParseDuration(text)
	seconds, _ := time.ParseDuration(text + "s")
	return cmp.Or(withUnit, seconds, fallback)
}
