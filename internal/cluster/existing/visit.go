package existing

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/rest"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain/workspace"
)

const (
	namePrefix = "argocd-conformance-"
	// hostLabel says of a run's namespace which installation the run visits.
	hostLabel = "argocd-conformance/argocd-namespace"
	// namesProject is held by the one run that may use the names which scenarios choose. It allows nothing.
	namesProject = namePrefix + "names"
)

// visit is the cluster as one run has it.
type visit struct {
	belongings
	*backend.Life
	host      *Host
	workspace *workspace.Workspace
	progress  func(string)

	reserving sync.Mutex
	reserved  bool
}

// Makes describes what a visit makes before any case.
func (h *Host) Makes() []string {
	made := []string{
		"the namespace RUN, with a Lease and the ConfigMap of a canary app",
		"in " + h.Namespace + ", the project RUN, which allows no cluster-scoped kind, and the Application RUN-canary-N",
		"in " + h.Namespace + ", the empty project " + namesProject + ", if a variant names its own apps or projects",
	}
	if h.options.HarnessAddress == "" {
		made = append(made, "in RUN, the Service and the Pod "+relayName+", which relay Git, from the image "+backend.FixtureImage)
	}
	return made
}

// Start makes the run's first namespace, its lease and its project.
func (h *Host) Start(ctx context.Context, options backend.Options) (backend.Cluster, error) {
	scratch, err := workspace.New()
	if err != nil {
		return nil, err
	}
	v := &visit{
		belongings: belongings{h.Connection, namePrefix + strings.ToLower(rand.Text()[:6])},
		Life:       backend.NewLife(), host: h, workspace: scratch, progress: options.Progress,
	}
	if err := cmp.Or(v.followLogs(), v.arrive(ctx)); err != nil {
		return nil, errors.Join(err, v.Close())
	}
	go v.guardController()
	return v, nil
}

func (v *visit) arrive(ctx context.Context) error {
	// A request that an interrupt cut short could still make its object after the removal had looked for it.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), answerLimit)
	defer cancel()
	if err := v.AddNamespace(ctx, v.name); err != nil {
		return err
	}
	if err := v.holdLease(ctx); err != nil {
		return err
	}
	// Argo CD's own namespace is for the children of an app of apps.
	var destinations []any
	for _, namespace := range []string{v.name, v.name + "-*", v.Namespace} {
		destinations = append(destinations, map[string]any{"server": argocd.InCluster, "namespace": namespace})
	}
	return v.createProject(ctx, v.name, map[string]any{"sourceRepos": []any{"*"}, "destinations": destinations})
}

func (v *visit) meta(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Name: name, Labels: map[string]string{backend.RunLabel: v.name}}
}

func (v *visit) createProject(ctx context.Context, name string, spec map[string]any) error {
	project := argocd.OpenProject(name)
	project.Object["spec"] = spec
	project.SetLabels(v.meta(name).Labels)
	if _, err := v.argoObjects(argocd.Projects.Resource).Create(ctx, project, metav1.CreateOptions{}); err != nil {
		return fmt.Errorf("create the project %s: %w", name, err)
	}
	return nil
}

func (v *visit) Name() string { return v.name }

func (v *visit) AddNamespace(ctx context.Context, name string) error {
	namespace := &corev1.Namespace{ObjectMeta: v.meta(name)}
	namespace.Labels[hostLabel] = v.Namespace
	if _, err := v.Kube.Typed.CoreV1().Namespaces().Create(ctx, namespace, metav1.CreateOptions{}); err != nil {
		return fmt.Errorf("create the namespace %s: %w", name, err)
	}
	return nil
}

