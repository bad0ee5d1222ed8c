package scenario

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/gitserver"
	"github.com/argocd-conformance/argocd-conformance/internal/kube/jq"
	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
)

const maxPathBytes = 4096

// tree is a repository's content, by path.
type tree map[string]gitserver.File

// located is an object's place in a tree.
type located struct {
	file  string
	index int
	all   []Object
}

func (l located) object() Object { return l.all[l.index] }

func (t tree) put(name string, file gitserver.File) error {
	if !fs.ValidPath(name) || len(name) > maxPathBytes || name == "." || insideGit(name) || strings.ContainsRune(name, 0) {
		return fmt.Errorf("%q is not a path inside the repository; write one such as apps/api.yaml", name)
	}
	t[name] = file
	return nil
}

// refuseClashes refuses a path that is both a file and a folder.
func (t tree) refuseClashes() error {
	for _, name := range slices.Sorted(maps.Keys(t)) {
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			if _, isFile := t[dir]; isFile {
				return fmt.Errorf("%s and %s cannot both be files; remove one first", name, dir)
			}
		}
	}
	return nil
}

// objects returns the objects of the plain manifests in a folder.
func (t tree) objects(dir string) []located {
	var found []located
	for _, name := range slices.Sorted(maps.Keys(t)) {
		if within(name, dir) {
			all := PlainManifests(name, t[name].Data)
			for index := range all {
				found = append(found, located{name, index, all})
			}
		}
	}
	return found
}

func (t tree) find(dir string, ref Ref) (located, error) {
	var names []string
	var found []located
	for _, candidate := range t.objects(dir) {
		other := RefTo(candidate.object())
		names = append(names, other.Kind+"/"+other.Name)
		if ref.Name != "" && ref.Selects(other) {
			found = append(found, candidate)
		}
	}
	switch len(found) {
	case 0:
		return located{}, fmt.Errorf("no plain manifest in the repository holds %s; %s", ref, yamlfile.Suggest(ref.String(), names))
	case 1:
		return found[0], nil
	}
	return located{}, fmt.Errorf("%s is in both %s and %s; say which folder with `into`", ref, found[0].file, found[1].file)
}

func (t tree) write(name string, objects ...Object) error {
	if len(objects) == 0 {
		delete(t, name)
		return nil
	}
	marshal, separator := yaml.Marshal, "---\n"
	if path.Ext(name) == ".json" {
		marshal, separator = json.Marshal, "\n"
	}
	var documents [][]byte
	for _, object := range objects {
		document, err := marshal(object)
		if err != nil {
			return err
		}
		documents = append(documents, document)
	}
	return t.put(name, gitserver.File{Data: bytes.Join(documents, []byte(separator))})
}

// add puts each object in the place of its namesake, or else in a file of its own.
func (t tree) add(dir string, objects []Object) error {
	if len(objects) == 0 {
		return nil
	}
	places := map[Target]located{}
	for _, old := range slices.Backward(t.objects(dir)) {
		places[targetOf(old.object())] = old
	}
	for _, object := range objects {
		if err := validateManifest(object); err != nil {
			return err
		}
		target := targetOf(object)
		place, found := places[target]
		if !found || target.Ref.Name == "" {
			place = located{file: t.freeName(dir, target.Ref), all: []Object{nil}}
			places[target] = place
		}
		// Writing it again would change the file's layout alone.
		if jq.Equal(place.all[place.index], object) {
			continue
		}
		place.all[place.index] = object
		if err := t.write(place.file, place.all...); err != nil {
			return err
		}
	}
	return nil
}

func (t tree) freeName(dir string, ref Ref) string {
	stem := path.Join(dir, strings.ToLower(ref.Kind)+"-"+strings.NewReplacer("/", "-", ":", "-").Replace(ref.Name))
	name := stem + ".yaml"
	for n := 2; t[name].Data != nil; n++ {
		name = fmt.Sprintf("%s-%d.yaml", stem, n)
	}
	return name
}

func (t tree) patch(dir string, patch Patch) error {
	if (patch.File == "") == (patch.Ref == Ref{}) {
		return errors.New("a patch takes either ref or file")
	}
	if err := patch.validate(); err != nil {
		return err
	}
	place, err := t.locate(dir, patch)
	if err != nil {
		return err
	}
	changed, err := patch.Apply(place.object())
	if err != nil {
		return err
	}
	if jq.Equal(changed, place.object()) || patch.JQ == nil && !alters(patch.Merge, place.object()) {
		return fmt.Errorf("it changes nothing in %s; check its fields and values, or remove it", place.file)
	}
	place.all[place.index] = changed
	return t.write(place.file, place.all...)
}

func (t tree) locate(dir string, patch Patch) (located, error) {
	if patch.File == "" {
		return t.find(dir, patch.Ref)
	}
	name := path.Join(dir, patch.File)
	file, found := t[name]
	if !found {
		return located{}, fmt.Errorf("the repository has no file %s; %s", name, yamlfile.Suggest(name, slices.Sorted(maps.Keys(t))))
	}
	documents, err := yamlfile.Parse(name, file.Data)
	if err != nil {
		return located{}, err
	}
	content, isObject := Object{}, true
	if len(documents) > 0 {
		content, isObject = yamlfile.ManifestValue(documents[0]).(Object)
	}
	if !isObject || len(documents) > 1 {
		return located{}, fmt.Errorf("%s is not one YAML mapping; patch an object in it by ref, or replace it with `files`", name)
	}
	return located{file: name, all: []Object{content}}, nil
}

func (t tree) remove(dir, what string) error {
	before := len(t)
	maps.DeleteFunc(t, func(name string, _ gitserver.File) bool { return what != "" && within(name, path.Join(dir, what)) })
	if len(t) < before {
		return nil
	}
	var ref Ref
	if ref.UnmarshalText([]byte(what)) != nil {
		return fmt.Errorf("the repository has nothing called %q; name a file, a folder or Kind/name", what)
	}
	place, err := t.find(dir, ref)
	if err != nil {
		return err
	}
	return t.write(place.file, slices.Delete(place.all, place.index, place.index+1)...)
}

func sameFile(a, b gitserver.File) bool {
	return a.Executable == b.Executable && a.Symlink == b.Symlink && bytes.Equal(a.Data, b.Data)
}

func within(name, dir string) bool {
	return dir == "." || name == dir || strings.HasPrefix(name, dir+"/")
}

func insideGit(name string) bool {
	return slices.Contains(strings.Split(strings.ToLower(name), "/"), ".git")
}

func isYAML(name string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(path.Ext(name)))
}
