// Package lint finds, without a cluster, the set-ups that the catalogue shows to be harmful.
package lint

import (
	"cmp"
	"errors"
	"reflect"
	"slices"
	"time"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/notes"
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
	// Variant is the catalogue's case that shows the harm, if one does.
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
	// Suppressed counts the findings that a comment has dropped.
	Suppressed int

	// judged is true once an object or a status was looked at.
	judged bool
}

func errorUnless(doubtful bool) Severity {
	if doubtful {
		return Warning
	}
	return Error
}

// Options says what to judge by.
type Options struct {
	// ArgoCD is the version of the user's release. The default is the newest measured one.
	ArgoCD string
	// StuckFor is the limit past which an exported Application counts as stuck.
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
	options.ArgoCD = cmp.Or(options.ArgoCD, release.Default().Version)
	l := &linter{repository: repository, options: options, globalRules: repository.GlobalRules(), seen: map[[3]string]int{}}
	l.Unchecked = slices.Clone(repository.Problems)
	for _, rule := range l.globalRules {
		l.checkBreadth(nil, rule.IgnoreRule, func(...string) repo.Position { return rule.Position })
	}
	l.checkApps()
	l.checkSets()
	l.checkBundles()
	l.checkSharing()
	l.checkNotes()
	l.suppress()
	for i := range l.Findings {
		l.Findings[i].Apps = lists.Distinct(l.Findings[i].Apps)
	}
	for _, unused := range repository.UnusedRepos() {
		l.Unchecked = append(l.Unchecked, repo.Problem{Position: repo.Position{Path: repository.Options.Dir}, Message: unused})
	}
	slices.SortStableFunc(l.Findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.Position.File(), b.Position.File()), cmp.Compare(a.Position.Line, b.Position.Line))
	})
	return &l.Result
}

func (l *linter) checkApps() {
	l.Apps = len(l.repository.Apps)
	autoscalers := repo.AutoscalersOf(l.repository.Apps)
	for _, app := range l.repository.Apps {
		l.checkRendering(app, "what Application "+app.Name()+" deploys", app.Failure)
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
		l.checkRendering(set.Template(), "the apps of "+set.Object.Ref(), set.Failure)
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
			l.checkReplicas(app, object, autoscalers)
			l.checkJob(app, object)
			l.checkClaims(app, object)
		}
	}
}

// checkRendering makes an error of what would fail in Argo CD too, and lists the rest as not checked.
func (l *linter) checkRendering(app *repo.App, what string, failure *repo.Failure) {
	if failure == nil || failure.Cause != repo.Broken {
		l.noteFailure(app.Object.Position, what, failure)
		return
	}
	l.add(app, Finding{Rule: doesNotRender, Severity: Error, Position: cmp.Or(app.Written, app.Object).Position, Message: "it does not render: " + failure.Message})
}

// checkNotes finds what the release has removed or changed, and warns of what a later one removes.
func (l *linter) checkNotes() {
	for _, hit := range notes.Check(l.repository) {
		if hit.Breaks {
			l.add(nil, Finding{Rule: hit.Name, Severity: errorUnless(!hit.Applies(l.options.ArgoCD)), Position: hit.Position, Message: hit.Message, Advice: hit.Advice})
		}
	}
}

func (l *linter) noteFailure(at repo.Position, what string, failure *repo.Failure) {
	if failure != nil {
		l.Unchecked = append(l.Unchecked, repo.Problem{Position: at, Message: what + ": " + failure.Message})
	}
}

// isGuessed is true for an app whose real options may be others than those that were read.
func isGuessed(app *repo.App) bool { return app.Root.DefaultValues || app.Unrendered != nil }

// add makes a warning of an error that rests on a guess. The app is nil for a finding about settings.
func (l *linter) add(app *repo.App, finding Finding) {
	switch {
	case app == nil || finding.Severity != Error:
	case app.Object != nil && isGuessed(app):
		finding.Severity, finding.Message = Warning, finding.Message+" (the Application's real options are not known)"
	case app.Object == nil && len(l.repository.Apps)+len(l.repository.AppSets)+len(l.repository.BrokenRoots) > 0:
		finding.Severity, finding.Message = Warning, finding.Message+" (no Application here deploys it)"
	}
	key := [3]string{finding.Position.String(), string(finding.Severity), finding.Message}
	i, seen := l.seen[key]
	if !seen {
		i = len(l.Findings)
		l.seen[key], l.Findings = i, append(l.Findings, finding)
	}
	if app != nil && app.Object != nil {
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
