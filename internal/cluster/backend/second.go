package backend

import "k8s.io/client-go/rest"

// SecondName is the name of the second API server's process or pod, and of its log.
const SecondName = "second-kube-apiserver"

// Second is a second cluster: a real API server with no nodes and no controllers.
// It shares the first one's etcd, so resource versions order the events of both.
type Second struct {
	// Config is an administrator's, as the harness reaches the server. The caller may change it.
	// Its authority, and its token or client certificate, are held as data and are valid at Server too.
	Config *rest.Config
	// Server is the URL by which Argo CD reaches it.
	Server string
}

// SecondFlags turn the first API server's command line into the second's, when they come after it.
func SecondFlags() []string {
	return []string{
		"--etcd-prefix=/second",
		// The first server compacts for both.
		"--etcd-compaction-interval=0",
		// etcd serves the few watches itself.
		"--watch-cache=false",
		// Foreground and orphan deletion then add no finalizer.
		"--enable-garbage-collector=false",
		// One waits for a controller to make a service account, and the other for one to remove its finalizer.
		"--disable-admission-plugins=ServiceAccount,StorageObjectInUseProtection",
		"--endpoint-reconciler-type=none",
	}
}
