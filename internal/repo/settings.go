package repo

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report/page"
)

// RBACName is that of the ConfigMap with Argo CD's permissions.
const RBACName = "argocd-rbac-cm"

var settingsNames = []string{argocd.ConfigName, argocd.ParamsName, RBACName}

func isSettings(object *Object) bool {
	return object.GetKind() == "ConfigMap" && slices.Contains(settingsNames, object.GetName())
}

// SettingsCure is how the user can put an end to a guess.
const SettingsCure = "give yours with --context NAME, --settings FILE or --live FILE"

func (r *Repository) readSettings() error {
	for _, name := range r.Options.SettingsFiles {
		f, err := r.parseNamedFile("--settings", name)
		if err != nil {
			return err
		}
		configMaps := append(lists.Where(f.objects, isSettings), f.chartSettings()...)
		if len(configMaps) == 0 {
			return fmt.Errorf("--settings: %s holds neither ConfigMap %s nor %s, nor values of the argo-cd chart; "+
				"write it with 'kubectl -n argocd get configmap %[2]s %[3]s -o yaml'", name, argocd.ConfigName, argocd.ParamsName)
		}
		for _, configMap := range configMaps {
			r.takeSettings(configMap.GetName(), DataOf(configMap), configMap)
		}
	}
	return nil
}

// adoptSettings takes each ConfigMap that is still unknown from the first of the places that has it.
// Of several versions in that place it takes what they agree on.
func (r *Repository) adoptSettings(places ...[]*Object) {
	for _, name := range settingsNames {
		for _, objects := range places {
			versions := lists.Where(objects, func(object *Object) bool { return isSettings(object) && object.GetName() == name })
			if len(versions) == 0 || len(r.SettingsNamed(name)) > 0 {
				continue
			}
			common, disputed := agreement(lists.Map(versions, DataOf))
			r.takeSettings(name, common, versions...)
			if disputed = lists.Where(disputed, bearsOnSync); len(disputed) > 0 {
				files := lists.Sorted(lists.Map(versions, func(version *Object) string { return version.Position.File() }))
				r.SettingsGuessed = fmt.Sprintf("the versions of %s in %s differ in %s, so Argo CD's defaults are assumed for that; choose one with --root, or %s",
					name, page.SomeOf(files), page.SomeOf(disputed), SettingsCure)
			}
		}
	}
	if len(r.SettingsNamed(argocd.ConfigName)) == 0 {
		r.SettingsGuessed = "no " + argocd.ConfigName + " was found, so Argo CD's defaults are assumed; " + SettingsCure
	}
}

func agreement(versions []map[string]string) (common map[string]string, disputed []string) {
	common = map[string]string{}
	for _, key := range lists.Keys(versions...) {
		if slices.ContainsFunc(versions, func(version map[string]string) bool { return version[key] != versions[0][key] }) {
			disputed = append(disputed, key)
		} else {
			common[key] = versions[0][key]
		}
	}
	return common, disputed
}

func bearsOnSync(key string) bool {
	area, _, _ := strings.Cut(key, ".")
	return slices.Contains([]string{"resource", "application", "kustomize"}, area) || key == serverSideDiffKey
}

func (r *Repository) takeSettings(name string, data map[string]string, from ...*Object) {
	switch name {
	case argocd.ConfigName:
		r.Settings = r.Settings.With(argocd.Settings{Config: data})
	case argocd.ParamsName:
		r.Settings = r.Settings.With(argocd.Settings{Params: data})
	}
	r.SettingsFrom = append(r.SettingsFrom, from...)
}

// SettingsNamed returns the versions of one of Argo CD's ConfigMaps that were used.
func (r *Repository) SettingsNamed(name string) []*Object {
	return lists.Where(r.SettingsFrom, func(configMap *Object) bool { return configMap.GetName() == name })
}

// DataOf returns the data of a ConfigMap or a Secret.
func DataOf(object *Object) map[string]string { return textsOf(object.Value("data")) }

func textsOf(mapping any) map[string]string {
	values, _ := mapping.(map[string]any)
	texts := map[string]string{}
	for key, value := range values {
		if value != nil {
			texts[key] = fmt.Sprint(value)
		}
	}
	return texts
}

const serverSideDiffKey = "controller.diff.server.side"

// DiffsServerSide tells whether a release compares an Application, which may be nil, by server-side diff.
func (r *Repository) DiffsServerSide(application *Object, version string) bool {
	var options []string
	var spec Spec
	if application != nil {
		options = application.Options(CompareOptions)
		spec, _ = SpecOf(application)
	}
	everywhere, _ := strconv.ParseBool(r.Settings.Params[serverSideDiffKey])
	implied := spec.HasSyncOption("ServerSideApply=true") && release.Span{Since: "3.6.0"}.Contains(version)
	return !slices.Contains(options, "ServerSideDiff=false") && (everywhere || implied || slices.Contains(options, "ServerSideDiff=true"))
}
