package argocd

import (
	"testing"
	"time"

	"sigs.k8s.io/yaml"
)

func TestQuietTimeOutlastsWhateverCouldAct(t *testing.T) {
	const healing = "{spec: {syncPolicy: {automated: {selfHeal: true}}}, status: {sync: {status: "
	healed := func(times string) string {
		return healing + "OutOfSync}, operationState: {operation: {sync: {autoHealAttemptsCount: " + times + "}}}}}"
	}
	const retrying = "status: {operationState: {phase: Running, retryCount: 2"
	for text, pause := range map[string]time.Duration{
		"{}":                  time.Second,
		healing + "Synced}}}": 5 * time.Second,
		healed("0"):           5 * time.Second,
		healed("3"):           18 * time.Second,
		healed("99"):          5 * time.Minute,
		"operation: {}":       3 * time.Second,
		retrying + "}}":       20 * time.Second,
		retrying + ", operation: {retry: {backoff: {duration: '7', factor: 1}}}}}": 7 * time.Second,
		"metadata: {deletionTimestamp: now}":                                       5 * time.Second,
	} {
		var app Application
		if err := yaml.Unmarshal([]byte(text), &app); err != nil {
			t.Fatal(err)
		}
		if got := StockTimers().QuietTime(&app); got != pause+grace {
			t.Errorf("%s: %s, want %s", text, got, pause+grace)
		}
	}
}
