package report_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"golang.org/x/text/encoding/unicode"

	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/reporttest"
)

const header = `{"apiVersion": "argocd-conformance/v1", "kind": "Report",` + "\n"

func saved(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), report.FileName)
	NewWithT(t).Expect(os.WriteFile(path, []byte(content), 0o600)).To(Succeed())
	return path
}

func TestLoadReadsFilesAsPeopleSaveThem(t *testing.T) {
	want := reporttest.Run(reporttest.Known("café/naïve", "3.4.3", "defect"))
	data, err := json.MarshalIndent(want, "", "  ")
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	plain := string(data)
	utf16 := func(order unicode.Endianness, mark unicode.BOMPolicy) string {
		encoded, err := unicode.UTF16(order, mark).NewEncoder().String(plain)
		NewWithT(t).Expect(err).NotTo(HaveOccurred())
		return encoded
	}
	for name, content := range map[string]string{
		"plain":                    plain,
		"CRLF":                     strings.ReplaceAll(plain, "\n", "\r\n"),
		"byte-order mark":          "\ufeff" + plain,
		"UTF-16 from PowerShell":   utf16(unicode.LittleEndian, unicode.UseBOM),
		"a later version's fields": `{"addedLater": [1],` + plain[1:],
	} {
		t.Run(name, func(t *testing.T) {
			want.Dir = filepath.Dir(saved(t, content))
			NewWithT(t).Expect(report.Load(want.Dir)).To(Equal(want))
		})
	}
}

func TestLoadRefusesWhatIsNoReport(t *testing.T) {
	result := func(fields string) string { return header + `"results": [{` + fields + `}]}` }
	for want, content := range map[string]string{
		"the file is empty":                     " \n",
		"not a JSON object":                     "<testsuites/>",
		"line 2: unexpected end of JSON input":  header + `"results": [`,
		`apiVersion is "argocd-conformance/v2"`: `{"apiVersion": "argocd-conformance/v2", "results": 3}`,
		`kind is "Scenario"`:                    `{"apiVersion": "argocd-conformance/v1", "kind": "Scenario"}`,
		`mode is "lint"`:                        header + `"mode": "lint"}`,
		"line 2: results.seconds cannot be":     result(`"seconds": "3"`),
		"results[0] names no scenario":          result(``),
		`outcome is "passed"`:                   result(`"scenario": "a", "outcome": "passed", "verdict": "ok"`),
		`verdict is ""`:                         result(`"scenario": "a", "outcome": "pass"`),
		`origin is "elsewhere"`:                 result(`"scenario": "a", "outcome": "pass", "verdict": "ok", "findings": [{"origin": "elsewhere"}]`),
		`started is "2026-01-02 03:04:05"`:      `{"started": "2026-01-02 03:04:05", ` + header[1:] + `"results": []}`,
		"no shard 3/2":                          header + `"shard": {"index": 3, "count": 2}}`,
		"not plain JSON in UTF-8":               "{\x00}\x00",
		"line 2 is not UTF-8":                   header + "\"command\": \"caf\xe9\"}",
		"deeper than the limit of 64":           header + `"x": ` + strings.Repeat("[", 1000),
		"limit of 100000 results":               header + `"results": [` + strings.Repeat("{},", 100_001),
		"limit of 4000000 values":               result(`"steps": [` + strings.Repeat("{},", 2_000_001)),
	} {
		t.Run(want, func(t *testing.T) {
			g := NewWithT(t)
			path := saved(t, content)
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			_, err := report.Load(path)
			runtime.ReadMemStats(&after)
			g.Expect(err).To(MatchError(And(ContainSubstring(want), ContainSubstring(path))))
			g.Expect(exit.CodeOf(err)).To(Equal(exit.Usage))
			g.Expect(after.TotalAlloc-before.TotalAlloc).To(BeNumerically("<", 1<<20+10*len(content)), "bytes allocated")
		})
	}
}

func TestLoadRefusesAHugeFileAndAMissingOne(t *testing.T) {
	g := NewWithT(t)
	path := saved(t, header)
	g.Expect(os.Truncate(path, 129<<20)).To(Succeed())
	g.Expect(report.Load(path)).Error().To(MatchError(ContainSubstring("larger than the limit of 128 MiB")))
	g.Expect(report.Load(t.TempDir())).Error().To(MatchError(ContainSubstring("report.json does not exist")))
}

func TestBracketsInTextCountTowardsNoLimit(t *testing.T) {
	NewWithT(t).Expect(report.Load(saved(t, header+`"command": "\"`+strings.Repeat("[", 1000)+`"}`))).Error().NotTo(HaveOccurred())
}
