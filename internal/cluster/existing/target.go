// Package existing is the backend for a cluster and an Argo CD that someone else runs.
package existing

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"al.essio.dev/pkg/shellescape"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	_ "k8s.io/client-go/plugin/pkg/client/auth/oidc" // kubectl knows this way to log in too
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/redact"
)

// Name is the backend's.
const Name = "existing"

const (
	usualNamespace = "argocd"
	// answerLimit bounds a request that should be answered at once.
	answerLimit = 30 * time.Second
)

// Target names an installation.
type Target struct {
	// Context is required. Kubeconfig is by default the one that kubectl would read.
	Context, Kubeconfig string
	// Namespace is Argo CD's. It is searched for if empty.
	Namespace string
}

// Connection leads to the namespace of an installation.
type Connection struct {
	Target
	Kube   *kube.Client
	config *rest.Config
}

// Connect finds the installation. It only reads.
func Connect(ctx context.Context, target Target) (*Connection, error) {
	return connect(ctx, target, func(next http.RoundTripper) http.RoundTripper { return next })
}

func connect(ctx context.Context, target Target, wrap func(http.RoundTripper) http.RoundTripper) (_ *Connection, err error) {
	if target.Namespace != "" && len(validation.IsDNS1123Label(target.Namespace)) > 0 {
		return nil, exit.Usagef("--argocd-namespace: no namespace can be called %q; write it like %s", target.Namespace, usualNamespace)
	}
	c := &Connection{Target: target}
	if c.config, err = target.load(); err != nil {
		return nil, err
	}
	c.config.Wrap(wrap)
	if c.Kube, err = kube.NewClient(c.config); err != nil {
		return nil, exit.Usagef("the context %q cannot be used: %w", target.Context, err)
	}
	ctx, cancel := context.WithTimeout(ctx, answerLimit)
	defer cancel()
	if _, err := c.Kube.Resolve(ctx, "Application."+argocd.Applications.Group); errors.Is(err, kube.ErrUnknownKind) {
		return nil, exit.Usagef("the cluster of the context %q has no Argo CD, since it serves no Applications; give the context of the cluster in which Argo CD runs", target.Context)
	} else if err != nil {
		return nil, fmt.Errorf("the cluster of the context %q did not answer; see that `%s get --raw /api` works: %w", target.Context, target.kubectl(), err)
	}
	if c.Namespace == "" {
		c.Namespace, err = c.findNamespace(ctx)
	}
	return c, err
}

func (t Target) load() (*rest.Config, error) {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath, rules.MigrationRules = t.Kubeconfig, nil
	file, err := rules.Load()
	if err != nil {
		return nil, exit.Usagef("the kubeconfig cannot be read; give --kubeconfig a file that kubectl takes: %w", err)
	}
	for _, user := range file.AuthInfos {
		redact.LearnPasswords(map[string]any{"token": user.Token, "password": user.Password})
	}
	contexts := "it has none"
	if len(file.Contexts) > 0 {
		contexts = "it has " + strings.Join(lists.Keys(file.Contexts), ", ")
	}
	switch {
	case t.Context == "":
		return nil, exit.Usagef("give --context NAME, since the kubeconfig's current context is never used unasked; %s", contexts)
	case file.Contexts[t.Context] == nil:
		return nil, exit.Usagef("--context: the kubeconfig %s has no context %q; %s", strings.Join(rules.GetLoadingPrecedence(), ", "), t.Context, contexts)
	}
	config, err := clientcmd.NewNonInteractiveClientConfig(*file, t.Context, &clientcmd.ConfigOverrides{}, nil).ClientConfig()
	if err != nil {
		return nil, exit.Usagef("the context %q cannot be used; see that its cluster and its user are in the kubeconfig: %w", t.Context, err)
	}
	return config, nil
}

func (c *Connection) findNamespace(ctx context.Context) (string, error) {
	found, err := c.Kube.Typed.CoreV1().ConfigMaps("").List(ctx, metav1.ListOptions{FieldSelector: "metadata.name=" + argocd.ConfigName})
	switch {
	case apierrors.IsForbidden(err):
		return usualNamespace, nil
	case err != nil:
		return "", fmt.Errorf("look for Argo CD: %w", err)
	case len(found.Items) == 0:
		return "", exit.Usagef("no namespace has the ConfigMap %s; give --argocd-namespace the one in which Argo CD reads its Applications", argocd.ConfigName)
	case len(found.Items) > 1:
		namespaces := lists.Map(found.Items, func(found corev1.ConfigMap) string { return found.Namespace })
		return "", exit.Usagef("the cluster has several installations; give --argocd-namespace one of %s", strings.Join(namespaces, ", "))
	}
	return found.Items[0].Namespace, nil
}

func (t Target) flags() []string {
	if t.Kubeconfig == "" {
		return []string{"--context", t.Context}
	}
	return []string{"--context", t.Context, "--kubeconfig", t.Kubeconfig}
}

func (t Target) kubectl() string { return "kubectl " + shellescape.QuoteCommand(t.flags()) }

func (t Target) cleanCommand() string {
	return "argocd-conformance clean " + shellescape.QuoteCommand(append(t.flags(), "--argocd-namespace", t.Namespace))
}
