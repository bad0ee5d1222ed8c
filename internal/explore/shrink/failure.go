package shrink

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/run"
)

// failure is what tells one way of failing from another.
type failure struct {
	// aspects must stay as they are.
	aspects map[string]string
	// words are those of Argo CD's error, and fields those of its diff. A smaller scenario may have fewer, but no others.
	words, fields []string
}

var (
	// quoted are the values and objects in a message, which shrink with the scenario.
	quoted = regexp.MustCompile(`(?s)\{.*\}|"[^"]*"`)
	word   = regexp.MustCompile(`[A-Za-z][A-Za-z.]*[A-Za-z]`)
	// generated are the names and paths that differ from play to play.
	generated = regexp.MustCompile(`\S*/\S*|[\w-]*\d[\w-]*`)
	position  = regexp.MustCompile(`\[\d+\]`)
)

// failureOf returns the zero value for anything but a failure.
func failureOf(ending run.Ending) (f failure) {
	if ending.Failure == nil {
		return f
	}
	f.aspects = map[string]string{"step": ending.Step, "symptom": ending.Matching}
	if unmet := ending.Failure.Unmet; len(unmet) > 0 {
		f.aspects["object"] = unmet[0].Ref.String()
	}
	if app := ending.Failure.App; app != nil {
		f.aspects["sync"], f.aspects["operation"] = app.Status.Sync.Status, app.Phase()
		// A self-heal may be under way or not.
		if app.Busy() {
			f.aspects["operation"] = argocd.Succeeded
		}
		if app.ReportsError() {
			f.words = word.FindAllString(generated.ReplaceAllString(position.ReplaceAllString(quoted.ReplaceAllString(app.Messages(), ""), ""), ""), -1)
		}
	}
	f.fields = lists.Map(ending.Diff, func(field argocd.FieldDiff) string {
		return strings.Join([]string{field.Resource, position.ReplaceAllString(field.Path, "[]")}, " ")
	})
	return f
}

// steady returns what several plays of one scenario have in common, and is false unless they all failed at one step.
func steady(plays []failure) (failure, bool) {
	common := failure{aspects: maps.Clone(plays[0].aspects)}
	for _, play := range plays {
		maps.DeleteFunc(common.aspects, func(name, value string) bool { return play.aspects[name] != value })
		common.words, common.fields = append(common.words, play.words...), append(common.fields, play.fields...)
	}
	return common, common.aspects["step"] != ""
}

// shownBy is true if another failure is the same as f.
func (f failure) shownBy(other failure) bool {
	for name, value := range f.aspects {
		if other.aspects[name] != value {
			return false
		}
	}
	within := func(some, all []string) bool {
		return !slices.ContainsFunc(some, func(item string) bool { return !slices.Contains(all, item) })
	}
	return within(other.words, f.words) && within(other.fields, f.fields) && (len(f.words) == 0) == (len(other.words) == 0)
}
