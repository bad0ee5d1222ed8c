package lint_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/lint"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/repotest"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

type files = repotest.Files

const (
	deployment = "apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: api\nspec:\n  replicas: 2\n"
	pods       = deployment + "  template: {spec: {containers: [{name: api}]}}\n"
	autoscaler = "apiVersion: autoscaling/v2\nkind: HorizontalPodAutoscaler\nmetadata: {name: api}\nspec:\n  scaleTargetRef: {kind: Deployment, name: api}\n"
	scaled     = deployment + "---\n" + autoscaler
	claims     = "apiVersion: apps/v1\nkind: StatefulSet\nmetadata: {name: logs}\nspec:\n  volumeClaimTemplates:\n  - metadata: {name: storage}\n"
	configMap  = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: plain}\n"
	chart      = "apiVersion: v2\nname: web\nversion: 1.0.0\n"

	automated = "  syncPolicy: {automated: {}}"
	respected = "  syncPolicy: {automated: {}, syncOptions: [RespectIgnoreDifferences=true]}"
	applied   = "  syncPolicy: {syncOptions: [ServerSideApply=true]}"
)

var now = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)

// web is a checkout with one Application, whose further lines start at line 11 of app.yaml.
func web(manifests string, spec ...string) files {
	return files{"app.yaml": repotest.App("web", spec...), "web/all.yaml": manifests}
}

func with(base files, name, text string) files {
	base[name] = text
	return base
}

func annotated(base files, compareOptions string) files {
	return with(base, "app.yaml", strings.Replace(base["app.yaml"], "metadata:\n  name: web",
		"metadata: {name: web,\n  annotations: {argocd.argoproj.io/compare-options: "+compareOptions+"}}", 1))
}

func ignoring(rule string) string { return "  ignoreDifferences:\n  - {" + rule + "} # the autoscaler" }

func job(annotations string) string {
	return "apiVersion: batch/v1\nkind: Job\nmetadata:\n  name: gate\n  annotations: {" + annotations + "}\n"
}

func settings(name, data string) string {
	return "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: " + name + "}\ndata:\n  " + data + "\n"
}

var catalogue = sync.OnceValues(scenario.Catalogue)

// found also checks that each finding names a case of the catalogue.
func found(t *testing.T, result *lint.Result) []string {
	t.Helper()
	g := NewWithT(t)
	lines := []string{}
	for _, f := range result.Findings {
		cases, err := catalogue()
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(f.Variant == "" || slices.ContainsFunc(cases, func(c *scenario.Case) bool { return c.Name == f.Variant })).To(BeTrue(), f.Variant)
		lines = append(lines, fmt.Sprintf("%s:%d %s %s %s", filepath.Base(f.Position.Path), f.Position.Line, f.Severity, f.Rule, f.Variant))
	}
	return lines
}

