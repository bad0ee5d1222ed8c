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
	l.checkRespect(app)
	for i, rule := range app.Spec.IgnoreDifferences {
		at := []string{"spec", "ignoreDifferences", strconv.Itoa(i)}
		l.checkBreadth(app, rule, func(inner ...string) repo.Position { return locate(app, slices.Concat(at, inner)...).Position })
		// An export has lost its comments, and JSON has none.
		field := locate(app, at...)
		if field.Found && !field.Commented && (!app.Exported || isAsWritten(app, at...)) && path.Ext(field.Position.Path) != ".json" {
			l.add(app, Finding{
				Rule: ignoreWithoutOwner, Severity: Warning, Position: field.Position,
				Message: fmt.Sprintf("the ignore rule for %s has no comment that names who owns the field", rule.Kind),
				Advice:  "Say above the rule what writes the field, so that the rule can go when that does.",
				Variant: "hpa-global-ignore",
			})
		}
	}
}

// unwritten matches the fields that are ignored because the API server drops or completes them, and not because
// something else writes them.
var unwritten = regexp.MustCompile(`^[./]status\b|creationTimestamp|preserveUnknownFields|volumeClaimTemplates`)

// checkRespect finds an ignored field that Git sets too. A sync leaves any other alone.
func (l *linter) checkRespect(app *repo.App) {
	if !app.Spec.AutoSync() || app.Spec.HasSyncOption(respectOption) {
		return
	}
	for _, rule := range app.Spec.IgnoreDifferences {
		rule.JSONPointers = slices.DeleteFunc(slices.Clone(rule.JSONPointers), unwritten.MatchString)
		rule.JQPathExpressions = slices.DeleteFunc(slices.Clone(rule.JQPathExpressions), unwritten.MatchString)
		if object := firstHidden(app, rule); object != nil {
			l.add(app, Finding{
				Rule: ignoreNotRespected, Severity: Error, Position: locate(app, "spec", "ignoreDifferences").Position,
				Message: fmt.Sprintf("Git sets a field of a %s that is ignored; it is hidden from the diff, but a sync of that object still overwrites it", object.GetKind()),
				Advice:  "Add " + respectOption + " to spec.syncPolicy.syncOptions, or leave the field out of Git.",
				Variant: "hpa-selfheal/ignore-manager",
			})
			return
		}
	}
}

// firstHidden returns an object of the app in which the rule hides a value that Git sets, or nil.
func firstHidden(app *repo.App, rule repo.IgnoreRule) *repo.Object {
	for _, object := range app.Objects {
		if !object.IsHook() && rule.Selects(object, app.NamespaceOf(object)) && rule.Finds(object) {
			return object
		}
	}
	return nil
}

// checkBreadth takes a nil app for a rule of argocd-cm. A rule is an error only if it is seen to hide something in Git.
func (l *linter) checkBreadth(app *repo.App, rule repo.IgnoreRule, positionOf func(path ...string) repo.Position) {
	apps := []*repo.App{app}
	if app == nil {
		apps = l.repository.Apps
	}
	// alone returns what one entry hides.
	check := func(key string, entries []string, isBroad func(string) bool, alone func(entry string) (pointers, expressions []string)) {
		for i, entry := range entries {
			if !isBroad(entry) {
				continue
			}
			finding := Finding{
				Rule: ignoreTooBroad, Severity: Warning, Position: positionOf(key, strconv.Itoa(i)),
				Message: fmt.Sprintf("ignoring %q for kind %s may hide real changes, though nothing that was rendered here is sure to be hidden", entry, rule.Kind),
				Advice:  "Name the kind, and only the fields that something else writes; 'diagnose' finds them.",
				Variant: "ignore-whole-spec",
			}
			narrowed := rule
			narrowed.JSONPointers, narrowed.JQPathExpressions = alone(entry)
			if slices.ContainsFunc(apps, func(app *repo.App) bool { return firstHidden(app, narrowed) != nil }) {
				finding.Severity = Error
				finding.Message = fmt.Sprintf("ignoring %q for kind %s hides what Git sets: after a change to that alone, the app stays Synced and it does not deploy", entry, rule.Kind)
			}
			l.add(app, finding)
		}
	}
	check("jsonPointers", rule.JSONPointers, func(pointer string) bool { return isBroadFor(rule, pointer) },
		func(pointer string) (_, _ []string) { return []string{pointer}, nil })
	check("jqPathExpressions", rule.JQPathExpressions, func(expression string) bool {
		return slices.ContainsFunc(strings.Split(expression, ","), func(part string) bool {
			pointer, plain := asPointer(part)
			return plain && isBroadFor(rule, pointer)
		})
	}, func(expression string) (_, _ []string) { return nil, []string{expression} })
	// Argo CD's own manager has all that Git sets. The others have what a person has changed by hand, which is not known.
	check("managedFieldsManagers", rule.ManagedFieldsManagers, func(manager string) bool {
		return slices.Contains([]string{argoCDManager, "kubectl", "kubectl-edit", "kubectl-client-side-apply"}, manager)
	}, func(manager string) (_, _ []string) {
		if manager == argoCDManager {
			return nil, []string{"."}
		}
		return nil, nil
	})
}

const argoCDManager = "argocd-controller"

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
