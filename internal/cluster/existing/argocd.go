package existing

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
)

var errGuest = errors.New("a guest may not do that to a cluster that is someone else's")

// sharedArgoCD is the installation as a run has it.
type sharedArgoCD struct{ *visit }

// StartArgoCD starts nothing. Whoever asks has seen that the installation suits.
func (v *visit) StartArgoCD(context.Context, backend.Install) (backend.ArgoCD, error) {
	return sharedArgoCD{v}, nil
}

func (a sharedArgoCD) Info() backend.ArgoCDInfo {
	return backend.ArgoCDInfo{Namespace: a.Namespace, Version: a.host.Release.Version, Method: "its owner"}
}

func (sharedArgoCD) Replace(context.Context, backend.Install) error   { return errGuest }
func (sharedArgoCD) Restart(context.Context, backend.Component) error { return errGuest }
func (sharedArgoCD) Stop(context.Context) error                       { return nil }

func (a sharedArgoCD) Cache(context.Context) (argocd.Cache, error) {
	return a.host.cache, a.host.cacheErr
}

func (a sharedArgoCD) Access(context.Context) ([]string, error) {
	return []string{fmt.Sprintf("%s -n %s get applications -l %s", a.kubectl(), a.Namespace, a.selector())}, nil
}

// SaveLogs keeps only the lines that name this run, and no other tenant's app.
func (a sharedArgoCD) SaveLogs(ctx context.Context, dir string) (err error) {
	for _, component := range []string{controller, repoServer, setController} {
		var kept bytes.Buffer
		for _, pod := range a.host.podsOf(component) {
			err = errors.Join(err, a.copyOwnLines(ctx, &kept, pod.Name, mainContainer(pod, component).Name))
		}
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, component+".log"), kept.Bytes(), 0o600))
	}
	return err
}

func (a sharedArgoCD) copyOwnLines(ctx context.Context, to *bytes.Buffer, pod, container string) error {
	log, err := a.Kube.Typed.CoreV1().Pods(a.Namespace).GetLogs(pod, &corev1.PodLogOptions{Container: container, SinceTime: &a.began}).Stream(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = log.Close() }()
	const longestLine = 16 << 20
	lines := bufio.NewScanner(log)
	lines.Buffer(nil, longestLine)
	for lines.Scan() {
		if a.isOwnLine(lines.Text()) {
			fmt.Fprintln(to, lines.Text())
		}
	}
	return lines.Err()
}

var nameInText = regexp.MustCompile(`[a-z0-9][a-z0-9.-]*`)

func (v *visit) isOwnLine(line string) bool {
	// An app that is called like the namespace is named in every line, which gives nothing away.
	return strings.Contains(line, v.name) && !slices.ContainsFunc(nameInText.FindAllString(line, -1), func(word string) bool {
		return word != v.Namespace && slices.Contains(v.host.Taken["Application"], word)
	})
}
