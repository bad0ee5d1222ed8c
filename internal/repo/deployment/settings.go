package deployment

import (
	"maps"
	"slices"
	"strings"
	"time"

	"sigs.k8s.io/yaml"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/local"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// Timers are the fast ones, but periodic comparisons are rare: the deployment asks for each one that it needs.
func Timers() argocd.Timers {
	fast := argocd.FastTimers()
	fast.Reconcile = new(30 * time.Minute)
	return fast
}

// The keys of argocd-cm that bear on rendering, comparing and syncing, by their beginnings.
// The rest configure logins, the web interface, credentials and programs to run.
var takenConfig = []string{
	"resource.", "application.instanceLabelKey", "application.resourceTrackingMethod", "installationID", globalProjectsKey,
	"kustomize.enable", "helm.enable", "jsonnet.enable", "helm.valuesFileSchemes",
}

// The keys of argocd-cmd-params-cm that would keep the deployment from working, put manifests in logs or push to Git, by their endings.
var droppedParams = []string{
	".log.level", ".debug", ".namespaces", ".dryrun", ".policy", ".policy.override", ".progressive.syncs", ".cache.expiration",
	argocd.HydratorParam,
}

const (
	buildOptionsKey   = "kustomize.buildOptions"
	globalProjectsKey = "globalProjects"
)

// globalProjects returns the names of the projects from which others inherit.
func globalProjects(settings argocd.Settings) []string {
	type entry struct {
		ProjectName string `json:"projectName"`
	}
	var entries []entry
	// Argo CD does without them too, if it cannot read them.
	_ = yaml.Unmarshal([]byte(settings.Config[globalProjectsKey]), &entries)
	return lists.Map(entries, func(e entry) string { return e.ProjectName })
}

// settings returns the user's, as far as they are safe on this machine, under the deployment's own.
func (d *Deployment) settings() argocd.Settings {
	users, taken := d.repository.Settings, argocd.Settings{}.With(argocd.Settings{})
	for key, value := range users.Config {
		if startsWithAny(key, takenConfig) {
			taken.Config[key] = value
		}
		// A file beside a kustomization can ask for one of these versions.
		if strings.HasPrefix(key, "kustomize.path.") {
			taken.Config[key] = "kustomize"
		}
	}
	var leftOut []string
	for key, value := range users.Params {
		if local.Honours(key) && !slices.ContainsFunc(droppedParams, func(suffix string) bool { return strings.HasSuffix(key, suffix) }) {
			taken.Params[key] = value
		} else {
			leftOut = append(leftOut, key)
		}
	}
	if len(leftOut) > 0 {
		d.standIn("settings", argocd.ParamsName, "these keys are left out: "+strings.Join(lists.Sorted(leftOut), ", "))
	}
	if options, set := users.Config[buildOptionsKey]; set {
		safe, dropped := safeBuildOptions(options)
		taken.Config[buildOptionsKey] = safe
		if dropped {
			d.standIn("setting", buildOptionsKey, "only --enable-helm and --load-restrictor are kept, since other options can run programs")
		}
	} else if d.repository.SettingsGuessed != "" {
		// A kustomization that needs these has them where it is really deployed.
		taken.Config[buildOptionsKey] = "--enable-helm --load-restrictor LoadRestrictionsNone"
	}
	for name, program := range d.repository.Options.Plugins {
		taken.Plugins[name] = argocd.PluginFile(name, map[string]any{"generate": map[string]any{"command": []string{"sh", "-c", program}}, "preserveFileMode": true})
		d.standIn("plugin", name, "the program that --plugin names runs on this machine, in place of its sidecar's")
	}
	if users.Config["application.sync.impersonation.enabled"] == "true" {
		d.standIn("setting", "application.sync.impersonation.enabled", "turned off; every sync runs as an administrator")
	}
	for _, from := range slices.Concat(d.repository.SettingsNamed(argocd.ConfigName), d.repository.SettingsNamed(argocd.ParamsName)) {
		d.standIn("settings", from.GetName()+" from "+from.Position.File(), "what bears on rendering and syncing is used, with faster timers")
	}
	d.standIn("admission", "webhooks", "turned off, since their pods never run; drift that they would cause is not seen")
	return taken.With(Timers().Settings()).With(argocd.Settings{Params: map[string]string{"controller.resource.health.persist": "true"}})
}

// SyncSettings returns those of the user's settings that bear on how plain manifests are compared and synced.
func SyncSettings(users argocd.Settings) scenario.Settings {
	pick := func(all map[string]string, prefixes ...string) map[string]string {
		picked := maps.Clone(all)
		maps.DeleteFunc(picked, func(key, _ string) bool { return !startsWithAny(key, prefixes) })
		return picked
	}
	return scenario.Settings{Config: pick(users.Config, "resource.", "application.", "installationID"), Params: pick(users.Params, "controller.")}
}

// SyncSettings returns those of them that are in effect.
func (d *Deployment) SyncSettings() scenario.Settings {
	d.mu.Lock()
	defer d.mu.Unlock()
	picked := SyncSettings(d.repository.Settings)
	maps.DeleteFunc(picked.Config, func(key, value string) bool { return d.install.Settings.Config[key] != value })
	maps.DeleteFunc(picked.Params, func(key, value string) bool { return d.install.Settings.Params[key] != value })
	return picked
}

func startsWithAny(key string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(key, prefix) })
}

func safeBuildOptions(options string) (safe string, dropped bool) {
	var kept []string
	words := strings.Fields(strings.ReplaceAll(options, "=", " "))
	for i, word := range words {
		switch {
		case word == "--enable-helm" && (i+1 == len(words) || words[i+1] != "false"):
			kept = append(kept, word)
		case word == "LoadRestrictionsNone":
			kept = append(kept, "--load-restrictor", word)
		case strings.HasPrefix(word, "-") && word != "--load-restrictor" && word != "--enable-helm":
			dropped = true
		}
	}
	return strings.Join(kept, " "), dropped
}
