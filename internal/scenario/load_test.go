package scenario_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
	"github.com/argocd-conformance/argocd-conformance/scenarios"
)

const sound = `apiVersion: argocd-conformance/v1
kind: Scenario
name: mine
application: {spec: {syncPolicy: {automated: {selfHeal: true}}}}
timers: {selfHeal: 5s}
steps:
  - name: install
    commit: {fixture: api}
  - name: synced
    eventually: {within: 30s, app: {sync: Synced}}
  - name: held
    consistently:
      since: synced
      app: {newOperations: 0}
      resources: [{ref: Deployment/api, path: .spec.replicas, equals: 2}]
variants:
  - name: plain
    patches: {install: {ref: Deployment/api, merge: {spec: {replicas: 2}}}}
    known:
      - {cause: defect, argocd: "<3.1.0", failsAt: synced, matching: {app: {sync: OutOfSync}}}
      - {cause: pitfall, argocd: ">=3.1.0 <3.3.2", failsAt: held, matching: {app: {sync: Unknown}}}
`

// folder writes files, given as path and text in turn. A text that begins with -> is a symbolic link.
func folder(t testing.TB, files ...string) string {
	g, dir := NewWithT(t), t.TempDir()
	for file := range slices.Chunk(files, 2) {
		name := filepath.Join(dir, file[0])
		g.Expect(os.MkdirAll(filepath.Dir(name), 0o700)).To(Succeed())
		if target, isLink := strings.CutPrefix(file[1], "->"); isLink {
			g.Expect(os.Symlink(strings.ReplaceAll(target, "$DIR", dir), name)).To(Succeed())
		} else {
			g.Expect(os.WriteFile(name, []byte(file[1]), 0o600)).To(Succeed())
		}
	}
	return dir
}

func changed(old, replacement string) string {
	if !strings.Contains(sound, old) {
		panic("the scenario has no " + old)
	}
	return strings.Replace(sound, old, replacement, 1)
}

func names(cases []*scenario.Case, err error) ([]string, error) {
	var names []string
	for _, c := range cases {
		names = append(names, c.Name)
	}
	return names, err
}

func fault(_ []*scenario.Case, err error) error { return err }

