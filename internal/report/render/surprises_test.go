package render

import (
	"testing"

	"github.com/argocd-conformance/argocd-conformance/internal/report"
)

func TestWhyDoesNotRepeatWantedAndSeen(t *testing.T) {
	const parts = "wanted sync Synced; sync was OutOfSync"
	for message, want := range map[string]string{
		parts: "",
		parts + " (the sync gave up); Argo CD says: no (really)": "the sync gave up; Argo CD says: no (really)",
		parts + "; Argo CD says: no":                             "Argo CD says: no",
		"of 3 runs, 1 failed, 2 passed; " + parts:                "of 3 runs, 1 failed, 2 passed; " + parts,
	} {
		if got := restOfMessage(report.Result{Wanted: "sync Synced", Seen: "sync was OutOfSync", Message: message}); got != want {
			t.Errorf("%q gave %q, not %q", message, got, want)
		}
	}
}
