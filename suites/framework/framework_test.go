// Package framework_test plays scenarios as the features of an e2e-framework environment, with only the public packages.
package framework_test

import (
	"context"
	"flag"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/e2e-framework/pkg/env"
	"sigs.k8s.io/e2e-framework/pkg/envconf"
	"sigs.k8s.io/e2e-framework/pkg/envfuncs"
	"sigs.k8s.io/e2e-framework/pkg/features"

	"github.com/argocd-conformance/argocd-conformance/harness"
	"github.com/argocd-conformance/argocd-conformance/harness/argoenv"
)

const clusterName = "conformance"

var (
	environment env.Environment
	scenarios   = flag.String("scenarios", "hpa-selfheal/fight,loki-ssa/server-side-diff,gate-upgrade/force,set-git-directories/exclude,testdata/claims.yaml,claims/true",
		"the names, globs and paths to play, with commas between")
)

func TestMain(m *testing.M) {
	config, err := envconf.NewFromFlags()
	if err != nil {
		log.Fatal(err)
	}
	if testing.Short() {
		return // Every test here needs a real cluster.
	}
	provider := argoenv.NewProvider(harness.Options{Config: map[string]string{"application.resourceTrackingMethod": "annotation+label"}})
	environment = env.NewWithConfig(config.WithParallelTestEnabled())
	os.Exit(environment.Setup(envfuncs.CreateCluster(provider, clusterName)).Finish(envfuncs.DestroyCluster(clusterName)).Run(m))
}

func TestScenarios(t *testing.T) {
	all, err := argoenv.Features(strings.Split(*scenarios, ",")...)
	if err != nil {
		t.Fatal(err)
	}
	environment.TestInParallel(t, all...)
}

func TestTheFrameworksOwnFunctionsWork(t *testing.T) {
	environment.Test(t, features.New("provider").Assess("has Argo CD, and its logs", func(ctx context.Context, t *testing.T, config *envconf.Config) context.Context {
		g, logs := NewWithT(t), t.TempDir()
		var found corev1.ConfigMapList
		g.Expect(config.Client().Resources().List(ctx, &found)).To(Succeed())
		g.Expect(found.Items).To(ContainElement(HaveField("Name", "argocd-cm")))
		g.Expect(envfuncs.ExportClusterLogs(clusterName, logs)(ctx, config)).Error().NotTo(HaveOccurred())
		g.Expect(filepath.Glob(logs + "/argocd/*controller*")).NotTo(BeEmpty())
		provider, _ := envfuncs.GetClusterFromContext(ctx, clusterName)
		g.Expect(provider.GetKubectlContext()).NotTo(BeEmpty())
		g.Expect(provider.CreateWithConfig(ctx, "kind.yaml")).Error().To(MatchError(ContainSubstring("no configuration file")))
		return ctx
	}).Feature())
}

func TestSurprisesFailTheirAssessmentsAndLabelsSelect(t *testing.T) {
	again := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run", "TestScenarios",
		"-scenarios", "testdata/claims.yaml,gate-upgrade/force", "-labels", "scenario=claims")
	output, err := again.CombinedOutput()
	g := NewWithT(t)
	g.Expect(err).To(HaveOccurred())
	for _, line := range []string{
		"PASS: TestScenarios/claims/true/judged", "PASS: TestScenarios/claims/false/deploy", "FAIL: TestScenarios/claims/false/judged",
		"SKIP: TestScenarios/claims/false/afterwards", "FAIL: TestScenarios/claims/cured/judged", "SKIP: TestScenarios/gate-upgrade/force",
	} {
		g.Expect(string(output)).To(ContainSubstring(line))
	}
}
