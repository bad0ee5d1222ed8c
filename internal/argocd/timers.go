package argocd

import (
	"strconv"
	"time"
)

// Timers sets Argo CD's pace. A nil timer keeps the release's own value.
type Timers struct {
	// Name is "fast" or "stock".
	Name string
	// SelfHeal is one fixed pause between self-heals, in place of the release's back-off. Whole seconds.
	SelfHeal *time.Duration
	// Reconcile is the time between periodic comparisons, without jitter.
	Reconcile *time.Duration
	// WaveDelay is the pause between sync waves. Whole seconds.
	WaveDelay *time.Duration
	// Retry, where an Application has no policy of its own, allows an automated sync one retry after this pause.
	Retry *time.Duration
}

// FastTimers gives every release one quick pace.
func FastTimers() Timers {
	return Timers{
		Name:      "fast",
		SelfHeal:  new(time.Second),
		Reconcile: new(time.Minute),
		WaveDelay: new(time.Second),
		Retry:     new(time.Second),
	}
}

// StockTimers changes nothing.
func StockTimers() Timers { return Timers{Name: "stock"} }

// Settings returns the settings that put these timers into effect.
func (t Timers) Settings() Settings {
	settings := Settings{}.With(Settings{})
	if t.SelfHeal != nil {
		settings.Params["controller.self.heal.timeout.seconds"] = wholeSeconds(*t.SelfHeal)
		settings.Params["controller.self.heal.backoff.timeout.seconds"] = "0"
	}
	if t.Reconcile != nil {
		settings.Config["timeout.reconciliation"] = t.Reconcile.String()
		settings.Config["timeout.reconciliation.jitter"] = "0s"
	}
	if t.WaveDelay != nil {
		settings.ControllerEnv["ARGOCD_SYNC_WAVE_DELAY"] = wholeSeconds(*t.WaveDelay)
	}
	return settings
}

// Describe gives each timer's value for a report.
func (t Timers) Describe() map[string]string {
	described := map[string]string{"profile": t.Name}
	for name, timer := range map[string]*time.Duration{
		"selfHeal": t.SelfHeal, "reconcile": t.Reconcile, "waveDelay": t.WaveDelay, "retry": t.Retry,
	} {
		described[name] = "stock"
		if timer != nil {
			described[name] = timer.String()
		}
	}
	return described
}

func wholeSeconds(d time.Duration) string { return strconv.Itoa(int(d / time.Second)) }
