package render

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"github.com/russross/blackfriday/v2"
	dom "golang.org/x/net/html"

	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
)

// harmlessText takes the same turns through the views as hostileText does: it has as many lines, and a slash.
const harmlessText = "x/x\nx\nx\nx"

// skeleton lists a page's elements with the names of their attributes, and its text apart.
func skeleton(t *testing.T, page string) (elements []string, text string) {
	t.Helper()
	document, err := dom.Parse(strings.NewReader(page))
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	var all strings.Builder
	for node := range document.Descendants() {
		switch node.Type {
		case dom.ElementNode:
			elements = append(elements, node.Data+" "+strings.Join(lists.Map(node.Attr, func(a dom.Attribute) string { return a.Key }), " "))
		case dom.TextNode:
			all.WriteString(node.Data)
		}
	}
	return elements, all.String()
}

func TestHostileTextStaysText(t *testing.T) {
	const markup = "<script>document.title='run'</script><img src=x>]]>&amp; | [a](b)"
	for _, mode := range modes {
		t.Run(string(mode), func(t *testing.T) {
			g := NewWithT(t)
			hostile := filledWith(hostileText, mode)
			files := written(t, hostile)
			var behaviours strings.Builder
			Behaviours(&behaviours, hostile)
			files["behaviours.md"], files["terminal"], files["line"] = behaviours.String(), onTerminal(hostile), Line(hostile.Results[0], false)
			delete(files, report.FileName)
			for name, content := range files {
				g.Expect(strings.ContainsAny(content, "\x00\x1b\r\u202e")).To(BeFalse(), name)
				if filepath.Ext(name) == ".md" {
					elements, _ := skeleton(t, string(blackfriday.Run([]byte(content))))
					g.Expect(elements).NotTo(ContainElement(MatchRegexp(`^(script|img|a) `)), name)
				}
			}
			g.Expect(files["line"]).NotTo(ContainSubstring("\n"))
			g.Expect(parseJUnit(t, hostile).Suites[0].Cases[0].Name).To(ContainSubstring(markup))

			elements, text := skeleton(t, files[HTMLFile])
			harmless, _ := skeleton(t, written(t, filledWith(harmlessText, mode))[HTMLFile])
			g.Expect(strings.Join(elements, "\n")).To(Equal(strings.Join(harmless, "\n")))
			g.Expect(text).To(ContainSubstring(markup))
		})
	}
}

func TestLinksLeadOnlyToTheWebAndToTheReportsOwnFolder(t *testing.T) {
	page := written(t, run(with(passed("a", "3.4.3"), func(r *report.Result) {
		r.Links = []string{"javascript:alert(1)", "https://example.com/1"}
		r.Artifacts = []string{"evidence/a b#c/diff.txt", "javascript:alert(2)", "../up", "//example.com/x"}
	})))[HTMLFile]
	var targets []string
	for _, after := range strings.Split(page, ` href="`)[1:] {
		if target, _, _ := strings.Cut(after, `"`); target[0] != '#' {
			targets = append(targets, target)
		}
	}
	NewWithT(t).Expect(targets).To(ConsistOf("https://example.com/1", "./evidence/a%20b%23c/diff.txt", "./javascript:alert%282%29"))
}

// FuzzLoad shows that whatever loads can be merged and shown, and loads again with the same exit code.
func FuzzLoad(f *testing.F) {
	odd := with(failed("a/", ""), func(r *report.Result) {
		r.Plot = &report.Plot{Seconds: -1, Replicas: []report.ReplicaSeries{{}, {Points: []report.ReplicaPoint{{At: 1e308, Replicas: -1}, {At: -1e308}}}}}
	})
	for _, seed := range []*report.Report{everyStatus(), rehearsal(), diagnosis(), someFeatures(), run(), run(odd, odd)} {
		data, err := json.Marshal(seed)
		NewWithT(f).Expect(err).NotTo(HaveOccurred())
		f.Add(data)
	}
	path := filepath.Join(f.TempDir(), report.FileName)
	f.Fuzz(func(t *testing.T, data []byte) {
		g := NewWithT(t)
		g.Expect(os.WriteFile(path, data, 0o600)).To(Succeed())
		loaded, err := report.Load(path)
		if err != nil {
			g.Expect(exit.CodeOf(err)).To(Equal(exit.Usage))
			return
		}
		merged, err := report.Merge([]*report.Report{loaded})
		g.Expect(err).NotTo(HaveOccurred())
		var content strings.Builder
		for _, format := range formats {
			content.Reset()
			g.Expect(format.render(&content, merged)).To(Succeed())
		}
		g.Expect(os.WriteFile(path, []byte(content.String()), 0o600)).To(Succeed())
		g.Expect(report.Load(path)).To(HaveField("ExitCode()", merged.ExitCode()))
		g.Expect(onTerminal(merged)).NotTo(ContainSubstring("\x1b"))
	})
}
