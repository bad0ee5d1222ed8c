package repo

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/gobwas/glob"
)

type directoryOptions struct {
	Recurse bool   `json:"recurse"`
	Include string `json:"include"`
	Exclude string `json:"exclude"`
}

func renderDirectory(req request) Rendering {
	var rendering Rendering
	dir, options := req.Source.Path, req.Source.Directory
	req.checkout.walk(dir, func(name string, entry fs.DirEntry, err error) error {
		relative := strings.TrimPrefix(name, dir+"/")
		switch {
		case err != nil:
			rendering.fail(failf(Broken, "%s: %v", name, plainPathError(err)))
		case entry.IsDir() && name != dir && !options.Recurse:
			return fs.SkipDir
		case entry.IsDir(), options.Exclude != "" && Matches(options.Exclude, relative), options.Include != "" && !Matches(options.Include, relative):
		case path.Ext(name) == ".jsonnet":
			rendering.fail(failf(Unsupported, "%s is Jsonnet, which only Argo CD itself renders", name))
		case isManifestName(name):
			rendering.add(req.checkout.parsed(name).rendering())
		}
		return nil
	})
	return rendering
}

func (f *file) rendering() Rendering {
	rendering := Rendering{read: []Position{f.at}}
	if strings.Contains(f.text, "+argocd:skip-file-rendering") {
		return rendering
	}
	for _, object := range f.objects {
		if object.Group() != kustomizeGroup {
			rendering.Objects = append(rendering.Objects, object)
		}
	}
	if len(f.problems) > 0 && f.looksLikeManifest() {
		rendering.Failure = failf(Broken, "%s", f.problems[0])
	}
	return rendering
}

func isManifestName(name string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, path.Ext(name))
}

// Matches applies a pattern as Argo CD does to file names, groups and kinds: a star crosses slashes.
func Matches(pattern, text string) bool {
	compiled, err := glob.Compile(pattern)
	return err == nil && compiled.Match(text)
}
