package guest

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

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
	keys = lists.Where(keys, func(key string) bool { return !sets(c, key) && p.bearsOn(c, key) })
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

// subjects has, for a setting that reaches across features, the words of a case that depends on it.
var subjects = map[string]*regexp.Regexp{
	"application.resourceTrackingMethod": tracksByHand,
	"application.instanceLabelKey":       tracksByHand,
	"installationID":                     tracksByHand,
	"controller.diff.server.side":        regexp.MustCompile(`ServerSide(Diff|Apply)|managedFieldsManagers`),
}

func (p *Plan) bearsOn(c *scenario.Case, key string) bool {
	// The catalogue itself shows that the setting changes this scenario, or one of these features.
	if slices.ContainsFunc(p.catalogue, func(other *scenario.Case) bool {
		return sets(other, key) && (other.Scenario() == c.Scenario() || slices.ContainsFunc(other.Features, func(name string) bool { return slices.Contains(c.Features, name) }))
	}) {
		return true
	}
	if subject := subjects[key]; subject != nil {
		return subject.Match(c.Text())
	}
	// A key such as resource.customizations.health.apps_Deployment names its kind, and one such as resource.exclusions lists them.
	about := key
	if slices.Contains([]string{"resource.exclusions", "resource.customizations"}, key) {
		about = p.Host.Settings.Config[key]
	}
	named := regexp.MustCompile(`[A-Z][A-Za-z]+`).FindAllString(about, -1)
	return strings.HasPrefix(key, "resource.") && slices.ContainsFunc(kindsOf(c), func(kind string) bool {
		kind, _, _ = strings.Cut(kind, ".")
		return slices.Contains(named, kind)
	})
}
