package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/run"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario/scaffold"
)

func TestTheRepeatCommandSelectsItsResultAlone(t *testing.T) {
	for name, test := range map[string]struct {
		scenarios     []string
		folder, given string
	}{
		"its own folder has its name":    {[]string{"bug/bug.yaml", "bug/other.yaml"}, "bug", "bug"},
		"the same, with a dot":           {[]string{"bug/bug.yaml", "bug/other.yaml"}, "bug", "./bug"},
		"an empty folder has its name":   {[]string{"bug.yaml"}, "bug", "bug.yaml"},
		"another folder has its name":    {[]string{"bug.yaml", "bug/other.yaml"}, "bug", "bug.yaml"},
		"its folder looks like a flag":   {[]string{"-x/bug.yaml"}, "-x", "-x"},
		"a folder has a built-in's name": {[]string{"hpa-selfheal/fight/other.yaml"}, "hpa-selfheal", "hpa-selfheal/fight"},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			t.Chdir(t.TempDir())
			g.Expect(os.Mkdir(test.folder, 0o700)).To(Succeed())
			for _, file := range test.scenarios {
				g.Expect(os.MkdirAll(filepath.Dir(file), 0o700)).To(Succeed())
				g.Expect(os.WriteFile(file, scaffold.Starter(strings.TrimSuffix(filepath.Base(file), ".yaml")), 0o600)).To(Succeed())
			}
			played, err := scenario.Select([]string{test.given}, nil)
			g.Expect(played, err).NotTo(BeEmpty())

			command := commandFor(newRunCommand(), run.Job{Case: played[0], Release: release.Default(), Kubernetes: release.DefaultKubernetes})
			again := newRunCommand()
			g.Expect(again.ParseFlags(strings.Fields(strings.ReplaceAll(command, "'", ""))[2:])).To(Succeed())
			g.Expect(scenario.Select(again.Flags().Args(), nil)).To(ConsistOf(HaveField("Name", played[0].Name)), command)
		})
	}
}
