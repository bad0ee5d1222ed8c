package compatibility

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	// Without these `go test` would repeat a cached result after they have changed.
	_ "github.com/argocd-conformance/argocd-conformance/harness/argoenv"
	_ "github.com/argocd-conformance/argocd-conformance/harness/matchers"
	"github.com/argocd-conformance/argocd-conformance/internal/cli"
	"github.com/argocd-conformance/argocd-conformance/internal/exit"
)

const module = "github.com/argocd-conformance/argocd-conformance/"

func TestEveryPublishedNameStillExists(t *testing.T) {
	published, err := os.ReadFile("testdata/published.txt")
	NewWithT(t).Expect(published, err).NotTo(BeEmpty())
	present := slices.Concat(goAPI(t), commandsAndFlags(t), variants(t), exitCodes(t))
	for line := range strings.Lines(string(published)) {
		if name := strings.TrimSpace(line); !strings.HasPrefix(name, "#") && !slices.Contains(present, name) {
			t.Errorf("gone or changed: %s", name)
		}
	}
}

// goAPI lists what the public packages export, with types but without the names of parameters.
func goAPI(t *testing.T) (lines []string) {
	g := NewWithT(t)
	paths := []string{"harness", "harness/argoenv", "harness/matchers", "scenarios", "fixtures"}
	list := exec.CommandContext(t.Context(), "go", "list", "-export", "-f", "{{.Export}}")
	for _, path := range paths {
		list.Args = append(list.Args, module+path)
	}
	files, err := list.Output()
	g.Expect(err).NotTo(HaveOccurred())
	exported := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(strings.Split(string(files), "\n")[slices.Index(paths, strings.TrimPrefix(path, module))])
	})
	for _, path := range paths {
		pkg, err := exported.Import(module + path)
		g.Expect(err).NotTo(HaveOccurred())
		for _, name := range pkg.Scope().Names() {
			lines = append(lines, describe("go "+path+".", pkg.Scope().Lookup(name))...)
		}
	}
	return lines
}

func describe(prefix string, object types.Object) []string {
	if !object.Exported() {
		return nil
	}
	name := prefix + object.Name()
	if _, isType := object.(*types.TypeName); !isType {
		return []string{name + " " + typeOf(object.Type())}
	}
	lines := []string{name + " type"}
	if structure, isStruct := object.Type().Underlying().(*types.Struct); isStruct {
		for field := range structure.Fields() {
			lines = append(lines, describe(name+".", field)...)
		}
	}
	for method := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
		lines = append(lines, describe(name+".", method.Obj())...)
	}
	return lines
}

var parameterName = regexp.MustCompile(`(\(|, )\w+ `)

func typeOf(t types.Type) string {
	return parameterName.ReplaceAllString(strings.ReplaceAll(types.TypeString(t, nil), module, ""), "$1")
}

// command runs a command line, and returns what it prints and its exit code.
func command(t *testing.T, args ...string) (string, int) {
	g := NewWithT(t)
	output, err := os.Create(filepath.Join(t.TempDir(), "output"))
	g.Expect(err).NotTo(HaveOccurred())
	stdout, stderr := os.Stdout, os.Stderr
	os.Stdout, os.Stderr = output, output
	code := cli.Main(args)
	os.Stdout, os.Stderr = stdout, stderr
	g.Expect(output.Close()).To(Succeed())
	text, err := os.ReadFile(output.Name())
	g.Expect(err).NotTo(HaveOccurred())
	return string(text), code
}

var (
	commandInHelp = regexp.MustCompile(`(?m)^  ([a-z-]+) +[A-Z]`)
	flagInHelp    = regexp.MustCompile(`(?m)^  (?:(-\w),|   ) (--[a-z-]+)( \S)?`)
)

func commandsAndFlags(t *testing.T) (lines []string) {
	help, _ := command(t, "--help")
	for _, listed := range commandInHelp.FindAllStringSubmatch(help, -1) {
		name := "command " + listed[1]
		lines = append(lines, name)
		help, _ := command(t, listed[1], "--help")
		for _, flag := range flagInHelp.FindAllStringSubmatch(help, -1) {
			if flag[1] != "" {
				lines = append(lines, name+" "+flag[1])
			}
			if flag[3] != "" {
				flag[2] += " VALUE"
			}
			lines = append(lines, name+" "+flag[2])
		}
	}
	return lines
}

// variants also lists each scenario by its own name, which selects it even after it has gained variants.
func variants(t *testing.T) (lines []string) {
	table, _ := command(t, "list")
	for _, row := range slices.Collect(strings.Lines(table))[1:] {
		name := strings.Fields(row)[0]
		scenario, _, _ := strings.Cut(name, "/")
		lines = append(lines, "scenario "+scenario, "scenario "+name)
	}
	return lines
}

func exitCodes(t *testing.T) []string {
	lines := []string{fmt.Sprintf("exit %d interrupted", exit.Interrupted)}
	for _, line := range []string{
		"validate", "lint ../../examples/gitops --offline", "run no-such-scenario", "run --no-such-flag", "run --ignore-known --argocd ./no-such-binary",
	} {
		_, code := command(t, strings.Fields(line)...)
		lines = append(lines, fmt.Sprintf("exit %d %s", code, line))
	}
	return lines
}
