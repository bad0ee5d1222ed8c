package diagnose

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/dynamic"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/gitserver"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
)

// trialLimit is far beyond the seconds that a trial takes. Reaching it is an error, never a verdict.
const trialLimit = 5 * time.Minute

// The proofs that a trial can fail.
const (
	proofInstall = "a copy does not sync"
	proofQuiet   = "it does not go quiet"
	proofChange  = "a real change does not deploy"
	proofEdit    = "a live edit is not caught"
	proofHold    = "it does not hold the replica count"
)

// disproof is a proof that failed. Any other error of a trial is the harness's own.
type disproof struct{ proof, seen string }

func (d *disproof) Error() string { return d.proof + ": " + d.seen }

// trial deploys a copy of one object under an Application with the user's options, applies a fix, and tests it.
// Each has a namespace and a repository to itself, so trials run side by side and leave the user's app alone.
type trial struct {
	argo    *cluster.Installation
	subject *subject
	// application is the user's, with the fixes so far.
	application *repo.Object
	// fix is nil for the control, which also keeps the controller's diff in fields.
	fix    *candidate
	fields []field

	name     string
	spec     repo.Spec
	repo     *gitserver.Repo
	object   *repo.Object
	objects  dynamic.ResourceInterface
	replicas *replicaLog
}

// run returns the proof that failed, or nil if all held.
func (t *trial) run(parent context.Context) (*disproof, error) {
	defer t.tearDown(parent)
	ctx, cancel := context.WithTimeoutCause(parent, trialLimit, fmt.Errorf("it did not end within %s", trialLimit))
	defer cancel()
	for _, step := range []func(context.Context) error{
		t.setUp, t.install, t.watchReplicas, t.applyFix, t.load, t.goesQuiet, t.deploysChange, t.goesQuiet, t.catchesEdit, t.watchHeld,
	} {
		err := step(ctx)
		// Lost replicas explain whatever else failed with them.
		if fall := t.replicas.fall(); fall != nil {
			return fall, nil
		}
		if failed, ok := errors.AsType[*disproof](err); ok {
			return failed, t.keepDiff(ctx)
		}
		if err != nil {
			return nil, fmt.Errorf("trial of %s: %w", t.subject.desired.Ref(), cmp.Or(context.Cause(ctx), err))
		}
	}
	return nil, nil
}

func (t *trial) install(ctx context.Context) error {
	if err := t.commit(ctx); err != nil {
		return err
	}
	if _, err := t.argo.Apps.Create(ctx, t.applicationFields()); err != nil {
		return err
	}
	return t.converge(ctx, proofInstall, func(*repo.Object) bool { return true })
}

// applyFix changes an app that is already running, as the user will.
func (t *trial) applyFix(ctx context.Context) error {
	if t.fix == nil {
		return nil
	}
	t.application, t.object = edited(t.application, t.fix.app), edited(t.object, t.fix.object)
	if _, err := t.argo.Apps.Patch(ctx, t.name, t.applicationFields()); err != nil {
		return err
	}
	if len(t.fix.object) > 0 {
		if err := t.commit(ctx); err != nil {
			return err
		}
	}
	_, err := t.catchUp(ctx)
	return err
}

// live returns nil if the copy is not on the cluster.
func (t *trial) live(ctx context.Context) (*repo.Object, error) {
	object, err := t.objects.Get(ctx, t.object.GetName(), metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return &repo.Object{Unstructured: *object}, nil
}

func (t *trial) keepDiff(ctx context.Context) error {
	if t.fix != nil || t.fields != nil {
		return nil
	}
	resources, err := t.argo.ManagedResources(ctx, t.name)
	for _, resource := range resources {
		if resource.Kind == t.object.GetKind() && resource.Name == t.object.GetName() {
			t.fields, err = examine(ctx, t.argo.Cluster.Kube, resource)
		}
	}
	return err
}
