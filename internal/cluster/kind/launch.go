package kind

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain"
)

// launch starts a generation and waits until it can sync.
func (i *installation) launch(ctx context.Context, d *distribution, install backend.Install, upgrade bool) (err error) {
	ctx, cancel := context.WithTimeout(ctx, launchLimit)
	defer cancel()
	servers, controllers := []component{repoServer, redis}, []component{controller}
	if install.ApplicationSets {
		controllers = append(controllers, applicationSets)
	}
	p := plan{Install: install, namespace: i.namespace, secret: i.secret, upgrade: upgrade, started: servers}
	// A controller that finds work before the repo-server listens would back off, or record an error on the Application.
	if !upgrade {
		p.started = slices.Concat(servers, controllers)
	}
	g := &generation{distribution: d, hydrates: install.Hydrates(), pods: map[component]*corev1.Pod{}, forwards: map[component]string{}, unguard: map[component]context.CancelFunc{}}
	if g.objects, err = p.adapt(d.objects); err != nil {
		return err
	}
	g.running, g.end = context.WithCancel(i.Open())
	i.current = g

	for _, step := range []func() error{
		func() error { return i.cluster.kube.EnsureNamespace(ctx, i.namespace) },
		func() error {
			return i.cluster.definitions.Apply(ctx, i.cluster.kube, d.objects, install.ApplicationSets)
		},
		func() error { return backend.CreateOpenProject(ctx, i.cluster.kube, i.namespace, "default") },
		func() error { return d.install(ctx, i.cluster, p) },
		func() error { return i.run(ctx, servers...) },
		func() error { return i.awaitServices(ctx) },
		func() error { return i.run(ctx, controllers...) },
		func() error { return i.readVersions(ctx, install.Release) },
	} {
		if err := step(); err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
			return fmt.Errorf("it was not ready in time: %w%s", err, i.warnings(ctx))
		} else if err != nil {
			return err
		}
	}
	// No verdict rests on argocd-server, which comes later.
	for c := range g.pods {
		i.guard(c)
	}
	return nil
}

// run gives each component a replica, and waits until all are ready.
func (i *installation) run(ctx context.Context, components ...component) error {
	g := i.current
	for _, c := range components {
		index := slices.IndexFunc(g.objects, c.is)
		if index < 0 {
			return fmt.Errorf("nothing in the installation runs the component %s", c)
		}
		workload := g.objects[index]
		_, err := i.cluster.resource(workload).Patch(ctx, workload.GetName(), types.MergePatchType, []byte(`{"spec": {"replicas": 1}}`), metav1.PatchOptions{})
		if err != nil {
			return fmt.Errorf("start %s: %w", workload.GetName(), err)
		}
	}
	return i.cluster.watch(ctx, i.namespace, componentLabel, allReady(components, g.pods))
}

// awaitServices returns once the cluster's DNS, the repo-server and Redis answer at their Services.
func (i *installation) awaitServices(ctx context.Context) error {
	endpoints, err := dependencies(i.current.objects)
	if err != nil {
		return err
	}
	if i.current.hydrates {
		endpoints = append(endpoints, endpoint{commitServer, strconv.Itoa(commitServerPort)})
	}
	var targets []string
	for namespace, list := range map[string][]endpoint{systemNamespace: {{"kube-dns", "53"}}, i.namespace: endpoints} {
		for _, e := range list {
			service, err := i.cluster.kube.Typed.CoreV1().Services(namespace).Get(ctx, e.service, metav1.GetOptions{})
			if err != nil {
				return err
			}
			targets = append(targets, service.Spec.ClusterIP+"/"+e.port)
		}
	}
	return i.cluster.node.awaitPorts(ctx, targets...)
}

// warnings returns the events that say why pods do not start, such as a volume whose Secret is missing.
func (i *installation) warnings(ctx context.Context) string {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
	defer cancel()
	events, err := i.cluster.kube.Typed.CoreV1().Events(i.namespace).List(ctx, metav1.ListOptions{FieldSelector: "type=" + corev1.EventTypeWarning})
	if err != nil {
		return ""
	}
	var lines strings.Builder
	for _, event := range events.Items {
		fmt.Fprintf(&lines, "%s: %s\n", event.InvolvedObject.Name, event.Message)
	}
	return toolchain.Tail(lines.String())
}
