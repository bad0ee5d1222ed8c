package scenario

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/gitserver"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/kube/jq"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
)

// CheckApplication refuses the fields and options of a whole, live Application that Argo CD does not know.
// It passes over the status, the operation and the metadata that the server sets.
func CheckApplication(app Object) error {
	names := spelling{at: yamlfile.Position{File: "the Application"}, found: &faults{}}
	names.application(names.nodeOf(app), liveFields...)
	return names.found.err()
}

// CheckAddedFields refuses the fields that were added to a live Application, its status included, unless Argo CD knows them.
func CheckAddedFields(live, added Object) error {
	unknownIn := func(app Object) []error {
		names := spelling{at: yamlfile.Position{File: "the Application"}, found: &faults{}}.allowing(live, liveFields...)
		names.fields("", names.nodeOf(app), argoNames().Live)
		return *names.found
	}
	before := lists.Map(unknownIn(live), error.Error)
	return errors.Join(lists.Where(unknownIn(added), func(fault error) bool { return !slices.Contains(before, fault.Error()) })...)
}

// ParseApplication reads and checks part of an Application that stands alone. Empty text is an empty part.
func ParseApplication(file string, data []byte) (Object, error) {
	documents, err := yamlfile.Parse(file, data)
	if err != nil || len(documents) == 0 {
		return nil, err
	}
	at := yamlfile.Position{File: file, Line: documents[0].Line}
	app, isObject := yamlfile.Value(documents[0]).(Object)
	if !isObject || len(documents) > 1 {
		return nil, at.Errorf("write one YAML mapping, such as spec: {syncPolicy: {automated: {}}}")
	}
	var found faults
	spelling{at: at, found: &found}.application(documents[0])
	(&Case{}).validateApplication(spelling{at: at, found: &found}.allowing(app), app)
	return app, found.err()
}

func (c *Case) validateApplication(names spelling, app Object) {
	at, found := names.at, names.found
	parsed, err := argocd.Parse(app)
	if err != nil {
		found.at(at, "application: %v; write the field as in an ordinary Application", err)
		return
	}
	project := cmp.Or(kube.Text(app, "spec", "project"), argocd.DefaultProject)
	if project != argocd.DefaultProject && !listed(project, names.unlisted) && !c.Makes(Ref{Kind: "AppProject", Name: project}, ArgoCDNamespace) {
		found.at(at, "application: no step makes the project %q; apply an AppProject of that name, or remove spec.project", project)
	}
	Target{Ref: ApplicationRef(parsed.Metadata.Name), Namespace: destinationOf(app)}.validate(at, found)
	// An Application that stands alone gets its commits later, all on main.
	commits := c.history()
	if len(commits) == 0 {
		commits = history{{Verbs: Verbs{Commit: &Commit{}}}}
	}
	for _, source := range parsed.Sources() {
		if !commits.has(source) && !listed(source.TargetRevision, names.unlisted) {
			found.at(at, "%s never has the targetRevision %q; commit to that repository, branch or tag, or leave it out",
				cmp.Or(source.RepoURL, source.Chart, "the scenario's repository"), source.TargetRevision)
		}
	}
}

// validateApplications checks each Application as it is created, and after each edit.
// An expression that needs the live object is left to the player, and so are the edits after it.
func (c *Case) validateApplications(names spelling) {
	names.at = c.At
	c.validateApplication(names, c.Application)
	apps := map[string]Object{"": c.Application}
	for _, step := range c.Steps {
		names.at = step.At
		if step.CreateApp != nil {
			c.validateApplication(names.allowing(*step.CreateApp), *step.CreateApp)
			apps[step.App] = *step.CreateApp
		}
		before, foreseen := apps[step.App]
		if step.EditApp == nil || !foreseen {
			continue
		}
		after, err := step.EditApp.Apply(Merge(Object{"spec": Object{"source": Object{"targetRevision": gitserver.DefaultBranch}}}, before))
		if errors.Is(err, jq.ErrLimit) {
			names.found.add(placed(step.At, "editApp", err))
			return
		}
		if err != nil || step.EditApp.JQ != nil && strings.Contains(step.EditApp.JQ.String(), "status") {
			delete(apps, step.App)
			continue
		}
		// What was wrong before has been told at its own line.
		if step.EditApp.JQ != nil && len(*names.found) == 0 {
			names.application(names.nodeOf(after), liveFields...)
		}
		c.validateApplication(names.allowing(after), after)
		apps[step.App] = after
	}
}

// AppName returns the name that the Application gives itself, if it does.
func (s Setup) AppName() string { return RefTo(s.Application).Name }

// Destination returns the namespace that the Application names itself, if it does.
func (s Setup) Destination() string { return destinationOf(s.Application) }

func destinationOf(app Object) string {
	namespace, _, _ := unstructured.NestedString(app, "spec", "destination", "namespace")
	return namespace
}
