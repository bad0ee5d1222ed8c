// Package existing tests the binary as the guest of a kind cluster that has Argo CD from its stock manifests.
// It needs the tag kind, and the cluster of scripts/with-installed-argocd.
package existing
