package kind

import (
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
)

func TestOnlyALoneInstallationMayChangeTheCRDs(t *testing.T) {
	g, c := NewWithT(t), newCRDs()
	older, newer := release.Release{Version: "3.1.9"}, release.Release{Version: "3.4.3"}
	g.Expect(c.use("argocd", older)).To(Succeed())
	g.Expect(c.use("argocd-2", newer)).To(MatchError(ContainSubstring("3.1.9, which runs in the namespace argocd:")))
	g.Expect(c.use("argocd-3", older)).To(Succeed())
	g.Expect(c.use("argocd", newer)).NotTo(Succeed())
	c.leave("argocd-3")
	g.Expect(c.use("argocd", newer)).To(Succeed())
}
