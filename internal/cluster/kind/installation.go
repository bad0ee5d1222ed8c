package kind

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
)

const (
	// The limits are far beyond the seconds that these take with the images at hand.
	launchLimit = 5 * time.Minute
	haltLimit   = 2 * time.Minute
)

var errStopped = errors.New("this Argo CD installation is stopped")

// installation is one Argo CD. Its namespace, secret and logs outlast a Replace.
type installation struct {
	cluster   *cluster
	namespace string
	secret    string
	info      atomic.Pointer[backend.ArgoCDInfo]

	*backend.Life

	// Changing guards the fields below.
	current *generation
	stopped bool
	// earlierLogs are those of the pods that have ended.
	earlierLogs map[component]string
}

// generation is what runs from one Replace to the next.
type generation struct {
	*distribution
	// objects are those that were installed.
	objects  objects
	hydrates bool
	pods     map[component]*corev1.Pod
	// forwards holds the loopback address of each component that has one.
	forwards map[component]string
	// unguard ends the guard of one component.
	unguard map[component]context.CancelFunc
	// running ends, and with it the guards and the forwards, before the pods are deleted.
	running context.Context
	end     context.CancelFunc
}

func (i *installation) Info() backend.ArgoCDInfo { return *i.info.Load() }

func (i *installation) Replace(ctx context.Context, install backend.Install) error {
	if err := i.put(ctx, install); err != nil {
		return fmt.Errorf("replace Argo CD with %s: %w", install.Release, err)
	}
	return nil
}

// put runs install in place of whatever runs now.
func (i *installation) put(ctx context.Context, install backend.Install) error {
	if install.Offline {
		return errors.New("the kind backend cannot keep pods off the network")
	}
	return i.Exclusively(ctx, func(ctx context.Context) error {
		d, err := i.cluster.distributions.get(ctx, install.Release)
		if err != nil {
			return err
		}
		if err := i.cluster.provideImages(ctx, d); err != nil {
			return err
		}
		if err := i.cluster.definitions.Use(i.namespace, install.Release); err != nil {
			return err
		}
		// Up to here a failure leaves the old release running.
		upgrade := i.current != nil
		if err = i.halt(ctx); err == nil {
			err = i.launch(ctx, d, install, upgrade)
		}
		if err != nil && i.Open().Err() == nil {
			// With no controller running, every Application would look quiet.
			i.Fail(backend.Explained(ctx, err))
		}
		return err
	})
}

func (i *installation) Stop(ctx context.Context) error {
	i.Shut(errStopped)
	i.Changing.Lock()
	defer i.Changing.Unlock()
	if i.stopped {
		return nil
	}
	i.stopped = true
	defer func() {
		i.cluster.definitions.Leave(i.namespace)
		<-i.cluster.places
	}()
	ctx, cancel := backend.Within(ctx, i.cluster.Alive(), i.cluster.Open())
	defer cancel()
	err := i.halt(ctx)
	if err == nil || i.cluster.Open().Err() != nil {
		return nil
	}
	// A controller that may still run would disturb the next one.
	err = fmt.Errorf("stop Argo CD: %w", err)
	i.cluster.Fail(err)
	return err
}

// halt ends the current generation. Redis keeps nothing on disk, so the cache goes with its pod.
func (i *installation) halt(ctx context.Context) error {
	g := i.current
	if g == nil {
		return nil
	}
	g.end()
	ctx, cancel := context.WithTimeoutCause(ctx, haltLimit, fmt.Errorf("its pods did not end in %s", haltLimit))
	defer cancel()
	// A log that cannot be read is no reason to leave the pods running.
	i.earlierLogs, _ = i.logs(ctx)
	i.current = nil
	for _, o := range lists.Where(g.objects, isWorkload) {
		err := i.cluster.resource(o).Delete(ctx, o.GetName(), metav1.DeleteOptions{PropagationPolicy: new(metav1.DeletePropagationBackground)})
		if err != nil && !apierrors.IsNotFound(err) {
			return backend.Explained(ctx, err)
		}
	}
	return i.cluster.watch(ctx, i.namespace, componentLabel, noneLeft)
}

func (i *installation) SaveLogs(ctx context.Context, dir string) error {
	i.Changing.Lock()
	logs, err := i.logs(ctx)
	i.Changing.Unlock()
	for c, log := range logs {
		err = errors.Join(err, writeLog(dir, "argocd-"+string(c), log))
	}
	return err
}

// logs returns all that each component has written so far.
func (i *installation) logs(ctx context.Context) (map[component]string, error) {
	logs := maps.Clone(i.earlierLogs)
	if i.current == nil {
		return logs, nil
	}
	var errs []error
	for c, pod := range i.current.pods {
		log, err := i.cluster.node.logOf(ctx, pod)
		logs[c] += log + "\n"
		errs = append(errs, err)
	}
	return logs, errors.Join(errs...)
}
