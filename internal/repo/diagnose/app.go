package diagnose

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/deployment"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
)

// appCase is the diagnosis of one app.
type appCase struct {
	*session
	deployment.App
	// state is how the app settled as the user wrote it, and resources is the controller's comparison of that.
	state       deployment.State
	resources   []argocd.ManagedResource
	application *repo.Object

	// sharedRefs are the objects that another app deploys too.
	sharedRefs []string
	findings   []report.Finding
	diff       []argocd.FieldDiff
	// unjudged says why no finding is not enough for a pass.
	unjudged string
	seconds  float64
	err      error
	remedy
}

// fault is a subject that does keep the app from staying Synced.
type fault struct {
	*subject
	// control is what a copy of it failed with. It is nil if the copy had no such fault.
	control *disproof
}

func (c *appCase) diagnose(ctx context.Context) error {
	if c.state.Stalled != "" {
		c.unjudged = "its sync never ends here: " + c.state.Stalled
		return nil
	}
	if c.state.Application.Status.Sync.Status == argocd.Unknown {
		c.noteUnknown()
		return nil
	}
	c.noteSharing()
	subjects, err := c.findSubjects(ctx)
	if err != nil {
		return err
	}
	if err := cmp.Or(c.stopLooping(ctx), c.checkRendering(ctx), c.checkExport(ctx)); err != nil {
		return err
	}
	faults, err := c.runControls(ctx, subjects)
	if err != nil {
		return err
	}
	for _, f := range faults {
		c.noteFault(f)
	}
	c.noteTheRest(faults)
	for _, f := range faults {
		if err := c.cure(ctx, f); err != nil {
			return err
		}
	}
	return nil
}

func (c *appCase) findSubjects(ctx context.Context) ([]*subject, error) {
	copied, err := c.deployment.ArgoCD.Apps.Objects.Get(ctx, c.Name, metav1.GetOptions{})
	if err != nil {
		return nil, err
	}
	c.application = &repo.Object{Unstructured: *copied}
	if err := c.readComparison(ctx); err != nil {
		return nil, err
	}
	spec, err := repo.SpecOf(c.application)
	if err != nil {
		return nil, err
	}
	var subjects []*subject
	for _, resource := range c.resources {
		desired := decode(resource.Target)
		if desired == nil || decode(resource.Live) == nil || resource.Hook || slices.Contains(c.sharedRefs, desired.Ref()) {
			continue
		}
		fields, err := examine(ctx, c.deployment.Cluster.Kube, resource)
		if err != nil {
			return nil, err
		}
		autoscaler, count := c.autoscalerOf(desired), c.autoscalers.CountField(desired)
		if autoscaler != "" && count == nil {
			c.unjudged = fmt.Sprintf("%s was not tested under load: no app here defines its kind, so the field that %s writes is not known; add the app that does", desired.Ref(), autoscaler)
		}
		// An autoscaler leaves a count of 0 alone. Only Kubernetes' own kinds are known to reset a count that Git does not set.
		if inGit := desired.Value(count...); count == nil || inGit == int64(0) || inGit == nil && desired.Group() != "apps" {
			autoscaler = ""
		}
		fields = slices.DeleteFunc(fields, func(f field) bool { return autoscaler != "" && slices.Equal(f.path, count) })
		probes := probesFor(desired, spec.RulesFor(desired, desired.GetNamespace(), c.globalRules))
		if len(fields) > 0 {
			subjects = append(subjects, &subject{suspicion: differs, desired: desired, probes: probes, fields: fields})
		}
		if autoscaler != "" {
			subjects = append(subjects, &subject{suspicion: autoscaled, desired: desired, probes: probes, autoscaler: autoscaler, count: count})
		}
		if kindOf(desired) == "Job.batch" {
			subjects = append(subjects, &subject{suspicion: resynced, desired: desired, probes: probes})
		}
	}
	return subjects, nil
}

// readComparison looks again at an app that loops, which is Synced for a moment in each round.
func (c *appCase) readComparison(ctx context.Context) (err error) {
	for look := 1; ; look++ {
		c.resources, err = c.deployment.ArgoCD.ManagedResources(ctx, c.Name)
		differs := slices.ContainsFunc(c.resources, func(resource argocd.ManagedResource) bool { return resource.Modified })
		if err != nil || differs || !c.state.Looping || look == deployment.LoopLength {
			return err
		}
		if _, err := c.deployment.ArgoCD.Apps.Refresh(ctx, c.Name, false); err != nil {
			return err
		}
	}
}

