package kind

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain"
)

// node is the container that holds the whole cluster.
type node struct {
	engine engine
	name   string
}

// shell runs a bash script on the node, with args as $1 and on.
func (n node) shell(ctx context.Context, script string, args ...string) (string, error) {
	return n.engine.output(ctx, append([]string{"exec", n.name, "bash", "-c", script, "-"}, args...)...)
}

// awaitPorts returns once each IP/PORT accepts a connection. A Service does so only some time after its pods are ready.
func (n node) awaitPorts(ctx context.Context, targets ...string) error {
	const script = `for target; do until timeout 1 bash -c ': <"/dev/tcp/$0"' "$target" 2>/dev/null; do sleep .05; done; done`
	if _, err := n.shell(ctx, script, targets...); err != nil {
		return fmt.Errorf("reach %s from the node: %w", strings.Join(targets, ", "), err)
	}
	return nil
}

// signal sends a signal, such as SIGKILL, to every process of a pod's containers.
func (n node) signal(ctx context.Context, pod *corev1.Pod, signal string) error {
	const script = `for id in "${@:2}"; do ctr --namespace=k8s.io tasks kill --all --signal "$1" "${id#*://}" || exit; done`
	args := []string{signal}
	for _, container := range pod.Status.ContainerStatuses {
		args = append(args, container.ContainerID)
	}
	if _, err := n.shell(ctx, script, args...); err != nil {
		return fmt.Errorf("send %s to pod %s: %w", signal, pod.Name, err)
	}
	return nil
}

// logPrefix is what the container runtime puts before each line.
var logPrefix = regexp.MustCompile(`(?m)^\S+ std(?:out|err) [FP] `)

// readLogs reads the kubelet's files, so it needs no API server and covers restarts. The pod's name and UID may be patterns.
func (n node) readLogs(ctx context.Context, namespace, pod string, uid types.UID) (string, error) {
	log, err := n.shell(ctx, `shopt -s nullglob; cat /dev/null /var/log/pods/"$1"_$2_$3/*/*.log`, namespace, pod, string(uid))
	return logPrefix.ReplaceAllString(log, ""), err
}

// podLog returns the logs of all pods whose names match.
func (n node) podLog(ctx context.Context, namespace, pattern string) (string, error) {
	return n.readLogs(ctx, namespace, pattern, "*")
}

// logOf leaves out earlier pods of the same name, which a StatefulSet has.
func (n node) logOf(ctx context.Context, pod *corev1.Pod) (string, error) {
	return n.readLogs(ctx, pod.Namespace, pod.Name, pod.UID)
}

// podLogTail is for an error's text, so it does its best even after ctx has ended.
func (n node) podLogTail(ctx context.Context, namespace, pod string) string {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
	defer cancel()
	log, _ := n.podLog(ctx, namespace, pod)
	return toolchain.Tail(log)
}

// serviceLog returns the log of the kubelet or containerd, from the journal or from a node without systemd.
func (n node) serviceLog(ctx context.Context, service string) (string, error) {
	return n.shell(ctx, `cat "/var/log/$1.log" 2>/dev/null || journalctl --no-pager --unit "$1"`, service)
}

// SaveLogs saves what it can get, and reports the rest.
func (c *cluster) SaveLogs(ctx context.Context, dir string) error {
	var errs []error
	for _, pod := range []string{"etcd", "kube-apiserver", "kube-controller-manager", "kube-scheduler", "kube-proxy", "coredns", backend.SecondName} {
		log, err := c.node.podLog(ctx, systemNamespace, pod+"-*")
		errs = append(errs, err, writeLog(dir, pod, log))
	}
	for _, service := range []string{"kubelet", "containerd"} {
		log, err := c.node.serviceLog(ctx, service)
		errs = append(errs, err, writeLog(dir, service, log))
	}
	return errors.Join(errs...)
}

func writeLog(dir, name, log string) error {
	if log == "" {
		return nil
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, name+".log"), []byte(strings.TrimSpace(log)+"\n"), 0o644)
}
