package kind

import (
	"context"
	"fmt"
	"net"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
)

const (
	secondServer component = backend.SecondName
	secondPort             = 6444
)

func (c *cluster) Second(ctx context.Context) (second backend.Second, err error) {
	err = c.Exclusively(ctx, func(ctx context.Context) (err error) {
		if c.second == nil {
			if c.second, err = c.startSecond(ctx); err != nil {
				return err
			}
		}
		second = backend.Second{Config: rest.CopyConfig(c.second.Config), Server: c.second.Server}
		return nil
	})
	if err != nil {
		return second, fmt.Errorf("start the second cluster: %w", err)
	}
	return second, nil
}

// startSecond needs no certificate of its own: the first server's is valid for the node's address and for loopback.
func (c *cluster) startSecond(ctx context.Context) (*backend.Second, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, launchLimit, fmt.Errorf("its API server was not ready in %s", launchLimit))
	defer cancel()
	pod, err := c.runSecondPod(ctx)
	if err != nil {
		return nil, err
	}
	config, err := c.superAdmin(ctx)
	if err != nil {
		return nil, err
	}
	address, err := c.forward(c.Open(), pod)
	if err != nil {
		return nil, err
	}
	go c.guard(c.Open(), pod, c.Fail)
	config.Host, config.QPS, config.DisableCompression = "https://"+address, -1, true
	return &backend.Second{Config: config, Server: "https://" + net.JoinHostPort(pod.Status.PodIP, strconv.Itoa(secondPort))}, nil
}

func (c *cluster) runSecondPod(ctx context.Context) (*corev1.Pod, error) {
	client := c.kube.Typed.CoreV1().Pods(systemNamespace)
	var first *corev1.Pod
	// The kubelet shows a static pod in the API only some time after it has started it.
	if err := c.watch(ctx, systemNamespace, "component=kube-apiserver", func(current kube.Pods) (bool, error) {
		for _, first = range current {
			break
		}
		return first != nil, nil
	}); err != nil {
		return nil, err
	}
	// An earlier caller may have given up on the wait.
	if _, err := client.Create(ctx, secondPod(first), metav1.CreateOptions{}); err != nil && !apierrors.IsAlreadyExists(err) {
		return nil, err
	}
	found := map[component]*corev1.Pod{}
	err := c.watch(ctx, systemNamespace, secondServer.selector(), allReady([]component{secondServer}, found))
	return found[secondServer], err
}

// secondPod has the first server's image, files and flags, on the node's network, where etcd listens.
func secondPod(first *corev1.Pod) *corev1.Pod {
	server := first.Spec.Containers[0]
	return &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Name: backend.SecondName + "-0", Labels: map[string]string{componentLabel: string(secondServer)}},
		Spec: corev1.PodSpec{
			NodeName: first.Spec.NodeName, HostNetwork: true, Volumes: first.Spec.Volumes,
			RestartPolicy: corev1.RestartPolicyNever, AutomountServiceAccountToken: new(false),
			Containers: []corev1.Container{{
				Name: server.Name, Image: server.Image, Command: server.Command, Env: server.Env, VolumeMounts: server.VolumeMounts,
				Args:           slices.Concat(server.Args, backend.SecondFlags(), []string{"--secure-port=" + strconv.Itoa(secondPort)}),
				Ports:          []corev1.ContainerPort{{ContainerPort: secondPort}},
				Resources:      corev1.ResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceCPU: resource.MustParse(fullShare)}},
				ReadinessProbe: eagerProbe(corev1.ProbeHandler{HTTPGet: &corev1.HTTPGetAction{Scheme: corev1.URISchemeHTTPS, Path: "/readyz", Port: intstr.FromInt32(secondPort)}}),
			}},
		},
	}
}

// superAdmin returns credentials that need no role binding. From kubeadm 1.29 on, the usual ones do, and only the first cluster has it.
func (c *cluster) superAdmin(ctx context.Context) (*rest.Config, error) {
	kubeconfig, err := c.node.shell(ctx, `cd /etc/kubernetes && { cat super-admin.conf 2>/dev/null || cat admin.conf; }`)
	if err != nil {
		return nil, err
	}
	return clientcmd.RESTConfigFromKubeConfig([]byte(kubeconfig))
}
