package diagnose

import (
	"bytes"
	"encoding/base64"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/local"
	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/redact"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/deployment"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/lint"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/repotest"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/render"
	"github.com/argocd-conformance/argocd-conformance/internal/run"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain"
)

const sample = "../../../examples/gitops"

// diagnosis is a run with all its output written.
type diagnosis struct {
	*report.Report
	out     string
	printed string
	apps    map[string]report.Result
}

// diagnoseOn also checks that the checkout is left as it was.
func diagnoseOn(t *testing.T, version string, input repo.Options) diagnosis {
	t.Helper()
	if testing.Short() {
		t.Skip("needs a real cluster")
	}
	g, d := NewWithT(t), diagnosis{out: t.TempDir(), apps: map[string]report.Result{}}
	// An earlier run's files must not pass for this one's.
	stale := filepath.Join(d.out, report.EvidenceFolder, "root")
	g.Expect(os.CopyFS(stale, fstest.MapFS{patchFile: {}, proofFile: {}})).To(Succeed())
	before := snapshot(g, input.Dir)
	tools, err := toolchain.New(toolchain.Config{})
	g.Expect(err).NotTo(HaveOccurred())
	input.Offline = true
	d.Report, err = Run(t.Context(), Options{Out: d.out, Options: deployment.Options{
		Repository: repotest.Open(t, input), Backend: local.New(tools), Release: release.Release{Version: version},
	}})
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(snapshot(g, input.Dir)).To(Equal(before))
	g.Expect(render.WriteAll(d.out, d.Report)).To(Succeed())
	var printed bytes.Buffer
	render.Terminal(&printed, d.Report, false)
	d.printed = printed.String()
	t.Log(d.printed)
	for _, result := range d.Results {
		d.apps[result.Scenario] = result
	}
	if _, diagnosed := d.apps["root"]; diagnosed {
		g.Expect(os.ReadDir(stale)).To(BeEmpty())
	}
	return d
}

// replay plays every saved proof on a new cluster, as 'run' does, and returns their number.
func (d diagnosis) replay(t *testing.T, version string) int {
	t.Helper()
	g := NewWithT(t)
	files, err := filepath.Glob(filepath.Join(d.out, report.EvidenceFolder, "*", patchFile))
	g.Expect(err).NotTo(HaveOccurred())
	var cases []*scenario.Case
	for _, patch := range files {
		if app := filepath.Base(filepath.Dir(patch)); len(d.apps[app].Artifacts) > 0 {
			more, err := scenario.LoadPath(filepath.Join(filepath.Dir(patch), proofFile))
			g.Expect(err).NotTo(HaveOccurred())
			cases = append(cases, more...)
		}
	}
	tools, err := toolchain.New(toolchain.Config{})
	g.Expect(err).NotTo(HaveOccurred())
	r, err := run.Run(t.Context(), run.Options{
		Backend: local.New(tools), Cases: cases, Releases: []release.Release{{Version: version}},
		Kubernetes: []string{release.DefaultKubernetes}, Timers: argocd.FastTimers(), Out: t.TempDir(),
	})
	g.Expect(err).NotTo(HaveOccurred())
	for _, result := range r.Results {
		g.Expect(result.Verdict).To(Equal(report.OK), "%s at %s: %s", result.Scenario, result.Step, result.Message)
	}
	return len(r.Results)
}

// snapshot gives every file's time of change, and its text.
func snapshot(g Gomega, dir string) map[string]string {
	files := map[string]string{}
	g.Expect(fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		g.Expect(err).NotTo(HaveOccurred())
		info, err := entry.Info()
		g.Expect(err).NotTo(HaveOccurred())
		text, _ := os.ReadFile(filepath.Join(dir, name))
		files[name] = info.ModTime().String() + "\n" + string(text)
		return nil
	})).To(Succeed())
	return files
}

// outcomes gives each app's outcome, then the kinds of its findings.
func (d diagnosis) outcomes() map[string]string {
	outcomes := map[string]string{}
	for name, result := range d.apps {
		outcomes[name] = string(result.Outcome)
		for _, finding := range result.Findings {
			outcomes[name] += " " + finding.Kind
		}
	}
	return outcomes
}

const (
	chosen = "chosen"
	wider  = "holds"
)

// fixes gives, for each candidate, how it fared or the proof that it failed.
func (d diagnosis) fixes(app string) map[string]string {
	fixes := map[string]string{}
	for _, fix := range d.apps[app].Fixes {
		switch _, failure, _ := strings.Cut(fix.Reason, "; but "); {
		case fix.Holds && fix.Patch != "":
			fixes[fix.Name] = chosen
		case fix.Holds:
			fixes[fix.Name] = wider
		default:
			fixes[fix.Name], _, _ = strings.Cut(failure, ":")
		}
	}
	return fixes
}

func (d diagnosis) writers(app string) map[string]string {
	writers := map[string]string{}
	for _, field := range d.apps[app].Diff {
		writers[field.Resource+" "+field.Path] = field.Writer
	}
	return writers
}

