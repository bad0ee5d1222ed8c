// Package kube reaches a cluster's objects by kind.
package kube

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
)

// FieldManager is the name under which the harness writes.
const FieldManager = "argocd-conformance"

// ErrUnknownKind is in the chain of an error for a kind that the cluster does not serve.
var ErrUnknownKind = errors.New("the cluster serves no such kind")

// Client is safe for concurrent use.
type Client struct {
	Typed   kubernetes.Interface
	Dynamic dynamic.Interface

	config *rest.Config
	mu     sync.Mutex
	kinds  map[string]Kind
}

// Kind says where objects of a kind are served.
type Kind struct {
	Resource   schema.GroupVersionResource
	Namespaced bool
}

// NewClient returns a client without a rate limit.
func NewClient(config *rest.Config) (*Client, error) {
	config = rest.CopyConfig(config)
	config.QPS = -1
	config.UserAgent = FieldManager
	config.WarningHandler = rest.NoWarnings{}
	dynamicClient, err := dynamic.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	config.ContentType = runtime.ContentTypeProtobuf
	config.AcceptContentTypes = runtime.ContentTypeProtobuf + "," + runtime.ContentTypeJSON
	typed, err := kubernetes.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	return &Client{Typed: typed, Dynamic: dynamicClient, config: config}, nil
}

// Resolve finds a kind, written as Deployment, Deployment.apps or deployments.apps. It asks the cluster again for one it has not met.
func (c *Client) Resolve(ctx context.Context, kind string) (Kind, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, met := c.kinds[kind]; !met {
		if err := c.discover(ctx); err != nil {
			return Kind{}, fmt.Errorf("list the cluster's kinds: %w", err)
		}
	}
	found, ok := c.kinds[kind]
	if !ok {
		return Kind{}, fmt.Errorf("%s: %w; check its spelling, or commit its CustomResourceDefinition first", kind, ErrUnknownKind)
	}
	return found, nil
}

// Objects returns the objects of a kind. The namespace is ignored for a cluster-scoped kind.
func (c *Client) Objects(ctx context.Context, kind, namespace string) (dynamic.ResourceInterface, error) {
	found, err := c.Resolve(ctx, kind)
	if err != nil {
		return nil, err
	}
	return redefinable{c.At(found, namespace), c, kind, namespace}, nil
}

// At is Objects for a kind that has been resolved.
func (c *Client) At(kind Kind, namespace string) dynamic.ResourceInterface {
	if !kind.Namespaced {
		return c.Dynamic.Resource(kind.Resource)
	}
	return c.Dynamic.Resource(kind.Resource).Namespace(namespace)
}

func (c *Client) forget(kind string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.kinds, kind)
}

func (c *Client) discover(ctx context.Context) error {
	lists, err := discovery.ToDiscoveryInterfaceWithContext(c.Typed.Discovery()).ServerPreferredResourcesWithContext(ctx)
	if err != nil && !discovery.IsGroupDiscoveryFailedError(err) {
		return err
	}
	c.kinds = map[string]Kind{}
	for _, list := range lists {
		version, err := schema.ParseGroupVersion(list.GroupVersion)
		if err != nil {
			return err
		}
		for _, resource := range list.APIResources {
			c.learn(version, resource)
		}
	}
	return nil
}

// learn lets the first group that serves a kind, in the server's order of priority, have its bare name.
func (c *Client) learn(version schema.GroupVersion, resource metav1.APIResource) {
	if strings.Contains(resource.Name, "/") {
		return
	}
	kind := Kind{version.WithResource(resource.Name), resource.Namespaced}
	c.kinds[version.WithKind(resource.Kind).GroupKind().String()] = kind
	c.kinds[kind.Resource.GroupResource().String()] = kind
	if _, taken := c.kinds[resource.Kind]; !taken {
		c.kinds[resource.Kind] = kind
	}
}
