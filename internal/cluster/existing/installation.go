package existing

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
)

// The components, as their pods' names end in the stock manifests, the Helm chart and the operator.
const (
	controller    = "application-controller"
	repoServer    = "repo-server"
	setController = "applicationset-controller"
	apiServer     = "server"
	nameLabel     = "app.kubernetes.io/name"
)

// Installation is what can be read of an Argo CD.
type Installation struct {
	// Settings are those of its ConfigMaps, with what the controller's own flags and variables put over them.
	Settings argocd.Settings
	// Image is the controller's. It is empty where that runs out of sight, as a managed one may.
	Image string
	// Warnings say what could not be read.
	Warnings []string

	// pods are those that are ready.
	pods []corev1.Pod
}

// Read sends nothing but GET.
func (c *Connection) Read(ctx context.Context) (*Installation, error) {
	pods, err := c.Kube.Typed.CoreV1().Pods(c.Namespace).List(ctx, metav1.ListOptions{})
	if err != nil {
		return nil, fmt.Errorf("read Argo CD's pods: %w", err)
	}
	i := &Installation{pods: lists.Where(pods.Items, func(pod corev1.Pod) bool { return kube.PodReady(&pod) })}
	for name, data := range map[string]*map[string]string{argocd.ConfigName: &i.Settings.Config, argocd.ParamsName: &i.Settings.Params} {
		switch found, err := c.Kube.Typed.CoreV1().ConfigMaps(c.Namespace).Get(ctx, name, metav1.GetOptions{}); {
		case err == nil:
			*data = found.Data
		case !apierrors.IsNotFound(err):
			return nil, fmt.Errorf("read Argo CD's settings: %w", err)
		case name == argocd.ConfigName:
			i.Warnings = append(i.Warnings, fmt.Sprintf("the namespace %s has no %s, so Argo CD's settings are not known", c.Namespace, name))
		}
	}
	i.Settings = i.Settings.With(argocd.Settings{})
	if container := i.container(controller); container != nil {
		i.Image = container.Image
		overlayController(i.Settings, container)
	}
	return i, nil
}

func (i *Installation) podsOf(component string) []corev1.Pod {
	return lists.Where(i.pods, func(pod corev1.Pod) bool {
		name := pod.Labels[nameLabel]
		return strings.HasSuffix(name, "-"+component) && (component != apiServer || !strings.HasSuffix(name, repoServer) && !strings.HasSuffix(name, "dex-server"))
	})
}

func (i *Installation) container(component string) *corev1.Container {
	if pods := i.podsOf(component); len(pods) > 0 {
		return mainContainer(pods[0], component)
	}
	return nil
}

// mainContainer passes over a mesh's proxy, which may stand first.
func mainContainer(pod corev1.Pod, component string) *corev1.Container {
	containers := pod.Spec.Containers
	return &containers[max(0, slices.IndexFunc(containers, func(c corev1.Container) bool { return strings.HasSuffix(c.Name, component) }))]
}

var versionInText = regexp.MustCompile(`\d+\.\d+\.\d+(-rc\d+)?`)

// TaggedVersion is the release that the tag of the controller's image names, if it names one.
func (i *Installation) TaggedVersion() string {
	name, _, _ := strings.Cut(i.Image[strings.LastIndex(i.Image, "/")+1:], "@")
	_, tag, _ := strings.Cut(name, ":")
	return versionInText.FindString(tag)
}

// reportedVersion is what argocd-server says of itself, if it can be asked. A vendor's tag may count its own releases.
func (h *Host) reportedVersion(ctx context.Context) string {
	servers := h.podsOf(apiServer)
	if len(servers) == 0 {
		return ""
	}
	ctx, cancel := context.WithTimeout(ctx, answerLimit)
	defer cancel()
	for _, scheme := range []string{"https", "http"} {
		var answer struct{ Version string }
		body, err := h.Kube.Typed.CoreV1().Pods(h.Namespace).ProxyGet(scheme, servers[0].Name, "8080", "/api/version", nil).DoRaw(ctx)
		if err == nil && json.Unmarshal(body, &answer) == nil {
			return answer.Version
		}
	}
	return ""
}
