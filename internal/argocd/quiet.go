package argocd

import (
	"cmp"
	"time"
)

const (
	// autoscalerPeriod is how often the HPA controller acts. Both backends set it so.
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
	pause := autoscalerPeriod
	if app == nil {
		return pause + grace
	}
	if automated := app.Spec.SyncPolicy.Automated; automated != nil && automated.SelfHeal {
		pause = max(pause, *cmp.Or(t.SelfHeal, new(stockSelfHealPause(app))))
	}
	if app.Busy() {
		pause = max(pause, *cmp.Or(t.WaveDelay, new(stockWaveDelay))+grace, retryPause(app))
	}
	if app.Deleting() {
		pause = max(pause, deletionPause)
	}
	return pause + grace
}

// stockSelfHealPause covers both the fixed 5 s of old releases and the back-off of newer ones.
func stockSelfHealPause(app *Application) time.Duration {
	const fixed, first, factor, longest = 5 * time.Second, 2 * time.Second, 3, 5 * time.Minute
	state := app.Status.OperationState
	if state == nil || app.Status.Sync.Status == Synced {
		return fixed
	}
	return max(fixed, backOff(first, factor, longest, state.Operation.Sync.SelfHealAttempts-1))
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
