package feature

import (
	"errors"
	"io/fs"
	"path"
	"regexp"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
	"github.com/argocd-conformance/argocd-conformance/scenarios"
)

// Folder is where the inventory lies among the catalogue's files.
const Folder = "features"

var builtIn = sync.OnceValues(func() (Inventory, error) { return Load(scenarios.Files) })

// BuiltIn returns the catalogue's inventory, which callers must not change.
func BuiltIn() (Inventory, error) { return builtIn() }

// Load reads and checks the inventory of a catalogue. It reports every fault, with its line.
func Load(catalogue fs.FS) (Inventory, error) {
	names, err := fs.Glob(catalogue, Folder+"/*.yaml")
	if err != nil {
		return nil, err
	}
	var all Inventory
	var faults []error
	for _, name := range names {
		features, err := loadArea(catalogue, name)
		all, faults = append(all, features...), append(faults, err)
	}
	first := map[string]yamlfile.Position{}
	for _, f := range all {
		faults = append(faults, f.validate())
		if other, taken := first[f.Name]; taken {
			faults = append(faults, f.At.Errorf("the feature %q is also defined at %s; rename one", f.Name, other))
		}
		first[f.Name] = f.At
	}
	if err := errors.Join(faults...); err != nil {
		return nil, err
	}
	return all, nil
}

func loadArea(catalogue fs.FS, name string) (Inventory, error) {
	at := yamlfile.Position{File: path.Join("scenarios", name)}
	areaName := strings.TrimSuffix(path.Base(name), ".yaml")
	if !isName(areaName) {
		return nil, at.Errorf("%q cannot name an area; rename the file, with %s", areaName, nameRule)
	}
	data, err := fs.ReadFile(catalogue, name)
	if err != nil {
		return nil, err
	}
	documents, err := yamlfile.Parse(at.File, data)
	if err != nil {
		return nil, err
	}
	if len(documents) != 1 {
		return nil, at.Errorf("the file has %d documents; write one, with `area` and `features`", len(documents))
	}
	var file struct {
		At       yamlfile.Position
		Area     string    `json:"area"`
		Features Inventory `json:"features"`
	}
	if err := yamlfile.Decode(at.File, documents[0], &file); err != nil {
		return nil, err
	}
	if file.Area == "" || len(file.Features) == 0 {
		return nil, file.At.Errorf("an area needs a heading and features; give both `area` and `features`")
	}
	for i := range file.Features {
		file.Features[i].Area, file.Features[i].AreaName = file.Area, areaName
	}
	return file.Features, nil
}

const nameRule = "up to 63 lower-case letters, digits and hyphens"

func isName(name string) bool { return len(validation.IsDNS1123Label(name)) == 0 }

var (
	threeNumbers = regexp.MustCompile(`^(0|[1-9]\d{0,8})(\.(0|[1-9]\d{0,8})){2}$`)
	fieldPath    = regexp.MustCompile(`^(Application|AppProject|ApplicationSet)(\.\w+)+(\.\*)?$`)
)

func (f Feature) validate() error {
	var faults []error
	require := func(holds bool, format string, args ...any) {
		if !holds {
			faults = append(faults, f.At.Errorf(format, args...))
		}
	}
	require(isName(f.Name), "%q cannot name a feature; use %s", f.Name, nameRule)
	require(f.Summary != "", "%s has no `summary`; say in a sentence what it does", f.Name)
	require(f.Docs != "", "%s has no `docs`; name the upstream page or source file that describes it", f.Name)
	require(threeNumbers.MatchString(f.Since), "%s: `since` is %q; give the release that brought it in three numbers, such as 2.4.0", f.Name, f.Since)
	require(f.Removed == "" || threeNumbers.MatchString(f.Removed) && release.Compare(f.Since, f.Removed) < 0,
		"%s: `removed` is %q; give the first release without it in three numbers, later than `since`", f.Name, f.Removed)
	for _, field := range f.Fields {
		require(fieldPath.MatchString(field), "%s: %q is no field of an Application, an AppProject or an ApplicationSet; "+
			"write it like Application.spec.source.path, without []", f.Name, field)
	}
	return errors.Join(faults...)
}
