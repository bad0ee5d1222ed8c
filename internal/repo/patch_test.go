package repo_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/repotest"
)

func edit(action repo.Action, path string, value any) repo.Edit {
	return repo.Edit{Action: action, Path: strings.Split(path, "."), Value: value, Comment: "Why."}
}

// applied returns a file's text after 'git apply' has taken the patch.
func applied(t *testing.T, checkout files, file string, changes func(*repo.App) []repo.Change) string {
	t.Helper()
	g := NewWithT(t)
	repository := checkout.Open(t)
	app := repository.Apps[0]
	patch, err := repository.Patch(t.Context(), lists.Map(changes(app), func(change repo.Change) repo.Change { change.App = app; return change }))
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(patch.Diff).NotTo(ContainSubstring("hunter2"))
	path := filepath.Join(repository.Options.Dir, file)
	g.Expect(os.ReadFile(path)).To(BeEquivalentTo(checkout[file]))
	arguments := []string{"apply"}
	if patch.Bare {
		arguments = append(arguments, "--unidiff-zero")
	}
	repotest.Git(t, repository.Options.Dir, patch.Diff, arguments...)
	text, err := os.ReadFile(path)
	g.Expect(err).NotTo(HaveOccurred())
	return string(text)
}

func TestPatchesKeepTheRestOfAFile(t *testing.T) {
	const head = "apiVersion: v1\nkind: Thing\nmetadata:\n  name: one\n"
	const jsonHead = "{\n  \"apiVersion\": \"v1\",\n  \"kind\": \"Thing\",\n  \"spec\": {\n"
	const secret = "---\napiVersion: v1\nkind: Secret\nstringData: {a: hunter2}\n"
	crlf := func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") }
	set, add, remove := edit(repo.Set, "spec.a.b", "on"), edit(repo.Append, "spec.list", "x"), edit(repo.Remove, "spec.count", nil)
	for name, test := range map[string]struct {
		edit          repo.Edit
		before, after string
	}{
		"a new key":           {set, head + "spec:\n  z: |\n    text\n\n# end\n", head + "spec:\n  z: |\n    text\n  a:\n    b: \"on\"\n\n# end\n"},
		"a new value":         {set, head + "spec:\n  a:\n    b: off # mine\n", head + "spec:\n  a:\n    b: \"on\" # mine\n"},
		"an empty mapping":    {set, head + "spec:\n  a: {}\n  z: 1\n", head + "spec:\n  a:\n    b: \"on\"\n  z: 1\n"},
		"no final line break": {set, head + "spec:\n  z: 1", head + "spec:\n  z: 1\n  a:\n    b: \"on\"\n"},
		"CRLF and a mark":     {set, crlf(head + "spec:\n  z: 1\n"), crlf(head + "spec:\n  z: 1\n  a:\n    b: \"on\"\n")},
		"a new list":          {add, head + "spec:\n  z:\n  - 1\n", head + "spec:\n  z:\n  - 1\n  list:\n    # Why.\n    - x\n"},
		"an unindented list":  {add, head + "spec:\n  list:\n  - a: 1\n    b: 2\n  z: 1\n", head + "spec:\n  list:\n  - a: 1\n    b: 2\n  # Why.\n  - x\n  z: 1\n"},
		"brackets":            {add, head + "spec: {é: 1, list: [a]}\n", head + "spec: {é: 1, list: [\"x\", a]}\n"},
		"a key of an item":    {edit(repo.Set, "spec.0.b", 2), head + "spec:\n- a: 1\n- a: 2\n", head + "spec:\n- a: 1\n  b: 2\n- a: 2\n"},
		"a removal":           {remove, head + "spec:\n  count: 2\n  z: 1\n", head + "spec:\n  z: 1\n"},
		"a key in JSON":       {set, jsonHead + "    \"z\": 1\n  }\n}\n", jsonHead + "    \"a\": {\"b\":\"on\"},\n    \"z\": 1\n  }\n}\n"},
		"a removal in JSON":   {remove, jsonHead + "    \"z\": 1,\n    \"count\": 2\n  }\n}\n", jsonHead + "    \"z\": 1\n  }\n}\n"},
		"beside a Secret":     {remove, head + "spec:\n  z: hunter2\n  count: 2\n" + secret, head + "spec:\n  z: hunter2\n" + secret},
	} {
		t.Run(name, func(t *testing.T) {
			text := applied(t, files{"app.yaml": repotest.App("web"), "web/a b.yaml": test.before}, "web/a b.yaml", func(app *repo.App) []repo.Change {
				return []repo.Change{{Object: app.Objects[0], Edit: test.edit}}
			})
			NewWithT(t).Expect(text).To(Equal(test.after))
		})
	}
}

