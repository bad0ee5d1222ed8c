package toolchain

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

// installClient puts on PATH a conda client that can satisfy only the given specifications.
func (w *world) installClient(packages ...string) {
	w.install("mamba", `
[ "$1" = create ] || exit 1
while [ $# -gt 1 ]; do [ "$1" = --prefix ] && prefix=$2; shift; done
mkdir -p "$prefix/bin" "$prefix/conda-meta"
case $1 in
`+strings.Join(packages, "\n")+`
*) echo "nothing provides $1" >&2; exit 1 ;;
esac`)
}

// offer is a package whose program should be script(program), and is content.
func offer(specification, name, version, program, content string) string {
	record := fmt.Sprintf(`{"name":%q,"version":%q,"paths_data":{"paths":[{"_path":"bin/%s","sha256_in_prefix":%q}]}}`,
		name, version, program, sum(script(program)))
	return fmt.Sprintf(`'%s') printf '%s' >"$prefix/bin/%s"; echo '%s' >"$prefix/conda-meta/%s-%s-0.json" ;;`,
		specification, content, program, record, name, version)
}

func TestCondaComesBeforeDownloads(t *testing.T) {
	w := newWorld(t)
	w.publishArgoCD()
	w.installClient(offer("argocd-cli==3.4.3", "argocd-cli", "3.4.3", "argocd", script("argocd")))
	w.expectArgoCD()
	w.Expect(w.requested()).To(BeEmpty())
	w.Expect(w.tools().Cached()).To(ConsistOf(HaveField("Source", "conda-forge")))
}

func TestDownloadFollowsWhenCondaFallsShort(t *testing.T) {
	for name, packages := range map[string][]string{
		"no such version": nil,
		"damaged package": {offer("argocd-cli==3.4.3", "argocd-cli", "3.4.3", "argocd", script("damaged"))},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.publishArgoCD()
			w.installClient(packages...)
			w.expectArgoCD()
			w.Expect(w.requested()).To(ContainElement(argocdAsset))
		})
	}
}

func TestRenderersReportTheNearVersionThatWasFound(t *testing.T) {
	w := newWorld(t)
	w.installClient(
		offer("kubernetes-helm=3.19", "kubernetes-helm", "3.19.0", "helm", script("helm")),
		offer("kustomize==5.8.1", "kustomize", "5.8.1", "kustomize", script("kustomize")),
		offer("kustomize=5.8", "kustomize", "5.8.9", "kustomize", script("kustomize")),
	)
	helm, kustomize, err := w.tools().Renderers(t.Context(), "3.4.3")
	w.Expect(err).NotTo(HaveOccurred())
	w.expectProgram(helm, "helm", "3.19.0")
	w.expectProgram(kustomize, "kustomize", "5.8.1")
}

func TestFailureNamesEverySource(t *testing.T) {
	w := newWorld(t)
	w.installClient()
	_, _, err := w.tools().Renderers(t.Context(), "3.4.3")
	w.Expect(err).To(MatchError(ErrUnavailable))
	w.Expect(err).To(MatchError(MatchRegexp(`(?s)conda-forge: .*nothing provides .*upstream: .*was not found`)))
}

func TestRedisFallsBackOnPath(t *testing.T) {
	w := newWorld(t)
	_, err := w.tools().Redis(t.Context())
	w.Expect(err).To(MatchError(ErrUnavailable))

	w.install("redis-server", "exit 1")
	_, err = w.tools().Redis(t.Context())
	w.Expect(err).To(MatchError(ErrUnavailable))

	path := w.install("redis-server", "echo Redis server v=7.0.15 sha=00000000:0 malloc=jemalloc-5.3.0 bits=64")
	w.Expect(w.tools().Redis(t.Context())).To(Equal(Program{Path: path, Version: "7.0.15"}))
}