func (v *visit) ReserveNames(ctx context.Context) error {
	v.reserving.Lock()
	defer v.reserving.Unlock()
	tell := sync.OnceFunc(func() { v.progress("waiting for another run, which uses the names that scenarios give their apps") })
	for !v.reserved {
		held, err := v.argoObjects(argocd.Projects.Resource).Get(ctx, namesProject, metav1.GetOptions{})
		if apierrors.IsNotFound(err) {
			err = v.createProject(ctx, namesProject, map[string]any{})
			v.reserved = err == nil
		} else if err == nil {
			tell()
			err = v.outwait(ctx, held)
		}
		if err != nil && !apierrors.IsAlreadyExists(err) {
			return err
		}
	}
	return nil
}

// outwait returns at the next sign of life from the run that holds the names, or once it has let go of them.
func (v *visit) outwait(ctx context.Context, held *unstructured.Unstructured) error {
	other := belongings{v.Connection, held.GetLabels()[backend.RunLabel]}
	if alive, _, err := other.observe(ctx); alive || err != nil {
		return err
	}
	now, err := v.argoObjects(argocd.Projects.Resource).Get(ctx, namesProject, metav1.GetOptions{})
	if err != nil || now.GetUID() != held.GetUID() {
		return nil //nolint:nilerr // The caller looks again.
	}
	return fmt.Errorf("the run %s was cut off, and its apps may have the names that this needs; run `%s`", other.name, v.cleanCommand())
}

func (v *visit) Info() backend.ClusterInfo {
	info := backend.ClusterInfo{
		Kubernetes: v.host.Kubernetes, Kubeconfig: v.Kubeconfig, ScratchDir: v.workspace.Dir, MaxInstallations: 1, MaxCases: v.host.options.Parallel, Visit: v,
		ListenIP: "127.0.0.1", HarnessHost: relayName + "." + v.name + ".svc",
	}
	if address := v.host.options.HarnessAddress; address != "" {
		info.ListenIP, info.HarnessHost = v.host.listenIP, address
	}
	return info
}

// listenIPFor is all of this machine's addresses, unless the given one is among them. A name or a router may lead to any.
func listenIPFor(address string) string {
	if slices.Contains(backend.OuterAddresses(), address) {
		return address
	}
	return "0.0.0.0"
}

func (v *visit) RESTConfig() *rest.Config {
	config := rest.CopyConfig(v.config)
	config.Wrap(guarded(v.allowWrite))
	return config
}

// guardController ends the run if a controller restarts, since what it then does to an app would be held against it.
func (v *visit) guardController() {
	controllers := v.host.podsOf(controller)
	if len(controllers) == 0 {
		return
	}
	var fault error
	judge := kube.Undisturbed(lists.Map(controllers, func(pod corev1.Pod) *corev1.Pod { return &pod })...)
	selection := metav1.ListOptions{LabelSelector: nameLabel + "=" + controllers[0].Labels[nameLabel]}
	err := kube.AwaitAll(v.Open(), v.Kube.Typed.CoreV1().Pods(v.Namespace), selection, func(current kube.Pods) bool {
		_, fault = judge(current)
		return fault != nil
	})
	if v.Open().Err() == nil {
		v.Fail(fmt.Errorf("Argo CD's controller was lost from sight: %w", errors.Join(fault, err))) //nolint:staticcheck // a name
	}
}

func (*visit) Second(context.Context) (backend.Second, error) { return backend.Second{}, errGuest }

// SaveLogs has nothing to save: the control plane's logs are about every tenant.
func (*visit) SaveLogs(context.Context, string) error { return nil }

// Close keeps the lease until only its namespace is left, so that `clean` sees a run that is still going.
func (v *visit) Close() error {
	v.progress("removing what the run has made")
	err := v.remove(context.Background())
	v.Shut(nil)
	if err != nil {
		err = fmt.Errorf("run `%s` for what is left in the cluster: %w", v.cleanCommand(), err)
	}
	return errors.Join(err, v.workspace.Remove())
}

var isRunName = regexp.MustCompile(`^` + namePrefix + `[a-z2-7]{6}$`).MatchString
