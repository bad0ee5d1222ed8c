package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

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

// save writes a report. Only then does the evidence of the report that it replaces go.
func (s *session) save(r *report.Report) error {
	earlier, unreadable := report.Load(filepath.Join(s.Out, report.FileName))
	if err := render.WriteAll(s.Out, r); err != nil {
		return err
	}
	if root, err := os.OpenRoot(s.Out); err == nil {
		defer func() { _ = root.Close() }()
		if unreadable == nil {
			for folder := range evidenceFolders(earlier) {
				// What cannot be removed only takes space.
				_ = root.RemoveAll(folder)
			}
		}
	}
	return nil
}

func evidenceFolders(r *report.Report) map[string]bool {
	folders := map[string]bool{}
	for _, result := range r.Results {
		for _, artifact := range result.Artifacts {
			if parts := strings.Split(artifact, "/"); len(parts) > 2 && parts[0] == report.EvidenceFolder && run.IsEvidenceFolder(parts[1]) {
				folders[filepath.Join(parts[0], parts[1])] = true
			}
		}
	}
	return folders
}

// conclude gives a command's error from its exit code and any failure to save its report.
func (s *session) conclude(code exit.Code, unsaved error) error {
	if unsaved == nil {
		fmt.Fprintln(s.cmd.OutOrStdout(), "Wrote", page.OneLine(filepath.Join(s.Out, render.HTMLFile)))
		return exit.Silently(code)
	}
	if code != exit.Unexpected {
		code = exit.Harness
	}
	return exit.With(code, unsaved)
}
