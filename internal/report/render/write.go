package render

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"syscall"

	"github.com/google/renameio/v2"

	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/redact"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
)

// formats are the files of a report. One that renders as nothing is removed.
// report.json comes last, so whoever waits for it finds the rest in place.
var formats = []struct {
	name   string
	render func(io.Writer, *report.Report) error
}{
	{"junit.xml", junit},
	{"report.md", markdown},
	{HTMLFile, html},
	{"issue.md", func(w io.Writer, r *report.Report) error { IssueBlock(w, r); return nil }},
	{conformanceFile, conformance},
	{report.FileName, writeJSON},
}

func writeJSON(w io.Writer, r *report.Report) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(r)
}

// Prepare makes the folder and proves that it can be written, so that no run is wasted.
func Prepare(dir string) error {
	const probeBytes = 64 << 10
	err := makeFolder(dir)
	if err == nil {
		var probe *renameio.PendingFile
		if probe, err = writePending(filepath.Join(dir, report.FileName), make([]byte, probeBytes)); err == nil {
			err = probe.Cleanup()
		}
	}
	switch {
	case err == nil:
		return nil
	case isFull(err):
		return cannotWrite(dir, err)
	}
	return exit.With(exit.Usage, cannotWrite(dir, err))
}

// WriteAll writes every file of a report into dir, after hiding the secrets in it, and sets the report's Dir.
// No file is replaced until all of the new ones are on disk.
func WriteAll(dir string, r *report.Report) error {
	// Programs read these fields, and none holds what a cluster said. A patch has been cut to quote no secret.
	redact.Fields(r, "APIVersion", "Version", "Environments", "Shard", "Scenario", "Digest", "ArgoCD", "From", "Kubernetes",
		"Backend", "Timers", "Install", "Step", "Verb", "Kind", "Cause", "FailsAt", "Status", "Phase", "Artifacts", "Patch", "Features", "Absent")
	if err := replaceAll(dir, sorted(r)); err != nil {
		return cannotWrite(dir, err)
	}
	r.Dir = dir
	return nil
}

// WriteBrief saves the brief form of a report whose secrets are hidden already.
func WriteBrief(path string, r *report.Report) error {
	content, err := json.Marshal(sorted(r).Brief())
	return cmp.Or(err, WriteFile(path, content))
}

// MergeInto merges loaded reports, and copies their evidence into dir. The merged report itself is not written yet.
func MergeInto(dir string, parts []*report.Report) (*report.Report, error) {
	if err := Prepare(dir); err != nil {
		return nil, err
	}
	gathered := make([]*report.Report, len(parts))
	for i, part := range parts {
		var err error
		if gathered[i], err = part.GatherEvidence(dir); err != nil {
			return nil, cannotWrite(dir, err)
		}
	}
	return report.Merge(gathered)
}

// WriteFile replaces one file, or leaves it as it was.
func WriteFile(path string, content []byte) error {
	dir := filepath.Dir(path)
	if err := cmp.Or(os.MkdirAll(dir, 0o777), renameio.WriteFile(path, content, 0o666, renameio.WithTempDir(dir))); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, cause(err))
	}
	return nil
}

func replaceAll(dir string, r *report.Report) error {
	if err := makeFolder(dir); err != nil {
		return err
	}
	var replacements []func() error
	for _, format := range formats {
		var content bytes.Buffer
		if err := format.render(&content, r); err != nil {
			return fmt.Errorf("%s: %w", format.name, err)
		}
		target := filepath.Join(dir, format.name)
		if content.Len() == 0 {
			replacements = append(replacements, func() error { return os.RemoveAll(target) })
			continue
		}
		pending, err := writePending(target, content.Bytes())
		if err != nil {
			return err
		}
		defer func() { _ = pending.Cleanup() }()
		replacements = append(replacements, pending.CloseAtomicallyReplace)
	}
	for _, replace := range replacements {
		if err := replace(); err != nil {
			return err
		}
	}
	return nil
}

// makeFolder also refuses what would make a rename fail when others have been done.
func makeFolder(dir string) error {
	if dir == "" {
		return errors.New("the folder's name is empty")
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for _, format := range formats {
		if info, err := os.Lstat(filepath.Join(dir, format.name)); err == nil && info.IsDir() {
			return fmt.Errorf("%s there is a folder", format.name)
		}
	}
	return nil
}

// writePending writes a hidden file beside target, and leaves nothing if it fails.
func writePending(target string, content []byte) (*renameio.PendingFile, error) {
	pending, err := renameio.NewPendingFile(target, renameio.WithTempDir(filepath.Dir(target)), renameio.WithPermissions(0o666))
	if err != nil {
		return nil, err
	}
	_, err = pending.Write(content)
	// Some file systems report that they are full only on Sync.
	if err := cmp.Or(err, pending.Sync()); err != nil {
		return nil, cmp.Or(err, pending.Cleanup())
	}
	return pending, nil
}

func isFull(err error) bool {
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) || errors.Is(err, syscall.EFBIG)
}

// cause drops the name of a temporary file, which would only confuse.
func cause(err error) error {
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return errno
	}
	return err
}

func cannotWrite(dir string, err error) error {
	cure := "name another folder with --out"
	if isFull(err) {
		cure = "free some space, or " + cure
	}
	return fmt.Errorf("cannot write the report to %s: %w; %s", dir, cause(err), cure)
}
