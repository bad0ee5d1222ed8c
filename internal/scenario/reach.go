package scenario

import (
	"bytes"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/gitserver"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
)

var (
	otherRoute       = regexp.MustCompile(scheme + `(` + strings.Join(gitserver.Routes, "|") + `)/|/mirrored\b`)
	signature        = regexp.MustCompile(`"(signedBy|tagSignedBy)":`)
	exposure         = regexp.MustCompile(`kind"?:\s*["']?(Ingress|Gateway|\w*Route)\b|\b(LoadBalancer|NodePort|externalIPs|hostPath|hostNetwork|hostPort)\b`)
	namespaceOptions = regexp.MustCompile(`\bmanagedNamespaceMetadata\b|CreateNamespace=true`)
	argoKind         = regexp.MustCompile(`kind["']?:\s*["']?(Application|ApplicationSet|AppProject)\b`)
	// renderedNamespace finds one that a renderer's files or options choose.
	renderedNamespace = regexp.MustCompile(`(?m)^\s*namespace:\s*["']?[a-z]|"(kustomize|helm)":\{[^{}]*"namespace"`)
	readsProject      = regexp.MustCompile(`_PROJECT_NAME|\.project\b`)
	wantsDefault      = regexp.MustCompile(`"equals":\[?"` + argocd.DefaultProject + `"`)
	openProject       = regexp.MustCompile(`project"?:\s*\\?["']?(\{\{|` + argocd.DefaultProject + `\b)`)
)

// Trespass says what the case needs beside one namespace, and Applications, sets and projects of its own. It is empty if that is all.
// It does not know which kinds are cluster-scoped.
func (c *Case) Trespass() string {
	has := func(test func(Step) bool) bool { return slices.ContainsFunc(c.Steps, test) }
	shared := lists.Where(c.Targets(), func(t Target) bool {
		return t.configuresArgoCD() || !t.Ref.IsArgoCDs() && (t.InArgoCD() || t.Namespace == "" && slices.Contains(c.destinations(), ArgoCDNamespace))
	})
	switch {
	case c.Upgrades():
		return "it upgrades Argo CD"
	case has(func(step Step) bool { return step.Restart != nil }):
		return "it restarts a part of Argo CD"
	case c.UsesSecondCluster():
		return "it adds a cluster to Argo CD, or reads the clusters that it has"
	case has(func(step Step) bool { return step.Load != nil }):
		return "it stands in for the cluster's metrics API"
	case has(func(step Step) bool { return step.Webhook != nil }):
		return "it registers an admission webhook"
	case has(func(step Step) bool { return step.Notify != nil }):
		return "it sends an event to the ApplicationSet controller, which all sets would get"
	case len(c.Settings.Plugins)+len(c.Settings.ControllerEnv) > 0 || c.AsksClouds():
		return "it adds plugins or variables to Argo CD"
	case c.mentions(signature):
		return "it needs its own keys in Argo CD's keyring"
	case len(shared) > 0:
		return fmt.Sprintf("it uses a shared %s in Argo CD's own namespace", shared[0].Ref.Kind)
	case slices.Contains(c.Features, "project-default") || c.mentions(readsProject) && c.mentions(wantsDefault):
		return "it is about the project default, which is not the run's"
	case c.mentions(otherRoute):
		return "it needs Argo CD to trust the harness's certificate or host key, or to reach a second port"
	case len(c.Namespaces()) > 0 || c.choosesNamespaceLate():
		return "it names a namespace, which may be someone else's"
	case c.mentions(namespaceOptions):
		return "it has Argo CD create or change a namespace"
	case c.MayRenderSharedNames():
		return "it has a source that may bring cluster-scoped objects"
	case c.mentions(exposure):
		return "it asks for an address, a port or a folder that the whole cluster shares"
	case c.Renders() && c.commits(func(_ string, data []byte) bool { return argoKind.Match(data) }),
		c.commits(func(name string, data []byte) bool { return argoKind.Match(data) && PlainManifests(name, data) == nil }):
		return "it renders Applications or projects, which could not be marked as the run's"
	case c.HasSets() && c.mentions(openProject):
		return "its set may put apps into a project that is not the run's"
	// Argo CD takes whatever bears an app's name for its own, wherever the project allows.
	case c.hasWideProject() && (c.Renders() || c.HasSets() || slices.ContainsFunc(c.NamesInArgoCD(), func(name string) bool { return strings.HasPrefix(name, "Application/") })):
		return "its project would let an app reach other tenants' objects"
	}
	return ""
}

// choosesNamespaceLate is true if a template or a renderer may choose one.
func (c *Case) choosesNamespaceLate() bool {
	return slices.ContainsFunc(c.destinations(), func(name string) bool { return name != "" && name != ArgoCDNamespace }) ||
		c.Renders() && (renderedNamespace.Match(asJSON([]any{c.Application, c.Steps})) || c.commits(func(name string, data []byte) bool {
			return (strings.HasPrefix(strings.ToLower(path.Base(name)), "kustomization") || PlainManifests(name, data) == nil) && renderedNamespace.Match(data)
		}))
}

func (c *Case) hasWideProject() bool {
	return slices.ContainsFunc(lists.FlatMap(c.Steps, Step.manifests), func(object Object) bool {
		return RefTo(object).Kind == "AppProject" && (len(kube.Mappings(object, "spec", "clusterResourceWhitelist")) > 0 ||
			slices.ContainsFunc(kube.Mappings(object, "spec", "destinations"), func(to Object) bool { return to["namespace"] != nil && to["namespace"] != ArgoCDNamespace }))
	})
}

// Text is all that the case says and commits, with the names of its files.
func (c *Case) Text() []byte {
	parts := [][]byte{asJSON([]any{c.Application, c.Steps})}
	for _, step := range c.Steps {
		for name, file := range step.tree() {
			parts = append(parts, []byte(name), file.Data)
		}
	}
	return bytes.Join(parts, []byte("\n"))
}
