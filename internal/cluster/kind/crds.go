package kind

import (
	"context"
	"fmt"
	"sync"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
)

const (
	crdKind           = "CustomResourceDefinition"
	applicationSetCRD = "applicationsets.argoproj.io"
)

// crds are Argo CD's definitions, which differ between releases and which every installation shares.
type crds struct {
	mu sync.Mutex
	// users holds each installation's release by its namespace.
	users map[string]release.Release

	applying sync.Mutex
	applied  map[string]*object
}

func newCRDs() *crds {
	return &crds{users: map[string]release.Release{}, applied: map[string]*object{}}
}

// use refuses a release whose definitions would change under another installation.
func (c *crds) use(namespace string, wanted release.Release) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	for other, running := range c.users {
		if other != namespace && running != wanted {
			return fmt.Errorf("the cluster has the CRDs of Argo CD %s, which runs in the namespace %s: stop that first", running, other)
		}
	}
	c.users[namespace] = wanted
	return nil
}

func (c *crds) leave(namespace string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.users, namespace)
}

// applyCRDs leaves out the ApplicationSet CRD where it can: its size slows the API server and every controller's start.
func (c *cluster) applyCRDs(ctx context.Context, d *distribution, applicationSets bool) error {
	c.crds.applying.Lock()
	defer c.crds.applying.Unlock()
	var changed objects
	for _, o := range d.objects {
		if o.GetKind() == crdKind && c.crds.applied[o.GetName()] != o && (applicationSets || o.GetName() != applicationSetCRD) {
			changed = append(changed, o)
			delete(c.crds.applied, o.GetName())
		}
	}
	if err := c.apply(ctx, changed); err != nil {
		return err
	}
	for _, crd := range changed {
		if _, err := c.kube.AwaitDefinition(ctx, crd.GetName()); err != nil {
			return fmt.Errorf("wait for %s/%s: %w", crdKind, crd.GetName(), err)
		}
		c.crds.applied[crd.GetName()] = crd
	}
	return nil
}
