package rehearse

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/gitserver"
	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/repotest"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/render"
)

const configMap = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\n"

// privateRepository serves a Git repository that has the folder "private", and returns its URL and a file with its login.
func privateRepository(t *testing.T, password string) (url, credentials string) {
	g := NewWithT(t)
	server, err := gitserver.Start(t.TempDir(), "127.0.0.1", "127.0.0.1")
	g.Expect(err).NotTo(HaveOccurred())
	t.Cleanup(func() { _ = server.Close() })
	private, err := server.Create("private")
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(private.Commit(t.Context(), "Add", map[string]gitserver.File{"private/a.yaml": {Data: []byte(configMap)}})).Error().NotTo(HaveOccurred())
	private.Protect(password)
	url = private.Address("https")
	return url, filepath.Join(repotest.Files{"login.yaml": fmt.Sprintf(`
{apiVersion: v1, kind: Secret, metadata: {name: login, labels: {%s: repository}}, stringData: {url: %q, username: reader, password: %s, project: team}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: argocd-tls-certs-cm}, data: {127.0.0.1: %q}}`, repo.SecretType, url, password, server.Certificate)}.Write(t), "login.yaml")
}

func TestAPlatformTeamsCheckout(t *testing.T) {
	const password = "Only-for-the-private-repository"
	g, files := NewWithT(t), repotest.Archive(t, "testdata/platform.txtar")
	url, credentials := privateRepository(t, password)
	files["gitops/apps/private.yaml"] = strings.Replace(repotest.App("private"), repotest.URL, url, 1)
	dir := files.Write(t)
	options := optionsFor(t, repo.Options{
		Dir: filepath.Join(dir, "gitops"), CredentialsFiles: []string{credentials},
		Repos:   []repo.Mapping{{URL: repotest.URL, Path: filepath.Join(dir, "gitops")}, {URL: "https://charts.example.com", Path: filepath.Join(dir, "charts")}},
		Plugins: map[string]string{"fill": `sed "s/WORD/$ARGOCD_ENV_WORD/" *.in`},
	})
	options.Accept = []Acceptance{{Name: "plain/prune-hazard", Reason: "synced by hand"}, {Name: "no-such-app", Reason: "old"}}
	r, err := Run(t.Context(), options)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(render.WriteAll(options.Out, r)).To(Succeed())
	var printed bytes.Buffer
	render.Terminal(&printed, r, false)
	t.Log(&printed)

	found, results := findingsOf(r)
	hazard := []string{"upgrade prune-hazard"}
	g.Expect(found).To(Equal(map[string][]string{
		"plain": hazard, "sparing": hazard, "hooked": hazard, "hanging": hazard, "fixed-address": hazard, "capable": hazard, "private": hazard, "filled": hazard,
		"charted": hazard, "umbrella": hazard, "built": hazard, "web@dev": hazard, "web@prod": hazard, "parent": {"existing unknown"},
	}))
	advice := func(app string) string { return results[app].Findings[0].Advice }
	g.Expect(advice("plain")).To(And(ContainSubstring("tried here, and works"), Not(ContainSubstring("hooks")), Not(ContainSubstring(outOfSyncOnly))))
	g.Expect(advice("sparing")).To(ContainSubstring("without " + outOfSyncOnly))
	g.Expect([]string{advice("hooked"), advice("hanging")}).To(HaveEach(ContainSubstring("hooks again")))
	g.Expect(results["filled"].Message).To(ContainSubstring("ConfigMap/from-the-plugin"))
	g.Expect(results["only-hooks"].Verdict).To(Equal(report.OK))
	g.Expect(results["plain"]).To(And(HaveField("Verdict", report.KnownFailure), HaveField("Accepted", "synced by hand")))

	g.Expect(results["child"]).To(And(HaveField("Outcome", report.Skipped), HaveField("Message", ContainSubstring("gone.yaml"))))
	g.Expect(results["previews (ApplicationSet)"].HidesApps).To(BeTrue())
	g.Expect(r.Findings).To(ConsistOf(HaveField("Message", ContainSubstring("cm.yaml:5: Argo CD 3.0 and later do not read repositories"))))
	g.Expect(r.Warnings).To(ConsistOf(ContainSubstring("no-such-app matches nothing")))
	g.Expect(printed.String()).To(ContainSubstring("14 of 17 Applications rehearsed (82%), and an unknown number more are hidden by previews"))
	g.Expect(printed.String() + contents(g, options.Out)).NotTo(ContainSubstring(password))
}

func TestWhatIsInstalledIsTakenFromTheLiveFile(t *testing.T) {
	g := NewWithT(t)
	const set = `{apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, metadata: {name: previews}, spec: {generators: [{pullRequest: {}}], template: {}}}`
	dir := repotest.Files{
		"gitops/root/kids.yaml": repotest.App("kid") + "---\n" + repotest.App("uninstalled"), "gitops/kid/a.yaml": configMap, "gitops/uninstalled/a.yaml": configMap,
		"gitops/kid/moved/a.yaml": strings.Replace(configMap, "settings", "moved", 1), "gitops/by-hand/a.yaml": configMap,
		"live.yaml": strings.Join([]string{repotest.App("root"), strings.Replace(repotest.App("kid"), "path: kid", "path: kid/moved", 1), repotest.App("by-hand"), set}, "---\n"),
	}.Write(t)
	options := optionsFor(t, repo.Options{Dir: filepath.Join(dir, "gitops"), LiveFile: filepath.Join(dir, "live.yaml"), Offline: true})
	options.MinCoverage = 100
	r, err := Run(t.Context(), options)
	g.Expect(err).NotTo(HaveOccurred())

	// The file has no argocd-cm, so the way of tracking is a guess.
	found, results := findingsOf(r)
	guess := []string{"assumed prune-hazard"}
	g.Expect(found).To(Equal(map[string][]string{"root": guess, "kid": guess, "by-hand": guess}))
	g.Expect(results["kid"].Findings[0].Detail).To(Equal("ConfigMap/moved"))
	g.Expect(r.Results).To(HaveLen(3))
	g.Expect(r.Warnings).To(ConsistOf(ContainSubstring("defaults are assumed")))
	g.Expect(r.ExitCode()).To(Equal(exit.OK))
}
