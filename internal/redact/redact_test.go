package redact_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/redact"
	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
)

func parse(t *testing.T, text string) map[string]any {
	t.Helper()
	documents, err := yamlfile.Parse("f", []byte(text))
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	return yamlfile.Value(documents[0]).(map[string]any)
}

func expectTexts(t *testing.T, wanted map[string]string) {
	t.Helper()
	for text, want := range wanted {
		if got := redact.Text(text); got != want || redact.Text(got) != got {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestEverySpellingOfAValueIsHidden(t *testing.T) {
	redact.Learn(parse(t, `
kind: Secret
data: {a: ZnJvbS1iYXNlNjQ=}
stringData: {b: 'say "<hi>"', name: Zq7x, d: 20261227, e: "user=shop\npassword=in-a-file\n", f: overlap-one, g: one-and-more}`))
	expectTexts(t, map[string]string{
		"from-base64 ZnJvbS1iYXNlNjQ=":      "(hidden) (hidden)",
		`say "<hi>" c2F5ICI8aGk+Ig==`:       "(hidden) (hidden)",
		`"say \"\u003chi\u003e\""`:          `"(hidden)"`,
		`\"say \\\"\\u003chi\\u003e\\\"\"`:  `\"(hidden)\"`,
		"pin Zq7x, number 20261227":         "pin (hidden), number (hidden)",
		"  user=shop\n  password=in-a-file": "  (hidden)\n  (hidden)",
		"refused in-a-file":                 "refused (hidden)",
		`string ("from-ba ...")`:            `string ("(hidden) ...")`,
		"cut at ZnJvbS1…":                   "cut at (hidden)…",
		"overlap-one-and-more":              "(hidden)",
	})
}

func TestSecretsAreLearntWhereverTheyAreWritten(t *testing.T) {
	redact.Learn(parse(t, `
steps:
  - edit: {ref: Secret/db, merge: {stringData: {a: canary-1}}, jq: '.data["key-one"] = ("canary-2" | @base64)'}
  - eventually: {resources: [{ref: Secret/db, path: .data.a, equals: Y2FuYXJ5LTM=}, {ref: Secret, path: .data.a, matches: ^canary-4}]}
  - editApp: {jq: '.spec.source.helm.parameters = [{name: "db.password", value: "canary-5"}]'}
source:
  repoURL: https://me:canary%2D6@git.example.com/x
  helm:
    parameters: [{name: db.password, value: "canary,7"}, {name: image.tag, value: shown-1}]
    values: "db:\n  rootPassword: canary-8 # remark\n  existingSecret: shown-2\n"
    valuesObject: {api: {apiKey: canary-9}}
secretGenerator: [{literals: [a=canary-10]}]`))
	expectTexts(t, map[string]string{
		`canary-1 canary-2 canary-3 ^canary-4 canary-5 canary-6 canary\,7 canary-8 canary-9 canary-10 `: strings.Repeat("(hidden) ", 10),
		"key-one shown-1 shown-2": "key-one shown-1 shown-2",
	})
}

func TestWhatWasNeverLearntIsHiddenByItsPlace(t *testing.T) {
	expectTexts(t, map[string]string{
		"https://me:p@ss@host/x oci://tok3n@host redis://:pw@host https://me:a/b@host": "https://host/x oci://host redis://host https://host",
		"ssh://git@host/x https://host:8443/x@v1":                                      "ssh://git@host/x https://host:8443/x@v1",
		"map[kind:Secret stringData:map[a:b c:d] type:Opaque]":                         "map[kind:Secret stringData:map[(hidden)] type:Opaque]",
		`"{\"stringData\":{\"a\":\"b\"}}": the "cause"`:                                `"{\"stringData\":{(hidden)}}": the "cause"`,
		`{"data":{"a":"}b"},"kind":"Secret"}`:                                          `{"data":{(hidden)},"kind":"Secret"}`,
	})
}

func TestOrdinaryValuesGarbleNothing(t *testing.T) {
	redact.Learn(parse(t, `
items:
  - {kind: Deployment, metadata: {name: postgres}}
  - {kind: Deployment, metadata: {name: billing-api}}
  - kind: Secret
    stringData: {a: postgres, b: billing, c: 3.4.3, d: Synced, e: "true", f: "1", g: pass, h: swordfish, i: 5432}`))
	const line = "Deployment/postgres and billing-api on 3.4.3: Synced, pass, true, 1 of 5432, swordfishes"
	expectTexts(t, map[string]string{
		line: line,
		`--set db.password=postgres {"name":"token","value":"pass"} swordfish`: `--set db.password=(hidden) {"name":"token","value":"(hidden)"} (hidden)`,
	})
}

func TestAnObjectKeepsItsShape(t *testing.T) {
	g := NewWithT(t)
	secret := parse(t, "{kind: Secret, data: {a: eA==, .dockerconfigjson: eA==}, stringData: {b: 1}}")
	g.Expect(redact.Object(secret)).To(Equal(parse(t, "{kind: Secret, data: {a: KGhpZGRlbik=, .dockerconfigjson: e30=}, stringData: {b: (hidden)}}")))
	g.Expect(secret["data"]).To(HaveKeyWithValue("a", "eA=="))
	g.Expect(redact.Shown(parse(t, "helm: {parameters: [{name: db.password, value: x}, {name: replicas, value: x}]}"))).
		To(Equal(parse(t, "helm: {parameters: [{name: db.password, value: (hidden)}, {name: replicas, value: x}]}")))
}

func TestErrorsFieldsAndLogs(t *testing.T) {
	g := NewWithT(t)
	redact.LearnPasswords("password=canary-11")

	err := redact.Error(fmt.Errorf("canary-11: %w", fs.ErrNotExist))
	g.Expect(err).To(And(MatchError("(hidden): file does not exist"), MatchError(fs.ErrNotExist)))

	type record struct{ Name, Message string }
	records := []*record{{"canary-11", "canary-11"}, nil}
	redact.Fields(&records, "Name")
	g.Expect(*records[0]).To(Equal(record{"canary-11", "(hidden)"}))

	dir := filepath.Join(t.TempDir(), "logs")
	g.Expect(redact.SaveLogs(t.Context(), dir, func(_ context.Context, dir string) error {
		return errors.Join(os.WriteFile(filepath.Join(dir, "a.log"), []byte("saw canary-11\n"), 0o600), fs.ErrClosed)
	})).To(MatchError(fs.ErrClosed))
	g.Expect(os.ReadFile(filepath.Join(dir, "a.log"))).To(BeEquivalentTo("saw (hidden)\n"))
}
