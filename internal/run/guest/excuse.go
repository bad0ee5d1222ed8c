package guest

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// Excuse makes a skip of a surprise that one of the installation's own settings may explain, and says whether it did.
// Known outcomes are those of a stock Argo CD.
func (p *Plan) Excuse(c *scenario.Case, result *report.Result) bool {
	if result.Verdict != report.UnexpectedFailure && result.Verdict != report.UnexpectedPass {
		return false
	}
	keys := lists.Map(p.Host.Description.Settings, func(setting report.Setting) string { return setting.Key })
	keys = lists.Where(keys, func(key string) bool { return !sets(c, key) && p.bearsOn(c, key, *result) })
	if len(keys) == 0 {
		return false
	}
	result.Outcome, result.Verdict, result.Matching = report.Skipped, report.Inconclusive, ""
	result.Message = fmt.Sprintf("this installation's own %s changes what it should give: %s", strings.Join(keys, ", "), result.Message)
	return true
}

func sets(c *scenario.Case, key string) bool {
	return slices.Contains(lists.Keys(c.Settings.Config, c.Settings.Params), key)
}

// These settings reach across features.
var (
	changesTracking  = []string{"application.resourceTrackingMethod", "application.instanceLabelKey", "installationID"}
	changesEveryDiff = []string{"controller.diff.server.side", "resource.compareoptions", "resource.customizations.ignoreDifferences.all"}
	aboutDiffs       = regexp.MustCompile(`(?i)ServerSide(Diff|Apply)|managedFieldsManagers`)
	kindInText       = regexp.MustCompile(`[A-Z][A-Za-z]+`)
)

// turnsOnADiff is false of a surprise that no way of comparing explains, such as an object that was pruned.
func turnsOnADiff(c *scenario.Case, result report.Result) bool {
	return result.Verdict == report.UnexpectedPass || aboutDiffs.Match(c.Text()) || aboutDiffs.MatchString(result.Message) ||
		slices.ContainsFunc(c.Features, func(name string) bool { return strings.Contains(name, "diff") }) ||
		slices.ContainsFunc(result.Diff, func(field argocd.FieldDiff) bool { return field.Path != "." })
}

func (p *Plan) bearsOn(c *scenario.Case, key string, result report.Result) bool {
	// The catalogue itself shows that the setting changes this scenario, or one of these features.
	if slices.ContainsFunc(p.catalogue, func(other *scenario.Case) bool {
		return sets(other, key) && (other.Scenario() == c.Scenario() || slices.ContainsFunc(other.Features, func(name string) bool { return slices.Contains(c.Features, name) }))
	}) {
		return true
	}
	switch {
	case slices.Contains(changesTracking, key):
		return tracksByHand.Match(c.Text())
	case slices.Contains(changesEveryDiff, key):
		return turnsOnADiff(c, result)
	}
	// A key such as resource.customizations.health.apps_Deployment names its kind, and one such as resource.exclusions lists them.
	about := key
	if slices.Contains([]string{"resource.exclusions", "resource.customizations"}, key) {
		about = p.Host.Settings.Config[key]
	}
	named := kindInText.FindAllString(about, -1)
	return strings.HasPrefix(key, "resource.") && slices.ContainsFunc(kindsOf(c), func(kind string) bool {
		kind, _, _ = strings.Cut(kind, ".")
		return slices.Contains(named, kind)
	})
}
