// Package backend says what a run needs from a cluster with Argo CD, whichever way it is made.
package backend

import (
	"context"
	"errors"
	"strconv"

	"k8s.io/client-go/rest"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
)

// The images that fixtures use: one small public image in two tags.
const (
	FixtureImage     = "docker.io/library/busybox:1.36.1"
	NextFixtureImage = "docker.io/library/busybox:1.37.0"
)

// Backend creates clusters.
type Backend interface {
	// Name is "local", "kind" or "existing".
	Name() string
	// Start returns a cluster whose API server answers. After an error nothing is left running.
	// The context bounds the start, not the cluster's life.
	Start(ctx context.Context, options Options) (Cluster, error)
}

// Options describes the cluster to create.
type Options struct {
	// Kubernetes is a version without "v", such as 1.34.3.
	Kubernetes string
	// Releases will be installed later, so their programs or images can be got meanwhile.
	Releases []release.Release
	// NoWebhooks turns webhook admission off, for manifests whose webhook pods will never run.
	NoWebhooks bool
	// DualStack lets a Service ask for IPv6 too. Only the local backend has it, where no address carries traffic.
	DualStack bool
	// Progress hears of slow work, such as a download. It is never nil.
	Progress func(message string)
}

// Cluster is a running Kubernetes cluster. Its methods are safe for concurrent use.
type Cluster interface {
	Info() ClusterInfo
	// RESTConfig returns an administrator's configuration that the caller may change.
	RESTConfig() *rest.Config
	// StartArgoCD returns once the installation can take Applications and has a project "default" that allows all.
	// At most Info().MaxInstallations run at once; each has a namespace to itself.
	StartArgoCD(ctx context.Context, install Install) (ArgoCD, error)
	// Second starts a second cluster on first use, and returns the same one from then on. It is part of the control plane.
	Second(ctx context.Context) (Second, error)
	// Alive is cancelled when a control plane process ends or restarts unasked. Its cause ends with that log.
	Alive() context.Context
	// SaveLogs writes the control plane's logs into dir, as new files.
	SaveLogs(ctx context.Context, dir string) error
	// Close ends everything, frozen processes and installations included, and removes the cluster's files.
	Close() error
}

// ClusterInfo holds the facts about a cluster that never change.
type ClusterInfo struct {
	// Kubernetes is the version that the API server reports, without "v" or build suffix.
	Kubernetes string
	// Kubeconfig is the path of an administrator's kubeconfig.
	Kubeconfig string
	// ScratchDir is a private folder that goes when the cluster does.
	ScratchDir string
	// ListenIP is the one address on which the harness must listen to be reached from the cluster.
	ListenIP string
	// HarnessHost is the host by which Argo CD reaches that address.
	HarnessHost string
	// PodsSimulated is true where no container ever runs.
	PodsSimulated bool
	// Simulated names, for the report, everything that is not the real thing.
	Simulated []string
	// MaxInstallations is how many Argo CD installations may run side by side.
	// They must all be of one release, because the cluster has that release's CRDs.
	MaxInstallations int
	// MaxCases is how many cases, of up to eight pods each, may run side by side.
	MaxCases int
	// Visit is nil in a cluster that is ours alone.
	Visit Visit
}

// The ConfigMaps that say whom Argo CD trusts.
const (
	CertificatesName = "argocd-tls-certs-cm"
	KnownHostsName   = "argocd-ssh-known-hosts-cm"
	KeyringName      = "argocd-gpg-keys-cm"
)

// KnownHostsKey is the one key of KnownHostsName.
const KnownHostsKey = "ssh_known_hosts"

// Install describes an Argo CD installation.
type Install struct {
	Release  release.Release
	Settings argocd.Settings
	// Namespace asks the local backend for one that no installation has had. Other backends, and Replace, ignore it.
	Namespace string
	// Renderers is true if Helm or Kustomize sources will be rendered. A backend may leave those tools out otherwise.
	Renderers bool
	// ApplicationSets also runs the ApplicationSet controller.
	ApplicationSets bool
	// SetEnv holds further variables of that controller.
	SetEnv map[string]string
	// Signatures is true if commits will be checked for signatures. A backend may turn GnuPG off otherwise.
	Signatures bool
	// SSH is true if Git will be read over SSH.
	SSH bool
	// Offline keeps Argo CD from every host but the harness.
	Offline bool
	// Certificates go into the ConfigMap of CertificatesName. The keys are hosts.
	Certificates map[string]string
	// KnownHosts holds the keys of SSH servers.
	KnownHosts string
	// Keyring holds the public keys of signers, by their IDs.
	Keyring map[string]string
}

// Hydrates is true if the installation needs a commit server.
func (i Install) Hydrates() bool {
	enabled, _ := strconv.ParseBool(i.Settings.Params[argocd.HydratorParam])
	return enabled && release.Span{Since: "2.14.0"}.Contains(i.Release.Version)
}

// Component is a part of Argo CD that can be restarted alone.
type Component string

// The components.
const (
	Controller Component = "controller"
	RepoServer Component = "repo-server"
)

// ErrNoSuchComponent is what Restart says of any other.
var ErrNoSuchComponent = errors.New("only the controller and the repo-server can be restarted")

// ArgoCD is a running installation.
type ArgoCD interface {
	// Info describes what runs now; Replace changes all but the namespace.
	Info() ArgoCDInfo
	// Replace stops every component, empties the cache and starts the given installation in the same namespace.
	// The cluster's objects stay. With the same Install it is a restart. When it returns, no old process is left.
	Replace(ctx context.Context, install Install) error
	// Restart kills one component without grace, starts it again with empty scratch space, and returns once it serves.
	// Redis and the other components keep running.
	Restart(ctx context.Context, component Component) error
	// Cache says where this process can reach the installation's Redis.
	Cache(ctx context.Context) (argocd.Cache, error)
	// SetWebhook returns the address at which this process can reach the ApplicationSet controller's webhook.
	SetWebhook(ctx context.Context) (string, error)
	// Access makes the installation reachable with the argocd command and returns shell lines that show how.
	Access(ctx context.Context) ([]string, error)
	// Alive is cancelled when a component ends or restarts unasked, or the cluster fails. Replace and Restart do not cancel it.
	Alive() context.Context
	// SaveLogs writes one new file for each component into dir. It includes what ran before a Replace or a Restart.
	SaveLogs(ctx context.Context, dir string) error
	// Stop ends the installation and frees its place. No later installation sees its Applications.
	Stop(ctx context.Context) error
}

// ArgoCDInfo is read from what really runs. Versions have no "v" and no build suffix.
type ArgoCDInfo struct {
	Namespace string
	Version   string
	// Helm and Kustomize are empty where the tool is absent.
	Helm      string
	Kustomize string
	// Method is "processes", "manifests" or "helm", and empty for an installation that someone else made.
	Method string
	// Build says whose binary runs, where the backend chose it: "upstream" or "conda-forge".
	Build string
	// StandInCRDs is true where the CRDs and the default settings are not those of the release's manifests.
	StandInCRDs bool
}
