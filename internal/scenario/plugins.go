package scenario

import (
	_ "embed"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
)

// A scenario cannot bring a plugin of its own, since on the local backend that would run a stranger's commands on the user's machine.
//
//go:embed plugins.yaml
var pluginsFile []byte

var pluginSpecs = sync.OnceValue(func() (specs map[string]Object) {
	if err := yaml.Unmarshal(pluginsFile, &specs); err != nil {
		panic(err)
	}
	return specs
})

func pluginFiles(names []string) map[string]string {
	files := map[string]string{}
	for _, name := range names {
		spec, called := pluginSpecs()[name], name
		if version, has := spec["version"].(string); has {
			called += "-" + version
		}
		files[called] = argocd.PluginFile(name, spec)
	}
	return files
}