// patched returns a copy of a checkout to which git has applied the saved patches of some apps.
func (d diagnosis) patched(t *testing.T, dir string, apps ...string) *repo.Repository {
	t.Helper()
	g, clone := NewWithT(t), t.TempDir()
	g.Expect(os.CopyFS(clone, os.DirFS(dir))).To(Succeed())
	for _, app := range apps {
		g.Expect(d.apps[app].Artifacts).To(HaveLen(2), app)
		patch, err := os.ReadFile(filepath.Join(d.out, d.apps[app].Artifacts[0]))
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(d.printed).To(ContainSubstring(string(patch)))
		repotest.Git(t, clone, string(patch), "apply")
	}
	return repotest.Open(t, repo.Options{Dir: clone, Offline: true})
}

func TestEachFoundingFaultGetsAFixThatHolds(t *testing.T) {
	for version, claimFixes := range map[string]map[string]string{
		"3.1.9": {"fields-in-git": proofQuiet, "respect-pointer": proofQuiet, "server-side-diff": chosen},
		"3.4.3": {"fields-in-git": chosen, "respect-pointer": wider, "server-side-diff": wider},
	} {
		t.Run(version, func(t *testing.T) {
			g, d := NewWithT(t), diagnoseOn(t, version, repo.Options{Dir: sample})
			g.Expect(d.outcomes()).To(Equal(map[string]string{
				"api": "fail autoscaler-fight", "logs": "fail phantom-diff", "gate": "fail immutable-job", "dashboard": "fail unstable-render",
				"root": "pass", "tenant-blue": "pass", "tenant-green": "pass",
			}))
			g.Expect(d.ExitCode()).To(Equal(exit.Unexpected))

			g.Expect(d.writers("api")).To(Equal(map[string]string{"Deployment/api .spec.replicas": "the field manager kube-controller-manager"}))
			g.Expect(d.fixes("api")).To(Equal(map[string]string{
				"omit-replicas": proofHold, "respect-pointer": chosen, "respect-manager": wider,
				"respect-manager-ssd": proofRemoval, "respect-manager-ssd-ssa": wider,
			}))
			g.Expect(d.writers("logs")).To(And(
				HaveKeyWithValue("StatefulSet/logs .spec.volumeClaimTemplates[0].apiVersion", "the API server, as a default"),
				HaveKeyWithValue("StatefulSet/logs .spec.volumeClaimTemplates[0].kind", "the API server, as a default"),
			))
			g.Expect(d.fixes("logs")).To(Equal(claimFixes))
			g.Expect(d.fixes("gate")).To(Equal(map[string]string{"force": chosen, "replace-force": proofRemoval, "hook": proofChange}))

			cured := lint.Run(d.patched(t, sample, "api", "logs", "gate"), lint.Options{})
			g.Expect(cured.Rendered).To(Equal(len(d.apps)))
			g.Expect(cured.Count(lint.Error)).To(BeZero(), "%v", cured.Findings)
			if version == "3.4.3" {
				g.Expect(d.replay(t, version)).To(Equal(3))
			}
		})
	}
}

func TestOtherWritersAndBrokenApps(t *testing.T) {
	const password = "correct-horse-battery"
	dir := "testdata/checkout"
	g, d := NewWithT(t), diagnoseOn(t, "3.4.3", repo.Options{Dir: dir, AppsFile: "testdata/export.yaml"})
	g.Expect(d.outcomes()).To(Equal(map[string]string{
		"roles": "fail drift", "gated": "fail dropped-field", "leaky": "fail sync-fails", "updated": "pass", "meshed": "skipped", "broken": "skipped",
		"canary": "fail autoscaler-fight",
	}))

	g.Expect(d.writers("roles")).To(And(Not(BeEmpty()), HaveEach("the field manager clusterrole-aggregation-controller")))
	g.Expect(d.fixes("roles")).To(Equal(map[string]string{
		"fields-in-git": chosen, "respect-pointer": wider, "respect-manager": wider, "server-side-diff": proofQuiet, "server-side-diff-ssa": proofQuiet,
	}))
	d.patched(t, dir, "roles")

	g.Expect(d.fixes("canary")).To(HaveKeyWithValue("respect-pointer", chosen))
	g.Expect(os.ReadFile(filepath.Join(d.out, report.EvidenceFolder, "canary", proofFile))).To(And(
		ContainSubstring("kind: CustomResourceDefinition"), ContainSubstring("resource.customizations.ignoreDifferences"), ContainSubstring("databaseURL"),
	))
	g.Expect(d.replay(t, "3.4.3")).To(Equal(2))

	g.Expect(d.writers("gated")).To(Equal(map[string]string{"Deployment/gated .spec.template.spec.volumes": "the API server, which drops Git's value"}))
	g.Expect(d.fixes("gated")).To(BeEmpty())

	g.Expect(d.apps["meshed"].Message).To(ContainSubstring("ConfigMap/meshed may be written by the webhook inject.mesh.example.com"))
	g.Expect(d.apps["broken"].Message).To(ContainSubstring("half.yaml"))

	g.Expect(d.apps["leaky"].Message).To(And(ContainSubstring("spec.type"), ContainSubstring(redact.Hidden)))
	output := d.printed
	for _, file := range snapshot(g, d.out) {
		output += file
	}
	g.Expect(output).NotTo(Or(ContainSubstring(password), ContainSubstring("staple-in-url"), ContainSubstring(base64.StdEncoding.EncodeToString([]byte(password)))))
}