var mistakes = []struct {
	right, wrong string
	line         int
	cause, cure  string
}{
	{"timers:", "timer:", 5, `unknown field "timer"`, `did you mean "timers"?`},
	{"since:", "after:", 13, `unknown field "after" in consistently`, "use one of app, comparisons"},
	{"selfHeal: true", "selfheal: true", 4, `unknown field "spec.syncPolicy.automated.selfheal"`, `did you mean "selfHeal"?`},
	{"    patches:", "    application: {spec: {ignoreDifferences: [{jsonPointer: /a}]}}\n    patches:", 18, "spec.ignoreDifferences.jsonPointer", `did you mean "jsonPointers"?`},
	{"within: 30s", "within: 30", 10, `"30" is not a length of time`, "with a unit, such as 30s"},
	{"selfHeal: 5s", "selfHeal: 5", 5, `"5" is not a timer`, "with a unit, such as 5s"},
	{"selfHeal: 5s", "selfHeal: 1500ms", 5, "is not a timer", "whole seconds"},
	{"fixture: api", "fixture: apii", 7, `no fixture "apii"`, `did you mean "api"?`},
	{"fixture: api", "fixture: api, signedBy: frist", 7, `"frist"`, `did you mean "first"?`},
	{"fixture: api", "fixture: api, tag: v1, tagSignedBy: first", 7, "only an annotated tag", "add annotated: true"},
	{"fixture: api", "fixture: api, repo: web, pushPassword: push-k3y", 7, "only a Git repository", "remove that field"},
	{"fixture: api", "fixture: api, repo: client-key", 7, "stands for something else", "another name"},
	{"timers:", "settings: {plugins: [plane]}\ntimers:", 1, `"plane"`, `did you mean "plain"?`},
	{"timers:", "settings: {controllerEnv: {ARGOCD_CONTROLLER_SHARDS: a}}\ntimers:", 5, "ARGOCD_CONTROLLER_SHARDS", `did you mean "ARGOCD_CONTROLLER_SHARD"?`},
	{"  - name: synced", "  - {name: event, notify: {headers: {a: b}, event: {c: d}}}\n  - name: synced", 9, "no step makes an ApplicationSet", "commit or apply one"},
	{"fixture: api", "from: gone", 7, "gone does not exist", "relative to the scenario file"},
	{"{fixture: api}", "{files: {../a: b}}", 7, "not a path inside the repository", "write one such as"},
	{"{fixture: api}", "{files: {.git/config: b}}", 7, "not a path inside the repository", "write one such as"},
	{"fixture: api", "fixture: api, files: {deployment.yaml/a: b}", 7, "cannot both be files", "remove one"},
	{"fixture: api", "manifests: {kind: Pod}", 7, "a manifest needs", "metadata.name"},
	{"fixture: api", "fixture: api, manifests: {apiVersion: v1, kind: Pod, metadata: {name: a, labels: {{ x }}}}", 8, "a key must be plain text", "template"},
	{`"<3.1.0"`, `"<=3.1.0"`, 21, "overlap those of line 20", "narrow one"},
	{`argocd: "<3.1.0"`, `kubernetes: "<1.30"`, 21, "overlap those of line 20", "narrow one"},
	{`"<3.1.0"`, `"before 3.1"`, 20, "is not a range of versions", `write one such as ">=3.1.0 <3.3.2"`},
	{`"<3.1.0"`, `"<3.1.0 >3.3.2"`, 20, "no version is in the range", "||"},
	{`"<3.1.0"`, `"<3.1.0-rc1"`, 20, "names a candidate", "write one such as"},
	{`argocd: "<3.1.0"`, `from: "<3.1.0"`, 20, "needs an upgrade step", "use `argocd`"},
	{"failsAt: held", "failsAt: hold", 21, `failsAt names no step: "hold"`, `did you mean "held"?`},
	{"failsAt: held", "failsAt: install", 21, "is an action", "name the check"},
	{", matching: {app: {sync: Unknown}}", "", 21, "matching has no condition", "give app or resources"},
	{"{install: {ref: Deployment/api", "{install: {ref: Deployment/apx", 18, "no plain manifest", `did you mean "Deployment/api"?`},
	{"{install:", "{instal:", 17, `no step "instal"`, `did you mean "install"?`},
	{"since: synced", "since: held", 11, "since names no earlier step", "use one of install, synced"},
	{"name: held", "name: synced", 11, "already a step", "rename one"},
	{"conformance/v1", "conformance/v2", 1, "not argocd-conformance/v2", "get a newer one"},
	{"kind: Scenario", "kind: Application", 1, "not a scenario", "new NAME --from"},
	{"    commit:", "\tcommit:", 7, "not valid YAML", "no tabs"},

	{"{spec: {", "{spec: {project: team, ", 17, `no step makes the project "team"`, "apply an AppProject"},
	{"{spec: {sync", "{spec: {source: {targetRevision: v1}, sync", 17, `never has the targetRevision "v1"`, "commit to that"},
	{"{spec: {sync", "{metadata: {name: Shop}, spec: {sync", 17, `no Application can be called "Shop"`, "write its whole name"},
	{"fixture: api", "fixture: api, files: {a: 'scenario://rpo'}", 7, "stands for nothing here", `did you mean "scenario://repo"?`},
	{"fixture: api", "fixture: api, files: {a: 'scenario://commit/install'}", 7, "stands for nothing here", "use one of"},
	{"fixture: api", "fixture: api, tag: 'v 1'", 7, "cannot name a branch or a tag", "write one such as"},
	{"fixture: api", "fixture: api, annotated: true", 7, "annotated needs a tag", "add one"},
	{"fixture: api", "fixture: api, submodules: {library: main}", 7, "needs a commit", "scenario://commit/STEP"},
	{"fixture: api", "fixture: api, repo: web, branch: next", 7, "have no branches", "remove that field"},
	{"fixture: api", "fixture: api, repo: web, symlinks: {a: b}", 7, "only a Git repository", "use files"},
	{"fixture: api", "fixture: api, repo: helm", 7, "has no chart", "add a Chart.yaml"},
	{"  - name: synced", "  - {name: a, git: up}\n  - name: synced", 9, "Git is up already", "remove this step"},
	{"  - name: synced", "  - {name: a, restart: redis}\n  - name: synced", 9, `restart cannot be "redis"`, "controller, repo-server"},
	{"  - name: synced", "  - {name: a, rollback: {to: synced}}\n  - name: synced", 9, "to names no earlier step", "install"},
	{"  - name: synced", "  - name: synced\n    app: child", 9, `there is no app "child"`, "commit an Application"},
	{"app: {sync: Synced}}", "order: {ref: Pod}}", 9, "two items at least", "use resources"},
	{"since: synced", "order: [{ref: Pod}, {ref: Job}]", 11, "only once all of it has happened", "`eventually`"},
	{"[{ref: Deployment/api,", "[{cluster: third, ref: Deployment/api,", 15, `cluster cannot be "third"`, "second"},

	// Each of these would otherwise check less than its author meant.
	{"{sync: Synced}", "{}", 9, "app has no condition", "give one"},
	{"{sync: Synced}", "{sync: [], health: Healthy}", 9, "take a value", "give one"},
	{"{sync: Synced}", "{sync: Synced, sync: OutOfSync}", 10, `"sync" is given twice`, "keep one"},
	{"{sync: Synced}", "{sync: Synced, <<: healthy}", 10, "<< takes", "*name"},
	{"{sync: Synced}", "{sync: Synced, condition: ''}", 10, "condition is empty", "remove it"},
	{"newOperations: 0", "newOperations: ", 14, "newOperations", "write a whole number"},
	{"newOperations: 0", "newOperations: {atLeast: 0}", 14, "every number is at least 0", "give atMost"},
	{"newOperations: 0", "newOperations: 1", 11, "cannot hold throughout", "use {atMost: N}"},
	{"since: synced", "comparisons: 0", 11, "at least 1", "nothing would be observed"},
	{", equals: 2", "", 15, "the path is not tested", "add equals"},
	{"equals: 2", "equals: ", 15, "equals has no value", "absent: true"},
	{"equals: 2", "matches: '('", 15, "missing closing )", "regular expression"},
	{"path: .spec.replicas, ", "", 15, "no value to test", "add a path"},
	{"path: .spec.replicas", "path: spec.replicas", 15, "not a jq expression", "such as .spec.replicas"},
	{"[{ref: Deployment/api,", "[{ref: Deploymnet/api,", 11, "neither built into Kubernetes", `did you mean "Deployment"?`},
	{"[{ref: Deployment/api,", "[{ref: Application, selector: a=b,", 15, "the step's own Application", "remove"},
}

