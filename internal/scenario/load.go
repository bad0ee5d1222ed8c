package scenario

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/gitserver"
	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
	"github.com/argocd-conformance/argocd-conformance/scenarios"
)

// MaxFileBytes limits a scenario file. Large manifests belong in files of their own.
const MaxFileBytes = 2 << 20

var loadCatalogue = sync.OnceValues(source{files: scenarios.Files, start: ".", shown: "scenarios"}.load)

// Catalogue returns the built-in cases. All callers share them, so copy one before you change it.
func Catalogue() ([]*Case, error) {
	cases, err := loadCatalogue()
	return slices.Clone(cases), err
}

// LoadPath returns the cases of a scenario file, or of all those in a folder.
// They can read nothing outside their git repository or, where there is none, the folder given.
func LoadPath(given string) ([]*Case, error) {
	target, err := filepath.EvalSymlinks(given)
	if err == nil {
		target, err = filepath.Abs(target)
	}
	if err != nil {
		return nil, fmt.Errorf("%w; name a scenario file or a folder of them", err)
	}
	root, err := os.OpenRoot(boundary(target))
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	start, err := filepath.Rel(root.Name(), target)
	if err != nil {
		return nil, err
	}
	cases, err := source{files: outsideGit{root.FS(), root.Name()}, start: filepath.ToSlash(start), shown: given, boundary: root.Name()}.load()
	for _, c := range cases {
		c.Path = given
	}
	return cases, err
}

func boundary(target string) string {
	if info, err := os.Stat(target); err != nil || !info.IsDir() {
		target = filepath.Dir(target)
	}
	for dir := target; ; dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
		if dir == filepath.Dir(dir) {
			return target
		}
	}
}

// outsideGit keeps symbolic links from leading into Git's own folder, which can hold credentials.
// Whoever reads from it calls Stat first.
type outsideGit struct {
	fs.FS
	dir string
}

func (o outsideGit) Stat(name string) (fs.FileInfo, error) {
	target, err := filepath.EvalSymlinks(filepath.Join(o.dir, name))
	if err == nil && insideGit(filepath.ToSlash(strings.TrimPrefix(target, o.dir))) {
		return nil, &fs.PathError{Op: "stat", Path: name, Err: errors.New("it leads into .git")}
	}
	return fs.Stat(o.FS, name)
}

// source is a file or folder of scenarios in a file system that they cannot leave.
type source struct {
	files    fs.FS
	start    string
	shown    string
	boundary string
}

// scenarioHeader tells scenarios from the manifests, templates and reports that lie beside them.
var scenarioHeader = regexp.MustCompile(`(?m)(^|[{,]\s*)["']?kind["']?\s*:\s*["']?Scenario\b|^ *apiVersion:\s*["']?argocd-conformance/`)

func (s source) load() ([]*Case, error) {
	var cases []*Case
	var found faults
	found.add(fs.WalkDir(s.files, s.start, func(name string, entry fs.DirEntry, err error) error {
		named := name == s.start
		switch {
		case err != nil:
			return err
		case found.metLimit():
			return fs.SkipAll
		case entry.IsDir() && !named && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case entry.IsDir() || !named && !isYAML(name):
			return nil
		}
		shown := s.shown
		if !named {
			shown = filepath.Join(s.shown, strings.TrimPrefix(name, s.start+"/"))
		}
		data, err := s.readScenario(name)
		if err != nil {
			found.at(yamlfile.Position{File: shown}, "%v", s.explain(err))
		} else if named || looksLikeScenario(data) {
			more, err := Parse(shown, data, s.reader(path.Dir(name)))
			found.add(err)
			cases = append(cases, more...)
		}
		return nil
	}))
	cases = distinct(cases, &found)
	if len(cases) == 0 && len(found) == 0 {
		found.at(yamlfile.Position{File: s.shown}, "no scenario is here; `argocd-conformance new NAME` writes one")
	}
	return cases, found.err()
}

