// Package lint finds, without a cluster, the set-ups that the catalogue shows to be harmful.
package lint

import (
	"cmp"
	"errors"
	"reflect"
	"slices"
	"time"

	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
)

// Severity says whether a finding fails the run.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// Finding is one harmful set-up.
type Finding struct {
	// Rule is its name in docs/lint.md.
	Rule     string
	Severity Severity
	Position repo.Position
	Message  string
	Advice   string
	// Variant is the catalogue's case that shows the harm.
	Variant string
	// Apps names every Application that has the finding at this place.
	Apps []string
}

// Result is all that a run found.
type Result struct {
	// Findings are in order of file and line.
	Findings []Finding
	// Unchecked lists what the rules saw only in part, or not at all.
	Unchecked []repo.Problem
	// Apps counts the Applications, and Rendered those whose objects were all checked.
	Apps, Rendered int
	// Bundles counts what was checked though no Application points to it.
	Bundles int

	// judged is true once an object or a status was looked at.
	judged bool
}

// Options sets the limit past which an exported Application counts as stuck.
type Options struct {
	StuckFor time.Duration
	Now      time.Time
}

type linter struct {
	Result
	repository  *repo.Repository
	options     Options
	globalRules []repo.GlobalRule
	// seen gives the index in Findings by position, severity and message, so that apps can share a finding.
	seen map[[3]string]int
}

// Run applies every rule.
func Run(repository *repo.Repository, options Options) *Result {
	l := &linter{repository: repository, options: options, globalRules: repository.GlobalRules(), seen: map[[3]string]int{}}
	l.Unchecked = slices.Clone(repository.Problems)
	for _, rule := range l.globalRules {
		l.checkBreadth(nil, rule.IgnoreRule, func(...string) repo.Position { return rule.Position })
	}
	l.checkApps()
	l.checkSets()
	l.checkBundles()
	slices.SortStableFunc(l.Findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.Position.File(), b.Position.File()), cmp.Compare(a.Position.Line, b.Position.Line))
	})
	return &l.Result
}

func (l *linter) checkApps() {
	l.Apps = len(l.repository.Apps)
	autoscalers := repo.AutoscalersOf(l.repository.Apps)
	for _, app := range l.repository.Apps {
		l.noteFailure(app.Object.Position, "what Application "+app.Name()+" deploys", app.Failure)
		if app.Failure == nil {
			l.Rendered++
		}
		l.checkIgnoreRules(app)
		l.checkStuck(app)
		l.checkDiffMode(app)
		l.checkObjects(app, autoscalers)
	}
}

func (l *linter) checkSets() {
	for _, set := range l.repository.AppSets {
		l.noteFailure(set.Object.Position, "the apps of "+set.Object.Ref(), set.Failure)
		if len(set.Apps) == 0 {
			l.checkIgnoreRules(set.Template())
		}
	}
}

// checkBundles treats each as the source of an Application with no options.
func (l *linter) checkBundles() {
	for _, bundle := range l.repository.Unclaimed {
		l.noteFailure(bundle.Position, "this folder, which no Application points to", bundle.Failure)
		if slices.ContainsFunc(bundle.Objects, func(object *repo.Object) bool { return object.Group() != "argoproj.io" }) {
			l.Bundles++
		}
		app := &repo.App{Rendering: bundle.Rendering}
		l.checkObjects(app, repo.AutoscalersOf([]*repo.App{app}))
	}
}

func (l *linter) checkObjects(app *repo.App, autoscalers repo.Autoscalers) {
	for _, object := range app.Objects {
		l.judged = l.judged || object.Group() != "argoproj.io"
		if !object.IsHook() {
			l.checkReplicas(app, object, autoscalers.For(app, object))
			l.checkJob(app, object)
			l.checkClaims(app, object)
		}
	}
}

func (l *linter) noteFailure(at repo.Position, what string, failure *repo.Failure) {
	if failure != nil {
		l.Unchecked = append(l.Unchecked, repo.Problem{Position: at, Message: what + ": " + failure.Message})
	}
}

func (l *linter) add(app *repo.App, finding Finding) {
	key := [3]string{finding.Position.String(), string(finding.Severity), finding.Message}
	i, seen := l.seen[key]
	if !seen {
		i = len(l.Findings)
		l.seen[key], l.Findings = i, append(l.Findings, finding)
	}
	if app != nil && app.Object != nil && !slices.Contains(l.Findings[i].Apps, app.Name()) {
		l.Findings[i].Apps = append(l.Findings[i].Apps, app.Name())
	}
}

// Count returns the number of findings of a severity.
func (r *Result) Count(severity Severity) int {
	return len(lists.Where(r.Findings, func(finding Finding) bool { return finding.Severity == severity }))
}

// Err gives the command its exit code. A run that could look at nothing is no success.
func (r *Result) Err() error {
	switch {
	case r.Count(Error) > 0:
		return exit.Silently(exit.Unexpected)
	case r.judged || r.Rendered > 0:
		return nil
	case r.Apps == 0:
		return exit.Usagef("no Application and no manifest could be read; name the top folder of a GitOps checkout")
	}
	return exit.With(exit.Harness, errors.New("no Application could be rendered, so no object was checked"))
}

// locate prefers the checkout's own file to an export, where that has the same value.
func locate(app *repo.App, path ...string) repo.Field {
	if isAsWritten(app, path...) {
		return app.Written.Locate(path...)
	}
	return app.Object.Locate(path...)
}

func isAsWritten(app *repo.App, path ...string) bool {
	return app.Written != nil && reflect.DeepEqual(app.Written.Value(path...), app.Object.Value(path...))
}