func TestEachMistakeIsToldWithItsPlaceAndItsCure(t *testing.T) {
	t.Chdir(t.TempDir())
	load := func(text string) ([]*scenario.Case, error) {
		NewWithT(t).Expect(os.WriteFile("mine.yaml", []byte(text), 0o600)).To(Succeed())
		return scenario.LoadPath("mine.yaml")
	}
	NewWithT(t).Expect(names(load(sound))).To(ConsistOf("mine/plain"))
	for _, m := range mistakes {
		_, err := load(changed(m.right, m.wrong))
		told := fmt.Sprint(err)
		if !strings.HasPrefix(told, fmt.Sprintf("mine.yaml:%d: ", m.line)) || !strings.Contains(told, m.cause) || !strings.Contains(told, m.cure) {
			t.Errorf("%+v: %s", m, told)
		}
	}
}

func TestAScenarioMustCheckSomething(t *testing.T) {
	actions, _, _ := strings.Cut(sound, "  - name: synced")
	NewWithT(t).Expect(fault(scenario.Parse("mine.yaml", []byte(actions), nil))).To(MatchError(ContainSubstring("mine checks nothing")))
}

func TestFilesAsPeopleKeepThem(t *testing.T) {
	g := NewWithT(t)
	plain, err := scenario.Parse("mine.yaml", []byte(sound), nil)
	g.Expect(err).NotTo(HaveOccurred())
	utf16 := "\xff\xfe" + strings.Join(strings.Split(sound, ""), "\x00") + "\x00"
	for form, text := range map[string]string{
		"CRLF":            strings.ReplaceAll(sound, "\n", "\r\n"),
		"byte-order mark": "\ufeff" + sound,
		"UTF-16":          utf16,
		"empty documents": "---\n# nothing\n---\n" + sound + "---\n",
		"indented":        "  " + strings.ReplaceAll(sound, "\n", "\n  "),
	} {
		cases, err := scenario.LoadPath(folder(t, "MINE.YML", text))
		g.Expect(cases, err).To(ConsistOf(HaveField("Digest", plain[0].Digest)), form)
	}
}

func TestAFolderYieldsItsScenariosAlone(t *testing.T) {
	g := NewWithT(t)
	dir := folder(t, "a/mine.yaml", sound, "b.yml", changed("name: mine", "name: other"), ".hidden/mine.yaml", sound,
		"templates/x.yaml", "{{ if }}", "pod.yaml", "kind: Pod", "scenario.schema.json", string(scenarios.Schema),
		"report.json", "{\n  \"apiVersion\": \"argocd-conformance/v1\",\n  \"kind\": \"Report\"\n}")
	g.Expect(names(scenario.LoadPath(dir))).To(ConsistOf("mine/plain", "other/plain"))
	g.Expect(fault(scenario.LoadPath(filepath.Join(dir, "templates")))).To(MatchError(ContainSubstring("no scenario is here")))
	g.Expect(fault(scenario.LoadPath(folder(t, "a.yaml", sound, "b.yaml", sound)))).To(MatchError(ContainSubstring("is also defined at")))
	one := folder(t, "a.yaml", sound)
	g.Expect(names(scenario.Select([]string{one, filepath.Join(one, "a.yaml")}, nil))).To(ConsistOf("mine/plain"))
}

