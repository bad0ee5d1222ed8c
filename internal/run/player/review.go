package player

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/kube/jq"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/run/check"
	"github.com/argocd-conformance/argocd-conformance/internal/run/timeline"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// Review looks back on a case whose steps have all passed, for one that could not have done otherwise.
// It returns that step with the error.
func (p *Player) Review(ctx context.Context, played *scenario.Case) (culprit string, err error) {
	err = p.bounded(ctx, p.Deadline, func(ctx context.Context) error {
		for _, step := range played.Steps {
			culprit = step.Name
			if err := p.review(ctx, played, step); err != nil {
				return err
			}
		}
		return nil
	})
	return culprit, err
}

func (p *Player) review(ctx context.Context, played *scenario.Case, step scenario.Step) error {
	if step.Webhook != nil && !p.mutated[step.Name].Load() {
		return fmt.Errorf("the webhook changed no %s; check its kind and its change, and that a later step writes one", step.Webhook.Kind)
	}
	if step.Conditions() == nil {
		return nil
	}
	if err := p.requireManifests(step); err != nil {
		return err
	}
	for _, condition := range step.Conditions().Resources {
		condition.Namespace = p.keyFor(condition.Target(), p.destinationAt[step.Name]).Namespace
		var err error
		switch {
		case condition.Absent && condition.Path != nil:
			err = p.requireField(ctx, condition, p.subject(step).name)
		case condition.Ref.IsApplication():
		case condition.Absent || condition.Count != nil && condition.Count.Allows(0):
			err = p.requireObject(ctx, played, condition)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// hasFiles is true if a step's app was given something to render, so that an empty result may be Argo CD's fault.
func (p *Player) hasFiles(step scenario.Step) bool {
	app := p.app(p.subject(step).name)
	return app != nil && slices.ContainsFunc(app.Sources(), func(source argocd.Source) bool { return source.Chart != "" || p.folders[path.Clean(source.Path)] })
}

// requireManifests refuses an app that never had an object, since that is Synced and Healthy whatever Argo CD does.
func (p *Player) requireManifests(step scenario.Step) error {
	// Objects may also come from further Applications.
	if step.Conditions().App == nil && p.awaited[p.appScope("").Key] {
		return nil
	}
	versions := p.versionsOf(scenario.ResourceCondition{Ref: scenario.Ref{Kind: "Application"}}, p.subject(step).name)
	if len(versions) == 0 || slices.ContainsFunc(versions, func(event timeline.Event) bool { return len(event.App.Resources()) > 0 || event.App.ReportsError() }) {
		return nil
	}
	return errors.New("the Application never had an object; commit manifests to the folder that its source's path names")
}

// requireObject refuses the absence of something that nothing was going to make.
func (p *Player) requireObject(ctx context.Context, played *scenario.Case, condition scenario.ResourceCondition) error {
	key := timeline.KeyFor(condition.Target())
	if len(p.versionsOf(condition, "")) > 0 {
		return nil
	}
	scope, err := p.scope(ctx, key)
	if err == nil && scope.Namespace != "" && !slices.Contains(p.destinations, scope.Namespace) && !played.Makes(scenario.Ref{Kind: "Namespace", Name: scope.Namespace}, "") {
		_, err = p.argo.Kube(key.Second).Typed.CoreV1().Namespaces().Get(ctx, scope.Namespace, metav1.GetOptions{})
		if apierrors.IsNotFound(err) {
			return fmt.Errorf("there is no namespace %s, so nothing could have been in it; check its spelling", scope.Namespace)
		}
	}
	namespace := key.Namespace
	if slices.Contains(p.destinations, namespace) || scope.Namespace == "" {
		namespace = ""
	}
	if key.Namespace == p.site.ArgoCD {
		key.Namespace = scenario.ArgoCDNamespace
	}
	switch {
	case condition.Selector != nil && !played.HasLabels(*condition.Selector):
		return fmt.Errorf("the selector %s selected no %s, and no step gives those labels; check its spelling", condition.Selector, key.Ref)
	case key.Name != "" && !played.Makes(key.Ref, namespace) && !played.Makes(key.Ref, key.Namespace) && !p.listed(timeline.KeyFor(condition.Target())):
		return fmt.Errorf("no step makes %s in %s, so its absence shows nothing; check its name and namespace", key.Ref, key.Namespace)
	}
	return nil
}

func (p *Player) listed(key timeline.Key) bool {
	events, _ := p.recorder.Events()
	for _, event := range events {
		if event.App != nil && slices.ContainsFunc(event.App.Resources(), func(r argocd.Resource) bool { return key.Names(timeline.KeyOf(event.App, r)) }) {
			return true
		}
	}
	return false
}

// requireField refuses the absence of a field that the expression never reached, or that the API does not know.
func (p *Player) requireField(ctx context.Context, condition scenario.ResourceCondition, app string) error {
	versions, selects := p.versionsOf(condition, app), false
	for _, version := range versions {
		results, err := condition.Path.Run(version.Object)
		if slices.ContainsFunc(results, func(result any) bool { return result != nil }) {
			return nil
		}
		// A list that is missing is a missing field.
		selects = selects || len(results) > 0 || err != nil
	}
	if !selects {
		return fmt.Errorf("%s selected nothing of %s at any time, so its absence shows nothing; check the expression, or test `[...] | length` for 0",
			condition.Path, condition.Ref)
	}
	last := versions[len(versions)-1]
	withField, isPath := setNull(condition.Path.String(), last.Object)
	if !isPath {
		// A list that is missing has no items to set, so it is given a first one.
		field, _, _ := strings.Cut(condition.Path.String(), "|")
		withField, isPath = setNull(strings.ReplaceAll(field, "[]", "[0]"), last.Object)
	}
	if !isPath {
		return nil
	}
	if last.App != nil {
		return scenario.CheckAddedFields(last.Object, withField)
	}
	scope, err := p.scope(ctx, last.Key)
	if err != nil {
		return nil
	}
	_, err = scope.Objects.Update(ctx, &unstructured.Unstructured{Object: withField},
		metav1.UpdateOptions{DryRun: []string{metav1.DryRunAll}, FieldValidation: metav1.FieldValidationStrict})
	if apierrors.IsBadRequest(err) && strings.Contains(err.Error(), "unknown field") {
		return fmt.Errorf("%s can never be present; check its spelling: %w", condition.Path, err)
	}
	return nil
}

// setNull adds the field that an expression names to an object.
func setNull(path string, to object) (object, bool) {
	assignment, err := jq.Compile("(" + path + ") = null")
	if err != nil {
		return nil, false
	}
	changed, err := scenario.Change{JQ: assignment}.Apply(to)
	return changed, err == nil
}

// versionsOf returns every version that the timeline has of the objects that a condition selects.
func (p *Player) versionsOf(condition scenario.ResourceCondition, app string) []timeline.Event {
	events, _ := p.recorder.Events()
	return lists.Where(events, func(event timeline.Event) bool {
		if condition.Ref.IsApplication() {
			return event.App != nil && event.Key.Name == app
		}
		return event.Object != nil && check.Selects(condition, event.Key, event.Object)
	})
}
