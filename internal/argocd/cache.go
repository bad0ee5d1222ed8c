// Package argocd reads and drives Argo CD through the Kubernetes API, with small types that fit every release.
package argocd

// Cache is the address of an installation's Redis.
type Cache struct {
	Address  string
	Password string
}