func TestRules(t *testing.T) {
	const (
		fight      = " error replicas-under-autoscaler hpa-selfheal/fight"
		overridden = " error ignore-not-respected hpa-selfheal/ignore-manager"
		broad      = " error ignore-too-broad ignore-whole-spec"
		maybeBroad = " warning ignore-too-broad ignore-whole-spec"
		shared     = " shared-object shared-resource-warning/shared"
		inWeb      = "{apiVersion: v1, kind: ConfigMap, metadata: {name: plain, namespace: web}}"
		unowned    = " warning ignore-without-owner hpa-global-ignore"
		replace    = " error replace-without-force gate-upgrade/replace"
		phantom    = " error claims-without-server-side-diff loki-ssa/phantom"
		unremoved  = " warning server-side-diff-without-apply hpa-selfheal/respect-manager-ssd"
		apps       = "group: apps, kind: Deployment, "
		switchable = "apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: api\nspec:\n  {{- if .Values.fixed }}\n  replicas: {{ .Values.count }}\n  {{- end }}\n---\n" + autoscaler
	)
	helm := func(spec ...string) files {
		return files{"app.yaml": repotest.App("web", spec...), "web/Chart.yaml": chart, "web/values.yaml": "count: 2\n", "web/templates/api.yaml": switchable}
	}
	for name, test := range map[string]struct {
		files files
		want  []string
	}{
		"replicas under an HPA":            {web(scaled, automated), []string{"all.yaml:6" + fight}},
		"replicas without an HPA":          {web(deployment, automated), nil},
		"an HPA without replicas":          {web(strings.Replace(scaled, "  replicas: 2\n", "", 1)), nil},
		"an HPA for another workload":      {web(strings.Replace(scaled, "Deployment, name: api", "Deployment, name: other", 1)), nil},
		"an HPA in another namespace":      {web(strings.Replace(scaled, "{name: api}", "{name: api, namespace: other}", 1)), nil},
		"an HPA in another app":            {with(with(web(deployment), "scale.yaml", repotest.App("scale")), "scale/hpa.yaml", strings.Replace(autoscaler, "{name: api}", "{name: api, namespace: web}", 1)), []string{"all.yaml:6" + fight}},
		"a KEDA scaler":                    {web(deployment + "---\n{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, metadata: {name: s}, spec: {scaleTargetRef: {name: api}}}"), []string{"all.yaml:6" + fight}},
		"a respected pointer":              {web(scaled, respected, ignoring(apps+"jsonPointers: [/spec/replicas]")), nil},
		"a respected expression":           {web(scaled, respected, ignoring(apps+`jqPathExpressions: ['.spec["replicas"]']`)), nil},
		"a respected manager":              {web(scaled, respected, ignoring(`group: "*", kind: "*", managedFieldsManagers: [kube-controller-manager]`)), nil},
		"a respected rule in argocd-cm":    {with(web(scaled, respected), "cm.yaml", settings("argocd-cm", "resource.customizations.ignoreDifferences.apps_Deployment: 'jsonPointers: [/spec/replicas]'")), nil},
		"a rule for another field":         {web(scaled, respected, ignoring(apps+"jsonPointers: [/spec/replica], jqPathExpressions: [.spec.paused]")), []string{"all.yaml:6" + fight}},
		"a rule for another name":          {web(scaled, respected, ignoring(apps+"name: other, jsonPointers: [/spec/replicas]")), []string{"all.yaml:6" + fight}},
		"a rule that lacks its group":      {web(scaled, respected, ignoring("kind: Deployment, jsonPointers: [/spec/replicas]")), []string{"all.yaml:6" + fight}},
		"a rule that is not respected":     {web(scaled, automated, ignoring(apps+"jsonPointers: [/spec/replicas]")), []string{"app.yaml:12" + overridden, "all.yaml:6 error replicas-under-autoscaler hpa-selfheal/ignore-manager"}},
		"a chart that omits replicas":      {helm(), nil},
		"a chart whose values turn it on":  {helm("    helm: {parameters: [{name: fixed, value: 'true'}]}"), []string{"api.yaml:7" + fight}},
		"replicas from a kustomize patch":  {with(with(web(scaled), "web/kustomization.yaml", "resources: [all.yaml]\nnamePrefix: x-\npatches: [{path: p.yaml}]\n"), "web/p.yaml", strings.Replace(deployment, "2", "3", 1)), []string{"p.yaml:6" + fight}},
		"manifests with no Application":    {files{"all.yaml": scaled}, []string{"all.yaml:6" + fight}},
		"manifests that no app deploys":    {with(web(configMap), "spare/x.yaml", scaled), []string{"x.yaml:6 warning replicas-under-autoscaler hpa-selfheal/fight"}},
		"ignore rules with manual sync":    {web(configMap, ignoring(apps+"jsonPointers: [/spec/paused]")), nil},
		"ignore rules, auto-sync disabled": {web(configMap, "  syncPolicy: {automated: {enabled: false}}", ignoring(apps+"jsonPointers: [/spec/paused]")), nil},

		"the whole spec":                  {web(pods, ignoring(apps+"jsonPointers: [/spec]")), []string{"app.yaml:12" + broad}},
		"every container":                 {web(pods, ignoring(apps+"jqPathExpressions: ['.spec.template.spec.containers[]?']")), []string{"app.yaml:12" + broad}},
		"the whole object":                {web(pods, ignoring(apps+"jqPathExpressions: [.]")), []string{"app.yaml:12" + broad}},
		"a field of every kind":           {web(pods, ignoring(`group: "*", kind: "*", jsonPointers: [/spec/replicas]`)), []string{"app.yaml:12" + broad}},
		"all that Argo CD writes":         {web(pods, ignoring(apps+"managedFieldsManagers: [argocd-controller]")), []string{"app.yaml:12" + broad}},
		"the data of every Secret":        {web("{apiVersion: v1, kind: Secret, metadata: {name: s}, data: {k: dmVyeS1vZGQ=}}", ignoring("kind: Secret, jsonPointers: [/data]")), []string{"app.yaml:12" + broad}},
		"the data of one Secret":          {web(configMap, ignoring("kind: Secret, name: tls, jsonPointers: [/data]")), nil},
		"one injected container":          {web(configMap, ignoring(apps+`jqPathExpressions: ['.spec.template.spec.containers[] | select(.name == "proxy")']`)), nil},
		"a broad rule in argocd-cm":       {with(web(pods), "cm.yaml", settings("argocd-cm", "resource.customizations: \"apps/Deployment: {ignoreDifferences: 'jsonPointers: [/spec]'}\"")), []string{"cm.yaml:5" + broad}},
		"a rule without a comment":        {web(configMap, "  ignoreDifferences:", "  # cert-manager", "  - {kind: A, jsonPointers: [/a]}", "  - {kind: B, jsonPointers: [/b]}"), []string{"app.yaml:14" + unowned}},
		"a comment within the rule":       {web(configMap, "  ignoreDifferences:", "  - kind: A", "    jsonPointers:", "    - /a # cert-manager"), nil},
		"a set that cannot be filled":     {files{"set.yaml": "apiVersion: argoproj.io/v1alpha1\nkind: ApplicationSet\nmetadata: {name: s}\nspec:\n  generators: [{pullRequest: {}}]\n  template:\n   spec:\n    ignoreDifferences:\n    - {kind: A, jsonPointers: [/spec]} # nobody\n"}, []string{"set.yaml:9" + maybeBroad}},
		"a broad rule that hides nothing": {web(configMap, ignoring(apps+"jsonPointers: [/spec]")), []string{"app.yaml:12" + maybeBroad}},
		"what people change by hand":      {web(pods, ignoring(apps+"managedFieldsManagers: [kubectl-edit]")), []string{"app.yaml:12" + maybeBroad}},
		"an ignored field that Git lacks": {web(pods, automated, ignoring(apps+"jsonPointers: [/spec/paused], jqPathExpressions: ['.spec.template.spec.containers[].env']")), nil},
		"an ignored field that Git sets":  {web(pods, automated, ignoring(apps+"jqPathExpressions: ['.spec.template.spec.containers[].name']")), []string{"app.yaml:12" + overridden}},
		"an autoscaler that cannot move":  {web(scaled + "  minReplicas: 2\n  maxReplicas: 2\n"), nil},
		"a Job that deletes itself":       {web(job("argocd.argoproj.io/sync-options: Replace=true") + "spec: {ttlSecondsAfterFinished: 9}"), []string{"all.yaml:5" + strings.Replace(replace, "error", "warning", 1)}},
		"a Job that opts out of Replace":  {web(job("argocd.argoproj.io/sync-options: Replace=false"), "  syncPolicy: {syncOptions: [Replace=true]}"), nil},
		"one object in two apps":          {with(with(web(inWeb), "two.yaml", repotest.App("two")), "two/a.yaml", inWeb), []string{"a.yaml:1 error" + shared}},
		"the same from another root":      {with(with(web(inWeb), "spare/two.yaml", repotest.App("two")), "two/a.yaml", inWeb), []string{"a.yaml:1 warning" + shared}},

		"Replace on a Job":                {web(job("argocd.argoproj.io/sync-options: Replace=true")), []string{"all.yaml:5" + replace}},
		"Replace on the app":              {web(job(""), "  syncPolicy: {syncOptions: [Replace=true, Force=true]}"), []string{"app.yaml:11" + replace}},
		"Replace with Force":              {web(job("argocd.argoproj.io/sync-options: 'Replace=true, Force=true'")), nil},
		"Replace on a hook":               {web(job("argocd.argoproj.io/sync-options: Replace=true, argocd.argoproj.io/hook: Sync")), nil},
		"Replace on something else":       {web(configMap, "  syncPolicy: {syncOptions: [Replace=true]}"), nil},
		"a Job without Replace":           {web(job("")), nil},
		"claims applied server-side":      {web(claims, applied), []string{"app.yaml:11" + phantom}},
		"claims with their own option":    {web(strings.Replace(claims, "name: logs", "name: logs, annotations: {argocd.argoproj.io/sync-options: ServerSideApply=true}", 1)), []string{"all.yaml:3" + phantom}},
		"claims applied client-side":      {web(claims), nil},
		"server-side apply, no claims":    {web(deployment, applied), nil},
		"server-side diff on the app":     {annotated(web(claims, applied), "ServerSideDiff=true"), nil},
		"server-side diff alone":          {annotated(web(configMap), "ServerSideDiff=true"), []string{"app.yaml:4" + unremoved}},
		"server-side diff for all, alone": {with(web(configMap), "cm.yaml", settings("argocd-cmd-params-cm", "controller.diff.server.side: 'true'")), []string{"app.yaml:3" + unremoved}},
		"server-side diff, misplaced":     {web(claims, "  syncPolicy: {syncOptions: [ServerSideApply=true, ServerSideDiff=true]}"), []string{"app.yaml:11" + phantom}},
		"server-side diff everywhere":     {with(web(claims, applied), "cm.yaml", settings("argocd-cmd-params-cm", "controller.diff.server.side: 'true'")), nil},
		"server-side diff, opted out":     {with(annotated(web(claims, applied), "ServerSideDiff=false"), "cm.yaml", settings("argocd-cmd-params-cm", "controller.diff.server.side: 'true'")), []string{"app.yaml:11" + phantom}},
		"claims with their type in Git":   {web(claims+"    apiVersion: v1\n    kind: PersistentVolumeClaim\n", applied), nil},
		"claims with status ignored":      {web(claims, applied, ignoring("group: apps, kind: StatefulSet, jqPathExpressions: ['.spec.volumeClaimTemplates[].status']")), []string{"app.yaml:11" + phantom}},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			repository := test.files.Open(t)
			g.Expect(repository.Problems).To(BeEmpty())
			result := lint.Run(repository, lint.Options{})
			g.Expect(result.Rendered).To(Equal(result.Apps), "%v", result.Unchecked)
			g.Expect(found(t, result)).To(HaveExactElements(test.want))
			g.Expect(exit.CodeOf(result.Err()) == exit.Unexpected).To(Equal(strings.Contains(strings.Join(test.want, ""), " error ")))
		})
	}
}

