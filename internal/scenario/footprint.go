package scenario

import (
	"bytes"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/labels"
	builtin "k8s.io/client-go/kubernetes/scheme"

	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
)

// Targets returns the objects that the case commits in plain manifests, acts on or checks.
// An empty namespace is the Application's destination, or none at all.
func (c *Case) Targets() []Target {
	targets := lists.FlatMap(c.Steps, Step.Targets)
	for _, step := range c.Steps {
		if step.App != "" && !c.creates(step.App) {
			targets = append(targets, Target{Ref: ApplicationRef(step.App)})
		}
	}
	for _, known := range c.Known {
		targets = append(targets, known.Matching.targets()...)
	}
	return lists.Distinct(targets)
}

// Targets returns the objects that the step names.
func (s Step) Targets() []Target {
	switch {
	case s.Load != nil:
		return []Target{{Ref: s.Load.Target}}
	case s.Edit != nil:
		return []Target{s.Edit.Target}
	case s.Delete != nil:
		return []Target{s.Delete.Target}
	case s.Conditions() != nil:
		return s.Conditions().targets()
	}
	return lists.Where(lists.Map(s.manifests(), targetOf), func(target Target) bool { return !strings.HasSuffix(target.Ref.Group, "kustomize.config.k8s.io") })
}

// manifests returns what a step applies, or has in plain manifests after a commit.
func (s Step) manifests() []Object {
	if s.Apply != nil {
		return s.Apply.Manifests
	}
	return lists.Map(s.tree().objects("."), located.object)
}

func (c Conditions) targets() []Target {
	var targets []Target
	for _, resource := range c.OnObjects() {
		if !resource.Ref.IsApplication() {
			targets = append(targets, resource.Target())
		}
	}
	return targets
}

// NamesInArgoCD returns, as Kind/name, what the case names in the namespace that it shares with others.
func (c *Case) NamesInArgoCD() []string {
	targets := append(c.Targets(), Target{Ref: ApplicationRef(c.AppName())})
	for _, step := range c.Steps {
		if step.CreateApp != nil {
			targets = append(targets, Target{Ref: ApplicationRef(RefTo(*step.CreateApp).Name)})
		}
	}
	// Where the destination is that namespace, any object may be there.
	targets = lists.Where(targets, func(t Target) bool {
		return t.Ref.Name != "" && t.In(c.Destination(), ArgoCDNamespace).Namespace == ArgoCDNamespace
	})
	return lists.Distinct(lists.Map(targets, func(t Target) string { return t.Ref.Kind + "/" + t.Ref.Name }))
}

// creates is true if a createApp step makes the app that steps call so.
func (c *Case) creates(alias string) bool {
	return slices.ContainsFunc(c.Steps, func(step Step) bool { return step.CreateApp != nil && step.App == alias })
}

// mayMakeApp is true if the case's own files could bring an Application of that name.
func (c *Case) mayMakeApp(name string) bool {
	return c.HasSets() || c.Makes(ApplicationRef(name), ArgoCDNamespace) || c.Renders() && c.holdsWord("Application")
}

// Namespaces returns those that the case names itself, and so may share with other cases.
func (c *Case) Namespaces() []string {
	names := c.destinations()
	for _, target := range c.Targets() {
		names = append(names, target.Namespace)
		if target.Ref.Kind == "Namespace" {
			names = append(names, target.Ref.Name)
		}
	}
	return slices.DeleteFunc(lists.Distinct(names), func(name string) bool { return !IsName(name) || name == ArgoCDNamespace })
}

// destinations returns the namespace of each Application as it is written, which may be empty or a template.
func (c *Case) destinations() []string {
	names := []string{c.Destination()}
	for _, step := range c.Steps {
		if step.CreateApp != nil {
			names = append(names, destinationOf(*step.CreateApp))
		}
		for _, object := range step.manifests() {
			if RefTo(object).IsArgoCDs() {
				names = append(names, destinationOf(object), destinationOf(kube.Mapping(object, "spec", "template")))
			}
		}
		if step.EditApp != nil {
			edited, _ := step.EditApp.Apply(Merge(c.Application, Object{"spec": Object{}}))
			names = append(names, destinationOf(edited))
		}
	}
	return names
}

// Makes is true if a step commits or applies an object, or the StatefulSet that makes it. No namespace means the destination.
func (c *Case) Makes(ref Ref, namespace string) bool {
	for _, step := range c.Steps {
		if step.Commit == nil && step.Apply == nil {
			continue
		}
		for _, made := range step.Targets() {
			ordinal := regexp.MustCompile(`(^|-)` + regexp.QuoteMeta(made.Ref.Name) + `-\d+$`)
			owned := made.Ref.Kind == "StatefulSet" && (ref.Kind == "Pod" || ref.Kind == "PersistentVolumeClaim") && ordinal.MatchString(ref.Name)
			if made.In("", ArgoCDNamespace).Namespace == namespace && (ref.Selects(made.Ref) || owned) {
				return true
			}
		}
	}
	if namespace == "" && ref.Kind == "ConfigMap" && slices.Contains(c.harnessConfigMaps(), ref.Name) {
		return true
	}
	// Only Helm knows what a template makes.
	return c.Renders() && c.holdsWord(ref.Kind) && c.holdsWord(ref.Name)
}

