package commandline

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/toolchain"
	"github.com/argocd-conformance/argocd-conformance/suites/internal/drive"
)

var (
	// shownCommand ends at a comment, at the end of a code span or at one of the shell's operators.
	shownCommand = regexp.MustCompile("(?m)(?:^|[ (`]|bin/)argocd-conformance +([a-z][^`\n#|;&<>)]*)")
	code         = regexp.MustCompile("(?ms)^ *```.*?^ *```|^    [^\n]*|`[^`]+`")
	placeholder  = regexp.MustCompile(`^[A-Z]+\b|[\[\]$…]|\.\.\.`)
)

// commandsIn returns the arguments of each command that a page shows as code.
func commandsIn(page string) [][]string {
	var commands [][]string
	for _, text := range code.FindAllString(strings.ReplaceAll(page, "\\\n", " "), -1) {
		for _, match := range shownCommand.FindAllStringSubmatch(text, -1) {
			commands = append(commands, strings.Fields(strings.NewReplacer(`"`, "", "'", "").Replace(match[1])))
		}
	}
	return commands
}

// reader follows a page in a folder that looks like a clone, but that may be written to.
type reader struct{ *drive.User }

func newReader() reader {
	r := reader{drive.NewUser()}
	for _, folder := range []string{"examples", "fixtures", "scenarios"} {
		Expect(os.CopyFS(r.Path(folder), os.DirFS(drive.Repository(folder)))).To(Succeed())
	}
	mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `[{"tag_name":"v3.5.0-rc1"},{"tag_name":"v3.4.3"},{"tag_name":"v3.3.6"},{"tag_name":"v3.1.9"}]`)
	}))
	DeferCleanup(mirror.Close)
	r.Env = []string{toolchain.MirrorVariable + "=" + mirror.URL}
	return r
}

// follow proves that a command's name, flags and scenarios exist, and runs it if it needs nothing more.
func (r reader) follow(words []string) {
	name := words[0]
	arguments, values := parse(r.Expect(0, name, "--help").Stdout(), words[1:])
	complete := true
	for _, word := range slices.Concat(arguments, values) {
		_, err := os.Stat(r.Path(word))
		if strings.HasPrefix(word, "examples/") || strings.HasPrefix(word, "scenarios/") {
			Expect(err).NotTo(HaveOccurred())
		}
		isPath := strings.HasPrefix(word, ".") || strings.HasSuffix(word, "/") || slices.Contains([]string{".yaml", ".yml", ".md", ".json"}, filepath.Ext(word))
		complete = complete && !placeholder.MatchString(word) && word != "-" && (err == nil || !isPath)
	}

	switch bare := len(words) == 1; {
	case slices.Contains([]string{"run", "compare", "bisect"}, name):
		r.expectScenarios(arguments)
	case !complete:
	case name == "lint" && slices.Contains(words, "--offline"):
		Expect(r.Start(words...).Wait(drive.Patience).ExitCode()).To(BeElementOf(0, 1))
	case name == "new" && !bare && !r.has(arguments[0]+".yaml"), name == "completion" && !bare,
		slices.Contains([]string{"version", "list", "validate", "releases"}, name),
		slices.Contains([]string{"clean", "doctor"}, name) && bare:
		r.Expect(0, words...)
	}
}

func (r reader) has(name string) bool {
	_, err := os.Stat(r.Path(name))
	return err == nil
}

// expectScenarios gives up only where an argument is a file that the reader is supposed to have written.
func (r reader) expectScenarios(arguments []string) {
	arguments = slices.DeleteFunc(arguments, placeholder.MatchString)
	if !slices.ContainsFunc(arguments, func(word string) bool { return strings.Contains(word, ".") && !r.has(word) }) {
		r.Expect(0, append([]string{"list"}, arguments...)...)
	}
}

// parse tells arguments from the values of flags, by the command's help, which must list every flag.
func parse(help string, words []string) (arguments, values []string) {
	for i := 0; i < len(words); i++ {
		flag, _, hasValue := strings.Cut(strings.Trim(words[i], "[]"), "=")
		if !strings.HasPrefix(flag, "--") {
			arguments = append(arguments, words[i])
			continue
		}
		listed := regexp.MustCompile(`(?m)^ +(?:-\w, )?` + regexp.QuoteMeta(flag) + `( \S+)?  `).FindStringSubmatch(help)
		Expect(listed).NotTo(BeNil(), "there is no flag %s", flag)
		if listed[1] != "" && !hasValue && i+1 < len(words) {
			i++
			values = append(values, words[i])
		}
	}
	return arguments, values
}

var _ = Describe("The manual", func() {
	pages, _ := filepath.Glob(drive.Repository("docs", "*.md"))
	for _, page := range append(pages, drive.Repository("README.md")) {
		It("shows commands that work in "+filepath.Base(page), func() {
			text, err := os.ReadFile(page)
			Expect(err).NotTo(HaveOccurred())
			commands := commandsIn(string(text))
			if filepath.Base(page) == "README.md" {
				Expect(commands).NotTo(BeEmpty())
			}
			r := newReader()
			for _, words := range commands {
				By(strings.Join(words, " "))
				r.follow(words)
			}
		})
	}

	DescribeTable("would be caught showing", func(page string) {
		commands := commandsIn(page)
		Expect(commands).To(HaveLen(1))
		r := newReader()
		Expect(InterceptGomegaFailure(func() { r.follow(commands[0]) })).To(HaveOccurred())
	},
		Entry("a command that does not exist", "Then `argocd-conformance play`."),
		Entry("a flag that does not exist", "```sh\nargocd-conformance run \\\n  --release 3.4.3  # the newest\n```"),
		Entry("a variant that does not exist", "Try:\n\n    bin/argocd-conformance run --keep loki-ssa/ghost --argocd 3.4.3\n"),
		Entry("an example that does not exist", "`argocd-conformance rehearse examples/none --from A --to B`"),
	)

	It("shows Go examples as the tests have them", func() {
		page, err := os.ReadFile(drive.Repository("docs", "go-api.md"))
		Expect(err).NotTo(HaveOccurred())
		for _, example := range []string{"matchers", "argoenv"} {
			source, err := os.ReadFile(drive.Repository("harness", example, "example_test.go"))
			Expect(err).NotTo(HaveOccurred())
			_, body, _ := strings.Cut(string(source), "\n)\n\n")
			Expect(string(page)).To(ContainSubstring("```go\n" + body + "```"))
		}
	})
})