func TestStuckApplications(t *testing.T) {
	const (
		healing = "export.yaml:1 error stuck-self-healing loki-ssa/phantom"
		gaveUp  = "export.yaml:1 error stuck-gave-up gate-recovery"
	)
	ago := func(d time.Duration) string { return now.Add(-d).Format(time.RFC3339) }
	heals := func(attempts int, lastFullSync time.Duration) string {
		state := fmt.Sprintf("operationState: {phase: Succeeded, startedAt: %q, operation: {initiatedBy: {automated: true}, sync: {autoHealAttemptsCount: %d, resources: [{kind: A}]}}}", ago(time.Minute), attempts)
		if lastFullSync == 0 {
			return state
		}
		return state + fmt.Sprintf(", history: [{id: 0, deployedAt: %q}, {id: 1, deployedAt: %q}]", ago(999*time.Hour), ago(lastFullSync))
	}
	ended := func(phase string, d time.Duration) string {
		return fmt.Sprintf("operationState: {phase: %s, finishedAt: %q}", phase, ago(d))
	}
	for name, test := range map[string]struct {
		sync, status string
		want         []string
	}{
		"many self-heals for hours":    {"OutOfSync", heals(40, 3*time.Hour), []string{healing}},
		"many self-heals just now":     {"OutOfSync", heals(40, 10*time.Minute), nil},
		"one self-heal":                {"OutOfSync", heals(1, 3*time.Hour), nil},
		"self-heals that worked":       {"Synced", heals(40, 3*time.Hour), nil},
		"a release that counts none":   {"OutOfSync", heals(0, 3*time.Hour), []string{healing}},
		"no history and many attempts": {"OutOfSync", heals(40, 0), []string{healing}},
		"no history and a few":         {"OutOfSync", heals(6, 0), nil},
		"a sync gave up hours ago":     {"OutOfSync", ended("Failed", 2*time.Hour), []string{gaveUp}},
		"a sync gave up just now":      {"OutOfSync", ended("Failed", 59*time.Minute), nil},
		"a sync that still retries":    {"OutOfSync", ended("Running", 2*time.Hour), nil},
		"waiting for a manual sync":    {"OutOfSync", ended("Succeeded", 2*time.Hour), nil},
	} {
		t.Run(name, func(t *testing.T) {
			export := files{"export.yaml": repotest.App("web", fmt.Sprintf("status: {sync: {status: %s}, %s}", test.sync, test.status))}.Write(t)
			repository := repotest.Open(t, repo.Options{Dir: web(configMap).Write(t), AppsFile: filepath.Join(export, "export.yaml"), Offline: true})
			NewWithT(t).Expect(found(t, lint.Run(repository, lint.Options{StuckFor: time.Hour, Now: now}))).To(HaveExactElements(test.want))
		})
	}
}