var (
	targetBranch = regexp.MustCompile(`"targetBranch":"([^"]+)"`)
	unfitForName = regexp.MustCompile(`[^a-z0-9]+`)
)

// PushedName is that of the ConfigMap which shows what Argo CD has pushed to a branch.
func PushedName(branch string) string {
	return "pushed-" + strings.Trim(unfitForName.ReplaceAllString(strings.ToLower(branch), "-"), "-")
}

// harnessConfigMaps names those that a push or one of the harness's plugins could make.
func (c *Case) harnessConfigMaps() []string {
	names := lists.Map(targetBranch.FindAllSubmatch(c.Text(), -1), func(match [][]byte) string { return PushedName(string(match[1])) })
	if len(c.Settings.Plugins) > 0 {
		names = append(names, "rendered")
	}
	return names
}

// HasLabels is true if the case's files hold every key and value that a selector names.
func (c *Case) HasLabels(selector Selector) bool {
	requirements, _ := selector.Requirements()
	return !slices.ContainsFunc(requirements, func(required labels.Requirement) bool {
		return slices.ContainsFunc(append(required.ValuesUnsorted(), required.Key()), func(word string) bool { return !c.holdsWord(word) })
	})
}

func (c *Case) holdsWord(word string) bool {
	return c.mayHold(word, regexp.MustCompile(`(^|[^\w.-])`+regexp.QuoteMeta(word)+`($|[^\w.-])`).Match)
}

// mayHold is true if the case applies an object that has the word, or commits a packed chart or a file that passes the test.
func (c *Case) mayHold(word string, test func(data []byte) bool) bool {
	return slices.ContainsFunc(c.Steps, func(step Step) bool { return bytes.Contains(asJSON(step.Apply), asJSON(word)) }) ||
		c.commits(func(name string, data []byte) bool { return path.Ext(name) == ".tgz" || test(data) })
}

var sharedKind = regexp.MustCompile(`kind:\s*["']?(Cluster\w+|CustomResourceDefinition|Namespace|\w+Class|\w+WebhookConfiguration|PersistentVolume|APIService)\b`)

// MayRenderSharedNames is true if a chart could bring cluster-scoped objects, whose names only Helm knows.
func (c *Case) MayRenderSharedNames() bool {
	return c.namesRepository() || c.Renders() && c.commits(func(name string, data []byte) bool {
		return path.Ext(name) == ".tgz" || sharedKind.Match(data)
	})
}

// commits is true if any file of any commit passes a test.
func (c *Case) commits(test func(name string, data []byte) bool) bool {
	for _, step := range c.Steps {
		for name, file := range step.tree() {
			if test(name, file.Data) {
				return true
			}
		}
	}
	return false
}

var builtInKinds = sync.OnceValue(func() []string {
	kinds := map[string]bool{"CustomResourceDefinition": true, "APIService": true, "AppProject": true, "ApplicationSet": true, "Application": true}
	for kind := range builtin.Scheme.AllKnownTypes() {
		kinds[kind.Kind] = true
	}
	return slices.Sorted(maps.Keys(kinds))
})

// validateKinds catches a misspelt kind, and a ref to a further app, which would otherwise only show at a deadline.
func (c *Case) validateKinds(found *faults) {
	check := func(at yamlfile.Position, targets []Target) {
		for _, target := range targets {
			kind := target.Ref.Kind
			if kind == "Application" && slices.ContainsFunc(c.Steps, func(step Step) bool {
				return step.CreateApp != nil && step.App == target.Ref.Name && RefTo(*step.CreateApp).Name != step.App
			}) {
				found.at(at, "%s has another name on the cluster; give the step `app: %s`, and write `ref: Application`", target.Ref, target.Ref.Name)
			}
			namesKind := func(data []byte) bool { return bytes.Contains(data, []byte(kind)) }
			if kind != "" && !slices.Contains(builtInKinds(), kind) && !c.namesRepository() && !c.mayHold(kind, namesKind) {
				found.at(at, "%s is neither built into Kubernetes nor in the scenario's files; %s", kind, yamlfile.Suggest(kind, builtInKinds()))
			}
		}
	}
	for _, step := range c.Steps {
		if step.Commit == nil && step.Apply == nil {
			check(step.At, step.Targets())
		}
	}
	for _, known := range c.Known {
		check(known.At, known.Matching.targets())
	}
}
