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
		g.Expect(slices.ContainsFunc(cases, func(c *scenario.Case) bool { return c.Name == f.Variant })).To(BeTrue(), f.Variant)
		lines = append(lines, fmt.Sprintf("%s:%d %s %s %s", filepath.Base(f.Position.Path), f.Position.Line, f.Severity, f.Rule, f.Variant))
	}
	return lines
}

func TestRules(t *testing.T) {
	const (
		fight      = " error replicas-under-autoscaler hpa-selfheal/fight"
		overridden = " error ignore-not-respected hpa-selfheal/ignore-manager"
		broad      = " error ignore-too-broad ignore-whole-spec"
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

		"the whole spec":              {web(configMap, ignoring(apps+"jsonPointers: [/spec]")), []string{"app.yaml:12" + broad}},
		"every container":             {web(configMap, ignoring(apps+"jqPathExpressions: ['.spec.template.spec.containers[]?']")), []string{"app.yaml:12" + broad}},
		"the whole object":            {web(configMap, ignoring(apps+"jqPathExpressions: [.]")), []string{"app.yaml:12" + broad}},
		"a field of every kind":       {web(configMap, ignoring(`group: "*", kind: "*", jsonPointers: [/spec/replicas]`)), []string{"app.yaml:12" + broad}},
		"all that Argo CD writes":     {web(configMap, ignoring(apps+"managedFieldsManagers: [argocd-controller]")), []string{"app.yaml:12" + broad}},
		"the data of every Secret":    {web(configMap, ignoring("kind: Secret, jsonPointers: [/data]")), []string{"app.yaml:12" + broad}},
		"the data of one Secret":      {web(configMap, ignoring("kind: Secret, name: tls, jsonPointers: [/data]")), nil},
		"one injected container":      {web(configMap, ignoring(apps+`jqPathExpressions: ['.spec.template.spec.containers[] | select(.name == "proxy")']`)), nil},
		"a broad rule in argocd-cm":   {with(web(configMap), "cm.yaml", settings("argocd-cm", "resource.customizations: \"apps/Deployment: {ignoreDifferences: 'jsonPointers: [/spec]'}\"")), []string{"cm.yaml:5" + broad}},
		"a rule without a comment":    {web(configMap, "  ignoreDifferences:", "  # cert-manager", "  - {kind: A, jsonPointers: [/a]}", "  - {kind: B, jsonPointers: [/b]}"), []string{"app.yaml:14" + unowned}},
		"a comment within the rule":   {web(configMap, "  ignoreDifferences:", "  - kind: A", "    jsonPointers:", "    - /a # cert-manager"), nil},
		"a set that cannot be filled": {files{"set.yaml": "apiVersion: argoproj.io/v1alpha1\nkind: ApplicationSet\nmetadata: {name: s}\nspec:\n  generators: [{pullRequest: {}}]\n  template:\n   spec:\n    ignoreDifferences:\n    - {kind: A, jsonPointers: [/spec]} # nobody\n"}, []string{"set.yaml:9" + broad}},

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
		"claims with their type in Git":   {web(claims+"    apiVersion: v1\n    kind: PersistentVolumeClaim\n", applied), []string{"app.yaml:11 warning claims-without-server-side-diff loki-ssa/type-fields-in-git"}},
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
		"has no metadata.name":     strings.Replace(app, "name: web", "name:", 1),
		"not as Argo CD writes it": app + "status: {sync: {status: OutOfSync}, operationState: {phase: Failed, finishedAt: 2025/01/01}}\n",
	} {
		result := lint.Run(with(web(configMap), "app.yaml", text).Open(t), lint.Options{})
		NewWithT(t).Expect(result.Unchecked).To(ConsistOf(HaveField("Message", ContainSubstring(want))))
	}
}
