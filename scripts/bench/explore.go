package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/argocd-conformance/argocd-conformance/internal/explore"
)

// explore counts a whole run, with its start, and with the tracing and shrinking of what it finds.
func (b *bench) explore(ctx context.Context) error {
	out := filepath.Join(b.dir, "found")
	// A new finding gives the exit code 1, and is no fault of the benchmark.
	run := exec.CommandContext(ctx, b.binary, "explore", "--seed", "1", "--budget", "10m", "--out", out)
	if printed, err := run.CombinedOutput(); err != nil && run.ProcessState.ExitCode() != 1 {
		return fmt.Errorf("%w:\n%s", err, printed)
	}
	var result explore.Result
	saved, err := os.ReadFile(filepath.Join(out, explore.JSONFile))
	if err := errors.Join(err, json.Unmarshal(saved, &result)); err != nil {
		return err
	}
	perHour := 3600 * float64(result.Edits) / result.Seconds
	row("`explore`", fmt.Sprintf("%d edits in %.0f s: %.0f an hour", result.Edits, result.Seconds, perHour), "at least 5,000 an hour", perHour >= 5000)
	return nil
}
