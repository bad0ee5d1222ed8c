// Package buildinfo knows the suite's own version.
package buildinfo

import (
	"runtime/debug"
	"strings"
)

const modulePath = "github.com/argocd-conformance/argocd-conformance"

// version is set by the linker for release archives.
var version string

// Version is the linker's version, else the module's, else "devel".
func Version() string {
	if version != "" {
		return strings.TrimPrefix(version, "v")
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append(info.Deps, &info.Main) {
			if module.Path == modulePath && strings.HasPrefix(module.Version, "v") {
				return module.Version[1:]
			}
		}
	}
	return "devel"
}
