// Command argocd-conformance tests how Argo CD releases sync, by running them.
package main

import (
	"os"

	"github.com/argocd-conformance/argocd-conformance/internal/cli"
)

func main() {
	os.Exit(cli.Main(os.Args[1:]))
}
