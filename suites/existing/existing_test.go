//go:build kind && linux

package existing

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/suites/internal/drive"
)

var whole = flag.String("whole", "", "play the whole catalogue by both ways to Git, and keep the reports in this folder")

func TestExisting(t *testing.T) { drive.RunSuite(t, "Existing") }

var (
	// gate marks the specs that every change must pass.
	gate    = Label("gate")
	asGuest = []string{"--context", teamContext, "--kubeconfig", "kubeconfig"}
	// some has a hook, a chart, a volume, a child app, a project, a set, and two that a guest may not play.
	some = []string{
		"gate-upgrade/force", "loki-ssa/phantom", "app-health/child-app", "project-membership/moved", "set-git-directories/exclude",
		"controller-restart", "hpa-selfheal/fight",
	}
)

func play(args ...string) []string {
	return slices.Concat([]string{"run", "--backend", "existing"}, asGuest, args)
}

func example(roles string) string {
	content, err := os.ReadFile(drive.Repository("examples", "rbac", roles))
	Expect(err).NotTo(HaveOccurred())
	return string(content)
}

func statuses(r *report.Report) map[string]report.Status {
	found := map[string]report.Status{}
	for _, result := range r.Results {
		found[result.Scenario] = result.Status()
	}
	return found
}

var _ = Describe("a guest", Ordered, ContinueOnFailure, func() {
	var (
		user           *drive.User
		teamGit, token string
		before         map[string]string
		requests       func() []request
		unlabelled     func() []string
	)
	// prepare grants just the roles that a dry run asks for, and notes how the cluster is.
	prepare := func(edit func(roles string) string, args ...string) {
		grant(edit(user.Expect(0, slices.Concat([]string{"run", "--backend", "existing", "--context", teamContext, "--dry-run"}, args)...).Stdout()))
		before, requests, unlabelled = objects(), audit(), watchUnlabelled()
	}
	asAsked := func(roles string) string { return roles }
	runs := func() string { return kubectl("", "get", "namespaces", "-l", "argocd-conformance/run", "-o", "name") }

	BeforeAll(func(ctx SpecContext) { teamGit = moveIn(ctx) })
	BeforeEach(func() {
		user = drive.NewUser()
		token = logIn(user)
	})
	AfterEach(func() {
		Expect(changed(before, objects())).To(BeEmpty(), "objects that are not as they were")
		Expect(requests()).NotTo(BeEmpty(), "the audit log")
		Expect(lists.Where(requests(), func(r request) bool { return r.trespasses(before) })).To(BeEmpty(), "writes to what is not the run's")
		Expect(unlabelled()).To(BeEmpty(), "what was made without the run's label")
	})

	DescribeTable("plays with the least permissions, and leaves the cluster as it was", func(way string, flags func() []string) {
		args := append(flags(), "--out", "out")
		if *whole == "" {
			args = append(args, some...)
		}
		prepare(asAsked, args...)
		running := user.Start(play(args...)...)
		running.Wait(3 * time.Hour)
		if *whole != "" {
			Expect(os.CopyFS(*whole+"/"+way, os.DirFS(user.Path("out")))).To(Succeed())
		}
		Expect(running.ExpectExit(0).Stdout()).To(ContainSubstring("Partial: only"))
		r := user.Report("out")
		Expect(r.Warnings).To(BeEmpty())
		Expect(r.Installations).To(ConsistOf(And(HaveField("Reported", HavePrefix("v"+r.Results[0].ArgoCD)), HaveField("Settings", BeEmpty()))))
		Expect(statuses(r)).To(And(
			HaveKeyWithValue("gate-upgrade/force", report.StatusOK), HaveKeyWithValue("loki-ssa/phantom", report.StatusKnownFailure),
			HaveKeyWithValue("app-health/child-app", report.StatusOK), HaveKeyWithValue("project-membership/moved", report.StatusOK),
			HaveKeyWithValue("set-git-directories/exclude", report.StatusOK), HaveKeyWithValue("controller-restart", report.StatusSkipped),
		))
		Expect(user.Read("out/conformance.md")).To(And(ContainSubstring("Partial: "), ContainSubstring("it restarts a part of Argo CD"), Not(ContainSubstring(teamContext))))
		for name, output := range running.AllOutput("out") {
			Expect(strings.Contains(output, resident) || strings.Contains(output, token)).To(BeFalse(), name)
		}
		relayed := slices.ContainsFunc(requests(), func(r request) bool { return r.writes() && r.ObjectRef.Resource == "pods" && r.ObjectRef.Name == "git" })
		Expect(relayed).To(Equal(way == "relay"))
		AddReportEntry("writes", len(lists.Where(requests(), request.writes)))
	},
		Entry("through its pod", gate, "relay", func() []string { return nil }),
		Entry("by --harness-address", "direct", func() []string { return []string{"--harness-address", gateway()} }),
	)

	It("keeps to --parallel, leaves a namesake alone, and saves evidence of nobody else", gate, func() {
		prepare(asAsked, "mine.yaml")
		// The resident is written of in the logs while the run lasts.
		running := user.Start(play("mine.yaml", "--out", "out", "--parallel", "1")...)
		running.Await(running.Stderr, ContainSubstring("[2/3]"))
		kubectl("", "annotate", "-n", "argocd", "application/"+resident, "argocd.argoproj.io/refresh=hard")
		running.ExpectExit(1)
		Expect(statuses(user.Report("out"))).To(Equal(map[string]report.Status{
			"mine/holds": report.StatusOK, "mine/fails": report.StatusUnexpectedFailure, "mine/namesake": report.StatusSkipped,
		}))
		logged := ""
		for name, output := range running.AllOutput("out") {
			Expect(strings.Contains(output, resident)).To(BeFalse(), name)
			if strings.HasSuffix(name, "application-controller-0.log") {
				logged = output
			}
		}
		Expect(logged).To(ContainSubstring("mine-fails"))
		onApps := lists.Where(requests(), func(r request) bool {
			return r.ObjectRef.Resource == "applications" && strings.Contains(r.ObjectRef.Name, "-mine-") && (r.Verb == "create" || r.Verb == "delete")
		})
		Expect(slices.Compact(lists.Map(onApps, func(r request) string { return r.Verb }))).To(Equal([]string{"create", "delete", "create", "delete"}))
	})

	It("stops before it makes anything if one permission is missing, and names that", gate, func() {
		prepare(func(roles string) string {
			return strings.Replace(roles, "resources: [namespaces], verbs: [create, delete,", "resources: [namespaces], verbs: [create,", 1)
		}, some...)
		Expect(user.Expect(125, play(some...)...).Stderr()).To(ContainSubstring("may not:\n  delete namespaces in all namespaces\nGrant"))
		Expect(lists.Where(requests(), request.writes)).To(BeEmpty())
	})

	It("makes nothing in a dry run, and asks for the roles that the manual gives", gate, func() {
		documented := example("guest.yaml")
		prepare(func(string) string { return documented })
		_, roles, _ := strings.Cut(documented, "\n---\n")
		Expect(user.Expect(0, play("--dry-run")...).Stdout()).To(And(ContainSubstring("gate-upgrade/force: "), HaveSuffix("permissions:\n---\n"+roles)))
		Expect(lists.Where(requests(), request.writes)).To(BeEmpty())
	})

	It("removes everything at Ctrl-C", gate, func() {
		args := append([]string{"mine.yaml"}, some...)
		prepare(asAsked, args...)
		running := user.Start(play(args...)...)
		running.Await(running.Stderr, ContainSubstring("] ok "))
		running.Interrupt()
		running.ExpectExit(130)
	})

	It("is cleaned up after a kill, and never while it is still going", func() {
		args := append([]string{"mine.yaml"}, some...)
		prepare(asAsked, args...)
		killed := user.Start(play(args...)...)
		killed.Await(killed.Stderr, ContainSubstring("] ok "))
		killed.Kill().Wait()
		user.Expect(0, "clean")
		left := runs()
		Expect(left).NotTo(BeEmpty())

		other := drive.NewUser()
		logIn(other)
		going := other.Start(play("mine.yaml", "mine/fails", "--keep")...)
		going.Await(going.Stdout, ContainSubstring("is held at step"))
		its := lists.Where(strings.Fields(runs()), func(name string) bool { return !strings.Contains(left, name) })
		Expect(user.Expect(0, append([]string{"clean"}, asGuest...)...).Stdout()).To(And(ContainSubstring("removed all that"), ContainSubstring("still going")))
		Expect(strings.Fields(runs())).To(And(HaveLen(2), Equal(its)))
		Expect(kubectl("", "get", "applications", "-n", "argocd", "-o", "name")).To(ContainSubstring("mine-fails"))
		going.Interrupt()
		going.ExpectExit(130)
	})

	It("does not blame Argo CD for what the team's own setting does", func() {
		const key = "resource.customizations.health.ConfigMap"
		set := func(value string) {
			kubectl("", "patch", "-n", "argocd", "configmap/argocd-cm", "--type=merge", "-p", `{"data": {"`+key+`": `+value+`}}`)
		}
		set(`"return {status = 'Degraded', message = 'the private words of the team'}"`)
		DeferCleanup(set, "null")
		args := []string{"mine.yaml", "mine/holds", "--timeout", "15s", "--out", "out"}
		prepare(asAsked, args...)
		user.Expect(125, play(args...)...)
		r := user.Report("out")
		Expect(r.Results).To(ConsistOf(And(HaveField("Outcome", report.Skipped), HaveField("Message", HavePrefix("this installation's own "+key)))))
		Expect(r.Installations[0].Settings).To(ConsistOf(report.Setting{In: "argocd-cm", Key: key, Value: report.NotShown}))
	})

	It("is only read for rehearse and diagnose", func() {
		prepare(func(string) string { return example("reader.yaml") }, "mine.yaml")
		reading := append([]string{"gitops", "--offline", "--repo", teamGit + "=gitops", "--out", "out"}, asGuest...)
		user.Expect(0, append([]string{"rehearse", "--from", "3.3.6", "--to", "3.4.3"}, reading...)...)
		Expect(statuses(user.Report("out"))).To(Equal(map[string]report.Status{resident: report.StatusOK}))
		Expect(user.Report("out").Warnings).To(ContainElement(ContainSubstring("--from is 3.3.6, but")))

		By("finding a fight with an autoscaler that only the cluster has")
		Expect(user.Expect(1, append([]string{"diagnose", "--argocd", "3.4.3"}, reading...)...).Stdout()).To(ContainSubstring("added-by-hand"))
		Expect(requests()).To(HaveEach(Satisfy(request.reads)))
	})
})