func TestTheSampleRepositoryHasTheFoundingFaults(t *testing.T) {
	result := lint.Run(repotest.Open(t, repo.Options{Dir: "../../../examples/gitops", Offline: true}), lint.Options{})
	NewWithT(t).Expect(found(t, result)).To(HaveExactElements(
		"logs.yaml:21 error claims-without-server-side-diff loki-ssa/phantom",
		"deployment.yaml:6 error replicas-under-autoscaler hpa-selfheal/fight",
		"job.yaml:6 error replace-without-force gate-upgrade/replace",
	))
}

func TestABrokenFileDoesNotHideTheRest(t *testing.T) {
	g := NewWithT(t)
	var printed strings.Builder
	lint.Run(with(web(scaled), "broken\x1b[2J.yaml", "a: b\n\tc: d\n").Open(t), lint.Options{}).Print(&printed, false)
	g.Expect(printed.String()).To(ContainSubstring("all.yaml:6: error: Deployment/api sets replicas"))
	g.Expect(printed.String()).To(ContainSubstring(`broken\x1b[2J.yaml:2: not valid YAML`))
}

func TestCheckingNothingIsNoSuccess(t *testing.T) {
	g := NewWithT(t)
	code := func(checkout files) exit.Code { return exit.CodeOf(lint.Run(checkout.Open(t), lint.Options{}).Err()) }
	g.Expect(code(files{"notes.txt": "hello"})).To(Equal(exit.Usage))
	g.Expect(code(files{"app.yaml": repotest.App("elsewhere")})).To(Equal(exit.Harness))
	g.Expect(code(web(configMap))).To(Equal(exit.OK))
}

