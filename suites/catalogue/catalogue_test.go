// Package catalogue_test plays the built-in catalogue, with one spec a variant.
package catalogue_test

import (
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/choice"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/report/render"
	"github.com/argocd-conformance/argocd-conformance/suites/internal/specs"
)

var backend = specs.Flag("backend", choice.Default(), "local or kind")

func TestCatalogue(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a real cluster")
	}
	specs.Run(t, "Catalogue", []string{*backend}, func(reports []*report.Report) {
		variant := reports[0]
		for _, result := range variant.Results {
			GinkgoWriter.Println(render.Line(result, false))
		}
		if slices.ContainsFunc(variant.Results, func(r report.Result) bool { return r.Status().Unexpected() || r.Status().Unfinished() }) {
			var story strings.Builder
			render.Terminal(&story, variant, false)
			Fail(story.String())
		}
	})
}
