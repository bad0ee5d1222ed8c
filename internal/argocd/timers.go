package argocd

import (
	"fmt"
	"strconv"
	"time"
)

// Timers sets Argo CD's pace. A nil timer keeps the release's own value.
type Timers struct {
	// Name is "fast", "stock" or InstalledTimers.
	Name string
	// SelfHeal is one fixed pause between self-heals, in place of the release's back-off. Whole seconds.
	SelfHeal *time.Duration
	// Reconcile is the time between periodic comparisons, without jitter.
	Reconcile *time.Duration
	// WaveDelay is the pause between sync waves. Whole seconds.
	WaveDelay *time.Duration
	// Retry, where an Application has no policy of its own, allows an automated sync one retry after this pause.
	Retry *time.Duration

	// BackOff and Autoscaler can only be read, not set. BackOff counts where SelfHeal is nil.
	BackOff *BackOff
	// Autoscaler is how often the HPA controller acts.
	Autoscaler *time.Duration
}

// BackOff describes the pauses between self-heals: Fixed on old releases, and growing from First to Longest on newer ones.
type BackOff struct {
	Fixed, First, Longest time.Duration
	Factor                int
}

// StockBackOff is that of every release.
func StockBackOff() BackOff {
	return BackOff{Fixed: 5 * time.Second, First: 2 * time.Second, Longest: 5 * time.Minute, Factor: 3}
}

// InstalledTimers is the Name of timers that were read from an existing installation.
const InstalledTimers = "installed"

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
		// Older releases read only one number with one unit, and pass over "1m0s".
		settings.Config["timeout.reconciliation"] = wholeSeconds(*t.Reconcile) + "s"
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
	if b := t.BackOff; b != nil {
		described["selfHeal"] = fmt.Sprintf("from %s to %s, times %d", b.First, b.Longest, b.Factor)
	}
	return described
}

func wholeSeconds(d time.Duration) string { return strconv.Itoa(int(d / time.Second)) }
