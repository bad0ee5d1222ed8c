package argocd

import "maps"

// The names of the ConfigMaps that hold the settings.
const (
	ConfigName = "argocd-cm"
	ParamsName = "argocd-cmd-params-cm"
)

// Settings configures an installation.
type Settings struct {
	// Config holds keys of argocd-cm.
	Config map[string]string
	// Params holds keys of argocd-cmd-params-cm.
	Params map[string]string
	// ControllerEnv holds the application controller's variables that have no key in either.
	ControllerEnv map[string]string
	// Plugins holds the plugin.yaml of each config management plugin, by the name that an Application calls it.
	Plugins map[string]string
}

// With returns a copy in which the keys of other win.
func (s Settings) With(other Settings) Settings {
	return Settings{
		Config:        overlay(s.Config, other.Config),
		Params:        overlay(s.Params, other.Params),
		ControllerEnv: overlay(s.ControllerEnv, other.ControllerEnv),
		Plugins:       overlay(s.Plugins, other.Plugins),
	}
}

// ReachOtherNamespaces is true if Argo CD reconciles Applications or sets outside its own namespace.
func (s Settings) ReachOtherNamespaces() bool {
	return s.Params["application.namespaces"]+s.Params["applicationsetcontroller.namespaces"] != ""
}

// HydratorParam is the key of argocd-cmd-params-cm that turns the source hydrator on.
const HydratorParam = "hydrator.enabled"

func overlay(base, top map[string]string) map[string]string {
	merged := make(map[string]string, len(base)+len(top))
	maps.Copy(merged, base)
	maps.Copy(merged, top)
	return merged
}
