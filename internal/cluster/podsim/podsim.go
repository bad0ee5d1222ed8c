// Package podsim stands in for the scheduler, the kubelet, a volume provisioner and a load balancer.
// It writes only what they would write, and runs no container.
package podsim

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	storagelisters "k8s.io/client-go/listers/storage/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

const workers = 4

// Simulated names, for a report, what this package stands in for.
func Simulated() []string {
	return []string{
		"pods (no container runs)",
		"scheduling (every pod is bound to one node)",
		"volumes",
		"load balancer and Ingress addresses",
	}
}

// Simulator moves pods, claims, Services and Ingresses along as they change.
type Simulator struct {
	client  kubernetes.Interface
	log     *slog.Logger
	factory informers.SharedInformerFactory
	queue   workqueue.TypedRateLimitingInterface[task]
	running sync.WaitGroup

	pods      *kind
	claims    *kind
	claimList corelisters.PersistentVolumeClaimLister
	classList storagelisters.StorageClassLister
	sandboxes sandboxes
}

// kind ties the cache of one kind of object to the function that advances one of them.
type kind struct {
	informer cache.SharedIndexInformer
	advance  func(ctx context.Context, key string) error
}

type task struct {
	kind *kind
	key  string
}

// Start creates the node and the default storage class, and simulates until ctx ends.
// Failed writes are logged and tried again.
func Start(ctx context.Context, client kubernetes.Interface, log *slog.Logger) (*Simulator, error) {
	if err := createNode(ctx, client); err != nil {
		return nil, fmt.Errorf("create the simulated node: %w", err)
	}
	if err := createDefaultClass(ctx, client); err != nil {
		return nil, fmt.Errorf("create the default storage class: %w", err)
	}
	s := &Simulator{
		client:  client,
		log:     log,
		factory: informers.NewSharedInformerFactory(client, 0),
		queue:   workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedItemBasedRateLimiter[task]()),
	}
	context.AfterFunc(ctx, s.queue.ShutDown)
	if err := s.subscribe(); err != nil {
		return nil, err
	}
	s.factory.Start(ctx.Done())
	// The caches need not be full yet: an object that a task finds missing queues that task again when it arrives.
	for range workers {
		s.running.Go(func() { s.work(ctx) })
	}
	return s, nil
}

// Wait returns when the simulator has stopped, after the end of its context.
func (s *Simulator) Wait() {
	s.running.Wait()
	s.factory.Shutdown()
}

func (s *Simulator) subscribe() error {
	core, classes := s.factory.Core().V1(), s.factory.Storage().V1().StorageClasses()
	s.claimList, s.classList = core.PersistentVolumeClaims().Lister(), classes.Lister()
	s.pods = kindOf(core.Pods().Informer(), s.advancePod)
	s.claims = kindOf(core.PersistentVolumeClaims().Informer(), s.provision)
	err := s.pods.informer.AddIndexers(cache.Indexers{byClaim: claimKeys})
	listen := func(informer cache.SharedIndexInformer, handler cache.ResourceEventHandler) {
		_, failure := informer.AddEventHandler(handler)
		err = errors.Join(err, failure)
	}
	listen(s.claims.informer, onChange(s.wakePodsOf))
	listen(classes.Informer(), onChange(func(string) { s.enqueue(s.claims, s.claims.informer.GetStore().ListKeys()...) }))
	listen(s.pods.informer, cache.ResourceEventHandlerFuncs{DeleteFunc: s.forgetPod})
	for _, k := range []*kind{
		s.pods,
		s.claims,
		kindOf(core.PersistentVolumes().Informer(), s.reclaim),
		kindOf(core.Services().Informer(), s.addressService),
		kindOf(s.factory.Networking().V1().Ingresses().Informer(), s.addressIngress),
	} {
		listen(k.informer, onChange(func(key string) { s.enqueue(k, key) }))
	}
	return err
}

func kindOf[T any](informer cache.SharedIndexInformer, advance func(context.Context, T) error) *kind {
	return &kind{informer: informer, advance: func(ctx context.Context, key string) error {
		cached, _, err := informer.GetStore().GetByKey(key)
		if object, exists := cached.(T); exists {
			return advance(ctx, object)
		}
		return err
	}}
}

func onChange(handle func(key string)) cache.ResourceEventHandler {
	changed := func(object any) {
		if key, err := cache.MetaNamespaceKeyFunc(object); err == nil {
			handle(key)
		}
	}
	return cache.ResourceEventHandlerFuncs{AddFunc: changed, UpdateFunc: func(_, object any) { changed(object) }}
}

func (s *Simulator) enqueue(k *kind, keys ...string) {
	for _, key := range keys {
		s.queue.Add(task{k, key})
	}
}

func (s *Simulator) forgetPod(object any) {
	if missed, ok := object.(cache.DeletedFinalStateUnknown); ok {
		object = missed.Obj
	}
	if pod, ok := object.(*corev1.Pod); ok {
		s.sandboxes.remove(pod.UID)
	}
}

func (s *Simulator) work(ctx context.Context) {
	for {
		next, shutDown := s.queue.Get()
		if shutDown || ctx.Err() != nil {
			return
		}
		err := next.kind.advance(ctx, next.key)
		// A conflict or a missing object means that the cache is behind, so an event is on its way.
		if err == nil || apierrors.IsConflict(err) || apierrors.IsNotFound(err) {
			s.queue.Forget(next)
		} else {
			s.log.Warn("will try again", "object", next.key, "error", err)
			s.queue.AddRateLimited(next)
		}
		s.queue.Done(next)
	}
}
