package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
	"github.com/argocd-conformance/argocd-conformance/internal/report/render"
	"github.com/argocd-conformance/argocd-conformance/internal/run"
)

// play plays the cases, once the output folder is known to be fit.
func (s *session) play() (*report.Report, error) {
	if err := render.Prepare(s.Out); err != nil {
		return nil, err
	}
	defer s.display.Freeze()
	return run.Run(s.cmd.Context(), s.Options)
}

// save writes a report into dir, and then removes the evidence of the report that it replaces.
// A run that was interrupted before it judged anything replaces nothing.
func save(cmd *cobra.Command, dir string, r *report.Report) error {
	earlier, unreadable := report.Load(filepath.Join(dir, report.FileName))
	if unreadable == nil && r.Interrupted && !slices.ContainsFunc(r.Results, report.Result.Judged) {
		fmt.Fprintf(cmd.ErrOrStderr(), "Nothing was judged yet, so the earlier report in %s is kept.\n", page.OneLine(dir))
		return exit.Silently(exit.Interrupted)
	}
	if err := render.WriteAll(dir, r); err != nil {
		return err
	}
	if unreadable == nil {
		removeEvidence(earlier)
	}
	return nil
}

// removeEvidence ignores errors, since what cannot be removed only takes space.
func removeEvidence(r *report.Report) {
	root, err := os.OpenRoot(r.Dir)
	if err != nil {
		return
	}
	defer func() { _ = root.Close() }()
	for _, result := range r.Results {
		for _, artifact := range result.Artifacts {
			if parts := strings.Split(artifact, "/"); len(parts) > 2 && parts[0] == report.EvidenceFolder && run.IsEvidenceFolder(parts[1]) {
				_ = root.RemoveAll(filepath.Join(parts[0], parts[1]))
			}
		}
	}
}

// conclude gives a command's error from its exit code and any failure to save its report in dir.
func conclude(cmd *cobra.Command, dir string, code exit.Code, unsaved error) error {
	if unsaved == nil {
		fmt.Fprintln(cmd.OutOrStdout(), "Wrote", page.OneLine(filepath.Join(dir, render.HTMLFile)))
		return exit.Silently(code)
	}
	if code != exit.Unexpected {
		code = exit.Harness
	}
	return exit.With(code, unsaved)
}