func TestAPatchBesideASecretQuotesNoneAndNeedsNoFlag(t *testing.T) {
	const job = "metadata: {name: gate}\napiVersion: batch/v1\nkind: Job\n"
	const secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\n"
	for text, value := range map[string]string{
		secret + "stringData:\n  password: \"CANARYc02\\\"q\"\n---\n" + job:                        "CANARY",
		secret + "stringData:\n  config: |\n    user=shop\n    password=CANARYc01\n---\n" + job:    "user=",
		secret + "stringData:\n  pin: \"Zq7x\"\n---\n" + job:                                       "Zq7x",
		secret + "stringData:\n  pin: 7\n\n---\n" + job:                                            "pin",
		secret + "stringData:\n  phrase: >\n    open\n    sesame\n---\n" + job:                     "sesame",
		job + "---\n{apiVersion: v1, kind: Secret, metadata: {name: db}, data: {a: cQ==}}\n":       "cQ==",
		"apiVersion: batch/v1\nkind: Job\nmetadata:\n  name: gate\nspec: {url: 'db://me:pw@db'}\n": "me:pw",
	} {
		g := NewWithT(t)
		repository := files{"app.yaml": repotest.App("web"), "web/a.yaml": text}.Open(t)
		app := repository.Apps[0]
		gate := app.Objects[slices.IndexFunc(app.Objects, func(object *repo.Object) bool { return object.GetKind() == "Job" })]
		patch, err := repository.Patch(t.Context(), []repo.Change{{App: app, Object: gate, Edit: edit(repo.Set, "metadata.annotations.a", "b")}})
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(patch.Diff).NotTo(ContainSubstring(value))
		repotest.Git(t, repository.Options.Dir, patch.Diff, "apply")
		g.Expect(os.ReadFile(gate.Position.File())).To(Equal(patch.Files[repo.Position{Checkout: gate.Position.Checkout, Path: "web/a.yaml"}]))
	}
}

func TestPatchesReachTemplates(t *testing.T) {
	g := NewWithT(t)
	const template = "{{- /* a\nnote */}}\napiVersion: v1\nkind: Thing\nmetadata:\n  name: {{ .Release.Name }}\n  {{- with .Values.labels }}\n  labels:\n    {{- toYaml . | nindent 4 }}\n  {{- end }}\n"
	text := applied(t, files{"app.yaml": repotest.App("web"), "web/Chart.yaml": chartFile, "web/templates/a.yaml": template}, "web/templates/a.yaml",
		func(app *repo.App) []repo.Change {
			return []repo.Change{{Object: app.Objects[0], Edit: edit(repo.Set, "metadata.annotations.a", "b")}}
		})
	g.Expect(text).To(ContainSubstring("  name: {{ .Release.Name }}\n  annotations:\n    a: b\n  {{- with"))

	const set = "apiVersion: argoproj.io/v1alpha1\nkind: ApplicationSet\nmetadata: {name: s}\nspec:\n  generators: [{list: {elements: [{id: web}]}}]\n" +
		"  template:\n    metadata:\n      name: '{{id}}'\n    spec:\n      source: {repoURL: '" + repotest.URL + "', path: web}\n"
	text = applied(t, files{"set.yaml": set, "web/a.yaml": configMap}, "set.yaml", func(*repo.App) []repo.Change {
		return []repo.Change{{Edit: edit(repo.Set, "metadata.annotations.a", "b")}, {Edit: edit(repo.Set, "spec.project", "p")}}
	})
	g.Expect(text).To(ContainSubstring("      name: '{{id}}'\n      annotations:\n        a: b\n    spec:"))
	g.Expect(text).To(HaveSuffix("      project: p\n"))
}

func TestAPatchThatWouldHaveNoEffectIsRefused(t *testing.T) {
	repository := files{
		"app.yaml": repotest.App("web"), "web/a.yaml": configMap,
		"web/kustomization.yaml": "resources: [a.yaml]\ncommonAnnotations: {a: overruled}\n",
	}.Open(t)
	app := repository.Apps[0]
	_, err := repository.Patch(t.Context(), []repo.Change{{App: app, Object: app.Objects[0], Edit: edit(repo.Set, "metadata.annotations.a", "b")}})
	NewWithT(t).Expect(err).To(MatchError(ContainSubstring("decides metadata.annotations.a")))
}
