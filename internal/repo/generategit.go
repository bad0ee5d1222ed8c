package repo

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

type gitGenerator struct {
	RepoURL         string            `json:"repoURL"`
	Directories     []pathPattern     `json:"directories"`
	Files           []pathPattern     `json:"files"`
	PathParamPrefix string            `json:"pathParamPrefix"`
	Values          map[string]string `json:"values"`
}

type pathPattern struct {
	Path    string `json:"path"`
	Exclude bool   `json:"exclude"`
}

func (e *expander) fromGit(g *gitGenerator) ([]parameters, error) {
	checkout := e.repository.resolveOrAssume(g.RepoURL, func(c *Checkout) bool { return len(g.matches(c, e.repository.newGlobbing())) > 0 })
	if checkout == nil {
		return nil, unmapped(g.RepoURL)
	}
	var all []parameters
	for _, name := range g.matches(checkout, e.repository.newGlobbing()) {
		found, dir, filename := []parameters{{}}, name, ""
		if len(g.Directories) == 0 {
			var err error
			if found, err = checkout.parsed(name).parameters(); err != nil {
				return nil, err
			}
			dir, filename = path.Dir(name), path.Base(name)
		}
		for _, params := range found {
			params = e.asParameters(params)
			maps.Copy(params, e.pathParameters(g.PathParamPrefix, dir, filename))
			if err := e.addValues(params, g.Values); err != nil {
				return nil, err
			}
			all = append(all, params)
		}
	}
	return all, nil
}

// asParameters returns a copy of a file's fields. Without goTemplate that is flat, so that "path" and "path.x" can both be keys.
func (e *expander) asParameters(fields parameters) parameters {
	if e.GoTemplate {
		return mergeValues(nil, fields)
	}
	flat := parameters{}
	for key, value := range flatten(fields) {
		flat[key] = value
	}
	return flat
}

func (f *file) parameters() ([]parameters, error) {
	if len(f.problems) > 0 {
		return nil, failf(Broken, "%s", f.problems[0])
	}
	one := parameters{}
	if f.decode(&one) == nil {
		return []parameters{one}, nil
	}
	var several []parameters
	if f.decode(&several) != nil {
		return nil, failf(Broken, "%s: a mapping, or a list of them, is expected", f.at)
	}
	return several, nil
}

func (r *Repository) newGlobbing() bool {
	return r.Settings.Params["applicationsetcontroller.enable.new.git.file.globbing"] == "true"
}

func (g *gitGenerator) matches(c *Checkout, newGlobbing bool) []string {
	patterns, wantFolders := g.Files, len(g.Directories) > 0
	if wantFolders {
		patterns = g.Directories
	}
	tests := make([]func(string) bool, len(patterns))
	for i, pattern := range patterns {
		switch {
		case wantFolders:
			tests[i] = func(name string) bool { matched, _ := path.Match(pattern.Path, name); return matched }
		case newGlobbing:
			tests[i] = func(name string) bool { return doublestar.MatchUnvalidated(path.Clean(pattern.Path), name) }
		default:
			// Files are found with 'git ls-files', where a star crosses slashes, and a folder stands for all in it.
			end := "(/|$)"
			if strings.ContainsAny(pattern.Path, "*?[") {
				end = "$"
			}
			wildcards := strings.NewReplacer(`\*`, ".*", `\?`, ".", `\[!`, "[^", `\[`, "[", `\]`, "]")
			compiled, err := regexp.Compile("^" + wildcards.Replace(regexp.QuoteMeta(path.Clean(pattern.Path))) + end)
			tests[i] = func(name string) bool { return err == nil && compiled.MatchString(name) }
		}
	}
	var names []string
	c.walk(".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." || entry.IsDir() != wantFolders {
			return nil
		}
		if wantFolders && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		included := false
		for i, test := range tests {
			if test(name) {
				if patterns[i].Exclude {
					return nil
				}
				included = true
			}
		}
		if included {
			names = append(names, name)
		}
		return nil
	})
	return names
}

func (e *expander) pathParameters(prefix, dir, filename string) parameters {
	about := parameters{"basename": path.Base(dir), "basenameNormalized": normalizeName(path.Base(dir))}
	if filename != "" {
		about["filename"], about["filenameNormalized"] = filename, normalizeName(filename)
	}
	segments := strings.Split(dir, "/")
	if e.GoTemplate {
		about["path"], about["segments"] = dir, segments
		if prefix != "" {
			return parameters{prefix: parameters{"path": about}}
		}
		return parameters{"path": about}
	}
	key := strings.TrimPrefix(prefix+".path", ".")
	flat := parameters{key: dir}
	for name, value := range about {
		flat[key+"."+name] = value
	}
	for i, segment := range segments {
		flat[fmt.Sprintf("%s[%d]", key, i)] = segment
	}
	return flat
}
