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

// logPrefix is what the container runtime puts before each line.
var logPrefix = regexp.MustCompile(`(?m)^\S+ std(?:out|err) [FP] `)

// podLog reads the kubelet's files, so it needs no API server and covers restarts. The pod's name may be a pattern.
func (n node) podLog(ctx context.Context, namespace, pod string) (string, error) {
	log, err := n.shell(ctx, `shopt -s nullglob; cat /dev/null /var/log/pods/"$1"_$2_*/*/*.log`, namespace, pod)
	return logPrefix.ReplaceAllString(log, ""), err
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
	for _, pod := range []string{"etcd", "kube-apiserver", "kube-controller-manager", "kube-scheduler", "kube-proxy", "coredns"} {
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
