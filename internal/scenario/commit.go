package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/fixtures"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/gitserver"
	"github.com/argocd-conformance/argocd-conformance/internal/redact"
	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
)

// ReadFunc returns a file by its base name, or a folder's files by their paths in it.
type ReadFunc func(name string) (map[string]gitserver.File, error)

// resolve sets the commit's Tree from the one before. Errors are placed at `at` unless a patch has a line of its own.
func (c *Commit) resolve(at yamlfile.Position, before tree, newBranch bool, read ReadFunc) error {
	after, dir := tree{}, path.Clean(c.Into)
	maps.Copy(after, before)
	if reflect.DeepEqual(*c, Commit{Into: c.Into, Repo: c.Repo}) {
		return at.Errorf("the commit is empty; give fixture, from, files, manifests, patch or remove")
	}
	if err := c.addTo(after, dir, read); err != nil {
		return at.Errorf("%v", err)
	}
	for _, patch := range c.Patch {
		if err := after.patch(dir, patch); err != nil {
			return placed(cmp.Or(patch.At, at), "patch", err)
		}
	}
	for _, what := range c.Remove {
		if err := after.remove(dir, what); err != nil {
			return at.Errorf("remove: %v", err)
		}
	}
	if err := after.refuseClashes(); err != nil {
		return at.Errorf("%v", err)
	}
	if maps.EqualFunc(before, after, sameFile) && (len(after) == 0 || !newBranch && c.Tag == "") {
		return at.Errorf("the commit changes nothing, since the repository holds all of it already; change it or remove the step")
	}
	c.Tree = after
	if c.Repo == HelmRepo {
		if _, err := gitserver.PackCharts(after); err != nil {
			return at.Errorf("%v", err)
		}
	}
	return nil
}

func (c *Commit) addTo(after tree, dir string, read ReadFunc) error {
	files := map[string]gitserver.File{}
	if c.Fixture != "" {
		if !slices.Contains(fixtures.Names(), c.Fixture) {
			return fmt.Errorf("there is no fixture %q; %s (files of your own go under `from`)", c.Fixture, yamlfile.Suggest(c.Fixture, fixtures.Names()))
		}
		fixture, err := ReadFiles(fixtures.Files, c.Fixture)
		if err != nil {
			return err
		}
		maps.Copy(files, fixture)
	}
	if c.From != "" {
		own, err := read(c.From)
		if err != nil {
			return fmt.Errorf("from: %w", err)
		}
		maps.Copy(files, own)
	}
	for name, text := range c.Files {
		files[name] = gitserver.File{Data: []byte(text)}
	}
	for name, text := range c.Executables {
		files[name] = gitserver.File{Data: []byte(text), Executable: true}
	}
	for name, target := range c.Symlinks {
		files[name] = gitserver.File{Data: []byte(target), Symlink: true}
	}
	for name, commit := range c.Submodules {
		if !strings.HasPrefix(commit, scheme+CommitOf) || address.FindString(commit) != commit {
			return fmt.Errorf("the submodule %s needs a commit; write %s%sSTEP", name, scheme, CommitOf)
		}
		files[name] = gitserver.File{Data: []byte(commit), Submodule: true}
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if path.IsAbs(name) {
			return fmt.Errorf("%s is absolute; write a path inside the repository", name)
		}
		if err := after.put(path.Join(dir, name), files[name]); err != nil {
			return err
		}
	}
	return after.add(dir, c.Manifests)
}

// LearnSecrets keeps a commit's password, and the secrets in its files, out of all output, whether or not they reach the cluster.
// Those in the scenario itself are learnt when it is decoded.
func (s Step) LearnSecrets() {
	if s.Commit != nil {
		redact.LearnPasswords([]any{Object{"password": s.Commit.Password}, Object{"password": s.Commit.PushPassword}})
	}
	for name, file := range s.tree() {
		text, documents, faults := yamlfile.ParseEach(name, file.Data)
		if len(faults) > 0 {
			redact.LearnPasswords(text)
		}
		for _, document := range documents {
			value := yamlfile.Value(document)
			redact.Learn(value)
			// What is no manifest may be a chart's values, or a file that Kustomize makes a Secret of.
			if object, _ := value.(Object); object["kind"] == nil {
				redact.LearnPasswords([]any{value, text})
			}
		}
	}
}

// The limits on what one `from` reads.
const (
	maxFiles       = 5000
	maxFolderDepth = 40
)

// ReadFiles does the work of a ReadFunc in a file system. Symbolic links are followed as far as it allows.
func ReadFiles(files fs.FS, name string) (map[string]gitserver.File, error) {
	reader := folderReader{files: files, found: map[string]gitserver.File{}}
	if err := reader.read(name, ""); err != nil {
		return nil, err
	}
	if len(reader.found) == 0 {
		return nil, fmt.Errorf("%s holds no file", name)
	}
	return reader.found, nil
}

type folderReader struct {
	files   fs.FS
	found   map[string]gitserver.File
	entries int
	bytes   int64
}

// read keeps what it finds under target, which is empty for the file or folder that was asked for.
func (r *folderReader) read(name, target string) error {
	info, err := fs.Stat(r.files, name)
	if err != nil {
		return err
	}
	r.entries++
	if info.Mode().IsRegular() {
		r.bytes += info.Size()
	}
	switch {
	case r.entries > maxFiles || r.bytes > yamlfile.MaxBytes || strings.Count(target, "/") > maxFolderDepth:
		return fmt.Errorf("more than %d files, %d MiB or %d levels; name a smaller folder", maxFiles, yamlfile.MaxBytes>>20, maxFolderDepth)
	case info.IsDir():
		return r.readFolder(name, target)
	case !info.Mode().IsRegular():
		return errors.New(name + " is not an ordinary file; move it away")
	}
	data, err := fs.ReadFile(r.files, name)
	r.found[cmp.Or(target, path.Base(name))] = gitserver.File{Data: data, Executable: info.Mode()&0o100 != 0}
	return err
}

func (r *folderReader) readFolder(name, target string) error {
	entries, err := fs.ReadDir(r.files, name)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if insideGit(entry.Name()) {
			continue
		}
		if err := r.read(path.Join(name, entry.Name()), path.Join(target, entry.Name())); err != nil {
			return err
		}
	}
	return nil
}