func looksLikeScenario(data []byte) bool {
	if text, err := yamlfile.Normalise(data); err == nil {
		data = text
	}
	hasHeader := scenarioHeader.Match(data)
	if hasHeader || !bytes.Contains(data, []byte("steps")) {
		return hasHeader
	}
	// What is not YAML, such as a template, is no scenario.
	documents, _ := yamlfile.Parse("", data)
	return slices.ContainsFunc(documents, lacksOnlyHeader)
}

// lacksOnlyHeader is true of a document whose steps use one of our verbs, or that has a name and steps that do nothing.
// Other programs' files have steps too, with other fields.
func lacksOnlyHeader(document *yaml.Node) bool {
	top, _ := yamlfile.Value(document).(Object)
	verbs, _ := Verbs{}.names()
	for _, entry := range yamlfile.Entries(document) {
		if entry.Key.Value == "steps" {
			fields := slices.DeleteFunc(yamlfile.ListedEntries(entry.Value), func(field yamlfile.Entry) bool { return field.Key.Value == "name" })
			return top["name"] != nil && len(fields) == 0 ||
				slices.ContainsFunc(fields, func(field yamlfile.Entry) bool { return slices.Contains(verbs, field.Key.Value) })
		}
	}
	return false
}

// readScenario reads one byte past the limit at most.
func (s source) readScenario(name string) ([]byte, error) {
	info, err := fs.Stat(s.files, name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("not an ordinary file; move it away")
	}
	file, err := s.files.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, MaxFileBytes+1))
}

func (s source) reader(dir string) ReadFunc {
	// Variants share what has been read.
	read := map[string]map[string]gitserver.File{}
	return func(name string) (map[string]gitserver.File, error) {
		target := path.Join(dir, name)
		if path.IsAbs(name) || !fs.ValidPath(target) || insideGit(target) {
			return nil, fmt.Errorf("%s is out of reach; give a relative path to files that are kept inside %s", name, s.boundary)
		}
		var err error
		if read[target] == nil {
			read[target], err = ReadFiles(s.files, target)
		}
		return read[target], s.explain(err)
	}
}

func (s source) explain(err error) error {
	fault, isPath := errors.AsType[*fs.PathError](err)
	switch {
	case !isPath:
		return err
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%s does not exist; paths are relative to the scenario file", filepath.Join(s.boundary, fault.Path))
	}
	return fmt.Errorf("%s: %w; a scenario reads only what is kept inside %s", fault.Path, fault.Err, s.boundary)
}

// Parse returns the cases of the scenarios in one file's text.
func Parse(file string, data []byte, read ReadFunc) ([]*Case, error) {
	if len(data) > MaxFileBytes {
		return nil, yamlfile.Position{File: file}.Errorf("the file is larger than %d MiB; move its manifests to files that `from` names", MaxFileBytes>>20)
	}
	documents, err := yamlfile.Parse(file, data)
	if err != nil {
		return nil, err
	}
	var cases []*Case
	var found faults
	for _, document := range documents {
		more, err := parseDocument(file, document, read)
		found.add(err)
		cases = append(cases, more...)
		if found.metLimit() {
			break
		}
	}
	return cases, found.err()
}

func parseDocument(file string, document *yaml.Node, read ReadFunc) ([]*Case, error) {
	header := map[string]string{}
	for _, entry := range yamlfile.Entries(document) {
		header[entry.Key.Value] = entry.Value.Value
	}
	at := yamlfile.Position{File: file, Line: document.Line}
	switch version := header["apiVersion"]; {
	case version != APIVersion && strings.HasPrefix(version, "argocd-conformance/"):
		return nil, at.Errorf("this program reads %s, not %s; get a newer one", APIVersion, version)
	case version != APIVersion || header["kind"] != Kind:
		return nil, at.Errorf("not a scenario; one begins with `apiVersion: %s` and `kind: %s`, and `new NAME --from FILE` makes one from manifests", APIVersion, Kind)
	}
	var s Scenario
	if err := yamlfile.Decode(file, document, &s); err != nil {
		return nil, err
	}
	names := spelling{at: at, found: &faults{}}.allowing(s.Application)
	for _, variant := range s.Variants {
		names = names.allowing(variant.Application)
	}
	names.scenario(document)
	cases := s.expand(read, names)
	return cases, names.found.err()
}
