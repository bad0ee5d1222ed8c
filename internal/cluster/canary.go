package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/gitserver"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
)

// CanaryProject is the project of the canary Application, and of no other.
const CanaryProject = "argocd-conformance-canary"

type canary struct {
	// onSecond is true where Argo CD may not deploy to its own cluster.
	onSecond bool
	// turn is a lock that a context can give up on. It guards the fields below begun.
	turn  chan struct{}
	begun atomic.Int64

	proved int64
	name   string
	repo   *gitserver.Repo

	mu    sync.Mutex
	syncs []canarySync
}

// canarySync is one commit's way through Argo CD.
type canarySync struct{ began, ended time.Time }

// SlowestProofSince is the longest that the canary took for a sync that ended after the given time.
func (i *Installation) SlowestProofSince(since time.Time) (slowest time.Duration) {
	i.canary.mu.Lock()
	defer i.canary.mu.Unlock()
	for _, each := range i.canary.syncs {
		if each.ended.After(since) {
			slowest = max(slowest, each.ended.Sub(each.began))
		}
	}
	return slowest
}

// Prove returns nil once Argo CD has fetched, synced and seen a commit that was made after the call began.
// That shows its whole path to be working. Callers at the same time share one commit.
func (i *Installation) Prove(ctx context.Context) error {
	ctx, cancel := backend.Within(ctx, i.Alive())
	defer cancel()
	c := &i.canary
	before := c.begun.Load()
	var err error
	select {
	case c.turn <- struct{}{}:
		if c.proved <= before {
			round, began := c.begun.Add(1), time.Now()
			if err = i.syncCanary(ctx, round); err == nil {
				c.proved = round
			}
			c.mu.Lock()
			c.syncs = append(c.syncs, canarySync{began, time.Now()})
			c.mu.Unlock()
		}
		<-c.turn
	case <-ctx.Done():
		err = context.Cause(ctx)
	}
	// A dead component's log says more than the call that it broke off.
	if cause := context.Cause(i.Alive()); cause != nil {
		err = cause
	}
	if err != nil {
		return fmt.Errorf("a canary app did not sync, so Argo CD was not working: %w", err)
	}
	return nil
}

// firstProofLimit leaves time for a new Service to reach every node.
const firstProofLimit = 90 * time.Second

// proveHost shows that someone else's Argo CD can reach our Git and deploy to our namespaces, before any case depends on that.
func (i *Installation) proveHost(ctx context.Context) error {
	bounded, cancel := context.WithTimeout(ctx, firstProofLimit)
	defer cancel()
	err := i.Prove(bounded)
	if err == nil || bounded.Err() == nil || ctx.Err() != nil {
		return err
	}
	said := "nothing"
	if app, err := i.Apps.Get(ctx, i.canary.name); err == nil {
		said = cmp.Or(app.Messages(), said)
	}
	return fmt.Errorf("a first app did not sync in %s; see that Argo CD runs, that its repo-server can reach %s, and that it may deploy to new namespaces. It says: %s",
		firstProofLimit, net.JoinHostPort(i.Cluster.Info().HarnessHost, strconv.Itoa(i.Cluster.Git.Port)), said)
}

func (i *Installation) syncCanary(ctx context.Context, round int64) (err error) {
	c := &i.canary
	if c.repo == nil {
		c.name = i.Cluster.UniqueName("canary")
		if c.repo, err = i.Cluster.Git.Create(c.name); err != nil {
			return err
		}
	}
	manifest := fmt.Sprintf("apiVersion: v1\nkind: ConfigMap\nmetadata: {name: %s}\ndata: {round: '%d'}\n", c.name, round)
	revision, err := c.repo.Commit(ctx, "Prove that Argo CD works", map[string]gitserver.File{"canary.yaml": {Data: []byte(manifest)}})
	if err != nil {
		return err
	}
	var unknown error
	for seen := false; !seen; {
		app, err := i.Apps.Refresh(ctx, c.name, false)
		if apierrors.IsNotFound(err) {
			if err = i.createCanary(ctx); err == nil {
				continue
			}
		}
		if err != nil {
			return errors.Join(err, unknown)
		}
		seen = app.ComparedAt(revision)
		if !seen && app.Status.Sync.Status == argocd.Unknown {
			unknown = fmt.Errorf("it is Unknown: %s", app.Messages())
			// A new Application is Unknown until the controller has heard of its project.
			if c.proved > 0 {
				return unknown
			}
		}
	}
	// A manual sync needs the least of Argo CD. With an automated one, a fault in auto-sync would turn its failures into errors.
	if _, err := i.Apps.Sync(ctx, c.name, argocd.SyncRequest{Retries: 5}); err != nil {
		return err
	}
	defer i.Apps.Remind(ctx, c.name)()
	_, err = i.Apps.Await(ctx, c.name, func(app *argocd.Application) bool {
		return app.ComparedAt(revision) && app.Status.Sync.Status == argocd.Synced && !app.Busy()
	})
	return err
}

func (i *Installation) createCanary(ctx context.Context) error {
	server, project, namespace := argocd.InCluster, CanaryProject, Namespace
	if i.canary.onSecond && i.Second != nil {
		server = i.Second.Server
	}
	metadata := map[string]any{"name": i.canary.name}
	if visit := i.Cluster.Info().Visit; visit != nil {
		project, namespace, metadata["labels"] = visit.Name(), visit.Name(), map[string]any{backend.RunLabel: visit.Name()}
	} else if err := i.createCanaryProject(ctx); err != nil {
		return fmt.Errorf("create the canary's project: %w", err)
	}
	_, err := i.Apps.Create(ctx, map[string]any{
		"apiVersion": "argoproj.io/v1alpha1", "kind": "Application", "metadata": metadata,
		"spec": map[string]any{
			"project": project, "destination": map[string]any{"server": server, "namespace": namespace},
			"source": map[string]any{"repoURL": i.canary.repo.URL, "path": ".", "targetRevision": gitserver.DefaultBranch},
		},
	})
	return unlessExists(err)
}

// createCanaryProject names a service account too, without which nothing syncs where Argo CD impersonates.
// Every account of the namespace has the rights, so that a fault in choosing one gives failures, not errors.
func (i *Installation) createCanaryProject(ctx context.Context) error {
	const account = "canary"
	destination := i.Kube(i.canary.onSecond)
	if err := destination.EnsureNamespace(ctx, Namespace); err != nil {
		return err
	}
	_, bindingErr := destination.Typed.RbacV1().RoleBindings(Namespace).Create(ctx, &rbacv1.RoleBinding{
		ObjectMeta: metav1.ObjectMeta{Name: account},
		RoleRef:    rbacv1.RoleRef{Kind: "ClusterRole", Name: "cluster-admin"},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.GroupKind, Name: "system:serviceaccounts:" + Namespace}},
	}, metav1.CreateOptions{})
	project := argocd.OpenProject(CanaryProject)
	kube.Mapping(project.Object, "spec")["destinationServiceAccounts"] = []any{map[string]any{"server": "*", "namespace": "*", "defaultServiceAccount": account}}
	_, err := i.Cluster.Kube.Dynamic.Resource(argocd.Projects).Namespace(i.Info().Namespace).Create(ctx, project, metav1.CreateOptions{})
	return errors.Join(unlessExists(bindingErr), unlessExists(err))
}

func unlessExists(err error) error {
	if apierrors.IsAlreadyExists(err) {
		return nil
	}
	return err
}
