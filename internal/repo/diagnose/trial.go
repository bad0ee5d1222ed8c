package diagnose

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/deployment"
	"github.com/argocd-conformance/argocd-conformance/internal/run"
	"github.com/argocd-conformance/argocd-conformance/internal/run/player"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// The proofs that a trial can fail.
const (
	proofInstall = "a copy does not sync"
	proofLoad    = "a copy does not scale up"
	proofQuiet   = "it does not go quiet"
	proofChange  = "a real change does not deploy"
	proofRemoval = "a field that leaves Git stays on the cluster"
	proofEdit    = "a live edit is not caught"
	proofHold    = "it does not hold the replica count"
)

// proofs is keyed by the first word of a check's name.
var proofs = map[string]string{
	"install": proofInstall, "scaled": proofLoad, "quiet": proofQuiet, "change": proofChange,
	"removal": proofRemoval, "drift": proofEdit, "replicas": proofHold,
}

func proofOf(step scenario.Step) string {
	word, _, _ := strings.Cut(step.Name, "-")
	return proofs[word]
}

// disproof is a proof that failed.
type disproof struct{ proof, seen string }

// untried is true if the trial ended before it could show anything of the subject.
func (d *disproof) untried() bool { return d.proof == proofInstall || d.proof == proofLoad }

// trial deploys a copy of one object under an Application with the user's options, applies a fix, and tests it.
// Each has a namespace and a repository to itself, so trials run side by side and leave the user's app alone.
type trial struct {
	subject *subject
	// application is the user's, with the fixes so far.
	application *repo.Object
	fix         candidate
	// control is true for a trial that only brings out the subject's fault.
	control bool

	// scenario is the text that was played.
	scenario []byte
	// fields is the controller's diff, for a trial without a fix.
	fields []field
}

// anyStatus, as the symptom of a wait, ends it once Argo CD is at rest and shown to have nothing left to do.
var anyStatus = &scenario.Conditions{App: &scenario.AppCondition{
	Health: []string{"Healthy", "Progressing", "Degraded", "Suspended", "Missing", argocd.Unknown},
}}

// try returns the proof that failed, or nil if all held. An error is never about the user's app.
func (c *appCase) try(ctx context.Context, t *trial) (*disproof, error) {
	if err := c.trials.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer c.trials.Release(1)
	failed, err := c.playTrial(ctx, t)
	if err != nil {
		return nil, fmt.Errorf("trial of %s: %w", t.subject.desired.Ref(), err)
	}
	return failed, nil
}

func (c *appCase) playTrial(ctx context.Context, t *trial) (_ *disproof, err error) {
	if t.scenario, err = c.writeScenario(ctx, t); err != nil {
		return nil, err
	}
	cases, err := scenario.Parse(proofFile, t.scenario, nil)
	if err != nil {
		return nil, err
	}
	// This cluster has the settings and the kind already, and the user may have restricted its default project.
	loaded := cases[0]
	loaded.Steps = slices.DeleteFunc(loaded.Steps, func(step scenario.Step) bool { return step.Name == "define-kind" })
	loaded.Application = scenario.Merge(loaded.Application, scenario.Object{"spec": scenario.Object{"project": trialProject}})

	timers := deployment.Timers()
	p, err := player.New(ctx, c.deployment.ArgoCD, player.Config{Name: loaded.Name, Setup: loaded.Setup, Timers: timers, Deadline: run.DefaultDeadline(timers)})
	if err != nil {
		return nil, err
	}
	// Closing ends the copy's loops, which would slow every other trial. What it leaves goes with the cluster.
	defer func() { _ = p.Close(ctx) }()
	if err := p.Watch(ctx, loaded.Targets()); err != nil {
		return nil, err
	}
	for _, step := range loaded.Steps {
		var symptom *scenario.Conditions
		// Argo CD is rightly at rest while the autoscaler is awaited.
		if step.Eventually != nil && proofOf(step) != proofLoad {
			symptom = anyStatus
		}
		err := p.Play(ctx, step, symptom)
		if failure, failed := errors.AsType[*player.Failure](err); failed {
			result := &disproof{proofOf(step), strings.TrimPrefix(failure.Said+"; "+failure.Seen, "; ")}
			if result.untried() {
				return result, nil
			}
			return result, c.keepDiff(ctx, t, p.AppName())
		}
		// A fight would wipe this diff out, so it is read while automated sync is off.
		if err == nil && step.Name == "compare-under-load" {
			err = c.keepDiff(ctx, t, p.AppName())
		}
		if err != nil {
			return nil, fmt.Errorf("step %s: %w", step.Name, err)
		}
	}
	return nil, nil
}

func (c *appCase) keepDiff(ctx context.Context, t *trial, app string) error {
	if t.fix.name != "" || t.fields != nil || t.subject.suspicion == differs {
		return nil
	}
	resources, err := c.deployment.ArgoCD.ManagedResources(ctx, app)
	for _, resource := range resources {
		if resource.Kind == t.subject.desired.GetKind() {
			t.fields, err = examine(ctx, c.deployment.Cluster.Kube, resource)
		}
	}
	return err
}
