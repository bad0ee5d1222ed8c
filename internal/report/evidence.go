package report

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
)

// EvidenceFolder lies beside report.json.
const EvidenceFolder = "evidence"

// fingerprint is the same for two copies of one report.
func (r *Report) fingerprint() string {
	hash := sha256.New()
	// Whatever was loaded from JSON can be written as JSON.
	_ = json.NewEncoder(hash).Encode(r)
	return hex.EncodeToString(hash.Sum(nil)[:6])
}

// GatherEvidence copies a loaded report's evidence into the existing folder dir, and returns the report as it reads from there.
// The copy gets a subfolder named after the report's content, so it never replaces another report's evidence.
// Nothing outside the report's own folder is read. Evidence that cannot be read becomes a warning.
func (r *Report) GatherEvidence(dir string) (*Report, error) {
	if SameFolder(r.Dir, dir) {
		return r, nil
	}
	from, err := os.OpenRoot(r.Dir)
	if err != nil {
		return nil, err
	}
	defer func() { _ = from.Close() }()
	to, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer func() { _ = to.Close() }()

	prefix := path.Join(EvidenceFolder, "part-"+r.fingerprint())
	copies := map[string]string{}
	for _, name := range evidenceFiles(from) {
		source, err := from.Open(name)
		if err != nil {
			continue
		}
		target := path.Join(prefix, strings.TrimPrefix(name, EvidenceFolder+"/"))
		if err := cmp.Or(copyInto(to, target, source), source.Close()); err != nil {
			return nil, err
		}
		// An artifact may name a folder.
		for ; name != "."; name, target = path.Dir(name), path.Dir(target) {
			copies[name] = target
		}
	}
	return r.relocated(dir, copies), nil
}

// SameFolder is true if two paths lead to one folder that exists.
func SameFolder(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// evidenceFiles leaves out links and special files, and what cannot be listed.
func evidenceFiles(root *os.Root) []string {
	var names []string
	_ = fs.WalkDir(root.FS(), EvidenceFolder, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && name != EvidenceFolder {
			names = append(names, name)
		}
		return nil
	})
	return names
}

// copyInto never leaves half a file under the target's name.
func copyInto(root *os.Root, target string, source io.Reader) error {
	if err := root.MkdirAll(path.Dir(target), 0o777); err != nil {
		return err
	}
	temporary := target + ".partial"
	file, err := root.Create(temporary)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, source)
	if err := cmp.Or(err, file.Close()); err != nil {
		_ = root.Remove(temporary)
		return err
	}
	return root.Rename(temporary, target)
}

func (r *Report) relocated(dir string, copies map[string]string) *Report {
	moved := *r
	moved.Dir, moved.Results = dir, slices.Clone(r.Results)
	lost := 0
	for i, result := range r.Results {
		moved.Results[i].Artifacts = nil
		for _, artifact := range result.Artifacts {
			if target, ok := copies[path.Clean(artifact)]; ok {
				moved.Results[i].Artifacts = append(moved.Results[i].Artifacts, target)
			} else {
				lost++
			}
		}
	}
	if lost > 0 {
		moved.Warnings = append(slices.Clone(r.Warnings), fmt.Sprintf("%s of evidence could not be read from %s", page.Count(lost, "file"), path.Join(r.Dir, EvidenceFolder)))
	}
	return &moved
}
