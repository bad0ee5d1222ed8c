package main

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/argocd-conformance/argocd-conformance/fixtures"
)

const remote = "https://git.example.invalid/bench.git"

const application = `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: %[1]s, namespace: argocd}
spec:
  project: default
  source: {repoURL: %[2]q, path: %[3]q, targetRevision: main}
  destination: {server: "https://kubernetes.default.svc", namespace: %[4]s}
  syncPolicy: {automated: {selfHeal: true, prune: true}}
`

// writeRepository makes a checkout of small apps, each a Deployment and a ConfigMap in a namespace of its own.
func writeRepository(ctx context.Context, dir string, apps int) error {
	for i := range apps {
		name := fmt.Sprint("app-", i)
		for _, fixture := range []string{"api", "settings"} {
			files, err := fs.Sub(fixtures.Files, fixture)
			if err != nil {
				return err
			}
			if err := os.CopyFS(filepath.Join(dir, "workloads", name), files); err != nil {
				return err
			}
		}
		manifest := fmt.Appendf(nil, application, name, remote, "workloads/"+name, name)
		if err := os.WriteFile(filepath.Join(dir, name+".yaml"), manifest, 0o600); err != nil {
			return err
		}
	}
	_, err := shell(ctx, `cd "$1" && git init --quiet --initial-branch main && git remote add origin "$2"`, dir, remote)
	return err
}