func TestSlipsAreNeverPassedOverInSilence(t *testing.T) {
	app := repotest.App("web")
	for want, text := range map[string]string{
		"write Application":        strings.Replace(app, "kind: Application", "kind: application", 1),
		"write ApplicationSet":     strings.Replace(app, "kind: Application", "kind: ＡｐｐｌｉｃａｔｉｏｎＳｅｔ", 1),
		"write Deployment":         app + "---\n" + strings.Replace(deployment, "Deployment", "DEPLOYMENT", 1),
		"has no kind":              strings.Replace(app, "kind: Application\n", "", 1),
		"not as Argo CD writes it": app + "status: {sync: {status: OutOfSync}, operationState: {phase: Failed, finishedAt: 2025/01/01}}\n",
	} {
		result := lint.Run(with(web(configMap), "app.yaml", text).Open(t), lint.Options{})
		NewWithT(t).Expect(result.Unchecked).To(ConsistOf(HaveField("Message", ContainSubstring(want))))
	}
}

func TestFindingsAreThoseOfTheRelease(t *testing.T) {
	const removed = "cm.yaml:5 %s removed-setting "
	for name, test := range map[string]struct {
		files files
		want  map[string]string
	}{
		"a removed setting": {with(web(configMap), "cm.yaml", settings("argocd-cm", "repositories: '- url: x'")),
			map[string]string{"2.14.9": fmt.Sprintf(removed, "warning"), "3.0.0-rc1": fmt.Sprintf(removed, "error")}},
		"claims": {web(claims, applied), map[string]string{"3.5.1": "app.yaml:11 error claims-without-server-side-diff loki-ssa/phantom", "3.6.0": ""}},
		"claims with their type": {web(claims+"    apiVersion: v1\n    kind: PersistentVolumeClaim\n", applied),
			map[string]string{"3.1.9": "app.yaml:11 warning claims-without-server-side-diff loki-ssa/type-fields-in-git", "3.3.2": ""}},
	} {
		for version, want := range test.want {
			NewWithT(t).Expect(strings.Join(found(t, lint.Run(test.files.Open(t), lint.Options{ArgoCD: version})), "")).To(Equal(want), "%s on %s", name, version)
		}
	}
}

