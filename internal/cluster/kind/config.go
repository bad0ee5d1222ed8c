package kind

import (
	"cmp"
	"os"
	"regexp"
	"strings"

	"helm.sh/helm/v3/pkg/chartutil"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/exit"
)

// The ways to install Argo CD.
const (
	InstallManifests = "manifests"
	InstallHelm      = "helm"
)

// NodeImageVariable is the environment variable that gives the default of Config.NodeImage.
const NodeImageVariable = "ARGOCD_CONFORMANCE_NODE_IMAGE"

// officialNodeImage names its registry, since Podman refuses a short name where it has no terminal to ask on.
const officialNodeImage = "docker.io/kindest/node"

var imagePattern = regexp.MustCompile(`^[A-Za-z0-9][\w.:/@-]*$`)

// Config holds the user's choices. The zero value works on any machine with Docker.
type Config struct {
	// NodeImage replaces kind's own. Without a tag it gets the Kubernetes version as one.
	NodeImage string
	// HarnessAddress is the IP address or host name by which the node reaches this machine. It is probed for if empty.
	HarnessAddress string
	// Install is InstallManifests, the default, or InstallHelm.
	Install string
	// Chart is the folder or archive of the argo-cd chart, in place of the one published for each release.
	Chart string
	// ValuesFiles are given to the chart. Later ones win.
	ValuesFiles []string
}

func (c Config) check() error {
	switch {
	case c.Install != InstallManifests && c.Install != InstallHelm:
		return exit.Usagef("%q is no way to install Argo CD: give --install %s or %s", c.Install, InstallManifests, InstallHelm)
	case c.Install != InstallHelm && (c.Chart != "" || len(c.ValuesFiles) > 0):
		return exit.Usagef("--chart and --values are for the Helm chart: add --install %s", InstallHelm)
	case c.NodeImage != "" && !imagePattern.MatchString(c.NodeImage):
		return exit.Usagef("--node-image %q is not an image's name: write it like %s:v1.34.3", c.NodeImage, officialNodeImage)
	}
	return backend.CheckHarnessAddress(c.HarnessAddress)
}

// NodeImageFor returns the node's image, with its tag, for a version of Kubernetes.
func (c Config) NodeImageFor(kubernetes string) string {
	image := cmp.Or(c.NodeImage, officialNodeImage)
	if strings.Contains(image[strings.LastIndex(image, "/")+1:], ":") {
		return image
	}
	return image + ":v" + kubernetes
}

// readValues merges values files as Helm does: later ones win.
func readValues(paths []string) (chartutil.Values, error) {
	merged := chartutil.Values{}
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			return nil, exit.Usagef("--values: %w", err)
		}
		values, err := chartutil.ReadValues(content)
		if err != nil {
			return nil, exit.Usagef("--values %s is not a YAML mapping of the chart's values: %w", path, err)
		}
		merged = chartutil.MergeTables(values, merged)
	}
	return merged, nil
}
