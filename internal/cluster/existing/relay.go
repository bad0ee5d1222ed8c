package existing

import (
	"bufio"
	"cmp"
	"context"
	"crypto/rand"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"net"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
)

const (
	relayName = "git"
	// relay.sh listens on these.
	clientPort, harnessPort = 8080, 8081
	// relayLimit leaves time to pull the image.
	relayLimit = 3 * time.Minute
)

//go:embed relay.sh
var relayScript string

// Serve starts the relay, unless Argo CD can reach this machine by itself.
func (v *visit) Serve(ctx context.Context, port int) error {
	if v.host.options.HarnessAddress != "" {
		return nil
	}
	r := relay{token: rand.Text(), git: net.JoinHostPort(v.Info().ListenIP, strconv.Itoa(port))}
	pod, err := v.startRelay(ctx, int32(port), r.token)
	if err == nil {
		r.pod, err = v.Kube.Forward(v.Open(), pod, harnessPort)
	}
	if err != nil {
		return fmt.Errorf("the pod that relays Git did not start, so cure that or give --harness-address: %w", err)
	}
	go func() {
		if err := r.serve(); v.Open().Err() == nil {
			v.Fail(fmt.Errorf("the connection to the pod that relays Git was lost: %w", err))
		}
	}()
	return nil
}

func (v *visit) startRelay(ctx context.Context, port int32, token string) (ready *corev1.Pod, err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, relayLimit, fmt.Errorf("it was not ready in %s", relayLimit))
	defer cancel()
	pods := v.Kube.Typed.CoreV1().Pods(v.name)
	service := &corev1.Service{ObjectMeta: v.meta(relayName), Spec: corev1.ServiceSpec{
		Selector: v.meta(relayName).Labels, Ports: []corev1.ServicePort{{Port: port, TargetPort: intstr.FromInt32(clientPort)}},
	}}
	if _, err := v.Kube.Typed.CoreV1().Services(v.name).Create(ctx, service, metav1.CreateOptions{}); err != nil {
		return nil, err
	}
	// A pod is refused until its namespace has a service account, which we may not have the right to watch for.
	err = retry.OnError(wait.Backoff{Duration: 100 * time.Millisecond, Factor: 2, Steps: 8}, lacksAccount, func() error {
		_, err := pods.Create(ctx, &corev1.Pod{ObjectMeta: v.meta(relayName), Spec: relaySpec(token)}, metav1.CreateOptions{})
		return err
	})
	if err != nil {
		return nil, err
	}
	problem := ""
	err = kube.AwaitAll(ctx, pods, metav1.ListOptions{LabelSelector: v.selector()}, func(current kube.Pods) bool {
		for _, pod := range current {
			ready, problem = pod, kube.PodProblem(pod, 0)
		}
		return problem != "" || ready != nil && kube.PodReady(ready)
	})
	if problem != "" {
		return nil, kube.PodFault{Pod: relayName, Problem: problem}
	}
	return ready, backend.Explained(ctx, err)
}

func lacksAccount(err error) bool {
	return strings.Contains(err.Error(), "error looking up service account")
}

// relaySpec meets the restricted Pod Security Standard, and a quota that wants limits.
func relaySpec(token string) corev1.PodSpec {
	const nobody int64 = 65534
	amounts := func(cpu, memory string) corev1.ResourceList {
		return corev1.ResourceList{corev1.ResourceCPU: resource.MustParse(cpu), corev1.ResourceMemory: resource.MustParse(memory)}
	}
	return corev1.PodSpec{
		RestartPolicy: corev1.RestartPolicyNever, AutomountServiceAccountToken: new(false), TerminationGracePeriodSeconds: new(int64(1)),
		SecurityContext: &corev1.PodSecurityContext{
			RunAsNonRoot: new(true), RunAsUser: new(nobody), SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
		},
		Volumes: []corev1.Volume{{Name: "pipes", VolumeSource: corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}}},
		Containers: []corev1.Container{{
			// Kubernetes reads $$ in a command as one $.
			Name: relayName, Image: backend.FixtureImage, Command: []string{"sh", "-c", strings.ReplaceAll(relayScript, "$", "$$")},
			Env:        []corev1.EnvVar{{Name: "TOKEN", Value: token}},
			WorkingDir: "/pipes", VolumeMounts: []corev1.VolumeMount{{Name: "pipes", MountPath: "/pipes"}},
			Resources:    corev1.ResourceRequirements{Requests: amounts("50m", "16Mi"), Limits: amounts("1", "128Mi")},
			StartupProbe: &corev1.Probe{ProbeHandler: corev1.ProbeHandler{TCPSocket: &corev1.TCPSocketAction{Port: intstr.FromInt32(harnessPort)}}, PeriodSeconds: 1, FailureThreshold: 60},
			SecurityContext: &corev1.SecurityContext{
				AllowPrivilegeEscalation: new(false), ReadOnlyRootFilesystem: new(true), Capabilities: &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
			},
		}},
	}
}

// relay is the harness's end. It opens every connection itself, so it needs no address that the cluster can reach.
type relay struct {
	// pod and git are the addresses of the pod's harnessPort and of the Git server.
	pod, git, token string
}

// serve returns at the first failure, since Argo CD must not be blamed for a request that was lost on the way.
func (r relay) serve() error {
	queue, err := r.dial("queue")
	if err != nil {
		return err
	}
	defer func() { _ = queue.Close() }()
	failed := make(chan error, 1)
	fail := func(err error) {
		select {
		case failed <- err:
		default:
		}
	}
	go func() {
		clients := bufio.NewScanner(queue)
		for clients.Scan() {
			client := clients.Text()
			go func() {
				if err := r.carry(client); err != nil {
					fail(err)
				}
			}()
		}
		fail(cmp.Or(clients.Err(), io.EOF))
	}()
	return <-failed
}

// dial returns once the pod has answered.
func (r relay) dial(what string) (net.Conn, error) {
	connection, err := net.Dial("tcp", r.pod)
	if err != nil {
		return nil, err
	}
	if _, err = fmt.Fprintln(connection, r.token, what); err == nil {
		_, err = io.ReadFull(connection, make([]byte, 1))
	}
	if err != nil {
		return nil, errors.Join(err, connection.Close())
	}
	return connection, nil
}

// carry joins a client to the Git server, until either hangs up.
func (r relay) carry(client string) error {
	pod, err := r.dial(client)
	if err != nil {
		return err
	}
	defer func() { _ = pod.Close() }()
	git, err := net.Dial("tcp", r.git)
	if err != nil {
		return err
	}
	go func() {
		_, _ = io.Copy(git, pod)
		_ = git.Close()
	}()
	_, _ = io.Copy(pod, git)
	return nil
}