func TestWhatDoesNotRenderIsAnErrorUnlessThatMayBeOurDoing(t *testing.T) {
	broken := func(spec ...string) files {
		return with(web(configMap, spec...), "web/kustomization.yaml", "resources: [gone.yaml]")
	}
	const needsKind = `{{ if not (.Capabilities.APIVersions.Has "monitoring.example.com/v1") }}{{ fail "install it" }}{{ end }}`
	for name, test := range map[string]struct {
		files             files
		errors, unchecked int
	}{
		"a missing file":            {broken(), 1, 0},
		"no name":                   {with(web(configMap), "app.yaml", strings.Replace(repotest.App("web"), "name: web", "name:", 1)), 1, 0},
		"another revision":          {broken("    targetRevision: v2"), 0, 1},
		"an empty submodule":        {with(broken(), ".gitmodules", "[submodule \"base\"]\n\tpath = base\n"), 0, 1},
		"a parent's default values": {files{"apps/Chart.yaml": chart, "apps/templates/web.yaml": repotest.App("web"), "web/kustomization.yaml": "resources: [gone.yaml]"}, 0, 1},
		"a kind of the cluster":     {files{"app.yaml": repotest.App("web"), "web/Chart.yaml": chart, "web/templates/a.yaml": needsKind}, 0, 0},
	} {
		result := lint.Run(test.files.Open(t), lint.Options{})
		NewWithT(t).Expect([]int{result.Count(lint.Error), len(result.Unchecked)}).To(Equal([]int{test.errors, test.unchecked}), "%s: %+v", name, result)
	}
}

func TestAFindingIsSuppressedInPlaceOnlyWithAReason(t *testing.T) {
	const rule, line = "# argocd-conformance: ignore replicas-under-autoscaler", "  replicas: 2"
	for written, want := range map[string][]string{
		line + " " + rule + ": synced by hand":            {},
		"  " + rule + ": synced\n  # by hand\n" + line:    {},
		line + " " + rule:                                 {"sets replicas", "without a rule and a reason"},
		line + " " + rule + "s: typo":                     {"sets replicas", `did you mean "replicas-under-autoscaler"`},
		"  paused: true " + rule + ": misplaced\n" + line: {"finds nothing on line 6", "sets replicas"},
	} {
		g, result := NewWithT(t), lint.Run(web(strings.Replace(scaled, line, written, 1)).Open(t), lint.Options{})
		g.Expect(result.Findings).To(HaveLen(len(want)), written)
		for i, finding := range result.Findings {
			g.Expect(finding.Message).To(ContainSubstring(want[i]))
		}
	}
}
