package scenario_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

const (
	loadVariable = "SCENARIO_TO_LOAD_UNDER_A_CAP"
	memoryCap    = 1 << 30
)

// TestMain is also the process that loads a folder under the cap, and prints what came of it.
func TestMain(m *testing.M) {
	dir := os.Getenv(loadVariable)
	if dir == "" {
		os.Exit(m.Run())
	}
	if err := syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: memoryCap, Max: memoryCap}); err != nil {
		panic(err)
	}
	cases, err := scenario.LoadPath(dir)
	fmt.Printf("%d cases; %v", len(cases), err)
}

func repeated(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func TestLimitsHoldUnderACapOnMemory(t *testing.T) {
	if testing.Short() {
		t.Skip("waits for the limit on an expression")
	}
	laughs := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := range 12 {
		laughs += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 9))
	}
	withJQ := func(expression string) string { return changed("merge: {spec: {replicas: 2}}", "jq: '"+expression+"'") }
	reading := changed("fixture: api", "fixture: api, from: own")
	manyCommits := func(first string) string {
		commits := "  - {name: first, commit: {" + first + "}}\n" + repeated(190, "  - {name: c%d, commit: {files: {note: c%[1]d}}}\n")
		return changed("steps:\n", "steps:\n"+commits) + repeated(190, "  - {name: v%d}\n")
	}
	const shared = "reduce range(80) as $i (0; [., .])"

	for name, c := range map[string]struct{ scenario, own, said string }{
		"size":                   {sound + strings.Repeat("#", scenario.MaxFileBytes), "", "larger than 2 MiB; move its manifests"},
		"nesting":                {sound + "x: " + strings.Repeat("[", 300) + strings.Repeat("]", 300), "", "nested more than 200 deep"},
		"endless nesting":        {sound + "x: " + strings.Repeat("[", 900_000), "", "nested more than 200 deep"},
		"aliases of aliases":     {sound + laughs, "", "aliases expand to more than"},
		"aliases of long text":   {sound + "a: &a " + strings.Repeat("x", 1<<20) + "\nb: [" + strings.Repeat("*a, ", 5000) + "]", "", "aliases expand to more than"},
		"an alias in itself":     {sound + "x: &x [*x]", "", "nested more than 200 deep"},
		"steps":                  {changed("steps:\n", "steps:\n"+repeated(200, "  - {name: s%d, sync: {}}\n")), "", "more than 200 steps"},
		"known entries":          {sound + repeated(5000, "      - {cause: defect, argocd: 4.0.%d, failsAt: held, matching: {app: {sync: Unknown}}}\n"), "", "more than 50 known entries"},
		"faults":                 {sound + "labels: [" + repeated(100_000, "X%d,") + "]", "", `"X0" cannot name a label`},
		"jq that never ends":     {withJQ("until(false; .)"), "", "it ran for more than 4s"},
		"jq in one endless call": {withJQ("(" + shared + ") == (" + shared + ")"), "", "it ran for more than 4s"},
		"jq that hoards":         {withJQ(`[repeat("x" * 100000)]`), "", "it took more than 256 MiB"},
		"a large from":           {reading, strings.Repeat("#", 33<<20), "32 MiB"},
		"a dense from":           {changed("fixture: api", "fixture: api, from: own, patch: {file: a.yaml, jq: .}"), "[" + strings.Repeat("1,", 15<<20) + "]", "a.yaml: the file has more than"},
		"one from, many times":   {reading + repeated(60, "  - {name: v%d}\n"), strings.Repeat("#", 20<<20), "61 cases; <nil>"},
		"files in every commit":  {manyCommits("files: {" + repeated(4000, "f%d: x,") + "}"), "", "more than 1000000 files or 4 GiB together"},
		"bytes in every commit":  {manyCommits("from: own"), strings.Repeat("#", 30<<20), "more than 1000000 files or 4 GiB together"},
		"many manifests":         {changed("fixture: api", "fixture: api, manifests: ["+repeated(2000, "{apiVersion: v1, kind: Pod, metadata: {name: p%d}},")+"]"), "", "1 cases; <nil>"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			// The deadline tells a hang from a busy machine; it is no measure of speed.
			ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
			defer cancel()
			own := "own/a.yaml"
			if strings.HasPrefix(c.own, "#") {
				own = "own/a.txt"
			}
			load := exec.CommandContext(ctx, os.Args[0])
			load.Env = append(os.Environ(), loadVariable+"="+folder(t, "mine.yaml", c.scenario, own, c.own))
			output, err := load.CombinedOutput()
			NewWithT(t).Expect(string(output[:min(len(output), 1000)]), err).To(ContainSubstring(c.said))
		})
	}
}
