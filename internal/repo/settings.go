package repo

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
)

// The names of Argo CD's ConfigMaps.
const (
	ConfigName = "argocd-cm"
	ParamsName = "argocd-cmd-params-cm"
)

func isSettings(object *Object) bool {
	return object.GetKind() == "ConfigMap" && (object.GetName() == ConfigName || object.GetName() == ParamsName)
}

func (r *Repository) readSettings() error {
	for _, name := range r.Options.SettingsFiles {
		objects, err := r.readNamedFile("--settings", name)
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(objects, isSettings) {
			return fmt.Errorf("--settings: %s holds neither ConfigMap %s nor %s; write it with 'kubectl -n argocd get configmap %[2]s %[3]s -o yaml'", name, ConfigName, ParamsName)
		}
		for _, object := range objects {
			if isSettings(object) {
				r.takeSettings(object)
			}
		}
	}
	return nil
}

// adoptSettings takes the ConfigMaps of an Argo CD that manages itself.
func (r *Repository) adoptSettings() {
	rendered := slices.Concat(
		lists.FlatMap(r.Apps, func(app *App) []*Object { return app.Objects }),
		lists.FlatMap(r.Unclaimed, func(bundle *Bundle) []*Object { return bundle.Objects }),
	)
	for _, name := range []string{ConfigName, ParamsName} {
		named := func(object *Object) bool { return isSettings(object) && object.GetName() == name }
		first := slices.IndexFunc(rendered, named)
		if first < 0 || slices.ContainsFunc(r.SettingsFrom, named) {
			continue
		}
		differs := func(other *Object) bool { return named(other) && !maps.Equal(dataOf(other), dataOf(rendered[first])) }
		if !slices.ContainsFunc(rendered, differs) {
			r.takeSettings(rendered[first])
		}
	}
}

func (r *Repository) takeSettings(configMap *Object) {
	settings := argocd.Settings{Config: dataOf(configMap)}
	if configMap.GetName() == ParamsName {
		settings = argocd.Settings{Params: settings.Config}
	}
	r.Settings, r.SettingsFrom = r.Settings.With(settings), append(r.SettingsFrom, configMap)
}

func dataOf(configMap *Object) map[string]string {
	data := map[string]string{}
	values, _ := configMap.Object["data"].(map[string]any)
	for key, value := range values {
		if value != nil {
			data[key] = fmt.Sprint(value)
		}
	}
	return data
}

// DiffsServerSide tells whether an Application, which may be nil, is compared by server-side diff.
func (r *Repository) DiffsServerSide(application *Object) bool {
	var options []string
	if application != nil {
		options = application.Options(CompareOptions)
	}
	everywhere, _ := strconv.ParseBool(r.Settings.Params["controller.diff.server.side"])
	return !slices.Contains(options, "ServerSideDiff=false") && (everywhere || slices.Contains(options, "ServerSideDiff=true"))
}
