package backend

import "context"

// RunLabel marks what a run makes in a cluster that is someone else's. Its value is the visit's name.
const RunLabel = "argocd-conformance/run"

// Visit is a run's stay in a cluster that is someone else's. There the cluster's RESTConfig can write only inside
// the visit's namespaces, and to those Applications, sets and projects that have its label.
type Visit interface {
	// Name is that of the visit's project and of its first namespace. The names of its other namespaces begin with it.
	Name() string
	// Serve makes one of the harness's ports reachable at HarnessHost.
	Serve(ctx context.Context, port int) error
	// AddNamespace creates a namespace for a case.
	AddNamespace(ctx context.Context, name string) error
	// Clear removes the visit's sets, Applications and projects that a selector matches, and begins to remove a namespace.
	Clear(ctx context.Context, selector, namespace string) error
	// AwaitRemoval returns once such a namespace is gone.
	AwaitRemoval(ctx context.Context, namespace string) error
	// ReserveNames returns once no other visit can use the names that scenarios choose for themselves.
	ReserveNames(ctx context.Context) error
}
