package deployment

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/gitserver"
	"github.com/argocd-conformance/argocd-conformance/internal/repo"
)

// Change is a departure from what the user wrote, for one app.
type Change struct {
	// Application edits a copy of the Application as it is declared. It may be called again at any time.
	Application func(*unstructured.Unstructured)
	// Files holds new contents by path. They go into a copy of the checkout that only this app reads.
	Files map[*repo.Checkout]map[string][]byte
}

// Edit puts a change in place of the app's earlier one. The zero Change brings back the original.
func (d *Deployment) Edit(ctx context.Context, name string, change Change) error {
	d.mu.Lock()
	a := d.apps[name]
	runs := a != nil && a.runs()
	d.mu.Unlock()
	if !runs {
		return fmt.Errorf("the Application %s does not run here", name)
	}
	copies := map[*repo.Checkout]*gitserver.Repo{}
	for checkout, contents := range change.Files {
		repo, err := d.serveCheckout(ctx, checkout)
		if err != nil {
			return err
		}
		files := map[string]gitserver.File{}
		for path, data := range contents {
			files[path] = gitserver.File{Data: data}
		}
		if _, err := repo.Change(ctx, "Try a change", files); err != nil {
			return err
		}
		copies[checkout] = repo.Repo
	}
	d.locked(func() { a.change, a.copies = change, copies })
	return d.rewrite(ctx, name)
}

// Sync syncs apps as a person would, and waits until they are at rest again.
func (d *Deployment) Sync(ctx context.Context, request argocd.SyncRequest, names ...string) (map[string]State, error) {
	if len(names) == 0 {
		return nil, nil
	}
	// They may still have the empty source that Prunable gave them.
	if _, err := d.rewriteAndSettle(ctx, Look{Apps: names}); err != nil {
		return nil, err
	}
	w := d.newWait(Look{Apps: names})
	var syncs []action
	d.locked(func() {
		for v := range w.watched {
			syncs = append(syncs, w.sync(v, request))
		}
	})
	if err := perform(ctx, syncs); err != nil {
		return nil, err
	}
	err := w.untilRest(ctx)
	return w.states, err
}
