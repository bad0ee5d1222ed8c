package scenario

import (
	"bytes"
	"encoding/json"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
)

// Targets returns the objects that the case commits in plain manifests, acts on or checks.
// An empty namespace is the Application's destination, or none at all.
func (c *Case) Targets() []Target {
	targets := lists.FlatMap(c.Steps, Step.Targets)
	for _, known := range c.Known {
		targets = append(targets, known.Matching.targets()...)
	}
	return lists.Distinct(targets)
}

// Targets returns the objects that the step names.
func (s Step) Targets() []Target {
	var objects []Object
	switch {
	case s.Commit != nil:
		objects = lists.Map(s.tree().objects("."), located.object)
	case s.Apply != nil:
		objects = s.Apply.Manifests
	case s.Load != nil:
		return []Target{{Ref: s.Load.Target}}
	case s.Edit != nil:
		return []Target{s.Edit.Target}
	case s.Delete != nil:
		return []Target{s.Delete.Target}
	case s.Conditions() != nil:
		return s.Conditions().targets()
	}
	return lists.Where(lists.Map(objects, targetOf), func(target Target) bool { return !strings.HasSuffix(target.Ref.Group, "kustomize.config.k8s.io") })
}

func (c Conditions) targets() []Target {
	var targets []Target
	for _, resource := range c.Resources {
		if !resource.Ref.IsApplication() {
			targets = append(targets, Target{resource.Ref, resource.Namespace})
		}
	}
	return targets
}

// Namespaces returns those that the case names itself, and so may share with other cases.
func (c *Case) Namespaces() []string {
	names := []string{c.Destination()}
	for _, step := range c.Steps {
		if step.CreateApp != nil {
			names = append(names, destinationOf(*step.CreateApp))
		}
		if step.EditApp != nil {
			edited, _ := step.EditApp.Apply(Merge(c.Application, Object{"spec": Object{}}))
			names = append(names, destinationOf(edited))
		}
	}
	for _, target := range c.Targets() {
		names = append(names, target.Namespace)
		if target.Ref.Kind == "Namespace" {
			names = append(names, target.Ref.Name)
		}
	}
	return slices.DeleteFunc(lists.Distinct(names), func(name string) bool { return name == "" })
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
			if made.Namespace == namespace && (ref.Selects(made.Ref) || owned) {
				return true
			}
		}
	}
	// Only Helm knows what a template makes.
	return c.Renders() && c.holdsWord(ref.Kind) && c.holdsWord(ref.Name)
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
	return slices.ContainsFunc(c.Steps, func(step Step) bool { return jsonHolds(step.Apply, word) }) ||
		c.commits(func(name string, data []byte) bool { return path.Ext(name) == ".tgz" || test(data) })
}

// Renders is true if Argo CD may need Helm or Kustomize for the case.
func (c *Case) Renders() bool {
	return c.namesRepository() || c.commits(func(name string, _ []byte) bool {
		base := strings.ToLower(path.Base(name))
		return base == "chart.yaml" || strings.HasPrefix(base, "kustomization")
	})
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
	for kind := range scheme.Scheme.AllKnownTypes() {
		kinds[kind.Kind] = true
	}
	return slices.Sorted(maps.Keys(kinds))
})

// validateKinds catches a misspelt kind, and a ref to a further app, which would otherwise only show at a deadline.
func (c *Case) validateKinds(found *faults) {
	check := func(at yamlfile.Position, targets []Target) {
		for _, target := range targets {
			kind := target.Ref.Kind
			if kind == "Application" && slices.ContainsFunc(c.Steps, func(step Step) bool { return step.CreateApp != nil && step.App == target.Ref.Name }) {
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

// namesRepository is true if any of the case's Applications has a source other than the scenario's commits.
func (c *Case) namesRepository() bool {
	return jsonHolds(c.Application, "repoURL") || slices.ContainsFunc(c.Steps, func(step Step) bool {
		return jsonHolds(step.CreateApp, "repoURL") || jsonHolds(step.EditApp, "repoURL")
	})
}

// jsonHolds is true if the word is a key or a text anywhere in the value.
func jsonHolds(value any, word string) bool {
	encoded, err := json.Marshal(value)
	return err == nil && bytes.Contains(encoded, []byte(`"`+word+`"`))
}