func TestAScenarioWithoutItsHeaderIsNotPassedOver(t *testing.T) {
	g := NewWithT(t)
	const header = "apiVersion: argocd-conformance/v1\nkind: Scenario\n"
	for _, text := range []string{
		changed(header, ""),
		changed(header, "apiversion: argocd-conformance/v1\nKind: Scenario\n"),
		changed(header, "apiVersion: v1\nkind: Senario\n"),
		changed(header+"name: mine\n", ""),
		`{"name": "mine", "steps": []}`,
	} {
		g.Expect(fault(scenario.LoadPath(folder(t, "a.yaml", sound, "b.yaml", text)))).To(MatchError(ContainSubstring("b.yaml:1: not a scenario")), text)
	}
	values := "name: shop\nsteps: [{setWeight: 20}, {pause: {}}]\n"
	g.Expect(names(scenario.LoadPath(folder(t, "a.yaml", sound, "chart/values.yaml", values)))).To(ConsistOf("mine/plain"))
}

func TestAScenarioReadsNothingOutsideItsBoundary(t *testing.T) {
	const secret = "outside/secret.yaml"
	for name, c := range map[string]struct {
		from, given string
		files       []string
		allowed     bool
	}{
		"beside it":                         {"own", "top/in/mine.yaml", []string{"top/in/own/a.yaml", "a: b"}, true},
		"above it, in its repository":       {"../own", "top/in/mine.yaml", []string{"top/.git", "", "top/own/a.yaml", "a: b"}, true},
		"above it, in the folder given":     {"../own", "top", []string{"top/own/a.yaml", "a: b"}, true},
		"a link that stays inside":          {"link", "top", []string{"top/own/a.yaml", "a: b", "top/in/link", "->../own"}, true},
		"above it, without a repository":    {"../own", "top/in/mine.yaml", []string{"top/own/a.yaml", "a: b"}, false},
		"above its repository":              {"../../" + secret, "top/in", []string{"top/.git", ""}, false},
		"above the nearest repository":      {"../../" + secret, "top/in", []string{".git", "", "top/.git", ""}, false},
		"an absolute path":                  {"/" + secret, "top", nil, false},
		"Git's own files":                   {"../.git/config", "top", []string{"top/.git/config", "token"}, false},
		"a link to Git's folder":            {"link/config", "top", []string{"top/.git/config", "hunter2", "top/in/link", "->../.git"}, false},
		"a link to Git's file, in a folder": {"own", "top", []string{"top/.git/config", "hunter2", "top/in/own/a.txt", "->../../.git/config"}, false},
		"a scenario that is Git's file":     {"own", "top", []string{"top/.git/config", "hunter2", "top/in/own/a.txt", "a", "top/link.yaml", "->.git/config"}, false},
		"a link to a file":                  {"link", "top", []string{"top/in/link", "->../../" + secret}, false},
		"an absolute link":                  {"link", "top", []string{"top/in/link", "->$DIR/" + secret}, false},
		"through a link to a folder":        {"link/secret.yaml", "top", []string{"top/in/link", "->../../outside"}, false},
		"a link inside a folder it names":   {"own", "top", []string{"top/in/own/a.txt", "a", "top/in/own/link", "->../../../" + secret}, false},
		"a link among the scenarios":        {"own", "top", []string{"top/in/own/a.txt", "a", "top/link.yaml", "->../" + secret}, false},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			dir := folder(t, append(c.files, secret, "hunter2", "top/in/mine.yaml", changed("fixture: api", "fixture: api, from: "+c.from))...)
			cases, err := scenario.LoadPath(filepath.Join(dir, c.given))
			if c.allowed {
				g.Expect(err).NotTo(HaveOccurred())
				g.Expect(cases[0].Steps[0].Commit.Tree).To(HaveKey("a.yaml"))
			} else {
				g.Expect(err).To(MatchError(And(ContainSubstring("kept inside"), Not(ContainSubstring("hunter2")))))
			}
		})
	}
}

func TestALinkToItsOwnFolderEnds(t *testing.T) {
	dir := folder(t, "mine.yaml", changed("fixture: api", "from: own"), "own/again", "->.")
	NewWithT(t).Expect(fault(scenario.LoadPath(dir))).To(MatchError(ContainSubstring("mine.yaml:7: from:")))
}
