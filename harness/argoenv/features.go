package argoenv

import (
	"context"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/e2e-framework/pkg/envconf"
	"sigs.k8s.io/e2e-framework/pkg/features"

	"github.com/argocd-conformance/argocd-conformance/harness"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
)

// Features makes a feature of each variant that [harness.Variants] finds, with an assessment for each step.
// Its labels are "scenario", "label" and "feature".
func Features(names ...string) ([]features.Feature, error) {
	variants, err := harness.Variants(names...)
	return lists.Map(variants, featureOf), err
}

type resultKey struct{}

// featureOf plays the whole variant in its set-up, since no step makes sense without those before it.
// A surprise fails the feature there, so that no filter on assessments can hide it.
func featureOf(variant harness.Variant) features.Feature {
	scenario, _, _ := strings.Cut(variant.Name, "/")
	feature := features.NewWithDescription(variant.Name, variant.Summary).WithLabel("scenario", scenario)
	for _, label := range variant.Labels {
		feature.WithLabel("label", label)
	}
	for _, name := range variant.Features {
		feature.WithLabel("feature", name)
	}
	feature.Setup(func(ctx context.Context, t *testing.T, config *envconf.Config) context.Context {
		cluster, err := clusterOf(ctx, config)
		if err != nil {
			t.Fatal(err)
		}
		result, err := cluster.Play(ctx, variant)
		switch {
		case err != nil:
			t.Fatal("nothing was learnt of Argo CD:", err)
		case result.Skipped:
			t.Skip(result.Message)
		case !result.Expected:
			t.Errorf("not as expected at the step %q", result.Step)
		}
		return context.WithValue(ctx, resultKey{}, result)
	})
	for i, step := range variant.Steps {
		feature.Assess(step, func(ctx context.Context, t *testing.T, _ *envconf.Config) context.Context {
			result := ctx.Value(resultKey{}).(harness.Result)
			switch {
			case slices.Contains(variant.Steps[:i], result.Step):
				t.Skipf("it comes after %q", result.Step)
			case step == result.Step && result.Expected:
				t.Log("failed as is known:", result.Message)
			case step == result.Step:
				t.Error(result.Message)
			}
			return ctx
		})
	}
	return feature.Feature()
}
