package lint

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/repo"
)

func (l *linter) checkIgnoreRules(app *repo.App) {
	rules := app.Spec.IgnoreDifferences
	if len(rules) > 0 && app.Spec.AutoSync() && !app.Spec.HasSyncOption(respectOption) {
		l.add(app, Finding{
			Rule: "ignore-not-respected", Severity: Error, Position: locate(app, "spec", "ignoreDifferences").Position,
			Message: "the ignored fields are hidden from the diff, but each automated sync still overwrites them",
			Advice:  "Add " + respectOption + " to spec.syncPolicy.syncOptions.",
			Variant: "hpa-selfheal/ignore-manager",
		})
	}
	for i, rule := range rules {
		at := []string{"spec", "ignoreDifferences", strconv.Itoa(i)}
		l.checkBreadth(app, rule, func(inner ...string) repo.Position { return locate(app, slices.Concat(at, inner)...).Position })
		// An export has lost its comments, and JSON has none.
		field := locate(app, at...)
		if field.Found && !field.Commented && (!app.Exported || isAsWritten(app, at...)) && path.Ext(field.Position.Path) != ".json" {
			l.add(app, Finding{
				Rule: "ignore-without-owner", Severity: Warning, Position: field.Position,
				Message: fmt.Sprintf("the ignore rule for %s has no comment that names who owns the field", rule.Kind),
				Advice:  "Say above the rule what writes the field, so that the rule can go when that does.",
				Variant: "hpa-global-ignore",
			})
		}
	}
}

func (l *linter) checkBreadth(app *repo.App, rule repo.IgnoreRule, positionOf func(path ...string) repo.Position) {
	check := func(key string, entries []string, isBroad func(string) bool) {
		for i, entry := range entries {
			if isBroad(entry) {
				l.add(app, Finding{
					Rule: "ignore-too-broad", Severity: Error, Position: positionOf(key, strconv.Itoa(i)),
					Message: fmt.Sprintf("ignoring %q for kind %s hides real changes: the app stays Synced and they never deploy", entry, rule.Kind),
					Advice:  "Name the kind, and only the fields that something else writes; 'diagnose' finds them.",
					Variant: "ignore-whole-spec",
				})
			}
		}
	}
	check("jsonPointers", rule.JSONPointers, func(pointer string) bool { return isBroadFor(rule, pointer) })
	check("jqPathExpressions", rule.JQPathExpressions, func(expression string) bool {
		return slices.ContainsFunc(strings.Split(expression, ","), func(part string) bool {
			pointer, plain := asPointer(part)
			return plain && isBroadFor(rule, pointer)
		})
	})
	// These managers own the fields that Git sets, or that a person changes by hand.
	check("managedFieldsManagers", rule.ManagedFieldsManagers, func(manager string) bool {
		return manager == "argocd-controller" || manager == "kubectl" || manager == "kubectl-edit" || manager == "kubectl-client-side-apply"
	})
}

func isBroadFor(rule repo.IgnoreRule, pointer string) bool {
	allContent := (pointer == "/data" || pointer == "/stringData") && rule.Name == ""
	everyKind := rule.Kind == "*" && rule.Name == "" && !strings.HasPrefix(pointer, "/metadata/") && !strings.HasPrefix(pointer, "/status")
	return repo.IsBroad(pointer) || allContent || everyKind
}

var (
	plainPath = regexp.MustCompile(`^(\.\w*|\."[^"]*"|\["[^"]*"\]|\[\d*\])+$`)
	pathStep  = regexp.MustCompile(`"[^"]*"|\w+|\[\]`)
	jqFiller  = strings.NewReplacer("?", "", " ", "", "|", "", "\n", "")
)

// asPointer spells a jq path without filters as a JSON pointer. Every item of a list counts as its first.
func asPointer(expression string) (pointer string, plain bool) {
	expression = jqFiller.Replace(expression)
	for _, step := range pathStep.FindAllString(strings.TrimSuffix(expression, "[]"), -1) {
		pointer += "/" + strings.ReplaceAll(strings.Trim(step, `"`), "[]", "0")
	}
	return pointer, plainPath.MatchString(expression)
}

func (l *linter) rulesFor(app *repo.App, object *repo.Object) []repo.IgnoreRule {
	return app.Spec.RulesFor(object, app.NamespaceOf(object), l.globalRules)
}
