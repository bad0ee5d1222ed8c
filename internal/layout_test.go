package internal_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// subjects is in the order of docs/architecture.md. Those of the last line may import each other.
var subjects = [][]string{
	{"cli"}, {"repo"}, {"explore"}, {"run"}, {"scenario"}, {"cluster"}, {"report"},
	{"argocd", "exit", "kube", "lists", "redact", "toolchain", "yamlfile"},
}

func TestImportsPointDown(t *testing.T) {
	listed, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	level := func(path string) (int, bool) {
		_, inner, ours := strings.Cut(path, "argocd-conformance/internal/")
		subject, _, _ := strings.Cut(inner, "/")
		return slices.IndexFunc(subjects, func(line []string) bool { return slices.Contains(line, subject) }), ours
	}
	for line := range strings.Lines(string(listed)) {
		paths := strings.Fields(line)
		own, ours := level(paths[0])
		if ours && own < 0 {
			t.Errorf("%s belongs to no subject", paths[0])
		}
		for _, imported := range paths[1:] {
			if other, ours := level(imported); ours && other < own {
				t.Errorf("%s imports %s, which stands above it", paths[0], imported)
			}
		}
	}
}