// autoscalerOf names what scales a workload, or returns nothing.
func (c *appCase) autoscalerOf(workload *repo.Object) string {
	if c.Source != nil {
		if autoscaler := c.autoscalers.For(c.Source, workload); autoscaler != nil {
			return autoscaler.Ref()
		}
	}
	// What only Argo CD can render is not in the checkout's index.
	for _, resource := range c.resources {
		if object := decode(resource.Target); object != nil && object.ScaleTarget() == workload.Ref() && object.GetNamespace() == workload.GetNamespace() {
			return object.Ref()
		}
	}
	return ""
}

// stopLooping frees the controller for the trials. A fix is confirmed with the app's own policy again.
func (c *appCase) stopLooping(ctx context.Context) error {
	if !c.state.Looping {
		return nil
	}
	return c.deployment.Edit(ctx, c.Name, deployment.Change{Application: func(app *unstructured.Unstructured) {
		unstructured.RemoveNestedField(app.Object, "spec", "syncPolicy", "automated")
	}})
}

// runControls tries each subject as it is. That brings out a fault that load or a change would bring, and
// shows that a copy has a fault that the app has, without which no fix could be said to cure it.
func (c *appCase) runControls(ctx context.Context, subjects []*subject) ([]fault, error) {
	faults := make([]fault, len(subjects))
	group, ctx := errgroup.WithContext(ctx)
	for i, s := range subjects {
		faults[i].subject = s
		// The controller masks a Secret's values, so it cannot be copied. A dropped field gets no fix.
		if kindOf(s.desired) == "Secret" || s.kind() == DroppedField {
			continue
		}
		group.Go(func() (err error) {
			control := &trial{subject: s, application: c.application, control: true}
			faults[i].control, err = c.try(ctx, control)
			if s.suspicion != differs {
				s.fields = control.fields
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(faults, func(f fault) bool { return c.isBlameless(f, subjects) }), nil
}

func (c *appCase) isBlameless(f fault, subjects []*subject) bool {
	switch {
	case f.suspicion == differs:
		return false
	case f.control == nil:
		return true
	case f.control.untried():
		c.unjudged = fmt.Sprintf("%s could not be tried: %s", f.desired.Ref(), c.tell(f.control))
		return true
	}
	// An object that differs anyway stops its own trial early. It is tried again once that is cured.
	f.masked = f.control.proof == proofQuiet && slices.ContainsFunc(subjects, func(other *subject) bool {
		return other.suspicion == differs && other.desired == f.desired
	})
	return false
}

// checkRendering has a quiet app rendered again, as every commit to its repository will.
func (c *appCase) checkRendering(ctx context.Context) error {
	if c.state.Looping || !isSynced(c.state.Application) {
		return nil
	}
	states, err := c.deployment.Settle(ctx, deployment.Look{Apps: []string{c.Name}, Hard: true})
	if err != nil {
		return err
	}
	state := states[c.Name]
	if state.Application == nil || isSynced(state.Application) && len(state.Operations) == 0 {
		return nil
	}
	again, err := c.deployment.ArgoCD.ManagedResources(ctx, c.Name)
	if err == nil {
		c.noteRendering(state, again)
	}
	return err
}

// checkExport follows up on an app that differs on the user's cluster and not here.
func (c *appCase) checkExport(ctx context.Context) error {
	if c.Source == nil || !c.Source.Spec.AutoSync() || c.state.Looping || !isSynced(c.state.Application) {
		return nil
	}
	exported, err := argocd.Parse(c.Source.Object.Object)
	if err != nil {
		return nil
	}
	var clues []string
	for _, resource := range exported.OutOfSync() {
		webhooks, err := webhooksFor(ctx, c.deployment.Cluster.Kube, resource.GroupKind())
		if err != nil {
			return err
		}
		writer := "a controller or a webhook that is not in the checkout"
		if len(webhooks) > 0 {
			writer = "the webhook " + strings.Join(webhooks, " or ")
		}
		clue := fmt.Sprintf("%s may be written by %s", resource.Ref(), writer)
		if managers := liveManagers(c.Repository.LiveObjects, resource); len(managers) > 0 {
			clue = fmt.Sprintf("%s is also written by %s", resource.Ref(), strings.Join(managers, " and "))
		}
		clues = append(clues, clue)
	}
	if len(clues) > 0 {
		c.unjudged = "it is OutOfSync on your cluster but Synced here, where no webhook or operator runs: " + strings.Join(clues, "; ")
	}
	return nil
}
