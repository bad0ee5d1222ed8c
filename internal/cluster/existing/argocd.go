package existing

import (
	"context"
	"errors"
	"fmt"
	"os"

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
	return backend.ArgoCDInfo{Namespace: a.Namespace, Version: a.host.Release.Version}
}

func (sharedArgoCD) Replace(context.Context, backend.Install) error   { return errGuest }
func (sharedArgoCD) Restart(context.Context, backend.Component) error { return errGuest }
func (sharedArgoCD) Stop(context.Context) error                       { return nil }

func (a sharedArgoCD) Cache(context.Context) (argocd.Cache, error) {
	return a.host.cache, a.host.cacheErr
}

func (a sharedArgoCD) SetWebhook(context.Context) (string, error) {
	return "", errors.New("a guest may not send events to the ApplicationSet controller")
}

func (a sharedArgoCD) Access(context.Context) ([]string, error) {
	return []string{fmt.Sprintf("%s -n %s get applications -l %s", a.kubectl(), a.Namespace, a.selector())}, nil
}

func (a sharedArgoCD) SaveLogs(_ context.Context, dir string) error {
	return os.CopyFS(dir, os.DirFS(a.logDir()))
}
