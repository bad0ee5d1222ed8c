package cli

import (
	"bytes"
	"path/filepath"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/exit"
)

func TestRehearseRefusesBadInputBeforeAnyCluster(t *testing.T) {
	const sample = "../../examples/gitops"
	empty := t.TempDir()
	for want, args := range map[string][]string{
		"only where pods are simulated":   {sample, "--backend", "kind"},
		"is not a backend":                {sample, "--backend", "cloud"},
		"--to: \"newest\" is not an Argo": {sample, "--to", "newest"},
		"--kubernetes":                    {sample, "--kubernetes", "new"},
		"which is never written":          {sample, "--out", sample + "/out"},
		"holds no Application":            {empty},
		"name the folder of a checkout":   {filepath.Join(empty, "absent")},
		"a percentage from 1 to 100":      {sample, "--min-coverage", "0.9"},
		"--accept-file: open":             {sample, "--accept-file", filepath.Join(empty, "absent")},
		"--plugin takes NAME=PROGRAM":     {sample, "--plugin", "sops"},
		"name a program on PATH":          {sample, "--plugin", "sops=./absent"},
		"--repo takes URL=PATH":           {sample, "--repo", "charts"},
	} {
		g := NewWithT(t)
		var stdout, stderr bytes.Buffer
		code := execute(t.Context(), append([]string{"rehearse", "--from", "2.12.3", "--to", "3.4.3", "--offline"}, args...), &stdout, &stderr)
		g.Expect(stderr.String()).To(And(ContainSubstring(want), Not(ContainSubstring("starting"))))
		g.Expect(code).To(Equal(exit.Usage), want)
	}
	NewWithT(t).Expect(sample + "/out").NotTo(BeADirectory())
}
